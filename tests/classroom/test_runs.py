"""Runs of `grade` that are repeated, interrupted, concurrent or unconfined."""

import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest
from filelock import FileLock

from grader import folders
from tests.support import (
    LESSON,
    SANDBOX_OPTION,
    Notebook,
    cli,
    command,
    edit_master,
    grade,
    hand_in,
    nbgrader_cell,
    not_passed,
    read_csv,
    real_cli,
    scores,
    with_settings,
)

WRONG = Notebook().answer("precision", "return 0.5")


def mark(course, student, cell, points, comment=None):
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{course}/gradebook.db", "metrics-course") as book:
        book.find_grade(cell, LESSON, LESSON, student).manual_score = points
        if comment:
            book.find_comment(cell, LESSON, LESSON, student).manual_comment = comment
        book.db.commit()


def test_a_second_run_grades_only_what_changed_and_keeps_marks(tmp_path):
    source, course = hand_in(tmp_path / "in", {"ann": WRONG, "bob": WRONG}), tmp_path / "a class"
    assert "Graded 2 " in grade(source, course)
    mark(course, "ann", "clinic_to_screening", 2.5, "Nearly")
    assert "Graded 0 " in grade(source, course)
    hand_in(source, {"ann": Notebook()})
    output = grade(source, course)
    assert "Graded 1 " in output and "replaces the notebook" in output
    ann = scores(course)["ann"]
    assert ann["precision"]["status"] == "passed"
    assert [ann["clinic_to_screening"][key] for key in ("points", "status", "note")] == [
        "2.5",
        "marked",
        "Nearly",
    ]
    assert [row["points"] for row in read_csv(course / "results/grades.csv")] == ["18.5", ""]
    assert len(list((course / "originals/ann").iterdir())) == 2


def test_a_faulty_test_costs_nobody_and_can_be_fixed_after_marking(tmp_path):
    course = tmp_path / "class"
    grade(hand_in(tmp_path / "early", {"ann": Notebook()}), course)
    mark(course, "ann", "clinic_to_screening", 3)
    source = hand_in(tmp_path / "late", {"bob": WRONG})

    def add_test_and_drop_npv(cells):
        cells[:] = [cell for cell in cells if not cell["id"].startswith("npv")]
        cells.append(nbgrader_cell("extra", "assert precision([1, 0], [1, 0]) == 7", points=4))

    edit_master(course, add_test_and_drop_npv)
    assert "model answer does not pass" in grade(source, course)
    assert [scores(course)[who]["extra"]["points"] for who in ("ann", "bob")] == ["", ""]

    edit_master(course, lambda cells: cells[-1].update(source="assert precision([1], [1]) == 1"))
    grade(source, course)
    rows = scores(course)
    assert [rows[who]["extra"]["points"] for who in ("ann", "bob")] == ["4", "0"]
    assert "npv" not in rows["ann"] and rows["ann"]["clinic_to_screening"]["points"] == "3"


def test_a_broken_set_up_cell_is_never_scored_against_students(tmp_path):
    course, source = tmp_path / "class", hand_in(tmp_path / "in", {"ann": Notebook()})
    cli("release", "3", "--class", course)
    edit_master(course, lambda cells: cells[2].update(source="import not_installed"))
    assert "set-up failed" in grade(source, course)
    assert {row["points"] for row in scores(course)["ann"].values()} == {""}


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_after_an_interruption_nothing_runs_on_and_the_same_command_finishes(tmp_path, stop):
    notebooks = {f"s{i}": Notebook().add(f"# {i}") for i in range(4)}
    notebooks["s2"] = Notebook().answer("precision", "while True: pass")
    source, course = hand_in(tmp_path / "in", notebooks), tmp_path / "class"
    with_settings(course, "[limits]\ncall_seconds = 3")
    arguments = command("grade", source, "--class", course, *SANDBOX_OPTION)
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen(arguments, stderr=subprocess.DEVNULL, preexec_fn=heed) as process:
        while len(list(course.glob("records/cache/*/*.json"))) < 2:
            assert process.poll() is None
            time.sleep(0.02)
        time.sleep(0.5)
        family = psutil.Process(process.pid).children(recursive=True)
        os.kill(process.pid, getattr(signal, stop))
    _, alive = psutil.wait_procs(family, timeout=2.5)
    assert len(family) > 2
    assert [p for p in alive if p.status() != psutil.STATUS_ZOMBIE] == []
    assert "Graded 4 " not in grade(source, course)
    lost = {student: not_passed(rows) for student, rows in scores(course).items()}
    assert lost == {"s0": {}, "s1": {}, "s2": {"precision": "timeout"}, "s3": {}}


def test_two_runs_cannot_share_a_class_folder(tmp_path):
    source, course = hand_in(tmp_path / "in", {"ann": Notebook()}), tmp_path / "class"
    with FileLock(course / ".lock"):
        assert "Another run" in grade(source, course, through=real_cli, fails=True)
    assert not (course / "gradebook.db").exists()


def test_without_fork_grading_stops_unless_told_to_go_unconfined(tmp_path):
    loops = Notebook().answer("precision", "while True: pass").add("import os; os._exit(1)")
    source = hand_in(tmp_path / "in", {"ann": Notebook(), "bob": loops})
    course = with_settings(tmp_path / "class", "[limits]\ncall_seconds = 1")
    spawn = {"METRICS_COURSE_START_METHOD": "spawn"}
    assert "--no-sandbox" in cli("grade", source, "--class", course, env=spawn, fails=True)
    assert not (course / "results").exists()
    cli("grade", source, "--class", course, "--no-sandbox", env=spawn)
    assert [not_passed(rows) for rows in scores(course).values()] == [{}, {"precision": "timeout"}]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("late_percent = 5", "no setting 'late_percent'"),
        ("timezone = 'Mars/Olympus'", "not a time zone"),
        ("[due]\n3 = '5 October'", "no quotes"),
        ("[due]\n42 = 2026-10-05", "Which lesson"),
        ("[limits]\ncall_seconds = -1", "positive number"),
        ("[limits", "not valid TOML"),
    ],
)
def test_bad_settings_are_explained(tmp_path, text, words):
    from grader.classroom import settings
    from grader.classroom.opening import open_class
    from grader.errors import UserError

    with open_class(with_settings(tmp_path, text)), pytest.raises(UserError, match=words):
        settings.read(tmp_path)


def test_in_every_lesson_solved_earns_all_and_untouched_earns_none(tmp_path):
    lessons = folders.lessons_in(folders.SHIPPED / "lessons")
    for lesson in lessons:
        notebooks = {
            "solved": Notebook(lesson),
            "stripped": Notebook(lesson).without_metadata(),
            "untouched": Notebook(lesson, solved=False),
        }
        hand_in(tmp_path / "in", notebooks, name=f"{lesson[:2]}.ipynb")
    assert f"Graded {3 * len(lessons)} " in grade(tmp_path / "in", tmp_path / "class")
    rows = scores(tmp_path / "class")
    assert not_passed(rows["solved"]) == not_passed(rows["stripped"]) == {}
    assert {(r["status"], r["points"]) for r in rows["untouched"].values()} == {
        ("not_attempted", "0")
    }


def test_a_class_path_that_nbgrader_cannot_use_is_refused(tmp_path):
    assert "'['" in cli("release", "--class", tmp_path / "Stats [2026]", fails=True)
    assert not list(tmp_path.iterdir())


def test_the_environment_need_not_be_activated(tmp_path):
    cli("release", "3", "--class", tmp_path, env={"PATH": os.defpath})
    assert (tmp_path / "handout.zip").exists()
