"""What a Moodle grading worksheet says about a download."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.classroom.facts import Arrival, Student
from grader.classroom.lms.matching import names_agree
from grader.classroom.lms.names import PATTERNS, as_folder
from grader.classroom.lms.roster import Roster
from grader.classroom.lms.senders import Sent, moodle_senders


def with_times(sent: Sequence[Sent], worksheet: Roster | None) -> list[Sent]:
    """The same files, each with the time in its sender's row."""
    if not worksheet:
        return list(sent)
    return [
        replace(item, time=worksheet.submitted.get(item.sender.lms_id, ""))
        if item.sender and _has_row(item.sender, worksheet)
        else item
        for item in sent
    ]


def is_worksheet_of(roster: Roster, arrivals: Iterable[Arrival]) -> bool | None:
    """Whether these came from the worksheet's assignment. None unless both are Moodle's.

    Participant numbers belong to one assignment. Groups do not, so for a team's folder this
    shows only that the worksheet is of an assignment with that team.
    """
    names = {arrival.feedback_name for arrival in arrivals}
    folders = list(filter(None, map(PATTERNS["moodle"].match, names)))
    if roster.system != "moodle" or not folders:
        return None
    groups = set(map(as_folder, roster.groups))
    return any(as_folder(folder["name"]) in groups for folder in folders) or any(
        sender and _has_row(sender, roster) for sender in moodle_senders(folders)
    )


def _has_row(person: Student, worksheet: Roster) -> bool:
    """Whether the row with this person's number can be theirs."""
    row = worksheet.participants.get(person.lms_id)
    return row is not None and names_agree(person, row)
