"""Marks and grades while the master, the exercises, the grader and the disk change."""

import shutil
import sys
from unittest import mock

import pytest

from grader import folders
from grader.classroom.judging import queue
from tests.classroom.term import (
    ESSAY,
    L3,
    L4,
    Term,
    drop_recap,
    killed_at,
    person,
    reword_question,
    set_points,
)
from tests.support import Notebook, command, hand_in, nbgrader, nbgrader_cell, run

SOLVED, WRONG = Notebook(), Notebook().answer("precision", "return 0.5")
TOLERANT = """
from dataclasses import replace
from grader.exercises import registry
EXERCISES = [replace(registry.load()["precision"], tolerance=0.01)]
"""


def totals(term):
    return {row["student"]: row[L3] for row in term.table("grades")}


@pytest.mark.parametrize("edit", [drop_recap, reword_question])
def test_editing_the_lessons_text_changes_no_grade(term, edit):
    term.grade(term.folder(ann=SOLVED, bob=Notebook().set(ESSAY, "YOUR ANSWER HERE")))
    term.mark("ann", 2)
    term.edit(edit)
    said = term.grade(term.folder(cy=Notebook().set(ESSAY, "YOUR ANSWER HERE").add("1")))
    assert "No earlier grade changed" in said
    assert totals(term) == {"ann": "18", "bob": "16", "cy": "16"}


def test_an_exercise_added_later_does_not_count_for_those_who_never_had_it(term):
    term.run("release", "3")
    answer = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
    new = [nbgrader_cell("twice", answer), nbgrader_cell("double", "assert double(1) == 2", 4)]
    term.edit(lambda cells: cells.extend(new))
    term.run("release", "3")
    deleted = Notebook(course=term.course).delete("twice", "double")
    source = term.folder(early=SOLVED, later=Notebook(course=term.course), deleter=deleted)
    assert f"early, {L3}: double was added after their hand-out" in term.grade(source)
    grades = [work.grade(auto_only=True) for work in term.decision().works]
    assert [(grade.points, grade.out_of) for grade in grades] == [(16, 20), (16, 16), (20, 20)]
    assert "was added after you were given" in term.page("early")


def test_a_mark_keeps_its_share_when_the_points_change(term):
    term.grade(term.folder(ann=SOLVED))
    term.mark("ann", 3)
    term.edit(set_points(ESSAY, 6))
    assert "went from 3 to 6 points" in term.grade()
    assert totals(term) == {"ann": "22"}
    assert term.in_gradebook("SELECT max(manual_score) FROM grade") == [(6,)]
    term.mark("ann", 5)
    assert "from 22 of 22 to 21 of 22: a mark was changed" in term.grade()


def test_marks_return_with_a_dropped_cell_and_outlive_the_gradebook(term):
    term.grade(term.folder(ann=SOLVED))
    term.mark("ann", 2, comment="Nearly")
    master = folders.notebook_path(term.course / "solutions", L3)
    original = master.read_bytes()
    term.edit(lambda cells: cells.remove(next(c for c in cells if c["id"] == ESSAY)))
    term.grade()
    assert totals(term) == {"ann": "16"}
    master.write_bytes(original)
    (term.course / "gradebook.db").unlink()
    term.grade()
    assert totals(term) == {"ann": "18"} and "Nearly" in term.page("ann")


def test_a_mark_for_an_earlier_answer_waits_until_it_is_confirmed(term):
    term.grade(term.folder(ann=Notebook().set(ESSAY, "Dunno"), bob=WRONG))
    term.mark("ann", 1)
    term.mark("bob", 2)
    assert "given to an earlier answer" in term.grade(term.folder(ann=SOLVED, bob=SOLVED))
    assert totals(term) == {"ann": "", "bob": "18"}
    for points, total in [(1, "17"), (30, ""), (None, "")]:
        term.mark("ann", points)
        assert ("outside 0 to 3" in term.grade()) == (points == 30)
        assert totals(term)["ann"] == total


@pytest.mark.parametrize("step", range(3))
def test_a_mark_taken_back_after_a_killed_run_stays_taken_back(term, step):
    term.grade(term.folder(ann=SOLVED))
    term.mark("ann", 2)
    term.grade()
    term.mark("ann", 1)
    with killed_at(step):
        term.grade()
    term.mark("ann", 2)
    term.grade()
    assert totals(term) == {"ann": "18"}


@pytest.mark.platform
def test_work_collected_and_marked_with_stock_nbgrader_keeps_its_mark(tmp_path):
    term = Term(tmp_path, known_to_nbgrader=())
    submitted = hand_in(term.course / "submitted", {f"ann/{L3}": SOLVED}, f"{L3}.ipynb")
    nbgrader(term.course, "generate_assignment", L3, "--force")
    nbgrader(term.course, "autograde", L3)
    term.mark("ann", 2.5)
    term.grade(submitted)
    assert totals(term) == {"ann": "18.5"}
    assert (submitted / f"ann/{L3}/{L3}.ipynb").read_bytes() == SOLVED.encode()


def test_a_loosened_tolerance_regrades_its_own_lesson_and_says_who_gained(term):
    source = SOLVED.source("precision-answer").replace("/ (tp + fp)", "/ (tp + fp + 1e-9)")
    term.grade(term.folder(ann=Notebook().set("precision-answer", source), bob=SOLVED))
    term.grade(term.folder(ann=Notebook(L4)))
    (term.course / "exercises/precision.py").write_text(TOLERANT)
    said = term.grade()
    assert "Graded 2 " in said and "bob" not in said
    assert f"ann, {L3}: from 14 of 19 to 16 of 19: the lesson, its exercises" in said
    last = [row for row in term.table("history") if row["lesson"] == L3 and row["student"] == "ann"]
    assert [row["after"] for row in last] == ["14 of 19", "16 of 19"]
    assert "(precision 0 to 2)" in last[1]["why"]
    assert (term.course / "originals/ann" / last[1]["notebook"]).exists()


def test_after_an_upgrade_finished_weeks_stay_and_new_lessons_arrive(term, tmp_path):
    term.grade(term.folder(ann=SOLVED, bob=WRONG))
    newer = tmp_path / "newer"
    for copy in ("solutions", "lessons"):
        new = folders.notebook_path(newer / copy, "99_new")
        new.parent.mkdir(parents=True)
        shutil.copy(folders.notebook_path(folders.SHIPPED / copy, "05_imbalance"), new)
    with mock.patch.object(folders, "SHIPPED", newer):
        term.decision()
    assert folders.lessons_in(term.course / "solutions") == [L3, L4, "99_new"]
    with mock.patch.object(queue, "rules_of", lambda policy: "newer"):
        assert "Graded 1 " in term.grade(term.folder(ann=Notebook(L4)))
        assert "Graded 1 " in term.grade(term.folder(cy=Notebook().add("# late")))
        assert "Graded 2 " in term.grade("--lesson", "3")


def test_grades_wait_between_an_edit_and_the_next_grade(term):
    download, roster = term.download("canvas", person("Ann", SOLVED))
    term.grade(download)
    term.edit(set_points("recall", 5))
    term.export(roster, "--auto-only", fails=True)
    assert "changed since it was graded" in term.said


@pytest.mark.parametrize(("seed", "words"), [(None, "is missing"), ("", "seed"), ("xyz", "seed")])
def test_a_lost_seed_stops_everything(term, seed, words):
    source = term.folder(ann=SOLVED)
    term.grade(source)
    path = term.course / "secret-seed.txt"
    path.unlink() if seed is None else path.write_text(seed)
    assert words in term.grade(source, fails=True) and words in term.run("release", fails=True)
    assert path.exists() == (seed is not None)


@pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX limit")
def test_a_full_disk_gets_one_clear_line_and_loses_nothing(tmp_path):
    term = Term(tmp_path, known_to_nbgrader=())
    source = term.folder(ann=SOLVED)
    limited = ["sh", "-c", 'ulimit -f 150; exec "$@"', "sh"]  # notebooks fit; a gradebook does not
    said = run(
        [*limited, *command("grade", source, "--class", term.course, "--no-sandbox")], fails=True
    )
    assert len(said.splitlines()) == 1 and "Make room" in said
    term.grade(source)
    assert term.automatic() == {"ann": 16}


def test_the_share_for_nearly_right_is_a_setting_that_needs_no_regrade(term):
    body = "tp, fp, fn, tn = count_outcomes(y_true, y_pred)\nreturn tp / (tp + fp)"
    term.grade(term.folder(ann=Notebook().answer("precision", body)))
    assert term.automatic() == {"ann": 15}
    term.set("partial_credit = 0")
    assert "from 15 of 19 to 14 of 19: the setting partial_credit changed" in term.grade()


def test_a_marker_gets_the_figure_that_an_answer_draws(term):
    cell = nbgrader_cell("plot", "### BEGIN SOLUTION\npass\n### END SOLUTION")
    cell["metadata"]["nbgrader"] |= {"grade": True, "points": 2}
    term.edit(lambda cells: cells.append(cell))
    term.run("release", "3")
    drawings = {
        "shown": "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\nplt.close()",
        "left": "import matplotlib.pyplot as plt\nplt.plot([2, 1]);",
        "ours": "figures.case_strip([1, 0], [1, 1])",
    }
    term.grade(
        term.folder(**{n: Notebook(course=term.course).set("plot", d) for n, d in drawings.items()})
    )
    assert [len(work.scores[-1].item.pictures) for work in term.decision().works] == [1, 1, 1]
    assert "image/png" in (term.course / f"autograded/shown/{L3}/{L3}.ipynb").read_text()
