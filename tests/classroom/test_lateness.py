"""Due dates, extensions, and notebooks whose time is not known."""

from datetime import datetime

import pytest

from tests.classroom.term import L3, Term, person
from tests.support import Notebook, hand_in

SOLVED = Notebook()
PENALTY, DUE = "late_percent_per_day = 25\n", "[due]\n3 = 2026-10-05\n"
LATE = datetime(2026, 10, 6, 9)


def test_a_late_flag_with_no_time_waits_for_one_line(term):
    download, roster = term.download(
        "canvas", person("Ann", SOLVED, late=True), person("Bob", SOLVED)
    )
    term.grade(download, "--roster", roster)
    assert term.automatic() == {"Ann": 16, "Bob": 16}
    term.set(PENALTY)
    assert term.export(roster, "--auto-only") == {"Bob": 16}
    line = term.said.partition("metrics-course.toml: ")[2].splitlines()[0]
    term.settle(term.id_of("Ann"), SOLVED)
    assert term.automatic()["Ann"] is None
    term.set(f"{PENALTY}[days_late]\n{line}")
    assert term.export(roster, "--auto-only") == {"Ann": 12, "Bob": 16}


@pytest.mark.parametrize("worksheet", ["none", "last week's"])
def test_moodle_waits_for_its_own_worksheet(term, worksheet):
    term.set(PENALTY + DUE)
    download, roster = term.download("moodle", person("Ann", SOLVED, at=LATE))
    _, old = term.download("moodle", person("Ann", SOLVED), week=2)
    wrong = [] if worksheet == "none" else ["--roster", old]
    assert "does not say when" in term.grade(download, *wrong)
    assert term.automatic() == {"Ann": None}
    term.grade(download, "--roster", roster)
    term.grade(download, *wrong)
    assert term.automatic() == {"Ann": 12}


def test_a_worksheet_fetched_before_a_resubmission_does_not_date_it(term):
    term.set(PENALTY + DUE)
    first, old = term.download("moodle", person("Ann", SOLVED))
    second, new = term.download("moodle", person("Ann", Notebook().add("# again"), at=LATE))
    term.grade(first, "--roster", old)
    term.grade(second, "--roster", old)
    assert term.automatic() == {"Ann": None}
    term.grade(second, "--roster", new)
    term.grade(first, "--roster", new)
    assert term.automatic() == {"Ann": 12}


def test_a_settled_notebook_keeps_its_time_unless_it_is_given_one(term):
    term.set(PENALTY + DUE)
    term.grade(
        term.download("blackboard", person("Ann", SOLVED, begun := Notebook().add("1"), at=LATE))[0]
    )
    settled = hand_in(term.place() / "settled", {"s0001": begun})
    term.grade(settled)
    assert term.automatic() == {"Ann": 12}
    (settled / "s0001/timestamp.txt").write_text("2026-10-05 14:03:22 UTC")
    assert "late penalty went from 25% to 0%" in term.grade(settled)


def test_the_same_notebook_sent_again_is_not_late(term):
    term.set(PENALTY + DUE)
    for time in (LATE, datetime(2026, 10, 5)):
        term.grade(term.download("brightspace", person("Ann", SOLVED, at=time))[0])
    assert term.automatic() == {"Ann": 16}


def test_what_is_deleted_from_the_settings_is_gone(tmp_path):
    term = Term(tmp_path, known_to_nbgrader=())
    term.set(PENALTY + DUE)
    term.grade(term.download("blackboard", person("Ann", SOLVED, at=LATE))[0])
    for settings, points in [
        (DUE + "[extension_days]\n3 = { s0001 = 1 }", 16),
        (DUE, 12),
        ("", 16),
    ]:
        term.set(PENALTY + settings)
        assert term.automatic() == {"Ann": points}
    assert term.in_gradebook("SELECT duedate FROM assignment") == [(None,)]


def test_a_due_date_set_through_nbgrader_counts_and_is_said(term):
    from nbgrader.api import Gradebook

    term.set(PENALTY)
    download, _ = term.download("blackboard", person("Ann", SOLVED, at=LATE))
    term.grade(download)
    with Gradebook(f"sqlite:///{term.course}/gradebook.db", "metrics-course") as book:
        book.update_or_create_assignment(L3, duedate="2026-10-05 23:59:00")
    assert "set in nbgrader's gradebook" in term.grade(download)
    assert term.automatic() == {"Ann": 12}


@pytest.mark.parametrize("name", ["40001", "S0001", "S0000001", '"Ann Annson"'])
def test_an_extension_finds_its_student_by_any_name(term, name):
    term.set(f"{PENALTY}{DUE}[extension_days]\n3 = {{ {name} = 1 }}")
    _, roster = term.download("canvas", person("Ann"), person("Bob"))
    source = term.folder(**{"40001": SOLVED, "40002": SOLVED})
    for student in source.iterdir():
        (student / "timestamp.txt").write_text(f"{LATE} UTC")
    term.grade(source)
    assert term.export(roster, "--auto-only") == {"Ann": 16, "Bob": 12}


def test_an_extension_that_fits_nobody_holds_up_those_who_are_late(term):
    term.set(f"{PENALTY}{DUE}[extension_days]\n3 = {{ s001 = 1 }}")
    download, _ = term.download("blackboard", person("Ann", SOLVED, at=LATE), person("Bob", SOLVED))
    assert "'s001', but that fits no one" in term.grade(download)
    assert term.automatic() == {"Ann": None, "Bob": 16}


@pytest.mark.parametrize("table", ["extension_days", "days_late"])
def test_days_for_someone_who_has_left_hold_nobody_up(term, table):
    people = person("Ann", SOLVED, at=LATE), person("Bob", SOLVED, at=LATE)
    download, roster = term.download("blackboard", *people)
    rules = f"{PENALTY}{DUE}[{table}]\n3 = {{ s0001 = 1 }}"
    term.set(rules)
    term.grade(download)
    before = term.automatic()
    term.set(f'leave_out = ["{term.id_of("Ann")}"]\n{rules}')
    said = term.grade()
    assert "they were put under leave_out" in said and "fits no one" not in said
    assert term.export(roster, "--auto-only") == {"Bob": before["Bob"]}
    assert "They are under leave_out" in term.said


def test_leave_out_by_a_login_says_which_id_to_write(term):
    download, roster = term.download("canvas", person("Ann", SOLVED))
    term.set('leave_out = ["s0001"]')
    assert 'write "40001" in place of "s0001"' in term.grade(download, "--roster", roster)


def test_a_zone_given_for_a_download_stays_with_it(term):
    term.set(PENALTY + DUE)
    download, _ = term.download("brightspace", person("Ann", SOLVED, at=datetime(2026, 10, 6, 7)))
    for options, points in [([], 12), (["--timezone", "Asia/Tokyo"], 16), ([], 16)]:
        term.grade(download, *options)
        assert term.automatic() == {"Ann": points}
