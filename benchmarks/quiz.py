"""Making a quiz and grading it, for a simulated class of 1,000, and how well its hints do."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.timing import COURSE, run, seconds, table
from grader.classroom.deciding.counting import Choice
from grader.classroom.deciding.groups import Party
from grader.classroom.deciding.reasons import Code
from grader.classroom.facts import Student
from grader.classroom.folder import ClassFolder
from grader.classroom.lms.samples import Person, write_download
from grader.classroom.quiz import key
from grader.classroom.quiz.logins import Copy, sittings
from grader.classroom.quiz.sheets import Entry, Sheet
from tests.quiz.taking import Taken, honest_answers, right_answers

STUDENTS = 1000
CLASSES = 20
COPIERS = 20
_LOGINS = [f"s{n:04}" for n in range(1, STUDENTS + 1)]


def report() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        yield times(Path(scratch))
        yield hints(Path(scratch))


def _timed(top: Path, *words: Any) -> str:
    return f"{seconds(lambda: run([*COURSE, *words], top)):.1f} s"


def times(top: Path) -> str:
    rows = [("`quiz`, 10 questions, in a new class", _timed(top, "quiz", "q", "--lessons", "1-8"))]
    rows.append(("`quiz --paper 100`", _timed(top, "quiz", "q", "--paper", "100")))
    [edition], rng = key.load(ClassFolder(top / "my-class"), "q").editions, Random(1)
    taken = (Taken(edition, who, honest_answers(edition, who, rng)) for who in _LOGINS)
    people = [Person("A", f"B{n}", {"q.ipynb": one.encode()}) for n, one in enumerate(taken)]
    download, roster = write_download("blackboard", people, top, title="q")
    rows.append((f"`grade`, {STUDENTS:,} notebooks", _timed(top, "grade", download)))
    rows.append(("`export`", _timed(top, "export", roster, "--lesson", "q", "--out", "up.xls")))
    rows.append(("The notebook's size", f"{len(edition.notebook) / 1000:.0f} kB"))
    return table(["Quiz", "Measured"], rows)


def hints(top: Path) -> str:
    """Each class has its own seed, and so its own choice of kinds."""
    honest, copied = Counter[Code](), Counter[int]()
    for n in range(CLASSES):
        shutil.rmtree(top / "my-class/records/quizzes", ignore_errors=True)
        (top / "my-class/secret-seed.txt").write_text(f"{n + 1:032x}", encoding="utf-8")
        run([*COURSE, "quiz", f"q{n}", "--lessons", "1-8"], top)
        quiz, rng = key.load(ClassFolder(top / "my-class"), f"q{n}"), Random(n)
        answers = {who: honest_answers(quiz.editions[0], who, rng) for who in _LOGINS}
        honest.update(code for codes in _said(quiz, answers).values() for code in codes)
        copiers = {who: 10 if at % 2 else 5 for at, who in enumerate(_LOGINS[: 2 * COPIERS])}
        for who, count in copiers.items():
            source = right_answers(quiz.editions[0], rng.choice(_LOGINS[2 * COPIERS :]))
            for at in rng.sample(range(len(source)), count):
                answers[who][at] = source[at]
        said = _said(quiz, answers)
        copied.update(count for who, count in copiers.items() if Code.FITS_A_CLASSMATE in said[who])
    everyone, each = f"of {CLASSES * STUDENTS:,}", f"of {CLASSES * COPIERS}"
    rows = [
        ("Honest, and said to fit a classmate", f"{honest[Code.FITS_A_CLASSMATE]} {everyone}"),
        ("Honest, and said to have changed login", f"{honest[Code.LOGIN_CHANGED]} {everyone}"),
        ("Honest, and waiting as nothing fits", f"{honest[Code.NOTHING_FITS]} {everyone}"),
        *((f"Copied {n} right answers, and pointed out", f"{copied[n]} {each}") for n in (10, 5)),
    ]
    return table([f"In {CLASSES} simulated classes of {STUDENTS:,}", "Students"], rows)


def _said(quiz: key.Quiz, answers: dict[str, list[str]]) -> dict[str, list[Code]]:
    copies = []
    for who, typed in answers.items():
        party = Party(quiz.name, "", [who], [], Choice([], (), None))
        sheet = Sheet([who], [who], [Entry([text] if text else []) for text in typed])
        copies.append(Copy(party, quiz.editions[0], sheet))
    students = [Student(who, keys=(f"username:{who}",)) for who in answers]
    found = sittings(quiz, copies, students, {}).items()
    return {who: [r.code for r in [one.wait, *one.notes] if r] for who, one in found}
