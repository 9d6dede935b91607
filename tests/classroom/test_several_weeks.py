"""Later downloads, resubmissions and marks in one class folder."""

import zipfile
from datetime import datetime

import pytest

from grader.classroom.lms.samples import Person, write_download
from tests.classroom.test_lms_round_trip import SOLVED, export
from tests.classroom.test_runs import WRONG, mark
from tests.support import LESSON, Notebook, cli, grade, read_csv, scores, with_settings

NEXT = Notebook("04_f_scores").encode()


def cli_export(roster, course):
    return cli("export", roster, "--lesson", "3", "--out", course / "up.csv", "--class", course)


def totals(course, lesson=LESSON):
    rows = [row for row in read_csv(course / "results/scores.csv") if row["lesson"] == lesson]
    students = sorted({row["student"] for row in rows})
    return [sum(float(r["points"] or 0) for r in rows if r["student"] == s) for s in students]


def canvas(path, attachment, notebook):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"ba_40001_{attachment}_lab.ipynb", notebook.encode())
    return path


@pytest.mark.parametrize("system", ["canvas", "blackboard"])
def test_next_weeks_download_does_not_disturb_last_weeks_grades(tmp_path, system):
    course = with_settings(tmp_path / "class", "late_percent_per_day = 10\n[due]\n3 = 2026-10-06")
    ahead = {**SOLVED, "started.ipynb": Notebook("04_f_scores", False).add("1", None).encode()}
    week_1 = [Person("A", "A", ahead), Person("B", "B", SOLVED), Person("C", "C", SOLVED)]
    grade(write_download(system, week_1, tmp_path)[0], course)

    unset = Notebook("05_imbalance", solved=False).encode()
    extras = [WRONG.encode(), Notebook(solved=False).encode(), SOLVED["lab.ipynb"]]
    week_2 = [
        Person(n, n, {"a.ipynb": NEXT, "b.ipynb": old, "c.ipynb": unset}, datetime(2026, 10, 12))
        for n, old in zip("ABC", extras, strict=True)
    ]
    download, _ = write_download(system, week_2, tmp_path, title="Lab 2", assignment=2)
    output = grade(download, course)
    assert "another assignment" in output and "it is blank" in output
    assert totals(course) == [16] * 3 and totals(course, "05_imbalance") == []
    assert len(set(totals(course, "04_f_scores"))) == 1
    assert {row["late_penalty"] for row in read_csv(course / "results/grades.csv")} == {"0"}


def test_a_resubmission_stands_and_its_old_mark_must_be_confirmed(tmp_path):
    from nbgrader.api import Gradebook

    _, roster = write_download("canvas", [Person("A", "B")], tmp_path, maximum=19)
    first = canvas(
        tmp_path / "1.zip",
        500,
        Notebook().answer("npv", "pass").set("clinic_to_screening", "Dunno"),
    )
    second, course = canvas(tmp_path / "2.zip", 600, Notebook()), tmp_path / "class"
    grade(first, course)
    mark(course, "40001", "clinic_to_screening", 1)
    grade(second, course)
    output = grade(first, course)
    assert "a later one has been graded" in output and "given to an earlier answer" in output
    assert [scores(course)["40001"][n]["points"] for n in ("npv", "clinic_to_screening")] == [
        "2",
        "1",
    ]
    assert "Wrote 0 grades" in cli_export(roster, course)

    with Gradebook(f"sqlite:///{course}/gradebook.db", "metrics-course") as book:
        book.find_grade("clinic_to_screening", LESSON, LESSON, "40001").needs_manual_grade = False
        book.db.commit()  # as the formgrader's Resolve button does
    assert export(roster, course)[1] == [17]
    mark(course, "40001", "clinic_to_screening", 30)
    assert "outside 0 to 3" in cli_export(roster, course)


def test_another_assignments_moodle_worksheet_is_refused(tmp_path):
    people, course = [Person("A", "B", SOLVED)], tmp_path / "class"
    download, roster = write_download("moodle", people, tmp_path)
    grade(download, course, "--roster", roster)
    _, other = write_download("moodle", people, tmp_path, assignment=2)
    assert "not the worksheet" in export(other, course, "--auto-only", fails=True)[0]
