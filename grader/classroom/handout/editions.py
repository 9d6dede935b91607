"""What each `release` gave out, kept as records/releases/<number>.zip for every later wheel."""

import io
import tomllib
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader import class_files, folders
from grader.classroom.folder import ClassFolder, write_file
from grader.errors import UserError
from grader.exercises import frozen
from grader.lessons import Lesson, parse_lesson

Files = dict[str, bytes]
_UNRECORDED_BEFORE = "unrecorded-before"  # marks a class whose first hand-outs were not kept


@dataclass(frozen=True)
class Edition:
    """One lesson as it went out."""

    lesson: str
    files: Files  # its notebook and data, by their paths in a hand-out
    answers: bytes | None  # the notebook that `solution` reads, if that is turned on
    exercises: Files  # the class's own, frozen, by name

    @property
    def path(self) -> str:
        return notebook_name(self.lesson)

    @cached_property
    def notebook(self) -> Lesson:
        return parse_lesson(self.lesson, self.files[self.path])


@dataclass(frozen=True)
class History:
    releases: list[list[Edition]]  # oldest first
    is_complete: bool = True

    @property
    def editions(self) -> list[Edition]:
        return [edition for release in self.releases for edition in release]

    @property
    def latest(self) -> dict[str, Edition]:
        return dict(sorted({edition.lesson: edition for edition in self.editions}.items()))


def notebook_name(lesson: str) -> str:
    return folders.notebook_path(Path(), lesson).as_posix()


def history(folder: ClassFolder) -> History:
    kept = [_read(path) for path in _paths(folder)] or _unrecorded(folder)
    is_complete = not any(_UNRECORDED_BEFORE in files for files in kept)
    return History([_editions(files) for files in kept], is_complete)


def record(folder: ClassFolder, editions: list[Edition]) -> None:
    """Releasing the same again adds nothing."""
    kept = _paths(folder)
    new = [] if kept else _unrecorded(folder)
    if history(folder).releases[-1:] != [editions]:
        new.append(_flattened(editions))
    first = int(kept[-1].stem) + 1 if kept else 1
    for number, files in enumerate(new, start=first):
        write_file(folder.records / "releases" / f"{number:04}.zip", zipped(files))


def zipped(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # undated, so that the same files give the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _paths(folder: ClassFolder) -> list[Path]:
    return sorted((folder.records / "releases").glob("[0-9][0-9][0-9][0-9].zip"))


def _read(path: Path) -> Files:
    try:
        return _unzipped(path.read_bytes())
    except zipfile.BadZipFile:
        raise UserError(f"{path}, a hand-out, is damaged. Restore it from a backup.") from None


def _unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _under(prefix: str, files: Files) -> Files:
    return {name.removeprefix(prefix): c for name, c in files.items() if name.startswith(prefix)}


def _flattened(editions: list[Edition]) -> Files:
    files: Files = {}
    for one in editions:
        files |= {f"lessons/{name}": content for name, content in one.files.items()}
        files |= {f"exercises/{one.lesson}/{name}": data for name, data in one.exercises.items()}
        if one.answers is not None:
            files[f"solutions/{one.path}"] = one.answers
    return files


def _editions(files: Files) -> list[Edition]:
    given = _under("lessons/", files)
    return [
        Edition(
            lesson,
            {name: content for name, content in given.items() if name.startswith(f"{lesson}/")},
            files.get(f"solutions/{notebook_name(lesson)}"),
            _under(f"exercises/{lesson}/", files),
        )
        for lesson in _lessons_among(given)
    ]


def _lessons_among(files: Files) -> list[str]:
    tops = {name.partition("/")[0] for name in files}
    return sorted(top for top in tops if notebook_name(top) in files)


def _unrecorded(folder: ClassFolder) -> list[Files]:
    """The last handout.zip of version 0.1, which had its rules and exercises beside the wheel."""
    path = folder.root / "handout.zip"
    old = _under("handout/", _read(path)) if zipfile.is_zipfile(path) else {}
    wheels = [name for name in old if name.endswith(".whl") and "/" not in name]
    if class_files.SETTINGS_FILE not in old or not wheels:
        return []
    is_on = tomllib.loads(old[class_files.SETTINGS_FILE].decode()).get("show_solutions")
    solutions = _under("grader/_course/solutions/", _unzipped(old[wheels[0]])) if is_on else {}
    own = {n.removesuffix(frozen.SUFFIX): data for n, data in _under("exercises/", old).items()}
    editions = [
        Edition(
            lesson,
            {name: content for name, content in old.items() if name.startswith(f"{lesson}/")},
            solutions.get(notebook_name(lesson)),
            own,
        )
        for lesson in _lessons_among(old)
    ]
    return [_flattened(editions) | {_UNRECORDED_BEFORE: b""}]
