"""Pack feedback pages the way each system takes them back."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.atomic import replacing
from grader.classroom.lms.ids import safe_id
from grader.classroom.lms.names import PATTERNS

_UPLOAD = {
    "canvas": "In Canvas, open the assignment and choose Re-Upload Submissions.",
    "moodle": (
        "In Moodle, upload the grades first: feedback counts as a change to a grade, and Moodle "
        "then skips that row of the worksheet as out of date. After that, open the submissions "
        "and choose Upload multiple feedback files in a zip."
    ),
    "brightspace": "In Brightspace, open the submissions and choose Add Feedback Files.",
}
_BY_HAND = "The zip has a folder for each student: attach or send each page yourself."


@dataclass(frozen=True)
class FeedbackZip:
    """`left_out` lists the pages that the LMS would not take.

    Either the work did not come from it, or it takes one page for a team and the members' differ.
    """

    written: int
    left_out: list[Path]
    uploadable: bool
    instructions: str


def write_feedback_zip(
    system: str, pages: Iterable[tuple[str, str, Path]], out: Path
) -> FeedbackZip:
    """Zip `(Arrival.feedback_name, lesson, html file)` triples."""
    uploadable = system in _UPLOAD
    by_name, entries, left_out = defaultdict(list), {}, []
    for prefix, lesson, page in pages:
        name = f"{prefix}{safe_id(lesson)}-feedback.html"
        if not prefix or uploadable and not PATTERNS[system].match(name.split("/")[0]):
            left_out.append(page)
        else:
            by_name[name].append(page)
    for name, sharing in by_name.items():
        if len(sharing) == 1 or len({page.read_bytes() for page in sharing}) == 1:
            entries[name] = sharing[0]
        else:
            left_out += sharing
    with (
        replacing(out) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        for name, page in entries.items():
            archive.write(page, name)
    note = "Blackboard takes no feedback files in bulk. " if system == "blackboard" else ""
    return FeedbackZip(len(entries), left_out, uploadable, _UPLOAD.get(system, note + _BY_HAND))
