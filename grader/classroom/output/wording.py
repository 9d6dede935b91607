"""Turns reasons and changes into sentences. Nothing decides anything from this text."""

import re
import shlex
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader import class_files
from grader.classroom.deciding.decision import Decision
from grader.classroom.deciding.hand_ins import grouped
from grader.classroom.deciding.reasons import Code, Reason
from grader.classroom.facts import Arrival
from grader.classroom.output.history import Cause, Change, State

LEFT_OUT = f"They are under leave_out in {class_files.SETTINGS_FILE}."
_SETTLE = "put it in settled/{student}/, and grade the folder settled"
_GIVE_LOGIN = (
    " Say whose questions to score it against, under [logins] in {settings}: "
    '{lesson}."{student}" = "LOGIN"'
)
_SENTENCES = {
    Code.MISSING: "handed in nothing for {lesson}.",
    Code.NO_NOTEBOOK: "{cause} Ask for it, " + _SETTLE + ".",
    Code.UNREADABLE: "{files} is unreadable. {cause} Get a fresh copy or pick an earlier attempt, "
    + _SETTLE
    + ".",
    Code.SEVERAL_NOTEBOOKS: "Different notebooks were handed in for {lesson}: {files}. "
    "Pick the one that counts, " + _SETTLE + ".",
    Code.NOT_JUDGED: "{lesson} has changed since it was graded, or grading did not finish. "
    "Run `grade` again, with the same download if it was interrupted.",
    Code.TIME_UNKNOWN: "It may be late, and the download does not say when it was sent. "
    "For Moodle, "
    "grade it again with a fresh worksheet as --roster. Otherwise give each student's days late "
    "beyond any extension (0 if none) "
    'under [days_late] in {settings}: {lesson} = {{ "{student}" = 1 }}',
    Code.DAYS_FOR_NOBODY: "It is late, and {settings} gives days to {detail}, who is nobody in the "
    "class and may be this student. Correct that name.",
    Code.MAY_BE_ONE_PERSON: "They have the name of an earlier student, and may be that student "
    "with a new address. If so, put their notebook in a folder named '{detail}', grade the folder "
    "above it and then each download since the change, each with its worksheet as --roster, and "
    'add "{student}" to leave_out. If not, leave out whichever has left.',
    Code.UNMARKED: "{exercise} is not marked yet.",
    Code.UNSCORED: "{exercise}: {detail} Put that right and run `grade --lesson {lesson}`, or mark "
    "it in `review`.",
    Code.MARK_FOR_EARLIER_ANSWER: "The mark for {exercise} was given to an earlier answer. "
    "Confirm or change it in `review`.",
    Code.MARK_OUT_OF_RANGE: "The mark for {exercise} is outside 0 to {detail}. Change it in "
    "`review`; a bonus is extra credit.",
    Code.MARKS_DISAGREE: "{exercise} has been given different marks. Choose one in `review`.",
    Code.NOTHING_TO_SCORE: "{lesson} has no points of the kind that you asked for.",
    Code.UNCLEAR_ANSWER: "{exercise} cannot be read for certain. Mark it in `review`.",
    Code.LOGIN_MISSING: "It has answers, but no login.{detail}" + _GIVE_LOGIN,
    Code.LOGIN_CHANGED: "The login seems to have been changed. {detail}" + _GIVE_LOGIN,
    Code.NOTHING_FITS: "No answer is right for the login {detail}, and few fit a known slip. "
    "Ask if they answered under another." + _GIVE_LOGIN,
    Code.LOGIN_OF_ANOTHER: "The login {detail}" + _GIVE_LOGIN,
    Code.SETTLED_LOGIN_IN_DOUBT: "The login {detail}" + _GIVE_LOGIN,
    Code.UNKNOWN_SENDER: "{files} is not graded. {cause}",
    Code.FOR_ANOTHER_LESSON: "{files} is {other}, and came with another assignment, so it does "
    "not count. To count it, " + _SETTLE + ".",
    Code.HAS_NO_ANSWERS: "{files} does not count: it is blank, and another notebook is not.",
    Code.OVERRULED: "{files} does not count, as you have settled on another. To count it, put it "
    "in place of that one in settled/{student}/, and grade the folder settled.",
    Code.SETTLED_FOR_A_FORMER_GROUP: "{files} does not count: you settled on it for a group, and "
    "whoever handed it in is no longer with them. To count it, list them together under [groups].",
    Code.SUPERSEDED: "{files} does not count: a later one has been graded. To count it, "
    + _SETTLE
    + ".",
    Code.NOT_A_NOTEBOOK: "{files} is left out, as it is not a notebook that can be graded.",
    Code.HOLDS_ANOTHER_LESSON: "The notebook also holds answers to {detail}, which are not graded. "
    "Ask for them in that lesson's own notebook.",
    Code.NEVER_HAD: "{exercise} was added after their hand-out, so it does not count for them.",
    Code.MARK_RESCALED: "{exercise} went from {detail} points, and its marks were scaled to match.",
    Code.LATE_WITHOUT_PENALTY: "Flagged late by the LMS, and graded with no penalty. To apply one, "
    "give the days under [days_late] in {settings}.",
    Code.PARTNERS_DIFFER: "The members of {detail} have different late penalties. An extension or "
    "[days_late] is for one student: list each member that it is meant for.",
    Code.NAMES_NOBODY: "{settings} gives days to {detail!r}, but that fits no one student. Use an "
    "id from grades.csv, or give --roster so that logins are known.",
    Code.UNKNOWN_MEMBER: "{detail!r} under [groups] is nobody that the class knows, and is graded "
    "under that name. Check the spelling, or give --roster.",
    Code.NOT_LEFT_OUT: "They are still in the class, as leave_out takes ids. In {settings}, write "
    '"{student}" in place of "{detail}".',
    Code.CHANGED_SINCE_EXPORT: "The grade for {detail} has changed since it was exported. Export "
    "and upload it again.",
    Code.GONE_SINCE_EXPORT: "A grade was exported to {detail}, and no notebook counts for them "
    "now. An upload cannot take a grade away, so do that in the LMS.",
    Code.LOGIN_MISTYPED: "They typed {detail}, which is not their login. They are scored on the "
    "questions that it showed them.",
    Code.LOGIN_ERASED: "No login is typed. They are scored on the questions that the notebook "
    "shows, which are for {detail}.",
    Code.LOGIN_SHARED: "They used one login, {detail}, and so had the same questions. No grade is "
    "changed.",
    Code.LOGIN_FOR_NOBODY: "{detail!r} under [logins] in {settings} fits no one student. Use an id "
    "from grades.csv.",
    Code.FITS_A_CLASSMATE: "{detail}, which is very unlikely by chance. It is a reason to ask, not "
    "proof, and no grade is changed.",
    Code.DUE_IN_GRADEBOOK: "It is due at {detail}. That date is set in nbgrader's gradebook; one "
    "under [due] in {settings} would replace it.",
}
_CAUSES = {
    Cause.HANDED_IN: "handed in {origin}",
    Cause.REPLACED: "{origin} replaces the notebook graded before",
    Cause.SETTLED: "you settled on {origin}",
    Cause.WITHDRAWN: "the notebook graded before no longer counts, or must wait",
    Cause.RESTORED: "their work counts again",
    Cause.LEFT_OUT: "they were put under leave_out",
    Cause.LESSON_EDITED: "the lesson, its exercises or the seed were edited",
    Cause.GRADER_CHANGED: "the grader or its limits changed",
    Cause.JUDGED_AGAIN: "it was judged again",
    Cause.FIRST_MARKED: "an answer was marked",
    Cause.MARKED: "a mark was changed",
    Cause.REGROUPED: "their group changed",
    Cause.PARTIAL_CREDIT: "the setting partial_credit changed",
    Cause.LOGIN: "it is scored against another login's questions",
    Cause.LATENESS: "the late penalty went from {lost_before:.0%} to {lost:.0%}",
}


def points(value: float | None) -> str:
    return "–" if value is None else f"{round(value, 2):g}"


def some(names: Sequence[object], most: int = 10) -> str:
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(str, names[:most])) + rest


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def quoted(path: object) -> str:
    """For the user's shell. Windows's cmd.exe takes a single quote as part of the name."""
    text = str(path)
    if sys.platform != "win32":
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w.:/\\-]+", text) else f'"{text}"'


def command(words: str, class_path: object) -> str:
    return f"metrics-course {words} --class {quoted(class_path)}"


def sentence(reason: Reason) -> str:
    return _SENTENCES[reason.code].format(
        student=reason.student,
        lesson=reason.lesson,
        exercise=reason.exercise,
        detail=reason.detail,
        files=some([file.origin for file in reason.files], 5),
        cause=next((file.detail for file in reason.files if file.detail), ""),
        other=reason.files[0].lesson if reason.files else "",
        settings=class_files.SETTINGS_FILE,
    )


def sentences(reasons: Iterable[Reason]) -> str:
    return " ".join(dict.fromkeys(map(sentence, reasons)))


@dataclass(frozen=True)
class Notice:
    """One thing to tell the instructor, about everyone to whom it applies."""

    code: Code
    who: list[str]
    lesson: str
    text: str
    holds_up_grade: bool
    detail: str

    def __str__(self) -> str:
        about = ", ".join(filter(None, [some(self.who), self.lesson]))
        return f"{about}: {self.text}" if about else self.text


def notices(
    decision: Decision, lessons: Collection[str], files: Collection[Arrival] = ()
) -> list[Notice]:
    """Every grade that waits for more than marking, then the notes about `lessons`.

    A notebook that was simply resubmitted is mentioned only if it is among `files`.
    """
    waits = [
        w for work in decision.works for w in work.grade().waits if w.code is not Code.UNMARKED
    ]
    sent = {(file.student, file.sha256) for file in files if file.sha256}
    notes = [
        note
        for note in decision.notes
        if note.lesson in ("", *lessons)
        and (note.code is not Code.SUPERSEDED or (note.student, note.files[0].sha256) in sent)
    ]
    notes += decision.changed_since_export()
    names = {student.id: str(student) for student in decision.students}
    return [*_gathered(waits, names, True), *_gathered(notes, names, False)]


def _gathered(reasons: list[Reason], names: dict[str, str], waits: bool) -> Iterator[Notice]:
    alike = grouped(reasons, lambda r: (r.code, r.lesson, r.exercise, r.detail, r.files))
    for same in alike.values():
        who = [names.get(reason.student, reason.student) for reason in same if reason.student]
        yield Notice(same[0].code, who, same[0].lesson, sentence(same[0]), waits, same[0].detail)


def total(state: State) -> str:
    if not state.notebook:
        return "no grade"
    return f"{points(state.points)} of {points(state.out_of)}{' (held back)' * state.is_doubted}"


def why(change: Change) -> str:
    before, after = change.before, change.after
    values = {"origin": after.origin, "lost_before": before.share_lost, "lost": after.share_lost}
    causes = "; ".join(_CAUSES[cause].format(**values) for cause in change.causes)
    moves = [
        f"{name} {points(before.scores.get(name))} to {points(after.scores.get(name))}"
        for name in (change.exercises if before.notebook and after.notebook else [])
    ]
    return f"{causes} ({', '.join(moves)})" if moves else causes
