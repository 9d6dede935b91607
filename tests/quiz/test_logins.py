"""Whose questions a notebook is scored against, and the hints about copying."""

from random import Random

import pytest

from grader.classroom.deciding.counting import Choice
from grader.classroom.deciding.groups import Party
from grader.classroom.deciding.reasons import Code
from grader.classroom.facts import Student
from grader.classroom.quiz.logins import Copy, sittings
from grader.classroom.quiz.sheets import Entry, Sheet, read_sheet
from tests.quiz.taking import Taken, honest_answers, right_answers

CLASS = [Student(name, keys=(f"username:{name}",)) for name in ("ada", "bob", "cy")]


def outcomes(quiz, sheets, students=CLASS, settled=None):
    """Each student's points, or None, and what is said of them."""
    parties = {
        who: Party(quiz.name, "", who.split("+"), [], Choice([], (), None)) for who in sheets
    }
    copies = [Copy(parties[who], quiz.editions[0], sheet) for who, sheet in sheets.items()]
    return {
        who: (
            one.judged and sum(item.points for item in one.judged.items),
            [reason.code for reason in [one.wait, *one.notes] if reason],
        )
        for who, one in sittings(quiz, copies, students, settled or {}).items()
    }


def sheet(edition, login, answers=None):
    answers = answers or right_answers(edition, login)
    return Sheet([login], [login], [Entry([typed] if typed else []) for typed in answers])


def solved(edition, login):
    return Taken(edition, login, right_answers(edition, login))


def lucky_letter(edition):
    answers = right_answers(edition, "a name")
    answers[2:4] = right_answers(edition, "ada")[2], ""
    return Taken(edition, "ada", answers)


def started_again(edition):
    """One answer is the same under both logins, so its cell still names the first."""
    answers = right_answers(edition, "ada")
    taken = Taken(edition, "xx").answer(3, answers[2]).log_in("ada")
    for number, typed in enumerate(answers, start=1):
        taken.answer(number, typed)
    return taken


CASES = {
    "own": (lambda e: solved(e, "Ada@example.edu"), 8, []),
    "mistyped": (lambda e: solved(e, "adda"), 8, [Code.LOGIN_MISTYPED]),
    "erased": (lambda e: solved(e, "ada").delete("login"), 8, [Code.LOGIN_ERASED]),
    "missing": (lambda e: Taken(e, "", right_answers(e, "ada")), None, [Code.LOGIN_MISSING]),
    "blank": (Taken, 0, []),
    "an absentee's": (lambda e: solved(e, "cy"), None, [Code.LOGIN_OF_ANOTHER]),
    "edited": (lambda e: solved(e, "xx").log_in("ada", run=False), None, [Code.LOGIN_CHANGED]),
    "run again": (lambda e: solved(e, "xx").log_in("ada"), None, [Code.LOGIN_CHANGED]),
    "restarted": (lambda e: solved(e, "adx").log_in("ada").restart(), None, [Code.LOGIN_CHANGED]),
    "from own": (lambda e: solved(e, "ada").log_in("xx").restart(), None, [Code.LOGIN_CHANGED]),
    "no trace": (lambda e: Taken(e, "ada", ["9/7", "0", "", "", "0"]), None, [Code.NOTHING_FITS]),
    "a lucky letter": (lucky_letter, None, [Code.NOTHING_FITS]),
    "started again": (started_again, 8, []),
    "in time": (lambda e: Taken(e, "adx").log_in("ada").answer(2, "0"), 0, []),
}


@pytest.mark.parametrize("case", CASES)
def test_a_doubtful_login_is_listed_and_never_scored_0(quiz, edition, case):
    take, *expected = CASES[case]
    sheets = {"ada": read_sheet(take(edition).encode(), edition), "bob": sheet(edition, "bob")}
    assert outcomes(quiz, sheets) == {"ada": tuple(expected), "bob": (8, [])}


def test_the_owner_of_a_borrowed_login_keeps_their_grade(quiz, edition):
    sheets = {"ada": sheet(edition, "bob"), "bob": sheet(edition, "bob")}
    assert outcomes(quiz, sheets) == {
        "ada": (None, [Code.LOGIN_OF_ANOTHER]),
        "bob": (8, [Code.LOGIN_SHARED]),
    }
    points, codes = outcomes(quiz, sheets, settled={"ada": "Ada"})["ada"]
    assert points < 3 and codes == [Code.FITS_A_CLASSMATE]


@pytest.mark.parametrize(
    ("settled", "expected"),
    [("LOGIN", (None, [Code.SETTLED_LOGIN_IN_DOUBT])), ("a name", (8, []))],
)
def test_a_login_found_only_in_the_settings_must_fit(quiz, edition, settled, expected):
    sheets = {"ada": sheet(edition, "ada", right_answers(edition, "aname"))}
    assert outcomes(quiz, sheets, settled={"ada": settled}) == {"ada": expected}


@pytest.mark.parametrize("typed", ["Ada Byron", "byron"])
def test_answers_given_under_ones_name_are_traced(quiz, edition, typed):
    students = [Student("ada", "Ada Byron", keys=("username:s1",))]
    sheets = {"ada": sheet(edition, "s1", right_answers(edition, typed))}
    assert outcomes(quiz, sheets, students) == {"ada": (None, [Code.LOGIN_CHANGED])}


def test_a_group_may_use_any_members_login(quiz, edition):
    assert outcomes(quiz, {"ada+bob": sheet(edition, "bob")}) == {"ada": (8, [])}


@pytest.mark.parametrize("key", ["moodle:{}", "email:first.last{}@example.edu"])
def test_nobody_waits_if_the_download_knows_no_logins(quiz, edition, key):
    students = [Student(f"p{n}", keys=(key.format(n),)) for n in range(4)]
    sheets = {f"p{n}": sheet(edition, login) for n, login in enumerate("abcc")}
    shared = 8, [Code.LOGIN_SHARED]
    assert list(outcomes(quiz, sheets, students).values()) == [(8, []), (8, []), shared, shared]


def test_only_the_copier_is_pointed_out_in_a_simulated_class(quiz, edition):
    rng, logins = Random(1), [f"s{n:04}" for n in range(300)]
    sheets = {who: sheet(edition, who, honest_answers(edition, who, rng)) for who in logins}
    sheets["s0007"] = sheet(edition, "s0007", right_answers(edition, "s0008"))
    found = outcomes(quiz, sheets, [Student(who, keys=(f"folder:{who}",)) for who in logins])
    listed = {who: codes for who, (_, codes) in found.items() if codes}
    assert listed.pop("s0007") == [Code.FITS_A_CLASSMATE]
    assert all(codes == [Code.NOTHING_FITS] for codes in listed.values()) and len(listed) < 15
    assert found["s0007"][0] is not None
    assert len({tuple(edition.versions(who)) for who in logins}) == len(logins)
