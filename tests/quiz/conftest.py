import shutil
from pathlib import Path

import pytest

from grader.classroom.folder import ClassFolder
from grader.classroom.quiz import key
from tests.classroom.term import Term

KINDS = ("share=2", "total", "largest", "some_ones", "total", "total", "share")
ARGUMENTS = [word for kind in KINDS for word in ("--kind", kind)]


class QuizTerm(Term):
    def load(self, name="quiz1"):
        return key.load(ClassFolder(self.course), name)

    def points(self, name="quiz1"):
        return self.automatic(name)


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    """A class with quiz1, for tests that change nothing."""
    term = QuizTerm(tmp_path_factory.mktemp("quiz"))
    (term.course / "secret-seed.txt").write_text("5eed" * 8)
    (term.course / "problems").mkdir()
    shutil.copy(Path(__file__).with_name("own_kinds.py"), term.course / "problems")
    term.run("quiz", "quiz1", *ARGUMENTS)
    return term


@pytest.fixture(scope="session")
def quiz(made):
    return made.load()


@pytest.fixture(scope="session")
def edition(quiz):
    return quiz.editions[0]


@pytest.fixture
def term(made, tmp_path):
    shutil.copytree(made.course, tmp_path / "class")
    return QuizTerm(tmp_path)
