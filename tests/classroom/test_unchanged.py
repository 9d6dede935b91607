"""A command skips nbgrader and the pages only when that can make no difference."""

import shutil
import sqlite3
import sys
from contextlib import closing
from unittest import mock

import pytest

from grader.classroom.marking import exchange
from grader.classroom.output import pages
from tests.classroom.term import person
from tests.support import LESSON, SANDBOX_OPTION, Notebook, run, scores

WRITTEN = "UPDATE grade SET manual_score = 1, needs_manual_grade = 0 WHERE needs_manual_grade"


@pytest.fixture
def graded(term):
    term.set("late_percent_per_day = 10\n[due]\n3 = 2026-10-03\n")
    term.sent, term.roster = term.download("blackboard", person("Ada", Notebook()))
    term.grade(term.sent)
    return term


def mark_elsewhere(course):
    with closing(sqlite3.connect(course / "gradebook.db")) as db, db:
        assert db.execute(WRITTEN).rowcount == 1


def marked(course):
    return [name for name, row in scores(course).popitem()[1].items() if row["status"] == "marked"]


def test_repeating_a_command_loads_neither_nbgrader_nor_numpy(graded):
    uploaded = graded.export(graded.roster, "--auto-only")
    assert uploaded == {"Ada": 12.8}  # two days late
    before = (out := graded.top / f"upload{graded.roster.suffix}").read_bytes()
    out.unlink()
    again = [
        ["grade", graded.sent, *SANDBOX_OPTION],
        ["export", graded.roster, "--lesson", 3, "--auto-only", "--out", out],
    ]
    script = f"""
import sys
from grader.cli import main
for words in {[[*map(str, words), "--class", str(graded.course)] for words in again]}:
    main(words, standalone_mode=False)
print(sorted({{"nbgrader", "numpy", "jinja2"}} & set(sys.modules)))
"""
    assert run([sys.executable, "-c", script], cwd=graded.top).endswith("[]\n")
    assert out.read_bytes() == before


def test_a_mark_in_the_gradebook_is_still_found(graded):
    mark_elsewhere(graded.course)
    graded.grade()
    assert len(marked(graded.course)) == 1


def test_a_mark_saved_just_after_our_own_commit_is_found_next_time(graded):
    mirror = exchange.mirror

    def then_someone_marks(*arguments):
        shown = mirror(*arguments)
        mark_elsewhere(graded.course)
        return shown

    graded.set("")
    with mock.patch.object(exchange, "mirror", then_someone_marks):
        graded.grade()
    assert not marked(graded.course)
    graded.grade()
    assert len(marked(graded.course)) == 1


@pytest.mark.parametrize("lost", ["results", "autograded", "gradebook.db", "records/cache"])
def test_what_is_deleted_comes_back(graded, lost):
    path = graded.course / lost
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    graded.grade()
    assert path.exists()
    assert list(graded.course.glob(f"autograded/*/{LESSON}/*.ipynb"))


def test_a_page_that_was_edited_is_written_again(graded):
    (page,) = graded.course.glob("results/feedback/*/*.html")
    text = page.read_bytes()
    page.write_bytes(b"spoilt")
    graded.grade()
    assert page.read_bytes() == text
    with mock.patch.object(pages, "write") as write:
        graded.grade()
    write.assert_not_called()


def test_an_instructors_own_late_penalty_is_always_asked(graded):
    graded.set("[due]\n3 = 2026-10-03\n")
    graded.grade()
    with (graded.course / "nbgrader_config.py").open("a") as config:
        config.write("c.PercentPerDay.penalty_method = 'zero'\n")
    for _ in range(2):
        assert graded.export(graded.roster, "--auto-only") == {"Ada": 0}
