"""Every student copy ever made, kept as records/handouts/<lesson>/<version>.ipynb."""

import json
from contextlib import suppress
from pathlib import Path

from grader import class_files, folders
from grader.classroom.folder import ClassFolder, digest, write_file
from grader.classroom.handout import files
from grader.errors import UserError
from grader.lessons import Lesson, NotANotebook, earlier_copies, parse_lesson, read_lesson
from grader.running.align import Assignment
from grader.running.saved import STAMP

_ROLES = ("grade", "solution", "locked", "task")


def version_of(lesson: Lesson) -> str:
    """A short name for a notebook's cells. Running and saving it does not change that."""
    cells = [
        (c.id, c.raw["cell_type"], c.source, c.grade_id, c.points)
        + tuple(bool(c.nbgrader.get(role)) for role in _ROLES)
        for c in lesson.cells
    ]
    return digest(cells)[:12]


def is_as_shipped(master: Lesson) -> bool:
    shipped = folders.notebook_path(folders.SHIPPED / "solutions", master.name)
    return shipped.is_file() and version_of(read_lesson(shipped)) == version_of(master)


def kept(folder: ClassFolder, lesson: str) -> dict[str, Lesson]:
    """Each student copy of the lesson, by version."""
    return {path.stem: _read(folder, lesson, path.stem) for path in _paths(folder, lesson)}


def remember(folder: ClassFolder, lesson: str, content: bytes) -> str:
    """Keep a student copy of unknown origin, unless an equal one is kept. Returns its version."""
    for path in _paths(folder, lesson):
        if path.read_bytes() == content:
            return path.stem
    own = version_of(parse_lesson(lesson, content))
    for version, copy in kept(folder, lesson).items():
        if version_of(copy) == own:
            return version
    _add(folder, lesson, own, content)
    return own


def remember_student_copies(folder: ClassFolder) -> None:
    """Keep the public copies, and those in lessons/, which stock nbgrader also writes."""
    public = [folders.notebook_path(folders.SHIPPED / "lessons", name) for name in folder.lessons]
    copies = [*earlier_copies(), *((p.stem, p.read_bytes()) for p in public if p.is_file())]
    for lesson, content in copies:
        if folder.master(lesson).is_file():
            remember(folder, lesson, content)
    for lesson in folders.lessons_in(folder.root / "lessons"):
        with suppress(NotANotebook):  # a damaged copy is made again when it is needed
            remember(folder, lesson, folder.released(lesson).read_bytes())


def current(folder: ClassFolder, lesson: str) -> str:
    """The version for today's master, which is then also the one in lessons/."""
    master = read_lesson(folder.master(lesson))
    return adopt(folder, master, student_copy(folder, master))


def student_copy(folder: ClassFolder, master: Lesson) -> bytes:
    """The hand-out for this master. Nothing is written."""
    version = version_of(master)
    path = _path(folder, master.name, version)
    if is_as_shipped(master):
        shipped = folders.notebook_path(folders.SHIPPED / "lessons", master.name)
        return (path if path.exists() else shipped).read_bytes()

    from grader.classroom.handout.faults import refuse_ungradable

    refuse_ungradable(folder, master)
    if path.exists():
        return path.read_bytes()

    from grader.classroom.handout.generate import generate

    notebook = json.loads(generate(folder, master.name, into_database=False))
    notebook["metadata"][STAMP] = version
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def adopt(folder: ClassFolder, master: Lesson, content: bytes) -> str:
    """Keep the master's student copy, and put it in lessons/ with the files that go out."""
    version, released = version_of(master), folder.released(master.name)
    _add(folder, master.name, version, content)
    _update(released, content)
    going, held_back = files.going_out(folder, master, parse_lesson(master.name, content))
    for name, path in going.items():
        _update(released.parent / name, path.read_bytes())
    for name, reason in held_back.items():
        copy, original = released.parent / name, folder.master(master.name).parent / name
        if reason is not files.Held.UNUSED and _holds(copy, original.read_bytes()):
            copy.unlink()  # stock nbgrader copies everything
    return version


def assignment(folder: ClassFolder, lesson: str, version: str | None = None) -> Assignment:
    """Today's master with that hand-out. Given a version, it writes nothing."""
    handout = _read(folder, lesson, version or current(folder, lesson))
    master = read_lesson(folder.master(lesson))
    return Assignment(master, handout, grading_files(folder, master))


def grading_files(folder: ClassFolder, master: Lesson) -> dict[str, Path]:
    return files.for_grading(folder, master, kept(folder, master.name).values())


def lesson_digest(folder: ClassFolder, lesson: str) -> str:
    """Changes with anything of the instructor's that can change a verdict in this lesson."""
    master = read_lesson(folder.master(lesson))
    data = [(name, files.checksum(path)) for name, path in grading_files(folder, master).items()]
    declarations = [files.checksum(path) for path in own_declarations(folder, master)]
    return digest(version_of(master), data, class_files.read_seed(folder.root), declarations)


def own_declarations(folder: ClassFolder, master: Lesson) -> list[Path]:
    """The files in exercises/ that declare something which the lesson checks."""
    if not any(folder.root.glob("exercises/*.py")):
        return []

    from grader.exercises.registry import declared_in

    checked = {check.name for check in master.checks}
    return sorted({path for path, item in declared_in(folder.root) if item.name in checked})


def _path(folder: ClassFolder, lesson: str, version: str) -> Path:
    return folder.records / "handouts" / lesson / f"{version}.ipynb"


def _paths(folder: ClassFolder, lesson: str) -> list[Path]:
    return sorted((folder.records / "handouts" / lesson).glob("*.ipynb"))


def _read(folder: ClassFolder, lesson: str, version: str) -> Lesson:
    path = _path(folder, lesson, version)
    if not path.is_file():
        raise UserError(f"{path}, a copy of a hand-out, is missing. Restore it from a backup.")
    return parse_lesson(lesson, path.read_bytes(), path)


def _add(folder: ClassFolder, lesson: str, version: str, content: bytes) -> None:
    if not (path := _path(folder, lesson, version)).exists():
        write_file(path, content)


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _update(path: Path, content: bytes) -> None:
    if not _holds(path, content):
        write_file(path, content)
