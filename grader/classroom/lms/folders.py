"""Read who sent each file of a plain folder: `<student>/...`, perhaps inside outer folders."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import tzinfo

from grader.classroom.lms.archive import Found
from grader.classroom.lms.ids import safe_id
from grader.classroom.lms.model import Student
from grader.classroom.lms.senders import SETTLE, Sent, is_student_folder
from grader.classroom.lms.times import parse_time


def from_folders(files: Sequence[Found], zone: tzinfo | None, handles: set[str]) -> Iterator[Sent]:
    depth = 0
    while _is_outer_folder(files, depth, handles):
        depth += 1
    stamps = {file.parts[:-1]: file.text.strip() for file in files if file.text}
    for file in files:
        # A link or a damaged zip can stand where a student's folder would.
        stands_in = file.error and ".ipynb" not in file.parts[-1].lower()
        if len(file.parts) > depth + (0 if stands_in else 1) and ".." not in file.parts:
            name = re.sub(r"(?i)(?<=.)\.zip$", "", unicodedata.normalize("NFC", file.parts[depth]))
            stamp = stamps.get(file.parts[:-1], "")
            moment = parse_time(stamp, zone)
            sender = Student(safe_id(name), name, keys=(f"folder:{name}",))
            yield Sent(file, sender, submitted_at=moment, unread_time="" if moment else stamp)
        elif file.read or file.error:
            yield Sent(file, None, f"It is in no student's folder. To grade it, {SETTLE}.")


def _is_outer_folder(files: Sequence[Found], depth: int, handles: set[str]) -> bool:
    """Whether the one folder at this depth holds students, rather than being a student's own."""
    inside = [file for file in files if len(file.parts) > depth + 1 and ".." not in file.parts]
    names = {file.parts[depth] for file in inside}
    if len(names) != 1 or is_student_folder(names.pop(), handles):
        return False
    notebooks = [file for file in inside if file.read or file.error]
    children = {file.parts[depth + 1] for file in notebooks if len(file.parts) > depth + 2}
    lessons = {file.lesson for file in notebooks}
    if children & lessons or all(re.match(r"\d\d_[a-z]", child) for child in children):
        return False
    loose = any(len(file.parts) == depth + 2 for file in notebooks)
    return len(children) > 1 or not (loose or children.pop().lower().endswith(".zip"))
