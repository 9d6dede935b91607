"""A class folder: an ordinary nbgrader course, with its settings, secret seed and records."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from grader import folders
from grader.classroom.atomic import replacing

TEMPLATES = Path(__file__).with_name("templates")
_QUIZ_KEY = "[0-9][0-9][0-9][0-9]-*.json"


def write_file(path: Path, content: str | bytes) -> None:
    """Whole or not at all, so that a kill at any moment leaves nothing half written."""
    with replacing(path) as stream:
        stream.write(content.encode(errors="replace") if isinstance(content, str) else content)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@dataclass(frozen=True)
class ClassFolder:
    root: Path

    @property
    def records(self) -> Path:
        return self.root / "records"

    @property
    def results(self) -> Path:
        return self.root / "results"

    @property
    def lessons(self) -> list[str]:
        return folders.lessons_in(self.root / "solutions")

    @property
    def quizzes(self) -> list[str]:
        return sorted({path.parent.name for path in self.records.glob(f"quizzes/*/{_QUIZ_KEY}")})

    @property
    def gradable(self) -> list[str]:
        """Wherever a lesson is named for its grades, a quiz can be."""
        return self.lessons + self.quizzes

    def quiz_keys(self, quiz: str) -> list[Path]:
        return sorted((self.records / "quizzes" / quiz).glob(_QUIZ_KEY))

    def master(self, lesson: str) -> Path:
        return folders.notebook_path(self.root / "solutions", lesson)

    def released(self, lesson: str) -> Path:
        return folders.notebook_path(self.root / "lessons", lesson)

    def original(self, student: str, sha256: str) -> Path:
        return self.root / "originals" / (student or ".unknown") / f"{sha256[:20]}.ipynb"

    def feedback_page(self, student: str, lesson: str) -> Path:
        return self.results / "feedback" / student / f"{lesson}.html"
