"""Read who sent each file of an LMS download, and when, from its name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from itertools import takewhile

from grader.classroom.lms.archive import Found
from grader.classroom.lms.ids import safe_id
from grader.classroom.lms.model import PLAIN, Student
from grader.classroom.lms.names import PATTERNS
from grader.classroom.lms.roster import Roster
from grader.classroom.lms.times import parse_time

SETTLE = "put the notebook in a new folder settled/<student id>/, and run `grade settled`"


@dataclass(frozen=True)
class Sent:
    """A file, and what its place in the download says about it."""

    file: Found
    sender: Student | None
    why_unknown: str = ""
    assignment: str = ""
    attempt: datetime | None = None  # set where a download can hold several attempts
    submitted_at: datetime | None = None
    unread_time: str = ""
    late: bool = False
    feedback_name: str = ""


@dataclass(frozen=True)
class _Named:
    file: Found
    above: tuple[str, ...]
    match: re.Match[str]

    @property
    def is_folder(self) -> bool:
        return len(self.file.parts) > len(self.above) + 1 and not self.match["file"]


def recognise(files: Sequence[Found], handles: set[str]) -> str:
    """The system whose names most of the work bears. `handles` are names of known students."""
    work = [file for file in files if file.read or file.error] or files
    counts = {}
    for system in PATTERNS:
        named = [entry for file in work if (entry := _named(system, file))]
        # A file copied into a student's folder keeps its LMS name, but the folder decides.
        named = [e for e in named if not any(is_student_folder(p, handles) for p in e.above)]
        counts[system] = len(named) if system != "canvas" or _is_canvas(named) else 0
    best = max(counts, key=lambda system: counts[system])
    return best if 2 * counts[best] >= len(work) else PLAIN


def is_student_folder(name: str, handles: set[str]) -> bool:
    return unicodedata.normalize("NFC", name).partition("=")[0].strip().casefold() in handles


def _is_canvas(named: list[_Named]) -> bool:
    """Tell a download from students' folders of files like `lab_2_2026_final.ipynb`."""
    names = defaultdict(set)
    name_of: dict[object, str] = {}
    for entry in named:
        name, user = entry.match["name"], entry.match["id"] or entry.match["anonymous"]
        names[entry.above].add(name or user)
        if name_of.setdefault((entry.above, user), name) != name:
            return False
    return any(
        len(found) > 1 or not above or len(names) == 1 and "submissions" in above[-1].lower()
        for above, found in names.items()
    )


def _named(system: str, file: Found) -> _Named | None:
    for depth, part in enumerate(file.parts):
        if match := PATTERNS[system].match(unicodedata.normalize("NFC", part)):
            return _Named(file, file.parts[:depth], match)
    return None


def from_lms(
    system: str,
    files: Sequence[Found],
    roster: Roster | None,
    zone: tzinfo | None,
    handles: set[str],
) -> Iterator[Sent]:
    named = []
    for file in files:
        if entry := _named(system, file):
            named.append(entry)
        elif file.read or file.error:
            yield Sent(file, None, f"Its name does not say whose it is. To grade it, {SETTLE}.")
    if system == "canvas":
        yield from map(_canvas, named)
    elif system == "moodle":
        yield from _moodle(named, roster, zone)
    elif system == "blackboard":
        yield from _blackboard(named, zone, handles)
    else:
        yield from (_brightspace(entry, zone) for entry in named)


def _canvas(entry: _Named) -> Sent:
    match, user = entry.match, entry.match["id"]
    if not user:
        why = (
            "Anonymous grading hides whose it is. Turn it off for the assignment in Canvas, or "
            "post the grades, and download the submissions again."
        )
        return Sent(entry.file, None, why)
    sender = Student(safe_id(user), match["name"] or "", lms_id=user, keys=(f"canvas:{user}",))
    return Sent(entry.file, sender, late=bool(match["late"]), feedback_name=match["prefix"])


def _moodle(named: list[_Named], roster: Roster | None, zone: tzinfo | None) -> Iterator[Sent]:
    names = {entry.match["name"] for entry in named}
    numbers = {entry.match["id"] for entry in named}
    for entry in named:
        name, number = entry.match["name"], entry.match["id"]
        if not number:
            why = f"It is a group's work. For each member, {SETTLE}."
            yield Sent(entry.file, None, why)
            continue
        # Anonymous marking gives everyone one word for a name, in the site's language.
        if name in ("", "Participant") or len(names) == 1 < len(numbers) and " " not in name:
            name = f"{name} {number}".strip()
        written = roster.submitted.get(number, "") if roster else ""
        moment = parse_time(written, zone)
        yield Sent(
            entry.file,
            Student(safe_id(name), name, lms_id=number, keys=(f"moodle:{number}",)),
            assignment="/".join(entry.above),
            submitted_at=moment,
            unread_time="" if moment else written,
            feedback_name=entry.match["prefix"] + ("/" if entry.is_folder else ""),
        )


def _brightspace(entry: _Named, zone: tzinfo | None) -> Sent:
    match, user = entry.match, entry.match["id"]
    # The colon is dropped from the time: "115 PM" is 1:15 PM.
    clock = re.sub(r"(\d{4}\D.*?)(\d{1,2})[_.]?(\d\d)(\s*[AP]M)?$", r"\1\2:\3\4", match["time"])
    moment = parse_time(clock, zone)
    return Sent(
        entry.file,
        Student(safe_id(user), match["name"], lms_id=user, keys=(f"brightspace:{user}",)),
        assignment=match["assignment"],
        attempt=moment,
        submitted_at=moment,
        unread_time="" if moment else match["time"],
        feedback_name=match["prefix"] + ("/" if entry.is_folder else " - "),
    )


def _blackboard(named: list[_Named], zone: tzinfo | None, handles: set[str]) -> Iterator[Sent]:
    """Names start `<title>_<username>`, and either part can hold underscores."""
    people: dict[str, tuple[str, str]] = {}
    times: dict[tuple[str, str], datetime | None] = {}
    for entry in named:
        head, receipt = entry.match["head"], entry.file.text
        person = re.match(r"[^:\n]*:(.*)\(([^()\n]+)\)", receipt)
        if entry.match["file"] == ".txt" and person and head.endswith(f"_{person[2]}"):
            people[head] = person[2], person[1].strip()
            if date := re.search(r"^Date Submitted:(.*)", receipt, re.MULTILINE):
                times[head, entry.match["time"]] = parse_time(date[1], zone)
    titles = {head[: -len(username)] for head, (username, _) in people.items()}
    heads = list({entry.match["head"] for entry in named})
    columns = zip(*(head.split("_")[:-1] for head in heads), strict=False)
    common = takewhile(lambda words: len(set(words)) == 1, columns)
    shared = "_".join(words[0] for words in common) + "_" if len(heads) > 1 else None

    for entry in named:
        head, stamp = entry.match["head"], entry.match["time"]
        if head not in people:
            splits = [(head[: i + 1], head[i + 1 :]) for i, c in enumerate(head) if c == "_"]
            options = (
                [user for title, user in splits if title in titles]
                or [user for title, user in splits if title == shared]
                or [user for _, user in splits if user.casefold() in handles]
                or [user for _, user in splits]
            )
            if len(options) > 1 or not options[0]:
                why = f"Without its receipt the username is unclear. To grade it, {SETTLE}."
                yield Sent(entry.file, None, why)
                continue
            people[head] = options[0], ""
        username, name = people[head]
        key = username.casefold()
        attempt = parse_time("{}-{}-{} {}:{}:{}".format(*stamp.split("-")), zone)
        yield Sent(
            entry.file,
            Student(safe_id(key), name, lms_id=key, keys=(f"username:{key}",)),
            assignment=head,
            attempt=attempt,
            submitted_at=times.get((head, stamp)) or attempt,
            unread_time="" if attempt else stamp,
        )
