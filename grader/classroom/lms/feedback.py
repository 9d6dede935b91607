"""Pack feedback pages the way each system takes them back."""

import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.lms.atomic import replacing
from grader.classroom.lms.ids import safe_id
from grader.classroom.lms.names import PATTERNS

_UPLOAD = {
    "canvas": "In Canvas, open the assignment and choose Re-Upload Submissions.",
    "moodle": "In Moodle, open the submissions and choose Upload multiple feedback files in a zip.",
    "brightspace": "In Brightspace, open the submissions and choose Add Feedback Files.",
}
_BY_HAND = "The zip has a folder for each student: attach or send each page yourself."


@dataclass(frozen=True)
class FeedbackZip:
    """`left_out` lists pages of work that did not come from the LMS, which would not take them."""

    written: int
    left_out: list[Path]
    uploadable: bool
    instructions: str


def write_feedback_zip(
    system: str, pages: Iterable[tuple[str, str, Path]], out: Path
) -> FeedbackZip:
    """Zip `(Submission.feedback_name, lesson, html file)` triples."""
    uploadable = system in _UPLOAD
    entries, left_out = {}, []
    for prefix, lesson, page in pages:
        name = f"{prefix}{safe_id(lesson)}-feedback.html"
        if not prefix or uploadable and not PATTERNS[system].match(name.split("/")[0]):
            left_out.append(page)
        else:
            entries[name] = page
    with (
        replacing(out) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        for name, page in entries.items():
            archive.write(page, name)
    note = "Blackboard takes no feedback files in bulk. " if system == "blackboard" else ""
    return FeedbackZip(len(entries), left_out, uploadable, _UPLOAD.get(system, note + _BY_HAND))
