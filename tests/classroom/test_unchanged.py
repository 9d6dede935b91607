"""A command skips nbgrader and the pages only when that can make no difference."""

import shutil
import sqlite3
import sys
from contextlib import closing
from unittest import mock

import pytest

from grader.classroom.marking import exchange, mirror
from grader.classroom.output import pages
from grader.classroom.output.feedback_page import FeedbackPages
from tests.classroom.term import L3, L4, Term, begun, person, reword_question, set_points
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
    def then_someone_marks(*arguments):
        shown = mirror.mirror(*arguments)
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


def everything_shown(term):
    pages = {p.parts[-2:]: p.read_bytes() for p in term.course.glob("results/feedback/*/*")}
    columns = {
        "student": "id, first_name, last_name",
        "submitted_assignment": "id, timestamp, extension",
        "submitted_notebook": "id, late_submission_penalty",
        "grade": "id, auto_score, manual_score, extra_credit, needs_manual_grade",
        "comment": "id, auto_comment, manual_comment",
        "metrics_course_shown": "key, value",
    }
    queries = (f"SELECT {names} FROM {table} ORDER BY 1" for table, names in columns.items())
    return pages, [*map(term.in_gradebook, queries)]


def test_skipping_unchanged_work_shows_the_same_as_making_everything_again(term, tmp_path):
    body = "tp, _, fn, _ = count_outcomes(y_true, y_pred)\nreturn tp/(tp+fn)"
    unguarded = Notebook().answer("recall", body)
    sent, roster = term.download("blackboard", person("Ada", Notebook()), person("Bo", unguarded))
    late = "late_percent_per_day = 10\n[due]\n3 = 2026-10-03\n"
    both = {"lessons": ("3", "4")}
    term.grade(sent)
    ada, bo = term.id_of("Ada"), term.id_of("Bo")
    changes = [
        lambda: term.set(late),
        lambda: term.set(f"partial_credit = 0.25\n{late}"),
        lambda: term.set(f"{late}[extension_days]\n3 = {{ {ada} = 1 }}\n"),
        lambda: term.set(f"{late}[extension_days]\n3 = {{ {ada} = 5 }}\n"),
        lambda: term.set(f"{late}[extension_days]\n3 = {{ {ada} = 6 }}\n"),
        lambda: term.mark(bo, 1, comment="Why?"),
        lambda: term.grade(term.folder(**{ada: Notebook(L4)})),
        lambda: term.export(roster, "--auto-only", "--partial", "--column", "Lesson 3", **both),
        lambda: term.grade(term.folder(**{bo: Notebook(L4, solved=False)})),
        lambda: term.settle(ada, begun(L4)),  # the sum on lesson 3's page
        lambda: term.edit(reword_question),
        lambda: term.edit(set_points("recall", 5)),
    ]
    for number, change in enumerate(changes):
        before = everything_shown(term)
        change()
        term.grade()
        shutil.copytree(term.course, tmp_path / f"afresh{number}" / "class")
        afresh = Term(tmp_path / f"afresh{number}")
        for memo in afresh.course.glob("records/cache/*.json"):
            memo.unlink()
        afresh.grade()
        assert everything_shown(term) == everything_shown(afresh), number
        assert everything_shown(term) != before, number


def test_a_late_notebook_remakes_only_its_own_page_and_rows(graded):
    with (
        mock.patch.object(FeedbackPages, "page", return_value="") as page,
        mock.patch.object(mirror, "_as_shown", wraps=mirror._as_shown) as rows,
    ):
        graded.grade(graded.folder(bo=Notebook()))
    for made in (page, rows):
        assert [(c.args[0].student.id, c.args[0].lesson) for c in made.mock_calls] == [("bo", L3)]
