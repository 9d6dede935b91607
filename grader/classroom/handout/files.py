"""Which of the files beside a master go out to students, and which are there in grading."""

import bz2
import gzip
import hashlib
import io
import lzma
import re
import zipfile
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from grader import folders
from grader.classroom import settings
from grader.classroom.folder import ClassFolder
from grader.lessons import Lesson

Files = Mapping[str, Path]  # by path within the lesson's folder

_SECRET = re.compile(rb"BEGIN (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_ANSWER_CELL = re.compile(rb'"solution": *true')
_COMPRESSED: dict[bytes, Callable[[bytes], bytes]] = {
    b"\x1f\x8b\x08": gzip.decompress,
    b"BZh9": bz2.decompress,
    b"\xfd7zXZ": lzma.decompress,
}
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from +([\w.]+) +import\b|import +([\w., ]+))")
_PATH_START = r"(?<![\w.-])(?<![\w-]/)"  # not the tail of a longer name or path


class Held(Enum):
    """Why a file does not go out."""

    SECRET = auto()
    HIDDEN_TESTS = auto()
    UNUSED = auto()


def going_out(
    folder: ClassFolder, master: Lesson, handout: Lesson
) -> tuple[dict[str, Path], dict[str, Held]]:
    """The files that students get, and why each of the others stays."""
    beside = folders.files_beside(folder.master(master.name))
    held = {name: Held.SECRET for name, path in beside.items() if _is_secret(path, master.name)}
    safe = {name: path for name, path in beside.items() if name not in held}
    held |= dict.fromkeys(_only_for_hidden_tests(master, safe), Held.HIDDEN_TESTS)
    allowed = {name: path for name, path in beside.items() if name not in held}
    used = _used(_text(handout), allowed, _listed(folder, master.name, allowed), known=beside)
    held |= {name: Held.UNUSED for name in allowed if name not in used}
    return {name: allowed[name] for name in sorted(used)}, dict(sorted(held.items()))


def for_grading(folder: ClassFolder, master: Lesson, handouts: Iterable[Lesson]) -> dict[str, Path]:
    """What any version of the lesson uses, and what students got through lessons/."""
    released = folders.files_beside(folder.released(master.name))
    found = released | folders.files_beside(folder.master(master.name))
    text = "\n".join(map(_text, [master, *handouts]))
    used = _used(text, found, _listed(folder, master.name, found) | set(released))
    return {name: found[name] for name in sorted(used) if not _is_secret(found[name], master.name)}


def checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _text(lesson: Lesson) -> str:
    return "\n".join(cell.source for cell in lesson.cells)


def _listed(folder: ClassFolder, lesson: str, files: Files) -> set[str]:
    """The files that the `[files]` setting names, itself or by one of their folders."""
    patterns = settings.read(folder.root).files.get(lesson, []) if files else []
    patterns = [PurePosixPath(pattern).as_posix() for pattern in patterns]
    return {n for n in files for p in patterns if fnmatchcase(n, p) or fnmatchcase(n, f"{p}/*")}


def _only_for_hidden_tests(master: Lesson, files: Files) -> set[str]:
    """Naming a file's folder in the open does not give away a file that a hidden test names."""
    hidden = "\n".join(cell.hidden_source for cell in master.cells)
    rest = "\n".join(cell.open_source for cell in master.cells)
    openly_used = _used(rest, files)
    rest += "".join(_module_text(files[name]) for name in openly_used)
    by_name = _named(hidden, files) - _named(rest, files)
    return by_name | (_used(hidden, files) - openly_used)


def _used(
    text: str, files: Files, also: Iterable[str] = (), known: Files | None = None
) -> set[str]:
    """The files that the text refers to, itself or through the modules among them."""
    used: set[str] = set()
    found = _referred_to(text, known or files) | set(also)
    while new := found.intersection(files) - used:
        used |= new
        found = _referred_to("".join(_module_text(files[name]) for name in new), known or files)
    return used


def _module_text(path: Path) -> str:
    return "\n" + path.read_text("utf-8", errors="replace") if path.suffix == ".py" else ""


def _referred_to(text: str, files: Files) -> set[str]:
    named = _named(text, files)
    # "data/train.csv" names one file. "data/{name}.csv" and Path("data") name the folder.
    rest = _as_paths(text)
    for name in named:
        rest = re.sub(_file_pattern(name), "", rest)
    parents = {name: PurePosixPath(name).parents[:-1] for name in files}
    open_folders = {p for p in set().union(*parents.values()) if _names_folder(rest, p.as_posix())}
    return named | {name for name in files if open_folders.intersection(parents[name])}


def _named(text: str, files: Files) -> set[str]:
    """The files that the text gives the path of, or imports."""
    lists = (a or b for a, b in _IMPORT.findall(text))
    modules = {name for names in lists for name in re.findall(r"(?:^|,) *(\w+)", names)}
    packages = {n.split("/")[0] for n in files if n.endswith(".py")}
    imported = packages & (modules | {f"{module}.py" for module in modules})
    text = _as_paths(text)
    return {
        name
        for name in files
        if name.split("/")[0] in imported or (name in text and re.search(_file_pattern(name), text))
    }


def _as_paths(text: str) -> str:
    return re.sub(r"\\+", "/", unquote(text))


def _file_pattern(name: str) -> str:
    is_plain_word = not re.search(r"[./]", name)  # such as "answers", which prose may well use
    if is_plain_word:
        return rf"""(?<=["'`]){re.escape(name)}(?=["'`])"""
    return rf"{_PATH_START}{re.escape(name)}(?![\w-]|\.\w)"


def _names_folder(text: str, folder: str) -> bool:
    name = re.escape(folder)
    starts_a_path = rf"{_PATH_START}{name}/(?![\w-]+/)"
    is_a_path = rf"""[(=/] *["'](?:\./)?{name}["']"""
    return bool(re.search(f"{starts_a_path}|{is_a_path}", text))


def _is_secret(path: Path, lesson: str) -> bool:
    return _may_hold_secrets(path.name, path.read_bytes(), lesson)


def _may_hold_secrets(name: str, content: bytes, lesson: str, depth: int = 0) -> bool:
    """A notebook, an export of the master, or an archive with either in it."""
    name = name.lower()
    is_printed_master = name.endswith(".pdf") and lesson.lower() in name  # its text is packed
    if ".ipynb" in name or is_printed_master or depth > 4:
        return True
    text = content.replace(b"\0", b"")  # UTF-16
    if _SECRET.search(text) or _ANSWER_CELL.search(text):
        return True
    try:
        return any(_may_hold_secrets(*inner, lesson, depth + 1) for inner in _unpacked(content))
    except Exception:  # an archive that is damaged or locked cannot be vouched for
        return True


def _unpacked(content: bytes) -> Iterable[tuple[str, bytes]]:
    if content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist())
    for signature, decompress in _COMPRESSED.items():
        if content.startswith(signature):
            yield "", decompress(content)
