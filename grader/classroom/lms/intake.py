"""From a download to the files that each student sent."""

import hashlib
import json
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from grader.classroom.facts import PLAIN, Arrival, Student
from grader.classroom.lms.archive import Found, Scanner
from grader.classroom.lms.arrivals import arrivals_of
from grader.classroom.lms.folders import from_folders
from grader.classroom.lms.gradescope import from_gradescope, is_gradescope
from grader.classroom.lms.matching import handles
from grader.classroom.lms.names import GRADESCOPE
from grader.classroom.lms.people import identify
from grader.classroom.lms.roster import Roster
from grader.classroom.lms.senders import Sent, from_lms, recognise
from grader.classroom.lms.teams import refuse_phantoms, share_out, without_phantoms
from grader.classroom.lms.times import parse_time
from grader.classroom.lms.worksheet import is_worksheet_of, with_times
from grader.errors import UserError


@dataclass(frozen=True)
class Intake:
    """A download, sorted out. Its `contents` can be read, in this process, until it is closed."""

    system: str  # one of SYSTEMS, GRADESCOPE or PLAIN
    digest: str
    arrivals: list[Arrival]
    contents: dict[str, Callable[[], bytes]] = field(repr=False, compare=False)  # by SHA-256
    students: list[Student]  # `known`, brought up to date, and everyone new: the next `known`
    notes: list[str]  # remarks that hold up no grade
    close: Callable[[], None] = field(repr=False, compare=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def collect(
    source: Path,
    *,
    lesson_of: Callable[[bytes, str], str | None],
    roster: Roster | None = None,
    known: Sequence[Student] = (),
    teams: Mapping[str, Sequence[Student]] | None = None,
) -> Intake:
    """Sort out an LMS download or a plain `<student>/...` layout, zipped or not.

    `lesson_of(content, sha256)` is called once for each file that may be a notebook. Pass the last
    `Intake.students` as `known`, so that everyone keeps their id. A Moodle or plain folder named
    as one of `teams` is the work of all its members.
    """
    teams = teams or {}
    with ExitStack() as resources:
        files = Scanner(lesson_of, resources).scan(source)
        system, sent = _read(files, [*known, *(roster.students if roster else ())], teams)
        if not sent:
            raise UserError(
                f"{source} holds no submissions. Give the LMS's download, or a folder laid out as "
                "<student>/<notebook>.ipynb."
            )
        if roster and system not in (PLAIN, GRADESCOPE, roster.system):
            raise UserError(
                f"{source.name} is from {system.title()}, but {roster.path.name} is from "
                f"{roster.system.title()}. Give the grade file of the same course."
            )
        digest = _digest(system, sent)

        worksheet = roster if system == "moodle" else None
        sent = share_out(with_times(sent, worksheet), teams, worksheet)
        known = without_phantoms(known, sent, teams, roster)
        sent, students, notes = _identify(system, sent, roster, known)
        arrivals = arrivals_of(sent)
        if worksheet and is_worksheet_of(worksheet, arrivals) is False:
            notes.append(
                f"{worksheet.path.name} is another assignment's worksheet, so it gives no times. "
                "Grade this download again with its own worksheet as --roster."
            )
        notes += _unread_times(sent)
        contents = {file.sha256: file.read for file in files if file.sha256 and file.read}
        close = resources.pop_all().close
    return Intake(system, digest, arrivals, contents, students, notes, close)


def with_roster(known: Sequence[Student], roster: Roster) -> list[Student]:
    """The class, brought up to date from a grade file. A row in doubt is given to nobody."""
    refuse_phantoms(known, roster)
    return identify([], roster, known).students


def _read(
    files: Sequence[Found], people: Sequence[Student], teams: Mapping[str, object]
) -> tuple[str, list[Sent]]:
    """Which system the files are from, and what the download alone says about each."""
    if is_gradescope(files):
        return GRADESCOPE, list(from_gradescope(files))
    names = {name for person in people for name in handles(person)}
    system = recognise(files, names) if files else PLAIN
    if system == PLAIN:
        return PLAIN, list(from_folders(files, names | {team.casefold() for team in teams}))
    return system, list(from_lms(system, files, names))


def _digest(system: str, sent: Sequence[Sent]) -> str:
    """Senders, times, flags and upload numbers are all in the files' names, or in the files."""
    entries = []
    for item in sent:
        place = unicodedata.normalize("NFC", "/".join(item.place))
        from_metadata = item.sender.keys if item.sender and system == GRADESCOPE else ()
        entries.append((place, item.file.sha256 or item.file.checksum, item.time, from_metadata))
    return hashlib.sha256(json.dumps([system, sorted(entries)]).encode()).hexdigest()


def _identify(
    system: str, sent: Sequence[Sent], roster: Roster | None, known: Sequence[Student]
) -> tuple[list[Sent], list[Student], list[str]]:
    """The same files with students of the class as their senders, the class, and remarks."""
    # Within a batch, two senders are two people. Across Moodle assignments, or between a team's
    # folder and their own, one person can appear twice.
    batches: dict[tuple[str, bool], dict[int, Student]] = defaultdict(dict)
    for i, item in enumerate(sent):
        if item.sender:
            assignment = item.assignment if system == "moodle" else ""
            batches[assignment, bool(item.team and item.folder)][i] = item.sender

    result, students, notes = list(sent), list(known), []
    for batch in list(batches.values()) or [{}]:
        firsts: dict[object, Student] = {}
        senders = {i: firsts.setdefault(one.keys or one.id, one) for i, one in batch.items()}
        identified = identify(list(firsts.values()), roster, students)
        students = identified.students
        notes += identified.notes
        for i, sender in senders.items():
            why = identified.why_unknown.get(sender, "")
            result[i] = replace(sent[i], sender=identified.found.get(sender), why_unknown=why)
    return result, students, list(dict.fromkeys(notes))


def _unread_times(sent: Sequence[Sent]) -> list[str]:
    unread = {
        item.file.origin: item.time
        for item in sent
        if item.file.sha256 and item.time and not parse_time(item.time)
    }
    if not unread:
        return []
    return [
        f"The time of submission of {len(unread)} notebook(s), such as "
        f"'{next(iter(unread.values()))}', is incomplete, ambiguous or not in English. If lateness "
        "matters, set the LMS to English, download the files again and do not re-save them in a "
        "spreadsheet. A timestamp.txt should read like '2026-10-05 14:03'."
    ]
