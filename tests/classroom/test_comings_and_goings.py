"""Students leave, return, change group and change their address."""

import random
from datetime import datetime

import pytest

from tests.classroom.term import ESSAY, L3, L4, person
from tests.support import Notebook

SOLVED, WRONG = Notebook(), Notebook().answer("precision", "return 0.5")
LATE = datetime(2026, 10, 7, 12)
DUE = "late_percent_per_day = 10\n[due]\n3 = 2026-10-05T23:59:00\n"
HERON = '[groups]\n3 = { Heron = ["s0001", "s0002"] }\n'


def totals(term):
    return {row["student"]: row[L3] for row in term.table("grades")}


@pytest.mark.parametrize("settled_under", ["", "s0001", "s0002"])
def test_a_group_keeps_the_work_of_a_member_who_leaves(term, settled_under):
    term.set(DUE + HERON)
    draft = [WRONG] if settled_under else []
    download, _ = term.download("blackboard", person("Ann", SOLVED, at=LATE), person("Bob", *draft))
    term.grade(download)
    if settled_under:
        term.settle(settled_under, SOLVED)
    term.mark("s0001", 3, comment="Well argued")
    term.grade()
    assert totals(term) == {"s0001": "15.2", "s0002": "15.2"}
    term.set(f'leave_out = ["s0001"]\n{DUE}{HERON}')
    term.grade()
    assert totals(term) == {"s0002": "15.2"} and "Well argued" in term.page("s0002")


def test_a_comment_stays_with_the_group_that_it_was_written_for(term):
    term.set('[groups]\n3 = { Heron = ["ann", "bob"], Owl = ["cy", "di"] }')
    term.grade(term.folder(ann=SOLVED, cy=WRONG))
    for who, comment in [("bob", "For Heron"), ("di", "For Owl")]:
        term.mark(who, 3, comment=comment)
        term.grade()
    term.set('[groups]\n3 = { Heron = ["ann", "bob", "di"] }')
    term.grade()
    for who, comment in {"ann": "For Heron", "di": "For Heron", "cy": "For Owl"}.items():
        assert [text for text in ("For Heron", "For Owl") if text in term.page(who)] == [comment]


def test_a_settlement_on_a_partners_notebook_ends_with_the_group(term):
    term.set('[groups]\n3 = { Heron = ["ann", "bob"] }')
    term.grade(term.folder(ann=WRONG, bob=SOLVED))
    settled = term.folder("settled", ann=SOLVED)
    term.grade(settled)
    assert term.automatic() == {"ann": 16, "bob": 16}
    term.set("")
    assert "their group changed" in term.grade()
    term.grade(settled)
    assert term.automatic() == {"ann": 14, "bob": 16}


def test_an_extension_through_nbgrader_outlasts_leaving_and_returning(term):
    from nbgrader.api import Gradebook

    term.set(DUE)
    term.grade(term.download("blackboard", person("Ann", SOLVED, at=LATE))[0])
    with Gradebook(f"sqlite:///{term.course}/gradebook.db", "metrics-course") as book:
        book.grant_extension(L3, "s0001", days=2)
    term.set(f'leave_out = ["s0001"]\n{DUE}')
    term.grade()
    term.set(DUE)
    assert "their work counts again" in term.grade()
    assert term.automatic() == {"Ann": 16}


def test_an_extension_for_only_one_partner_is_pointed_out(term):
    term.set(f"{DUE}{HERON}[extension_days]\n3 = {{ s0001 = 2 }}")
    download, _ = term.download("blackboard", person("Ann", SOLVED, at=LATE), person("Bob"))
    assert "The members of Heron have different late penalties" in term.grade(download)


def test_a_new_address_in_moodle_holds_up_a_sum_until_the_two_are_joined(term):
    first, worksheet = term.download("moodle", person("Ann", SOLVED))
    second, changed = term.download("moodle", person("Ann", Notebook(L4)), week=4)
    changed.write_bytes(changed.read_bytes().replace(b"s0001@", b"new@"))
    term.grade(first, "--roster", worksheet)
    said = term.grade(second, "--roster", changed)
    options, both = ("--auto-only", "--partial", "--column", "Grade"), ("3", "4")
    assert term.export(changed, *options, lessons=both) == {}

    name, second_id = (
        said.split("folder named '")[1].split("'")[0],
        said.split('add "')[1].split('"')[0],
    )
    term.grade(term.folder(**{name: Notebook(L4)}), "--roster", changed)
    term.grade(second, "--roster", changed)
    term.set(f'leave_out = ["{second_id}"]')
    assert term.export(changed, *options, lessons=both) == {"Ann": 16}
    assert term.export(worksheet, "--auto-only") == {"Ann": 16}
    columns = {name for name in term.table("grades")[0] if name.startswith("LMS")}
    assert columns == {f"LMS grade: Grade ({L3})", f"LMS grade: Grade ({L3} + {L4})"}


def test_a_mark_given_while_the_sender_is_away_stays_with_their_notebook(term):
    heron = '[groups]\n3 = { Heron = ["ann", "bob"] }'
    term.set(heron)
    term.grade(term.folder(ann=SOLVED))
    term.mark("ann", 1, comment="First thoughts")
    term.set(f'leave_out = ["ann"]\n{heron}')
    term.grade()
    term.mark("bob", 3, comment="Second thoughts")
    term.grade()
    term.set("")
    term.grade()
    assert totals(term)["ann"] == "19" and "Second thoughts" in term.page("ann")


def test_an_override_does_not_follow_a_member_to_another_group(term):
    term.set('[groups]\n3 = { Owl = ["cy", "di"] }')
    term.grade(term.folder(ann=SOLVED, cy=WRONG))
    term.mark("di", 1.5, cell="precision")
    term.grade()
    term.set('[groups]\n3 = { Heron = ["ann", "di"] }')
    term.grade()
    assert term.automatic() == {"ann": 16, "cy": 15.5, "di": 16}
    term.mark("ann", 1, cell="recall")
    assert "a mark was changed" in (said := term.grade()) and "group changed" not in said


def test_whoever_is_left_with_nothing_by_a_split_is_pointed_out(term):
    download, roster = term.download("blackboard", person("Ann", SOLVED), person("Bob"))
    term.set(HERON)
    term.grade(download)
    term.grade(settled := term.folder("settled", s0002=SOLVED))
    term.export(roster, "--auto-only")
    term.set("")
    said = term.grade(settled)
    assert "list them together under [groups]" in said and "do that in the LMS" in said


def test_the_settings_can_still_use_a_login_that_has_changed(term):
    download, roster = term.download("canvas", person("Ann", SOLVED), person("Bob"))
    term.set(HERON)
    term.grade(download, "--roster", roster)
    roster.write_bytes(roster.read_bytes().replace(b"s0002", b"bbobson"))
    assert term.export(roster, "--auto-only") == {"Ann": 16, "Bob": 16}


@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_order_everyone_has_the_last_mark_given_to_their_groups_notebook(term, seed):
    rng = random.Random(seed)
    with_sender = {"ann": "ann", "cy": "cy", "bob": "ann", "di": "cy"}
    gone, last = set(), {}

    def tell_the_class():
        lists = {s: [who for who in with_sender if with_sender[who] == s] for s in ("ann", "cy")}
        groups = ", ".join(f"team_{sender} = {members}" for sender, members in lists.items())
        term.set(f"leave_out = {sorted(gone)}\n[groups]\n3 = {{ {groups} }}")

    tell_the_class()
    term.grade(term.folder(ann=SOLVED, cy=WRONG))
    for step in range(16):
        who = rng.choice(sorted(with_sender))
        if who not in gone and rng.random() < 0.6:
            last[with_sender[who]] = step / 8, f"Note {step}"
            term.mark(who, step / 8, cell="precision")
            term.mark(who, step / 8, comment=f"Note {step}")
        if rng.random() < 0.5:
            gone ^= {rng.choice(sorted(with_sender))}
        if rng.random() < 0.5:
            with_sender[rng.choice(["bob", "di"])] = rng.choice(["ann", "cy"])
        tell_the_class()
        works = {work.student.id: work for work in term.decision().works}
        assert works.keys() == with_sender.keys() - gone
        for student, work in works.items():
            points, comment = last.get(with_sender[student], (None, None))
            marked = [score for score in work.scores if score.item.name in ("precision", ESSAY)]
            assert [(score.manual, score.doubt) for score in marked] == [(points, None)] * 2
            assert work.comments.get(ESSAY) == comment
