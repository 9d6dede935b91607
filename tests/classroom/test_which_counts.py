"""Later downloads, attachments, blanks, attempts and settlements, in each system."""

import shutil
import zipfile
from datetime import datetime

import pytest

from grader.classroom.lms import SYSTEMS
from tests.classroom.term import L3, L4, begun, killed_at, person
from tests.support import Notebook, hand_in

SOLVED, WRONG = Notebook(), Notebook().answer("precision", "return 0.5")
BLANK = Notebook(solved=False).add("# Ann's copy", None)
NEXT_WEEK = datetime(2026, 10, 12)
each_system = pytest.mark.parametrize("system", SYSTEMS)


def take(term, system, *people, week=3, lesson=None, **options):
    download, roster = term.download(system, *people, week=week)
    return term.grade(download, "--roster", roster, "--lesson", lesson or week, **options)


def canvas(term, files):
    path = term.place().with_suffix(".zip")
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, notebook in files.items():
            archive.writestr(f"{name}_lab.ipynb", notebook.encode())
    return path


@each_system
def test_a_download_with_several_lessons_asks_which_it_is_for(term, system):
    download, _ = term.download(system, person("Ann", SOLVED, begun()), person("Bob", WRONG))
    said = term.grade(download, fails=True)
    assert f"{L3}: 2 notebooks" in said and f"{L4}: 1 notebook," in said and "--lesson" in said
    assert term.decision().works == []
    term.grade(download, "--lesson", "3")
    assert "Graded 0" in term.grade(download)  # the answer is remembered
    assert list(term.decision().by_lesson) == [L3]


def test_untouched_lessons_in_a_zipped_folder_raise_no_question(term):
    download, _ = term.download("canvas", person("Ann", SOLVED, Notebook(L4, solved=False)))
    assert "attention" not in term.grade(download)
    assert list(term.decision().by_lesson) == [L3]


def test_a_lesson_that_the_download_lacks_is_queried(term):
    download, _ = term.download("canvas", person("Ann", SOLVED))
    assert f"no notebook of {L4}" in term.grade(download, "--lesson", "4", fails=True)


@each_system
def test_a_lesson_attached_to_another_assignment_is_listed_and_not_counted(term, system):
    take(term, system, person("Ann", WRONG, begun()), person("Bob"))
    week_4 = [person(name, Notebook(L4), SOLVED, at=NEXT_WEEK) for name in ("Ann", "Bob")]
    said = take(term, system, *week_4, week=4)
    assert said.count("came with another assignment") == 2
    assert term.automatic() == {"Ann": 14}
    assert set(term.automatic(L4).values()) == {term.decision().works[-1].grade(True).out_of}

    assert "you settled on" in term.settle(term.id_of("Bob"), SOLVED)
    assert term.automatic() == {"Ann": 14, "Bob": 16}


@each_system
def test_naming_the_wrong_lesson_is_undone_by_naming_the_right_one(term, system):
    take(term, system, person("Ann", WRONG))
    download, roster = term.download(
        system, person("Ann", Notebook(L4), SOLVED, at=NEXT_WEEK), week=4
    )
    assert "from 14 of 19 to 16 of 19" in term.grade(download, "--lesson", "3", "--roster", roster)
    assert "from 16 of 19 to 14 of 19" in term.grade(download, "--lesson", "4")
    assert term.automatic() == {"Ann": 14}


@pytest.mark.parametrize("system", ["blackboard", "brightspace"])
def test_one_lesson_through_a_second_assignment_is_queried(term, system):
    take(term, system, person("Ann", WRONG))
    download, _ = term.download(system, person("Ann", SOLVED, at=NEXT_WEEK), week=4)
    assert "not from the assignment" in term.grade(download, fails=True)


def test_a_plain_folder_may_hold_several_lessons_but_a_blank_replaces_nothing(term):
    term.grade(term.folder(ann=SOLVED))
    week_4 = hand_in(term.folder(ann=BLANK), {"ann": Notebook(L4)}, "4.ipynb")
    assert "it is blank" in term.grade(week_4)
    assert term.automatic() == {"ann": 16} and term.automatic(L4)["ann"] > 0
    term.settle("ann", BLANK)
    assert term.automatic() == {"ann": 16}


def test_a_plain_folder_can_be_graded_one_lesson_at_a_time(term):
    both = hand_in(term.folder(ann=SOLVED), {"ann": Notebook(L4)}, "4.ipynb")
    for lesson, graded in [("3", [L3]), ("4", [L3, L4]), ("3", [L3, L4])]:
        term.grade(both, "--lesson", lesson)
        assert list(term.decision().by_lesson) == graded


def test_a_settlement_survives_a_move_and_a_fuller_download(term):
    week = hand_in(term.folder(ann=WRONG), {"ann": SOLVED}, "other.ipynb")
    assert "Different notebooks" in term.grade(week)
    assert term.automatic() == {"ann": None}
    term.settle("ann", SOLVED)
    moved = hand_in(week.rename(week.with_name("renamed")), {"bob": WRONG})
    said = term.grade(moved)
    assert "No earlier grade changed" in said and "attention" not in said
    assert term.automatic() == {"ann": 16, "bob": 14}


def test_a_settlement_can_be_changed_and_changed_back(term):
    settled = term.place() / "settled"
    for notebook, points in [(WRONG, 14), (SOLVED, 16), (WRONG, 14)]:
        term.grade(hand_in(settled, {"ann": notebook}))
        assert term.automatic() == {"ann": points}


def test_a_resubmission_after_a_settlement_is_listed(term):
    term.settle("ann", WRONG)
    assert "you have settled on another" in term.grade(term.folder(ann=SOLVED))
    assert term.automatic() == {"ann": 14}


def test_an_earlier_download_does_not_undo_a_replacement_made_by_hand(term):
    download = canvas(term, {"ann_1_500": WRONG})
    term.grade(download)
    term.grade(term.folder("by email", **{"1": SOLVED}))
    assert "a later one has been graded" in term.grade(download)
    term.grade(canvas(term, {"ann_1_500": WRONG, "bob_2_600": WRONG}))
    assert term.automatic() == {"ann": 16, "bob": 14}


def test_canvas_uploads_are_ordered_by_their_numbers(term):
    term.grade(canvas(term, {"ann_1_600": SOLVED}))
    term.grade(canvas(term, {"ann_1_500": WRONG}))
    assert term.automatic() == {"ann": 16}


@pytest.mark.parametrize(
    ("last", "name", "points", "words"),
    [
        (SOLVED.encode(), "a.ipynb", 16, "a later one"),
        (b"{", "a.ipynb", None, "is unreadable"),
        (b"{", "a.zip", None, "damaged zip"),
        (b"%PDF", "a.pdf", 14, "a.pdf"),
        (BLANK.encode(), "a.ipynb", 14, "it is blank"),
    ],
    ids=["better", "cut short", "bad zip", "pdf", "blank"],
)
def test_several_attempts_in_one_download(term, last, name, points, words):
    source = hand_in(term.place(), {"1-9 - Ann Lee - Oct 5, 2026 1115 AM": WRONG})
    said = term.grade(hand_in(source, {"1-9 - Ann Lee - Oct 5, 2026 115 PM": last}, name))
    assert term.automatic() == {"Ann": points}
    assert words in said or points == 16


def test_attempts_whose_times_cannot_be_read_are_not_put_in_order(term):
    days = {
        f"1-9 - Ana Ruiz - {n} de octubre de 2026 1403": w for n, w in [(5, WRONG), (6, SOLVED)]
    }
    assert "Different notebooks" in term.grade(hand_in(term.place(), days))


def test_an_unreadable_resubmission_waits_until_a_good_one_comes(term):
    term.grade(term.folder(ann=WRONG))
    broken = term.folder(ann=b"{", bob=SOLVED)
    assert "no longer counts" in term.grade(broken)
    assert term.automatic() == {"ann": None, "bob": 16}
    assert term.in_gradebook("SELECT student_id FROM submitted_assignment") == [("bob",)]
    term.grade(term.folder(ann=SOLVED))
    assert "a later one has been graded" in term.grade(broken)
    assert term.automatic() == {"ann": 16, "bob": 16}


def test_a_file_of_nobodys_is_listed_until_it_is_somebodys(term):
    anonymous = canvas(term, {"anon_x7Kq2_77": SOLVED})
    assert "Anonymous" in term.grade(anonymous)
    term.grade(canvas(term, {"ann_1_77": SOLVED}))
    assert "attention" not in term.grade(anonymous)


def test_a_killed_run_gives_the_new_grades_or_waits(term):
    first, roster = term.download("blackboard", person("Ann", WRONG), person("Bob", WRONG))
    term.grade(first, "--roster", roster)
    again = [person(n, Notebook().add(f"# {n}"), at=NEXT_WEEK) for n in ("Ann", "Bob")]
    second, _ = term.download("blackboard", *again)
    other, saved = term.folder(cy=Notebook(L4)), shutil.copytree(term.course, term.top / "saved")
    seen = set()
    for step in range(1, 12):
        with killed_at(step):
            term.grade(second, "--roster", roster)
        term.grade(other)
        seen |= set(term.automatic().values())
        shutil.rmtree(term.course)
        shutil.copytree(saved, term.course)
    assert seen == {None, 16}


def test_a_plain_folder_that_reopens_a_lesson_says_how_to_undo_that(term):
    term.grade(term.folder(ann=SOLVED))
    week_4 = hand_in(term.folder(ann=WRONG), {"ann": Notebook(L4)}, "4.ipynb")
    assert f"again with --lesson {L4}" in term.grade(week_4)
    assert f"--lesson {L3} --lesson {L4}" in term.grade(week_4, "--lesson", "4")
    assert term.automatic() == {"ann": 16}


def test_a_folder_graded_by_mistake_can_be_left_out(term):
    week = term.folder(ann=SOLVED)
    term.grade(week)
    line = term.settle("anne", WRONG).partition("metrics-course.toml: ")[2].splitlines()[0]
    term.set(line)
    assert "attention" not in term.grade(week)
    assert [row["student"] for row in term.table("grades")] == ["ann"]
    hand_in(week.parent / "settled", {"ann": WRONG})
    assert "its folders are not students" in term.grade(week.parent, fails=True)
