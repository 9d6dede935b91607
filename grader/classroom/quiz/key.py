"""A quiz's keys, kept as records/quizzes/<name>/<number>-<edition>.json and never changed.

Making a quiz again with other questions adds an edition. A copy is graded by its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from grader.classroom import records
from grader.classroom.folder import ClassFolder
from grader.classroom.quiz.student import versions_for
from grader.errors import UserError
from grader.problems import storing
from grader.problems.model import Problem


@dataclass(frozen=True, eq=False)
class Question:
    name: str  # its kind's, with a number if the kind comes twice
    kind: str
    lesson: int
    topic: str
    points: float
    pool: Sequence[Problem]
    has_judge: bool = False  # many answers are right, so code must decide
    code: str = ""  # the file that declared such a kind, as it was


@dataclass(frozen=True, eq=False)
class Edition:
    quiz: str
    id: str
    asked_for: str  # a digest of the arguments
    questions: Sequence[Question]
    forms: str  # the text of the reader of answers that the notebook carries
    notebook: str

    def versions(self, login: str) -> list[int]:
        return versions_for(self.quiz, login, self._sizes)

    @cached_property
    def _sizes(self) -> list[int]:
        return [len(question.pool) for question in self.questions]


@dataclass(frozen=True)
class Quiz:
    name: str
    editions: Sequence[Edition]  # oldest first

    @cached_property
    def questions(self) -> dict[str, Question]:
        """Of every edition, each as it was last set. Those points hold for earlier copies too."""
        found: dict[str, Question] = {}
        for edition in reversed(self.editions):
            found |= {q.name: q for q in edition.questions if q.name not in found}
        return found

    def edition(self, wanted: str) -> Edition:
        for edition in self.editions:
            if edition.id == wanted:
                return edition
        raise UserError(
            f"The key {wanted} is missing from records/quizzes/{self.name}. "
            "Restore it from a backup."
        )


def load(folder: ClassFolder, name: str) -> Quiz:
    return Quiz(name, [_read(path, path.stat().st_mtime_ns) for path in folder.quiz_keys(name)])


def add(folder: ClassFolder, edition: Edition) -> None:
    last = max((int(path.name[:4]) for path in folder.quiz_keys(edition.quiz)), default=0)
    path = folder.records / "quizzes" / edition.quiz / f"{last + 1:04}-{edition.id}.json"
    records.save(path, vars(edition) | {"questions": list(map(as_json, edition.questions))})


def as_json(question: Question) -> dict[str, Any]:
    return vars(question) | {"pool": list(map(storing.to_json, question.pool))}


@lru_cache(maxsize=32)
def _read(path: Path, modified: int) -> Edition:
    edition = Edition(**(data := records.load(path)))
    questions = [
        Question(**one | {"pool": list(map(storing.from_json, one["pool"]))})
        for one in data["questions"]
    ]
    return replace(edition, questions=questions)
