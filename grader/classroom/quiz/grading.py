"""Gives `decide` each quiz's sittings. Scoring is quick, so only the answer sheets are cached."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.classroom import records
from grader.classroom.deciding.decide import Word
from grader.classroom.deciding.groups import Party
from grader.classroom.facts import Student
from grader.classroom.folder import ClassFolder
from grader.classroom.quiz import key, logins
from grader.classroom.quiz.key import Quiz
from grader.classroom.quiz.logins import Copy
from grader.classroom.quiz.sheets import Entry, Sheet, read_sheet
from grader.errors import UserError


def with_quizzes(
    folder: ClassFolder, parties: Sequence[Party], students: Sequence[Student], word: Word
) -> Word:
    """`students` includes those who have left, as they still own their logins."""
    digests, sittings = dict(word.lesson_digests), dict(word.sittings)
    for name in sorted({party.lesson for party in parties}.intersection(folder.quizzes)):
        if name in folder.lessons:
            raise UserError(f"{name} is both a quiz and a lesson. Rename the lesson.")
        quiz = key.load(folder, name)
        copies = list(_copies(folder, quiz, [party for party in parties if party.lesson == name]))
        found = logins.sittings(quiz, copies, students, word.settings.logins.get(name, {}))
        sittings |= {(name, who): sitting for who, sitting in found.items()}
        digests[name] = quiz.editions[-1].id
    return replace(word, lesson_digests=digests, sittings=sittings)


def _copies(folder: ClassFolder, quiz: Quiz, parties: Sequence[Party]) -> Iterator[Copy]:
    path = folder.records / "cache" / quiz.name / "sheets.json"
    known = len(sheets := _cached(path))
    for party in parties:
        if not (file := party.choice.notebook):
            continue
        edition, original = quiz.edition(file.handout), folder.original(file.student, file.sha256)
        if file.sha256 not in sheets and original.exists():
            sheets[file.sha256] = read_sheet(original.read_bytes(), edition)
        if file.sha256 in sheets:
            yield Copy(party, edition, sheets[file.sha256])
    if len(sheets) > known:
        records.save(path, sheets)


def _cached(path: Path) -> dict[str, Sheet]:
    with suppress(FileNotFoundError, UserError):  # a damaged cache is simply made again
        return {
            sha256: Sheet(**data | {"entries": [Entry(**entry) for entry in data["entries"]]})
            for sha256, data in records.load(path).items()
        }
    return {}
