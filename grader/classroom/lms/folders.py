"""Read who sent each file of a plain folder: `<student>/...`, perhaps inside outer folders."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from grader.classroom.facts import Student
from grader.classroom.lms.archive import Found
from grader.classroom.lms.ids import safe_id
from grader.classroom.lms.names import GRADESCOPE_FOLDER, GRADESCOPE_METADATA
from grader.classroom.lms.senders import SETTLE, Sent, is_student_folder

_NO_METADATA = (
    f"It is in a Gradescope folder, but {GRADESCOPE_METADATA}, which says whose it is, is not "
    f"beside it. Give Gradescope's whole export, or {SETTLE}."
)


def from_folders(files: Sequence[Found], handles: set[str]) -> Iterator[Sent]:
    depth = 0
    while _is_outer_folder(files, depth, handles):
        depth += 1
    stamps = {f.parts[:-1]: f.text.strip() for f in files if f.parts[-1] == "timestamp.txt"}
    for file in files:
        # A link or a damaged zip can stand where a student's folder would.
        stands_in = file.error and ".ipynb" not in file.parts[-1].lower()
        if len(file.parts) <= depth + (0 if stands_in else 1) or ".." in file.parts:
            if file.is_work:
                why = f"It is in no student's folder. To grade it, {SETTLE}."
                yield Sent(file, file.parts[-1:], why_unknown=why, attempt=file.origin)
            continue
        place = file.parts[depth:]
        name = re.sub(r"(?i)(?<=.)\.zip$", "", unicodedata.normalize("NFC", place[0]))
        if GRADESCOPE_FOLDER.fullmatch(name):
            yield Sent(file, place, why_unknown=_NO_METADATA, attempt=name)
            continue
        around = (file.parts[:end] for end in range(len(file.parts) - 1, depth, -1))
        nearest_stamp = next((stamps[folder] for folder in around if folder in stamps), None)
        yield Sent(
            file,
            place,
            Student(safe_id(name), name, keys=(f"folder:{name}",)),
            folder=name,
            attempt=name,
            time=nearest_stamp or "",
            may_be_late=nearest_stamp is not None,
        )


def _is_outer_folder(files: Sequence[Found], depth: int, handles: set[str]) -> bool:
    """Whether the one folder at this depth holds students, rather than being a student's own."""
    inside = [file for file in files if len(file.parts) > depth + 1 and ".." not in file.parts]
    names = {file.parts[depth] for file in inside}
    if len(names) != 1:
        return False
    name = names.pop()
    if is_student_folder(name, handles) or GRADESCOPE_FOLDER.fullmatch(name):
        return False
    notebooks = [file for file in inside if file.is_work]
    children = {file.parts[depth + 1] for file in notebooks if len(file.parts) > depth + 2}
    lessons = {file.lesson for file in notebooks}
    if children & lessons or all(re.match(r"\d\d_[a-z]", child) for child in children):
        return False
    loose = any(len(file.parts) == depth + 2 for file in notebooks)
    return len(children) > 1 or not (loose or children.pop().lower().endswith(".zip"))
