"""The right column, sums of lessons, group work, and one number everywhere."""

import html
import re
import zipfile
from contextlib import nullcontext

import pytest

from grader.classroom.lms import SYSTEMS
from tests.classroom.term import L3, L4, killed_at, person
from tests.support import Notebook, hand_in

SOLVED, WRONG = Notebook(), Notebook().answer("precision", "return 0.5")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("title", ["Lab 3", "Lesson 4"])
def test_another_lessons_only_column_is_not_filled(term, system, title):
    term.grade(term.download(system, person("Ann", SOLVED), title="Homework")[0])
    _, other = term.download(system, person("Ann"), week=4, title=title)
    assert term.export(other, "--auto-only", fails=True) == {}
    assert "Which column" in term.said or "not the worksheet" in term.said


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_column_is_known_from_the_download_or_once_it_has_been_named(term, system):
    download, roster = term.download(system, person("Ann", SOLVED), title="Homework")
    term.grade(download, "--roster", roster)
    term.grade(term.folder(**{term.id_of("Ann"): Notebook(L4)}))
    if system in ("canvas", "brightspace"):  # their downloads do not name the assignment
        term.export(roster, "--auto-only", fails=True)
        term.export(roster, "--auto-only", "--column", "homework")
    assert term.export(roster, "--auto-only") == {"Ann": 16}
    term.export(roster, "--auto-only", lessons=["4"], fails=True)
    assert f"which is {L3}" in term.said


def test_one_export_adds_up_several_lessons(term):
    download, roster = term.download(
        "canvas", person("Ann", WRONG), person("Bob", SOLVED), maximum=100
    )
    term.grade(download, "--roster", roster)
    term.grade(term.folder(**{"40001": Notebook(L4)}))
    four = term.automatic(L4)["Ann"]
    ann, bob = (round(100 * points / (16 + four), 2) for points in (14 + four, 16))
    both = {"lessons": ["4", "3", "3"]}
    assert term.export(roster, "--auto-only", "--column", "Lesson 3", **both) == {"Ann": ann}
    assert f"handed in nothing for {L4}" in term.said and "--partial" in term.said
    assert term.export(roster, "--auto-only", "--partial", **both) == {"Ann": ann, "Bob": bob}
    assert f"is {ann:g} of 100" in term.page("40001", L4)


def test_the_page_gives_the_uploaded_grade_and_how_it_was_reached(term):
    download, roster = term.download("canvas", person("Ann", WRONG), maximum=20)
    term.grade(download)
    assert "14 of 19 points so far" in term.page("40001")
    assert term.export(roster, "--auto-only") == {"Ann": 17.5}
    term.grade(download)
    page = term.page("40001")
    assert "is 17.5 of 20" in page and "14 of 16 automatic points" in page and "waiting" not in page
    assert term.table("grades")[0]["LMS grade: Lesson 3"] == "17.5"
    assert "17.5 / 20" in (term.course / "results/report.html").read_text(encoding="utf-8")


def test_extra_credit_stops_at_the_maximum_everywhere(term):
    download, roster = term.download(
        "canvas", person("Ann", SOLVED), person("Bob", WRONG), maximum=19
    )
    term.grade(download, "--roster", roster)
    term.mark("40001", 3, extra=2)
    term.mark("40002", 3, extra=1)
    assert term.export(roster) == {"Ann": 19, "Bob": 18}
    assert [row[L3] for row in term.table("grades")] == ["19", "18"]
    assert "19 of 19 points" in term.page("40001") and "you earned 21" in term.page("40001")
    assert "19 / 19" in (term.course / "results/report.html").read_text(encoding="utf-8")


def test_a_moodle_team_shares_a_notebook_and_its_marks(term):
    people = [person("Ann", WRONG, team="Heron"), person("Bob", team="Heron")]
    download, roster = term.download(
        "moodle", *people, person("Cy", SOLVED, team="Ibis"), maximum=19
    )
    term.grade(download)
    term.export(roster, "--auto-only", fails=True)
    assert "--roster" in term.said
    assert "to mark: 2." in term.grade(download, "--roster", roster)
    term.grade(download)
    assert len(term.decision().students) == 3
    term.mark(term.id_of("Bob"), 2, comment="Good")
    assert term.export(roster) == {"Ann": 16, "Bob": 16}
    assert "Good" in term.page(term.id_of("Ann"))
    with zipfile.ZipFile(term.top / "upload-feedback.zip") as archive:
        assert [name.split("_")[0] for name in archive.namelist()] == ["Heron"]


@pytest.mark.parametrize("listed", ['{ Heron = ["s0001", "S0002"] }', '"groups.csv"'])
def test_the_instructors_list_makes_a_group(term, listed):
    (term.course / "groups.csv").write_text("Group;Login\nHeron;s0001\nHeron;s0002\n")
    term.set(f"[groups]\n3 = {listed}")
    people = person("Ann"), person("Bob", WRONG), person("Cy", SOLVED)
    download, roster = term.download("canvas", *people)
    term.grade(download)
    assert term.export(roster, "--auto-only") == {"Ann": 14, "Bob": 14, "Cy": 16}
    assert [row["student"] for row in term.table("grades")] == ["40001", "40002", "40003"]


def test_a_group_waits_for_one_notebook_and_one_mark(term):
    term.set('[groups]\n3 = { Heron = ["ann", "bob"] }')
    assert "Different notebooks" in term.grade(term.folder(ann=WRONG, bob=SOLVED))
    term.settle("bob", SOLVED)
    assert term.automatic() == {"ann": 16, "bob": 16}
    term.mark("ann", 1)
    term.mark("bob", 3)
    assert "different marks" in term.grade()
    term.mark("bob", 3)
    term.grade()
    assert [row[L3] for row in term.table("grades")] == ["19", "19"]


@pytest.mark.parametrize("step", [None, 0, 1, 2])
def test_a_formgrader_mark_for_a_partner_outlasts_the_group(term, step):
    term.set('[groups]\n3 = { Heron = ["ann", "bob"] }')
    term.grade(term.folder(ann=SOLVED))
    term.mark("bob", 3, comment="Well argued")
    with killed_at(step) if step is not None else nullcontext():
        term.grade()
    term.set("")
    term.grade()
    assert [row[L3] for row in term.table("grades") if row["student"] == "ann"] == ["19"]
    assert "Well argued" in term.page("ann")


def test_each_outdated_column_is_given_its_own_command(term):
    download, roster = term.download("canvas", person("Ann", WRONG))
    _, total = term.download("canvas", person("Ann"), week=9, title="Total")
    _, again = term.download("canvas", person("Ann"), week=8, title="Resit")
    term.grade(download, "--roster", roster)
    term.grade(term.folder(**{"40001": Notebook(L4)}))
    term.export(roster, "--auto-only")
    term.export(again, "--auto-only", "--column", "Resit")
    term.export(total, "--auto-only", "--column", "Total", lessons=("3", "4"))
    term.settle("40001", SOLVED)
    page = (term.course / "results/report.html").read_text(encoding="utf-8")
    shown = re.findall(r"(?s)The grade for (\w+).*?GRADES.csv (.*?) --out", html.unescape(page))
    assert dict(shown) == {
        "Lesson": f"--lesson {L3} --auto-only --column 'Lesson 3'",
        "Resit": f"--lesson {L3} --auto-only --column Resit",
        "Total": f"--lesson {L3} --lesson {L4} --auto-only",
    }


def test_a_folder_named_after_a_listed_group_is_its_work(term):
    term.set('[groups]\n3 = { Heron = ["ann", "bob"] }')
    term.grade(hand_in(term.place(), {"Heron": WRONG, "cy": SOLVED}))
    assert term.automatic() == {"ann": 14, "bob": 14, "cy": 16}


def test_a_gradescope_export_grades_its_named_students(term):
    people = person("Ann", WRONG, team="pair"), person("Bob", team="pair"), person("Cy", SOLVED)
    download, roster = term.download("gradescope", *people)
    assert "from Gradescope" in term.grade(download)
    assert term.export(roster, "--auto-only") == {"Ann": 14, "Bob": 14, "Cy": 16}


def test_another_weeks_worksheet_does_not_pass_for_a_teams(term):
    download, roster = term.download("moodle", person("Ann", SOLVED, team="Heron"))
    term.grade(download, "--roster", roster)
    ann = person("Ann", Notebook(L4), team="Heron")
    later, other = term.download("moodle", ann, week=4, title="Lab")
    assert "That worksheet is of" in term.grade(later, "--roster", roster, fails=True)
    assert term.export(other, "--auto-only", fails=True) == {}


def test_a_grade_that_changes_after_its_export_is_pointed_out(term):
    download, roster = term.download("canvas", person("Ann", WRONG))
    term.grade(download, "--roster", roster)
    term.export(roster, "--auto-only")
    assert "has changed since it was exported" in term.settle("40001", SOLVED)
    term.export(roster, "--auto-only")
    term.set('[groups]\n3 = { Heron = ["s0001", "s002"] }')
    said = term.grade(download)
    assert "since it was exported" not in said and "'s002' under [groups] is nobody" in said
