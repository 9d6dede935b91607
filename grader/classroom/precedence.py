"""Which notebook counts when a student already has one for the lesson."""

import re
from dataclasses import replace
from datetime import datetime

from grader.classroom.lms.model import PLAIN
from grader.classroom.records import Record


def why_old_stays(old: Record, new: Record) -> str:
    """Empty if `new` counts. A plain folder is the instructor's own choice, so it usually does."""
    if old.sha256 == new.sha256:
        return ""
    if _is_older(new, old):
        return "a later one has been graded"
    if not new.came_by_lms:
        return ""
    if new.is_blank and not old.is_blank:
        return "it is blank, and the student's earlier one is not"
    if new.channel != old.channel and (old.is_main or not new.is_main):
        return "it came with another assignment, and this lesson has been graded"
    return ""


def _is_older(new: Record, old: Record) -> bool:
    if new.submitted_at and old.submitted_at and _time(new) < _time(old):
        return old.is_main or not new.is_main or not old.came_by_lms
    if new.came_by_lms and old.came_by_lms and new.system == "canvas":
        return _attachment(new) < _attachment(old) and new.channel == old.channel
    was_replaced = [new.sha256, new.channel] in old.replaces
    return was_replaced and new.channel != old.channel


def _time(record: Record) -> datetime:
    return datetime.fromisoformat(record.submitted_at)


def _attachment(record: Record) -> int:
    """Canvas gives no times, but numbers its uploads in order."""
    found = re.search(r"(\d+)_$", record.feedback_name)
    return int(found[1]) if found else 0


def updated(old: Record, new: Record) -> Record:
    """The record once `new` counts: `old`, with its results, if nothing has changed."""
    if new.system == PLAIN != old.system:  # keep the way back to the LMS for the feedback
        new = replace(new, system=old.system, feedback_name=old.feedback_name)
    if old.sha256 != new.sha256:
        return replace(new, replaces=[*old.replaces, [old.sha256, old.channel]])
    time = new.submitted_at or old.submitted_at
    if old.came_by_lms and old.submitted_at and old.origin != new.origin:
        time = min(old.submitted_at, time, key=datetime.fromisoformat)  # it was only sent again
    belongs_elsewhere = not new.came_by_lms or (old.is_main and new.channel != old.channel)
    same = replace(
        old if belongs_elsewhere else new,
        submitted_at=time,
        replaces=old.replaces,
        lesson_digest=old.lesson_digest,
        grader_digest=old.grader_digest,
        items=old.items,
    )
    return old if same == old else replace(same, grader_digest="")
