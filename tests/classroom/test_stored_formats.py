"""What the release of format 1 stored still opens. scripts/make_format_1_fixture.py made it."""

import json
import shutil
import signal
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest
from sqlalchemy.orm import Session

from grader.classroom import lms, records
from grader.classroom.deciding.reasons import Code
from grader.classroom.folder import ClassFolder
from grader.classroom.opening import open_class
from grader.classroom.output import history
from tests.classroom.term import ESSAY, L3, L4, Term, killed_at
from tests.support import Notebook, edit_master, hand_in, read_csv, run

ARCHIVE = Path(__file__).parents[1] / "stored/format-1.tar.xz"
WAITING = {
    ("Cat", L3): Code.MARK_FOR_EARLIER_ANSWER,
    ("Gus", L3): Code.SEVERAL_NOTEBOOKS,
    ("Hal", L3): Code.UNREADABLE,
    ("Kim", L3): Code.NO_NOTEBOOK,
    ("Lee", L3): Code.UNREADABLE,
    ("Cat", L4): Code.MARK_OUT_OF_RANGE,
    ("Dan", L4): Code.UNMARKED,
    ("Eve", L4): Code.UNMARKED,
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    top = tmp_path_factory.mktemp("format-1")
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(top, filter="data")
    return top


@pytest.fixture
def old(stored, tmp_path):
    """Makes a fresh copy of one LMS's class, with its downloads and the uploads of format 1."""

    def copy(system="canvas", name=""):
        return Term(shutil.copytree(stored / system, tmp_path / (name or system)))

    return copy


def table(term, name):
    [path] = [path for path in term.top.glob(f"{name}.*") if path.suffix != ".zip"]
    return path


def grades_in(path):
    upload = lms.read_roster(path)
    points = (float(row[upload.columns[0].index]) for row in upload.rows)
    return {s.name.split()[0]: p for s, p in zip(upload.students, points, strict=True)}


def pages_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def export(term, lab):
    """Moodle's and Blackboard's downloads show which column is the lesson's."""
    roster = table(term, f"week{lab}")
    is_known = lms.read_roster(roster).system in ("moodle", "blackboard")
    return term.export(roster, *([] if is_known else ["--column", f"Lab {lab}"]), lessons=[lab])


def assert_uploads_are_as_before(term):
    for lab in "34":
        assert export(term, lab) == grades_in(table(term, f"upload{lab}"))
        now, before = (term.top / f"upload{n}-feedback.zip" for n in ("", lab))
        assert pages_in(now).keys() == pages_in(before).keys()


def waiting(term):
    works = term.decision().works
    waits = ((work, wait) for work in works for wait in work.grade().waits)
    return {(work.student.name.split()[0], work.lesson): wait.code for work, wait in waits}


def grade_again(term, name):
    if (term.top / name).is_dir():
        return term.grade(term.top / name)
    lesson = ["--lesson", "4"] if name == "week4" else []  # Canvas's holds lesson 3 as well
    return term.grade(term.top / f"{name}.zip", *lesson, "--roster", table(term, name))


def outcome(term):
    """The facts and the history, without the times at which they were noted."""
    with open_class(term.course) as folder:
        facts, changes = records.load_facts(folder), history.load(folder)
    notes = [replace(note, at="") for note in (*facts.marks, *facts.comments)]
    grades = [(change.student, change.lesson, change.after.points) for change in changes]
    return facts.students, facts.downloads, sorted(notes, key=repr), grades


def edit(path, change):
    stored = json.loads(path.read_bytes())
    change(stored)
    path.write_text(json.dumps(stored))


@pytest.mark.parametrize("system", ["canvas", "blackboard", "brightspace", "moodle"])
def test_the_uploads_are_the_same_after_the_upgrade_and_after_each_old_download(old, system):
    term = old(system)
    assert_uploads_are_as_before(term)
    waits = waiting(term)
    assert waits == (WAITING if system == "canvas" else {("Hal", L3): Code.SEVERAL_NOTEBOOKS})

    for name in ("week4", "by-email", "settled", "week3-again", "week3"):
        assert "No earlier grade changed" in grade_again(term, name)
        assert waiting(term) == waits
    assert_uploads_are_as_before(term)


def test_a_regrade_changes_nothing(old):
    term = old()
    assert "Graded 0 new" in term.grade()
    said = term.grade("--lesson", "3", "--lesson", "4")
    assert "Graded 14 new" in said and "No earlier grade changed" in said
    assert_uploads_are_as_before(term)
    assert waiting(term) == WAITING
    assert {row["command"] for row in read_csv(term.course / "results/history.csv")} == {"upgrade"}


def test_comments_reach_the_feedback_and_open_cases_stay_listed(old):
    term = old()
    for lab, comment in {"3": "Nearly: count the flagged ones.", "4": "Well argued."}.items():
        export(term, lab)
        assert sum(comment in p for p in pages_in(term.top / "upload-feedback.zip").values()) == 1
    notes = [note for note in term.decision().notes if note.code is not Code.SUPERSEDED]
    assert [(note.code, note.student) for note in notes] == [
        (Code.NOT_A_NOTEBOOK, term.id_of("Bob")),
        (Code.LATE_WITHOUT_PENALTY, term.id_of("Ida")),
    ]
    assert "came with another assignment" in notes[0].files[0].detail


def test_an_old_dispute_is_settled_with_its_time_and_its_name_for_feedback(old):
    term = old("blackboard")
    files = pages_in(term.top / "week3.zip")
    [chosen] = [text for name, text in files.items() if "s0008" in name and "hw.ipynb" in name]
    term.settle(term.id_of("Hal"), chosen.encode())
    roster = table(term, "week3")
    assert term.export(roster, "--auto-only")["Hal"] == 16  # of 20, two days late
    assert "Send this one yourself" not in term.said


def test_the_settings_still_own_their_dates_and_nbgrader_its_own(old):
    term = old("blackboard")
    term.decision()
    term.set(f"late_percent_per_day = 10\n[due]\n{L3} = 2026-10-06T03:59:00")
    deadlines = term.decision().deadlines
    assert list(deadlines[L3].extensions) == [term.id_of("Dan")]
    term.set("")
    deadlines = term.decision().deadlines
    assert deadlines[L4].due and not deadlines[L3].due


def test_a_lesson_edited_since_it_was_graded_waits_and_keeps_its_marks(old):
    term = old("moodle")
    edit_master(term.course, lambda cells: cells[0].update(source="# A new title"))
    assert waiting(term)["Ann", L3] is Code.NOT_JUDGED and ("Ann", L4) not in waiting(term)
    term.grade()
    assert_uploads_are_as_before(term)


def test_a_resubmission_that_format_1_was_killed_over_waits_for_its_download(old):
    term = old("blackboard")
    (term.course / "records/unfinished").touch()
    # Gus's record, as it was before his second download.
    [record] = term.course.glob(f"records/graded/s0007/{L3}.json")
    [[first, _]] = json.loads(record.read_bytes())["data"]["replaces"]
    earlier = {"sha256": first, "origin": "first.ipynb", "replaces": [], "submitted_at": ""}
    edit(record, lambda stored: stored["data"].update(earlier))
    assert waiting(term)["Ann", L3] is Code.NOT_JUDGED
    term.grade()
    assert waiting(term).keys() == {("Gus", L3), ("Hal", L3)}
    grade_again(term, "week3-again")
    assert_uploads_are_as_before(term)


def test_an_upgrade_that_is_killed_at_any_point_is_finished_by_the_next_command(old):
    term = old(name="whole")
    with (
        mock.patch.object(Path, "replace", autospec=True, side_effect=Path.replace) as writes,
        mock.patch.object(Session, "commit", autospec=True, side_effect=Session.commit) as commits,
        open_class(term.course),
    ):
        steps = writes.call_count + commits.call_count
    whole = outcome(term)
    for step in [*range(1, steps - 1, 7), steps - 1]:
        term = old(name=f"killed-{step}")
        with killed_at(step), open_class(term.course):
            pytest.fail("It was not killed.")
        students = json.loads((term.course / "records/students.json").read_bytes())
        assert students["format"] > 1  # so the old release refuses the folder
        assert outcome(term) == whole
        assert waiting(term) == WAITING
    assert_uploads_are_as_before(term)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_real_kill_between_storing_the_marks_and_noting_that(old):
    term = old()
    script = (
        "import os, sys, pathlib\n"
        "from grader.classroom import opening\n"
        "from grader.classroom.marking import mirror\n"
        "mirror._write_notebooks = lambda *_: os.kill(os.getpid(), 9)\n"
        "opening.open_class(pathlib.Path(sys.argv[1])).__enter__()"
    )
    assert subprocess.run([sys.executable, "-c", script, term.course]).returncode == -signal.SIGKILL
    assert any(term.course.glob("records/marks/*.json"))
    assert outcome(term) == outcome(old(name="whole"))
    assert_uploads_are_as_before(term)


@pytest.mark.parametrize("old_files_were_moved", [True, False])
def test_deleting_the_mark_of_the_new_format_loses_nothing(old, old_files_were_moved):
    term = old("moodle")
    term.settle(term.id_of("Hal"), Notebook(course=term.course))
    before, kept = outcome(term), term.course / "records"
    assert (kept / "format-1/graded").is_dir() and not (kept / "graded").exists()
    if not old_files_were_moved:
        shutil.copytree(kept / "format-1", kept, dirs_exist_ok=True)
    (kept / "class.json").unlink()
    assert outcome(term) == before


def test_a_class_that_was_only_released_grades_its_old_hand_out(old):
    term = old()
    for name in ("records", "originals", "submitted", "autograded"):
        shutil.rmtree(term.course / name)
    (term.course / "gradebook.db").unlink()
    records.save(term.course / "records/lessons.json", {})
    notebook = Notebook(course=term.course).set(ESSAY, "It depends.")
    edit_master(term.course, lambda cells: cells[0].update(source="# A new title"))
    term.grade(hand_in(term.top / "week", {"zoe": notebook}))
    [work] = term.decision().works
    assert work.grade(auto_only=True).points == 19
    assert ClassFolder(term.course).lessons[:2] == [L3, L4]  # those that were deleted stay so


def test_a_learners_old_notebooks_and_frozen_exercise_pass_check(stored, tmp_path):
    course = stored / "canvas/class"
    zipfile.ZipFile(course / "handout.zip").extractall(tmp_path)
    assert any(tmp_path.glob("handout/exercises/miss_rate.*"))
    sources = []
    for lesson in (L4, L3):
        cells = Notebook(lesson, course=course).cells
        # The cells that nbgrader knows are the setup, the answers and the checks.
        code = [c for c in cells if c["cell_type"] == "code" and "nbgrader" in c["metadata"]]
        sources += ["".join(cell["source"]) for cell in code]
    said = run([sys.executable, "-c", "\n".join(sources)], tmp_path / "handout" / L3)
    assert said.count(": passed") == 17 and "miss_rate: passed" in said


@pytest.mark.parametrize("name", ["students.json", "cases.json", "class.json"])
def test_a_newer_format_is_refused_and_left_alone(old, name):
    term = old("moodle")
    newer = json.dumps({"format": records.FORMAT + 1, "data": []})
    (term.course / "records" / name).write_text(newer)
    files = sorted((term.course / "records").rglob("*"))
    assert "newer metrics-course" in term.grade(fails=True)
    assert sorted((term.course / "records").rglob("*")) == files
    assert (term.course / "records" / name).read_text() == newer
