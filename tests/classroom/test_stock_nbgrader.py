"""The course and a graded class folder both work with nbgrader's own commands."""

import os
import shutil
import sqlite3
import sysconfig
from contextlib import closing
from unittest import mock

import pytest

from grader import folders
from tests.support import (
    LESSON,
    Notebook,
    edit_master,
    grade,
    hand_in,
    nbgrader,
    nbgrader_cell,
    read_csv,
    scores,
)

EXTRA = """assert recall([1], [1]) == 1
### BEGIN HIDDEN TESTS
print("PRIVATE_INPUT")
assert precision([1, 0, 0], [1, 1, 1]) == 1 / 3, "PRIVATE_MESSAGE"
### END HIDDEN TESTS"""
PRIVATE = ["PRIVATE_", "hidden=True", "1 point: precision depends", "MARK SCHEME"]


def test_student_copies_are_up_to_date(tmp_path):
    shutil.copytree(folders.SHIPPED / "solutions", tmp_path / "solutions")
    shutil.copy(folders.SHIPPED / "nbgrader_config.py", tmp_path)
    nbgrader(tmp_path, "generate_assignment", "*", "--no-db")
    lessons = folders.lessons_in(folders.SHIPPED / "solutions")
    assert folders.lessons_in(folders.SHIPPED / "lessons") == lessons
    for lesson in lessons:
        made, kept = (
            folders.notebook_path(top / "lessons", lesson) for top in (tmp_path, folders.SHIPPED)
        )
        text = kept.read_text(encoding="utf-8")
        assert made.read_text(encoding="utf-8") == text, f"regenerate {lesson}"
        assert not any(word in text for word in ("SOLUTION", "HIDDEN", "MARK SCHEME"))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    from grader.classroom.opening import open_class

    top = tmp_path_factory.mktemp("stock")
    with open_class(top / "class") as folder:
        edit_master(
            folder.root, lambda cells: cells.append(nbgrader_cell("extra", EXTRA, points=2))
        )
    partly = Notebook().answer("precision", "return recall(y_true, y_pred)").answer("npv", "1 / 0")
    notebooks = {"solved": Notebook(), "partly": partly, "untouched": Notebook(solved=False)}
    grade(hand_in(top / "in", notebooks), folder.root)
    return folder.root


def gradebook_scores(course):
    from nbgrader.api import Grade, Gradebook

    with Gradebook(f"sqlite:///{course}/gradebook.db", "metrics-course") as book:
        return {(g.student.id, g.name): g.auto_score for g in book.db.query(Grade)}


def assert_feedback_keeps_secrets(course):
    nbgrader(course, "generate_feedback", LESSON, "--force")
    pages = [*course.glob("feedback/*/*/*.html"), *course.glob("results/feedback/*/*.html")]
    assert len(pages) == 6
    for page in [*pages, course / "results/scores.csv"]:
        text = page.read_text(encoding="utf-8")
        assert [word for word in PRIVATE if word in text] == [], page
    assert "ZeroDivisionError" in next(course.glob("feedback/partly/*/*.html")).read_text(
        encoding="utf-8"
    )


@pytest.mark.platform
def test_export_and_feedback_agree_with_our_scores(course):
    nbgrader(course, "export")
    exported = {row["student_id"]: float(row["score"]) for row in read_csv(course / "grades.csv")}
    ours = {
        s: sum(float(r["points"] or 0) for r in rows.values()) for s, rows in scores(course).items()
    }
    assert exported == ours == {"solved": 18, "partly": 12, "untouched": 0}
    assert_feedback_keeps_secrets(course)


@pytest.mark.platform
def test_stock_autograde_gives_the_same_points(course, tmp_path):
    again = shutil.copytree(course, tmp_path / "class")
    (again / "gradebook.db").unlink()
    shutil.rmtree(again / "autograded")
    nbgrader(again, "generate_assignment", LESSON, "--force")
    nbgrader(again, "autograde", LESSON)
    assert gradebook_scores(again) == gradebook_scores(course)
    assert_feedback_keeps_secrets(again)


@pytest.mark.platform
def test_the_gradebook_has_nbgraders_schema_version(course):
    from nbgrader.api import get_alembic_version

    with closing(sqlite3.connect(course / "gradebook.db")) as database:
        stored = database.execute("SELECT version_num FROM alembic_version").fetchall()
    with mock.patch.dict(os.environ, PATH=sysconfig.get_path("scripts")):
        assert stored == [(get_alembic_version().strip(),)]


@pytest.mark.platform
def test_validate_tells_solved_from_untouched(course):
    solved, untouched = (
        nbgrader(course, "validate", f"submitted/{who}/{LESSON}/{LESSON}.ipynb")
        for who in ("solved", "untouched")
    )
    assert "Success" in solved
    assert "VALIDATION FAILED" in untouched and "precision: not attempted" in untouched
