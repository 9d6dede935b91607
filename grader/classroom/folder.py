"""A class folder: an ordinary nbgrader course, with its settings, secret seed and lock."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from grader import folders
from grader.classroom.lms.atomic import replacing
from grader.errors import UserError
from grader.lessons import read_lesson
from grader.running.align import Assignment

TEMPLATES = Path(__file__).with_name("templates")


def write_file(path: Path, content: str | bytes) -> None:
    """Whole or not at all, so that a kill at any moment leaves nothing half written."""
    with replacing(path) as stream:
        stream.write(content.encode(errors="replace") if isinstance(content, str) else content)


@dataclass(frozen=True)
class ClassFolder:
    root: Path

    @classmethod
    def existing(cls, path: Path) -> "ClassFolder":
        if not (path / folders.SEED_FILE).is_file():
            raise UserError(
                f"{path} is not a class folder. `grade` or `release` creates one; "
                "name yours with --class."
            )
        return cls(path.resolve())

    @property
    def results(self) -> Path:
        return self.root / "results"

    @property
    def lessons(self) -> list[str]:
        return folders.lessons_in(self.root / "solutions")

    def master(self, lesson: str) -> Path:
        return folders.notebook_path(self.root / "solutions", lesson)

    def released(self, lesson: str) -> Path:
        return folders.notebook_path(self.root / "lessons", lesson)

    def is_as_shipped(self, lesson: str) -> bool:
        paths = (folders.notebook_path(Path(copy), lesson) for copy in ("solutions", "lessons"))
        pairs = [(self.root / path, folders.SHIPPED / path) for path in paths]
        return all(a.exists() and b.exists() and a.read_bytes() == b.read_bytes() for a, b in pairs)

    def assignment(self, lesson: str, released: Path | None = None) -> Assignment:
        master, released = self.master(lesson), released or self.released(lesson)
        return Assignment(read_lesson(master), read_lesson(released), folders.files_beside(master))

    def original(self, student: str, sha256: str) -> Path:
        return self.root / "originals" / student / f"{sha256[:20]}.ipynb"

    def feedback_page(self, student: str, lesson: str) -> Path:
        return self.results / "feedback" / student / f"{lesson}.html"

    @property
    def unfinished(self) -> Path:
        """Exists from the time that `grade` starts on notebooks until all of them are filed."""
        return self.root / "records" / "unfinished"

    def lesson_digest(self, lesson: str) -> str:
        master = self.master(lesson)
        files = [master, *folders.files_beside(master).values(), self.root / folders.SEED_FILE]
        return digest(
            *(p.read_bytes() for p in [*files, *sorted(self.root.glob("exercises/*.py"))])
        )


def digest(*parts: bytes | str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@contextmanager
def open_class(path: Path) -> Iterator[ClassFolder]:
    """Create the class folder if need be, and keep other runs out of it."""
    if path.exists() and not path.is_dir():
        raise UserError(f"--class must name a folder, and {path} is a file.")
    if special := re.search(r"[\[*?]|%[0-9A-Fa-f]{2}", str(path.resolve())):
        raise UserError(
            f"nbgrader cannot work in {path.resolve()}, because of the {special[0]!r} in its path. "
            "Choose another place with --class."
        )
    path.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path / ".lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise UserError(f"Another run is using {path}. Try again when it has finished.") from None
    try:
        if not (path / folders.SEED_FILE).exists():
            _create(path)
        yield ClassFolder(path.resolve())
    finally:
        lock.release()


def _create(root: Path) -> None:
    if not (folders.SHIPPED / "nbgrader_config.py").exists():
        raise UserError("This is a student's copy of the course. Install the full one to teach it.")
    sources = {
        Path("nbgrader_config.py"): folders.SHIPPED / "nbgrader_config.py",
        Path(folders.SETTINGS_FILE): TEMPLATES / "class-settings.toml",
    }
    for copy in ("solutions", "lessons"):
        for lesson in folders.lessons_in(folders.SHIPPED / copy):
            relative = folders.notebook_path(Path(copy), lesson)
            sources[relative] = folders.SHIPPED / relative
    for relative, source in sources.items():
        if not (root / relative).exists():
            write_file(root / relative, source.read_bytes())
    (root / "exercises").mkdir(exist_ok=True)
    write_file(root / folders.SEED_FILE, secrets.token_hex(16) + "\n")  # last: it marks the folder
