"""Which column of a grade file takes these lessons. One is used unasked only if that is known."""

import re
from collections.abc import Sequence

from grader.classroom import lms
from grader.classroom.facts import Arrival, Facts, Upload, latest_readings
from grader.classroom.lms.matching import words
from grader.errors import UserError


def choose(
    roster: lms.Roster, lessons: Sequence[str], wanted: str | None, facts: Facts
) -> lms.Column:
    sent = [file for lesson in lessons for file in _sent_for(lesson, facts)]
    is_their_worksheet = lms.is_worksheet_of(roster, sent)
    if is_their_worksheet and any(file.team for file in sent):  # any week's may have those teams
        given = {
            download.worksheet for download in facts.downloads if lessons[0] in download.lessons
        }
        is_their_worksheet = roster.columns[0].key in given or None
    if is_their_worksheet is False and not (wanted and len(lessons) > 1):
        raise UserError(
            f"{roster.path.name} is not the worksheet of the assignment that "
            f"{' or '.join(lessons)} was graded from. Check --lesson, or download that "
            "assignment's worksheet."
        )
    if wanted or not roster.columns:
        return lms.find_column(roster, wanted or "")
    known = [
        c for c in roster.columns if (last := last_filled(c, facts)) and last.lessons == lessons
    ]
    if not known and len(lessons) == 1:
        unused = [column for column in roster.columns if not last_filled(column, facts)]
        titles = {tuple(words(file.assignment)) for file in sent if file.assignment}
        known = [
            column
            for column in unused
            if is_their_worksheet
            or (roster.system == "blackboard" and tuple(words(column.name)) in titles)
            or _is_named_after(column, lessons[0])
        ]
    if len(known) != 1:
        raise UserError(_question(roster, lessons, facts))
    return known[0]


def last_filled(column: lms.Column, facts: Facts) -> Upload | None:
    return next((upload for upload in reversed(facts.uploads) if upload.column == column.key), None)


def _sent_for(lesson: str, facts: Facts) -> list[Arrival]:
    downloads = (d for d in latest_readings(facts.downloads) if lesson in d.lessons)
    return [file for download in downloads for file in download.arrivals]


def _is_named_after(column: lms.Column, lesson: str) -> bool:
    """As in "Lesson 3" or "03_precision_recall". "Lab 3" may be any lesson."""
    title, number = " ".join(words(column.name)), lesson.partition("_")[0].lstrip("0")
    if numbered := re.findall(r"\blesson ?0*(\d+)\b", title):
        return numbered == [number]
    return f" {' '.join(words(lesson))} " in f" {title} "


def _question(roster: lms.Roster, lessons: Sequence[str], facts: Facts) -> str:
    lines = [f"Which column of {roster.path.name} is for {' + '.join(lessons)}? It has:"]
    for column in roster.columns:
        last = last_filled(column, facts)
        lines.append(
            f"  {column.title}" + (f", which is {' + '.join(last.lessons)}" if last else "")
        )
    lines.append(
        'Nothing was written. Name it with --column "NAME", which is remembered. If it is not '
        "there, create the assignment in the LMS and export the file again."
    )
    return "\n".join(lines)
