"""Takes in a download: keeps every file, and records who sent what, when and for which lesson."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader import class_files
from grader.classroom import lms, memos, records
from grader.classroom.deciding.groups import listed_members
from grader.classroom.facts import (
    PLAIN,
    Arrival,
    Content,
    Download,
    Facts,
    Student,
    latest_readings,
)
from grader.classroom.folder import ClassFolder, write_file
from grader.classroom.handout.recognise import Reader, Reading
from grader.classroom.intake import purpose, repeats
from grader.classroom.settings import Settings
from grader.errors import UserError
from grader.running.saved import Unreadable

SETTLED = "settled"  # a folder of this name holds notebooks that the instructor chose to count


@dataclass(frozen=True)
class Source:
    path: Path
    lessons: Sequence[str] = ()
    roster: Path | None = None
    timezone: str = ""


@dataclass(frozen=True)
class TakenIn:
    download: Download
    remarks: list[str]


def take_in(folder: ClassFolder, facts: Facts, settings: Settings, source: Source) -> TakenIn:
    earlier, notebooks = latest_readings(facts.downloads), _Notebooks(folder, facts)
    roster = lms.read_roster(source.roster) if source.roster else None
    teams = _listed_teams(settings, source.lessons, facts.students, roster)
    with lms.collect(
        source.path, lesson_of=notebooks.lesson_of, roster=roster, known=facts.students, teams=teams
    ) as intake:
        place = source.path.resolve()
        is_settlement = intake.system == PLAIN and SETTLED in (
            place.name.lower(),
            place.stem.lower(),
        )
        arrivals = tuple(map(notebooks.described, intake.arrivals))
        download = Download(
            intake.digest,
            intake.system,
            tuple(source.lessons),
            _as_settlements(arrivals, settings, intake.students) if is_settlement else arrivals,
            lessons_given=bool(source.lessons),
            roster_given=bool(roster),
            worksheet=roster.columns[0].key if roster and intake.system == "moodle" else "",
            timezone=source.timezone,
            settled_from=str(place) if is_settlement else "",
        )
        lessons = purpose.lessons_for(download, notebooks.touched, earlier)
        download = replace(download, lessons=lessons)
        repeats.refuse_another_lessons_worksheet(download, earlier)
        newcomers = list(_newcomers(download, facts.students, settings))
        if not any(repeats.knew_more(before, download) for before in earlier):
            records.save_students(folder, facts, intake.students)
        download = repeats.as_corrected(download, earlier)
        new = repeats.new_settlements(download, earlier) if is_settlement else download
        # Before the files are kept: from here on, an interruption makes these grades wait.
        records.add(folder, facts, [new] if new.arrivals and new not in earlier else [])
        for file in download.arrivals:
            if file.sha256 and not (path := folder.original(file.student, file.sha256)).exists():
                write_file(path, intake.contents[file.sha256]())
    notebooks.remember()
    return TakenIn(download, [*intake.notes, *purpose.doubts(download, earlier), *newcomers])


def _as_settlements(
    files: Sequence[Arrival], settings: Settings, students: Sequence[Student]
) -> tuple[Arrival, ...]:
    in_a_group = {
        (member.id, lesson)
        for lesson, groups in settings.groups.items()
        for members in listed_members(groups, students).values()
        for member in members
    }
    return tuple(replace(f, settles_a_group=(f.student, f.lesson) in in_a_group) for f in files)


def _newcomers(download: Download, known: list[Student], settings: Settings) -> Iterator[str]:
    """A folder's name is all that says whose it is, so a slip in it makes a new student."""
    if download.system != PLAIN:
        return
    senders = {file.student for file in download.arrivals if file.student}
    if SETTLED in {sender.lower() for sender in senders}.difference(settings.leave_out):
        raise UserError(
            f"This folder holds {SETTLED}/, so its folders are not students. Grade each of them "
            "by itself. Nothing was graded."
        )
    new = sorted(senders - {student.id for student in known} - set(settings.leave_out))
    is_surprising = download.settled_from or len(new) == len(senders)
    if known and new and is_surprising and not download.roster_given:
        yield (
            f"New to this class: {', '.join(new[:10])}. If that is a slip, put this at the top of "
            f"{class_files.SETTINGS_FILE}: leave_out = {json.dumps(new[:10])}"
        )


def _listed_teams(
    settings: Settings, lessons: Sequence[str], known: list[Student], roster: lms.Roster | None
) -> dict[str, list[Student]]:
    lists = [groups for name, groups in settings.groups.items() if name in lessons or not lessons]
    if lists and roster:
        with suppress(UserError):  # what it objects to is put right by this very reading
            known = lms.with_roster(known, roster)
    return {name: who for groups in lists for name, who in listed_members(groups, known).items()}


class _Notebooks:
    """Reads each different file once."""

    def __init__(self, folder: ClassFolder, facts: Facts) -> None:
        self.folder, self.reader = folder, Reader(folder)
        self.earlier = memos.recall(folder, "readings", self._basis()) or {}
        self.readings: dict[str, Reading] = {}
        self.causes: dict[str, str] = {}
        # A notebook's hand-out is decided once, so that later versions cannot change how it reads.
        self.handouts = {
            f.sha256: f.handout for d in facts.downloads for f in d.arrivals if f.handout
        }

    @property
    def touched(self) -> set[str]:
        return {reading.lesson for reading in self.readings.values() if reading.is_touched}

    def lesson_of(self, content: bytes, sha256: str) -> str | None:
        try:
            if sha256 not in self.readings:
                known = self.earlier.get(sha256)
                self.readings[sha256] = Reading(*known) if known else self.reader.read(content)
        except Unreadable as cause:
            self.causes[sha256] = str(cause)
            return None
        return self.readings[sha256].lesson

    def remember(self) -> None:
        """Next week's download may hold the same files."""
        now = {sha256: list(vars(reading).values()) for sha256, reading in self.readings.items()}
        memos.keep(self.folder, "readings", self._basis(), self.earlier | now)

    def _basis(self) -> str:
        places = ("solutions", "lessons", "exercises", "records/handouts")
        return memos.listing(*(self.folder.root / place for place in places))

    def described(self, file: Arrival) -> Arrival:
        if not (reading := self.readings.get(file.sha256)):
            return replace(file, detail=file.detail or self.causes.get(file.sha256, ""))
        return replace(
            file,
            content=Content.ANSWERS if reading.has_answers else Content.BLANK,
            handout=self.handouts.get(file.sha256, reading.handout),
            other_lesson=reading.other_lesson,
        )
