"""What a download adds to those before it. Taking one in again changes nothing."""

from collections.abc import Sequence
from dataclasses import replace

from grader.classroom.deciding.hand_ins import HandIn, hand_ins
from grader.classroom.facts import Arrival, Download
from grader.classroom.folder import digest
from grader.errors import UserError


def as_corrected(download: Download, earlier: Sequence[Download]) -> Download:
    """A second reading can add to what the first was told, but forgets none of it."""
    if download.system == "moodle":
        download = _without_borrowed_times(download, earlier)
    before = next((old for old in earlier if old.digest == download.digest), None)
    if not before:
        return download
    times = {(file.student, file.sha256, file.feedback_name): file for file in before.arrivals}
    arrivals = tuple(
        _with_earlier_time(file, times.get((file.student, file.sha256, file.feedback_name)))
        if download.system == "moodle"
        else file
        for file in download.arrivals
    )
    return replace(
        download,
        arrivals=before.arrivals if knew_more(before, download) else arrivals,
        lessons_given=download.lessons_given or before.lessons_given,
        roster_given=download.roster_given or before.roster_given,
        worksheet=download.worksheet or before.worksheet,
        timezone=download.timezone or before.timezone,
    )


def refuse_another_lessons_worksheet(download: Download, earlier: Sequence[Download]) -> None:
    """A team's folder does not show its assignment, so last week's worksheet would seem to fit."""
    if not any(file.team for file in download.arrivals):
        return
    for old in earlier:
        is_same_sheet = old.worksheet and old.worksheet == download.worksheet
        if (
            is_same_sheet
            and old.digest != download.digest
            and {*old.lessons}.isdisjoint(download.lessons)
        ):
            raise UserError(
                f"That worksheet is of the assignment for {' and '.join(old.lessons)}. Give this "
                "assignment's own as --roster. Nothing was graded."
            )


def knew_more(before: Download, download: Download) -> bool:
    return before.digest == download.digest and before.roster_given and not download.roster_given


def _with_earlier_time(file: Arrival, before: Arrival | None) -> Arrival:
    """A newer Moodle worksheet has the time of the student's newer submission."""
    if before and before.sent_at and (not file.sent_at or before.sent_at < file.sent_at):
        return replace(file, sent_at=before.sent_at, time_missing=False)
    return file


def _without_borrowed_times(download: Download, earlier: Sequence[Download]) -> Download:
    """A worksheet that gives a notebook another notebook's time was fetched on another day."""
    files = [file for old in earlier for file in old.arrivals if file.sent_at]
    moments = {(file.student, file.feedback_name, file.sent_at) for file in files}
    known = {(file.student, file.sha256, file.sent_at) for file in files}
    arrivals = (
        replace(file, sent_at="", time_missing=True)
        if (file.student, file.feedback_name, file.sent_at) in moments
        and (file.student, file.sha256, file.sent_at) not in known
        else file
        for file in download.arrivals
    )
    return replace(download, arrivals=tuple(arrivals))


def new_settlements(download: Download, earlier: Sequence[Download]) -> Download:
    """The part of a `settled` folder that says something new."""
    history: dict[tuple[str, str], list[HandIn]] = {}
    for old in hand_ins([old for old in earlier if old.settled_from], None):
        history.setdefault((old.student, old.lesson), []).append(old)
    new = {
        file
        for one in hand_ins([download], None)
        if _is_a_new_choice(one, history.get((one.student, one.lesson), []))
        for file in one.files
    }
    arrivals = tuple(file for file in download.arrivals if file in new)
    return replace(download, arrivals=arrivals, digest=digest(download.digest, len(earlier)))


def _is_a_new_choice(choice: HandIn, before: Sequence[HandIn]) -> bool:
    """One that was made before is new only if it has been put back in place of the one in force."""
    same = [old for old in before if (old.identity, old.time) == (choice.identity, choice.time)]
    if not same:
        return True
    in_force = before[-1]
    return in_force not in same and in_force.download.settled_from == choice.download.settled_from
