"""Read who sent each file of an LMS download, and when, from its name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from grader.classroom.facts import PLAIN, Student
from grader.classroom.lms.archive import Found
from grader.classroom.lms.ids import safe_id
from grader.classroom.lms.names import PATTERNS
from grader.classroom.lms.times import parse_time

SETTLE = "put the notebook in a new folder settled/<student id>/, and run `grade settled`"


@dataclass(frozen=True)
class Sent:
    """A file, and what its place in the download says about it."""

    file: Found
    place: tuple[str, ...]  # its path without the outer folders
    sender: Student | None = None
    why_unknown: str = ""
    folder: str = ""  # the name on a Moodle or plain folder, which may be a team's
    team: str = ""
    assignment: str = ""
    attempt: str = ""  # the same for files that were handed in together
    time: str = ""  # as written
    may_be_late: bool = False
    flagged_late: bool = False
    upload_number: int = 0
    feedback_name: str = ""


@dataclass(frozen=True)
class _Named:
    file: Found
    above: tuple[str, ...]
    match: re.Match[str]

    @property
    def place(self) -> tuple[str, ...]:
        return self.file.parts[len(self.above) :]

    @property
    def is_folder(self) -> bool:
        return len(self.place) > 1 and not self.match["file"]


def recognise(files: Sequence[Found], handles: set[str]) -> str:
    """The system whose names most of the work bears. `handles` are names of known students."""
    work = [file for file in files if file.is_work] or files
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
    if any(len(found) > 1 or not above for above, found in names.items()):
        return True
    # One sender's files, in one outer folder.
    return len(names) == 1 and all(
        "submissions" in entry.above[-1].lower() or _has_canvas_sized_ids(entry.match)
        for entry in named
    )


def _has_canvas_sized_ids(match: re.Match[str]) -> bool:
    user, upload = match["id"] or "", match["upload"] or ""
    is_date = re.fullmatch(r"20\d\d[01]\d[0-3]\d", upload)
    return len(user) >= 5 and len(upload) >= 6 and not is_date


def _named(system: str, file: Found) -> _Named | None:
    for depth, part in enumerate(file.parts):
        if match := PATTERNS[system].match(unicodedata.normalize("NFC", part)):
            return _Named(file, file.parts[:depth], match)
    return None


def from_lms(system: str, files: Sequence[Found], handles: set[str]) -> Iterator[Sent]:
    named = []
    for file in files:
        if entry := _named(system, file):
            named.append(entry)
        elif file.is_work:
            yield unnamed(file)
    if system == "canvas":
        yield from map(_canvas, named)
    elif system == "moodle":
        yield from _moodle(named)
    elif system == "blackboard":
        yield from _blackboard(named, handles)
    else:
        yield from map(_brightspace, named)


def unnamed(file: Found) -> Sent:
    why = f"Its name does not say whose it is. To grade it, {SETTLE}."
    return Sent(file, file.parts[-1:], why_unknown=why, attempt=file.origin)


def _canvas(entry: _Named) -> Sent:
    match, user = entry.match, entry.match["id"]
    item = Sent(
        entry.file,
        entry.place,
        attempt=user or match["anonymous"],
        may_be_late=bool(match["late"]),
        flagged_late=bool(match["late"]),
        upload_number=int(match["upload"] or 0),
        feedback_name=match["prefix"],
    )
    if not user:
        why = (
            "Anonymous grading hides whose it is. Turn it off for the assignment in Canvas, or "
            "post the grades, and download the submissions again."
        )
        return replace(item, why_unknown=why)
    sender = Student(safe_id(user), match["name"] or "", lms_id=user, keys=(f"canvas:{user}",))
    return replace(item, sender=sender)


def _moodle(named: list[_Named]) -> Iterator[Sent]:
    why = "It is a group's work. Grade it again with the assignment's worksheet as --roster."
    for entry, sender in zip(named, moodle_senders([e.match for e in named]), strict=True):
        yield Sent(
            entry.file,
            entry.place,
            sender,
            why_unknown="" if sender else why,
            folder=entry.match["name"],
            assignment="/".join(entry.above),
            attempt=entry.match["id"] or entry.match["name"],
            may_be_late=True,
            feedback_name=entry.match["prefix"] + ("/" if entry.is_folder else ""),
        )


def moodle_senders(folders: Sequence[re.Match[str]]) -> Iterator[Student | None]:
    """The person that each folder seems to name. Only the default group's has no number."""
    names, numbers = {folder["name"] for folder in folders}, {folder["id"] for folder in folders}
    for folder in folders:
        name, number = folder["name"], folder["id"]
        # Anonymous marking gives everyone one word for a name, in the site's language.
        if name in ("", "Participant") or len(names) == 1 < len(numbers) and " " not in name:
            name = f"{name} {number}".strip()
        keys = (f"moodle:{number}",)
        yield Student(safe_id(name), name, lms_id=number, keys=keys) if number else None


def _brightspace(entry: _Named) -> Sent:
    match, user = entry.match, entry.match["id"]
    # The colon is dropped from the time: "115 PM" is 1:15 PM.
    time = re.sub(r"(\d{4}\D.*?)(\d{1,2})[_.]?(\d\d)(\s*[AP]M)?$", r"\1\2:\3\4", match["time"])
    alias = [f"alias:{match['alias'].casefold()}"] if match["alias"] else []
    return Sent(
        entry.file,
        entry.place,
        Student(safe_id(user), match["name"], lms_id=user, keys=(*alias, f"brightspace:{user}")),
        assignment=match["assignment"],
        attempt=f"{user} {time}",
        time=time,
        may_be_late=True,
        feedback_name=match["prefix"] + ("/" if entry.is_folder else " - "),
    )


def _blackboard(named: list[_Named], handles: set[str]) -> Iterator[Sent]:
    """Names start `<title>_<username>`, and either part can hold underscores."""
    people: dict[str, tuple[str, str]] = {}
    times: dict[tuple[str, str], str] = {}
    for entry in named:
        head, receipt = entry.match["head"], entry.file.text
        person = re.match(r"[^:\n]*:(.*)\(([^()\n]+)\)", receipt)
        if entry.match["file"] == ".txt" and person and head.endswith(f"_{person[2]}"):
            people[head] = person[2], person[1].strip()
            date = re.search(r"^Date Submitted:(.*)", receipt, re.MULTILINE)
            if date and parse_time(date[1]):
                times[head, entry.match["time"]] = date[1]
    titles = {head[: -len(username)] for head, (username, _) in people.items()}
    heads = list({entry.match["head"] for entry in named})
    columns = zip(*(head.split("_")[:-1] for head in heads), strict=False)
    common = takewhile(lambda words: len(set(words)) == 1, columns)
    shared = "_".join(words[0] for words in common) + "_" if len(heads) > 1 else None

    for entry in named:
        head, stamp = entry.match["head"], entry.match["time"]
        time = times.get((head, stamp)) or "{}-{}-{} {}:{}:{}".format(*stamp.split("-"))
        item = Sent(entry.file, entry.place, attempt=f"{head} {stamp}", time=time, may_be_late=True)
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
                yield replace(item, why_unknown=why)
                continue
            people[head] = options[0], ""
        username, name = people[head]
        key = username.casefold()
        sender = Student(safe_id(key), name, lms_id=key, keys=(f"username:{key}",))
        yield replace(item, sender=sender, assignment=head.removesuffix(f"_{username}"))
