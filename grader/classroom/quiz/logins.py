"""Whose versions each notebook is scored against, and what to say about its login.

1. The login that the instructor gives under [logins] holds, unless it looks mistyped there,
   or meant for an earlier notebook.
2. A grade waits if the login is missing, has changed to the student's cost, or is known to be a
   classmate's, or fits the answers no better than luck.
3. Otherwise the student is scored on the questions that they saw, even if they mistyped.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.checking.result import Status
from grader.classroom import lms
from grader.classroom.deciding.decide import Sitting
from grader.classroom.deciding.groups import Party
from grader.classroom.deciding.hand_ins import grouped
from grader.classroom.deciding.reasons import Code, Reason
from grader.classroom.facts import Student
from grader.classroom.judging.results import Judged
from grader.classroom.output.wording import some
from grader.classroom.quiz.chance import Candidates, Fit, WrongAnswers, one_slip_away
from grader.classroom.quiz.key import Edition, Quiz
from grader.classroom.quiz.scoring import score
from grader.classroom.quiz.sheets import Sheet
from grader.classroom.quiz.student import login_of

_LONGEST_LOGIN = 40  # that is quoted, or searched around
FEWEST_STRANGE = 3  # wrong numbers that fit no slip, for a grade to wait
FEWEST_STRANGE_BESIDE_A_RIGHT_ONE = 5


@dataclass(frozen=True, eq=False)
class Copy:
    """The notebook that counts for a student or a group."""

    party: Party
    edition: Edition
    sheet: Sheet

    @property
    def who(self) -> str:
        return self.party.members[0]


def known_logins(student: Student) -> set[str]:
    """Whatever the LMS or a folder's name has told us that a student might call their login."""
    kinds = ("username", "email", "alias", "number", "folder")
    values = [student.email, *(value for kind in kinds for value in student.values(kind))]
    return set(map(login_of, values)) - {""}


def _names_as_logins(student: Student) -> set[str]:
    """What someone types who takes "login" to mean their name."""
    return set(map(login_of, [student.name, *student.name.split()])) - {""}


def sittings(
    quiz: Quiz, copies: Sequence[Copy], students: Sequence[Student], settled: Mapping[str, str]
) -> dict[str, Sitting]:
    """By each party's first member. `settled` is this quiz's part of [logins]."""
    room = _Room(quiz, copies, students, settled)
    return {copy.who: room.sitting(copy) for copy in copies}


class _Room:
    def __init__(
        self,
        quiz: Quiz,
        copies: Sequence[Copy],
        students: Sequence[Student],
        settled: Mapping[str, str],
    ) -> None:
        self.quiz, self.copies = quiz, copies
        self.names = {student.id: str(student) for student in students}
        self.known = {student.id: known_logins(student) for student in students}
        self.by_name = {student.id: _names_as_logins(student) for student in students}
        self.owners: dict[str, list[str]] = defaultdict(list)
        for who, logins in self.known.items():
            for login in logins:
                self.owners[login].append(who)
        found = lms.find_students(settled, students)
        self.settled = {found[who].id: login_of(settled[who]) for who in found}
        self.unmatched = [who for who in settled if who not in found]
        self.users = grouped(filter(self._login, copies), self._login)
        self.classmates: dict[Edition, Candidates] = {}
        # A download may know only names, or addresses that are nobody's login.
        checked = [
            self._login(c) in self._own(c) for c in copies if self._own(c) and self._login(c)
        ]
        self.knows_logins = 2 * sum(checked) >= len(checked) and any(checked)

    def sitting(self, copy: Copy) -> Sitting:
        notes = list(self._about_settings()) if copy is self.copies[0] else []
        login, is_settled = self._login(copy), bool(self._settlement(copy))
        judged = score(self.quiz, copy.edition, copy.sheet, login)
        wrong = WrongAnswers(copy.edition, judged)
        if is_settled:
            wait = self._misspelt(copy, login) or self._outdated(copy, login)
        else:
            wait = self._doubt(copy, judged, wrong)
        if wait:
            return Sitting(None, wait, notes)
        if login:
            notes += [] if is_settled else self._about_login(copy, login)
            notes += self._hints(copy, login, wrong)
        return Sitting(judged, None, notes)

    def _settlement(self, copy: Copy) -> str:
        members = copy.party.past_and_present
        return next((self.settled[who] for who in members if who in self.settled), "")

    def _login(self, copy: Copy) -> str:
        return self._settlement(copy) or next(iter(copy.sheet.logins), "")

    def _own(self, copy: Copy) -> set[str]:
        return {login for who in copy.party.past_and_present for login in self.known.get(who, ())}

    def _misspelt(self, copy: Copy, settled: str) -> Reason | None:
        """A login that is found only in the settings must do better than those that we know."""
        known = list(dict.fromkeys([*copy.sheet.logins, *sorted(self._own(copy))]))
        if settled in known or not known:
            return None
        if len(self._right(copy, settled)) > max(len(self._right(copy, one)) for one in known):
            return None
        says = f"{_quoted(settled)} under [logins] is not in their notebook, and may be mistyped."
        tried = self._tried(copy, [settled, *known])
        return self._reason(Code.SETTLED_LOGIN_IN_DOUBT, copy, f"{says} {tried}")

    def _outdated(self, copy: Copy, settled: str) -> Reason | None:
        """They have handed in again, and do better under the login that this notebook has."""
        party, typed = copy.party, next(iter(copy.sheet.logins), settled)
        if len({one.identity for one in party.handed_in}) < 2 or party.choice.is_settled:
            return None
        if len(self._right(copy, typed)) <= len(self._right(copy, settled)):
            return None
        says = f"{_quoted(settled)} under [logins] may be for an earlier notebook of theirs."
        keep = (
            f"To keep it, put this notebook in settled/{copy.who}/, and grade the folder settled."
        )
        detail = f"{says} {self._tried(copy, [settled, typed])} {keep}"
        return self._reason(Code.SETTLED_LOGIN_IN_DOUBT, copy, detail)

    def _doubt(self, copy: Copy, judged: Judged, wrong: WrongAnswers) -> Reason | None:
        logins, own = copy.sheet.logins, self._own(copy)
        if not copy.sheet.has_answers and not self._is_anothers(copy):
            return None
        if not logins:
            known = f" {self._tried(copy, sorted(own))}" if own else ""
            return self._reason(Code.LOGIN_MISSING, copy, known)
        if self._started_again(copy, judged):
            logins = logins[:1]
        if len(logins) > 1 or (logins := self._with_earlier_login(copy, judged, wrong))[1:]:
            return self._reason(Code.LOGIN_CHANGED, copy, self._tried(copy, logins))
        if self._is_anothers(copy):
            owner = f"{_quoted(logins[0])} belongs to {self._named(self.owners[logins[0]])}."
            tried = self._tried(copy, [*logins, *sorted(own)])
            return self._reason(Code.LOGIN_OF_ANOTHER, copy, f"{owner} {tried}")
        if _nothing_fits(copy.edition, judged) and not self._classmates_fit(copy, wrong):
            lucky = len(self._right(copy, judged.login))
            but = f", apart from {lucky} that may be luck" if lucky else ""
            return self._reason(Code.NOTHING_FITS, copy, _quoted(judged.login) + but)
        return None

    def _started_again(self, copy: Copy, judged: Judged) -> bool:
        """They changed their login and answered afresh, so no earlier one could add a point."""
        earlier = copy.sheet.logins[1:]
        if not earlier or any(item.points is None for item in judged.items):
            return False
        right = self._right(copy, judged.login)
        return all(self._right(copy, login) < right for login in earlier)

    def _is_anothers(self, copy: Copy) -> bool:
        return (login := self._login(copy)) not in self._own(copy) and login in self.owners

    def _with_earlier_login(self, copy: Copy, judged: Judged, wrong: WrongAnswers) -> list[str]:
        """A login that was corrected, with every cell run again, shows only in the answers."""
        statuses = [item.result.status for item in judged.items]
        is_mostly_wrong = statuses.count(Status.WRONG) > 2 * statuses.count(Status.PASSED)
        if not (is_mostly_wrong and wrong.could_tell(len(self.copies))):
            return [judged.login]
        near = {*one_slip_away(judged.login[:_LONGEST_LOGIN])}.difference(self.users, self.owners)
        names = {name for who in copy.party.members for name in self.by_name.get(who, ())}
        for logins in (self._own(copy), names.difference(self.users, self.owners), near):
            if fit := wrong.best_fit(Candidates(copy.edition, logins), len(self.copies)):
                return [judged.login, fit.login]
        return [judged.login]

    def _right(self, copy: Copy, login: str) -> set[int]:
        items = score(self.quiz, copy.edition, copy.sheet, login).items
        return {n for n, item in enumerate(items) if item.result.passed}

    def _tried(self, copy: Copy, logins: Sequence[str]) -> str:
        counts = (f"{len(self._right(copy, login))} as {_quoted(login)}" for login in logins)
        return f"Right answers: {', '.join(counts)}."

    def _about_login(self, copy: Copy, login: str) -> Iterator[Reason]:
        if not copy.sheet.typed_logins:
            yield self._reason(Code.LOGIN_ERASED, copy, _quoted(login))
        elif self.knows_logins and self._own(copy) and login not in self._own(copy):
            yield self._reason(Code.LOGIN_MISTYPED, copy, _quoted(login))

    def _hints(self, copy: Copy, login: str, wrong: WrongAnswers) -> Iterator[Reason]:
        if len(self.users[login]) > 1:
            users = some([self._named([other.who]) for other in self.users[login]])
            yield self._reason(Code.LOGIN_SHARED, copy, f"{_quoted(login)} (typed by {users})")
        if fit := self._classmates_fit(copy, wrong):
            whose = [other.who for other in self.users.get(fit.login, [])] or self.owners[fit.login]
            detail = f"{fit.answers} of their wrong answers are right for {self._named(whose)}"
            yield self._reason(Code.FITS_A_CLASSMATE, copy, detail)

    def _classmates_fit(self, copy: Copy, wrong: WrongAnswers) -> Fit | None:
        if copy.edition not in self.classmates:
            self.classmates[copy.edition] = Candidates(copy.edition, {*self.users, *self.owners})
        return wrong.best_fit(self.classmates[copy.edition], len(self.copies))

    def _about_settings(self) -> Iterator[Reason]:
        for name in self.unmatched:
            yield Reason(Code.LOGIN_FOR_NOBODY, lesson=self.quiz.name, detail=name)

    def _named(self, students: Iterable[str]) -> str:
        return " and ".join(self.names.get(who, who) for who in students)

    def _reason(self, code: Code, copy: Copy, detail: str) -> Reason:
        return Reason(code, copy.who, self.quiz.name, detail=detail)


def _nothing_fits(edition: Edition, judged: Judged) -> bool:
    """Numbers that are mostly not even slips may be for questions that we cannot see.

    Such answers often get a letter right by luck, and now and then one number.
    """
    results = [
        (question, item.result)
        for question, item in zip(edition.questions, judged.items, strict=True)
        if not question.pool[0].options
    ]
    right = sum(result.passed for _, result in results)
    wrong = [one for asked, one in results if one.status is Status.WRONG and not asked.has_judge]
    strange = sum(not result.mistake for result in wrong)
    fewest = FEWEST_STRANGE_BESIDE_A_RIGHT_ONE if right else FEWEST_STRANGE
    return right <= 1 and strange >= fewest and 2 * strange > len(wrong)


def _quoted(login: str) -> str:
    return f'"{login[:_LONGEST_LOGIN]}"'
