"""From each LMS's download to the file that goes back."""

import csv
import io
import zipfile
from datetime import datetime

import pytest

from grader.classroom.lms import SYSTEMS, read_roster
from grader.classroom.lms.samples import Person, write_download
from tests.classroom.test_runs import WRONG, mark
from tests.support import (
    LESSON,
    Notebook,
    cli,
    edit_master,
    grade,
    hand_in,
    nbgrader,
    read_csv,
    scores,
    with_settings,
)

SOLVED = {"lab.ipynb": Notebook().encode()}


def export(roster, course, *options, **more):
    out = course.parent / f"upload{roster.suffix}"
    column = [] if "moodle" in roster.name else ["--column", "Lab 1"]
    output = cli(
        "export",
        roster,
        "--lesson",
        "3",
        "--out",
        out,
        "--class",
        course,
        *column,
        *options,
        **more,
    )
    if not out.exists():
        return output, None
    uploaded = read_roster(out)
    return output, [float(row[uploaded.columns[0].index]) for row in uploaded.rows]


def id_of(course, name):
    return next(r["student"] for r in read_csv(course / "results/grades.csv") if r["name"] == name)


@pytest.mark.parametrize("system", SYSTEMS)
def test_round_trip(tmp_path, system):
    people = [
        Person("Zoë", "Núñez", SOLVED),
        Person("明", "李", {"Copy of lab (2).ipynb": WRONG.encode()}),
        Person("Cut", "Short", {"lab.ipynb": b'{"cells": ['}),
        Person("Never", "Came"),
    ]
    download, roster = write_download(system, people, tmp_path, maximum=32)
    course = tmp_path / "class"
    output = grade(download, course, "--roster", roster)
    assert f"from {system.title()}" in output and "Never Came" in output

    output, grades = export(roster, course, "--auto-only")
    assert grades == [32, 28]
    assert "cut short" in output and "handed in nothing" in output
    with zipfile.ZipFile(tmp_path / "upload-feedback.zip") as archive:
        assert len(archive.namelist()) == 2

    mark(course, id_of(course, "Zoë Núñez"), "clinic_to_screening", 1.1, "Say <b>why</b>")
    output, grades = export(roster, course)
    assert grades == [28.8] and "not marked yet" in output
    with zipfile.ZipFile(tmp_path / "upload-feedback.zip") as archive:
        [page] = archive.namelist()
        assert b"Say &lt;b&gt;why" in archive.read(page)


def test_late_penalties_respect_zones_and_extensions(tmp_path):
    people = [
        Person("On", "Time", SOLVED, datetime(2026, 10, 5, 23, 58)),
        Person("Just", "Late", SOLVED, datetime(2026, 10, 6, 0, 1)),
        Person("Two", "Days", SOLVED, datetime(2026, 10, 7, 9, 0)),
        Person("Given", "Longer", SOLVED, datetime(2026, 10, 7, 9, 0)),
    ]
    download, roster = write_download("blackboard", people, tmp_path, maximum=100)
    zone, due = 'timezone = "America/New_York"\n', "[due]\n3 = 2026-10-06T03:59:00Z\n"
    course = with_settings(tmp_path / "class", zone + due)
    grade(download, course, "--roster", roster)
    assert export(roster, course, "--auto-only")[1] == [100] * 4

    extension = f"[extension_days]\n3 = {{ {id_of(course, 'Given Longer')} = 2 }}"
    with_settings(course, f"{zone}late_percent_per_day = 10\n{due}{extension}")
    assert export(roster, course, "--auto-only")[1] == [100, 90, 80, 100]
    nbgrader(course, "export")
    assert sorted(float(row["score"]) for row in read_csv(course / "grades.csv")) == [
        12.8,
        14.4,
        16,
        16,
    ]


def test_a_disputed_notebook_waits_until_it_is_settled(tmp_path):
    both = {"a.ipynb": WRONG.encode(), "b.ipynb": Notebook().encode()}
    people = [Person("Two", "Files", both), Person("One", "File", {"a.ipynb": WRONG.encode()})]
    download, roster = write_download("canvas", people, tmp_path, maximum=16)
    course = tmp_path / "class"
    assert "Two Files" in grade(download, course, "--roster", roster)
    assert export(roster, course, "--auto-only")[1] == [14]

    settled = hand_in(tmp_path / "settled", {id_of(course, "Two Files"): both["b.ipynb"]})
    assert "attention" not in grade(settled, course, "--roster", roster)
    assert "attention" not in grade(download, course, "--roster", roster)
    output, grades = export(roster, course, "--auto-only")
    assert grades == [16, 14] and "Wrote 2 pages" in output

    edit_master(course, lambda cells: cells[0].update(source="# Reworded"))
    assert "changed since it was graded" in export(roster, course, "--auto-only", fails=True)[0]


def test_students_text_stays_text(tmp_path):
    script = "<script>alert(1)</script>"
    hostile = Notebook().answer("precision", f"print({script!r})\nraise ValueError({script!r})")
    hostile.set("clinic_to_screening", script).add(script, kind="markdown").add(script, kind="raw")
    people = [Person("=cmd()", script, {"a.ipynb": hostile.encode(), "<img src=x>.ipynb": b""})]
    download, roster = write_download("canvas", people, tmp_path)
    course = tmp_path / "class"
    grade(download, course, "--roster", roster)
    nbgrader(course, "generate_feedback", LESSON)
    pages = [*course.glob("results/**/*.html"), *course.glob("feedback/**/*.html")]
    assert len(pages) == 3
    for page in pages:
        text = page.read_text(encoding="utf-8")
        assert "alert" in text and "<script>alert" not in text and "<img src=x" not in text
    table = (course / "results/grades.csv").read_text(encoding="utf-8")
    assert "'=cmd()" in table
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(table)) for cell in row)
    assert scores(course)["40001"]["precision"]["status"] == "error"
