"""Describe what each attempt holds, as the facts that a class keeps."""

from collections import defaultdict
from collections.abc import Sequence

from grader.classroom.facts import Arrival, Content
from grader.classroom.lms.senders import Sent
from grader.classroom.lms.times import parse_time

_MOST_NAMED = 5


def arrivals_of(sent: Sequence[Sent]) -> list[Arrival]:
    """One for each notebook, each cause of unopened files, and each attempt with neither."""
    attempts = defaultdict(list)
    for item in sent:
        student = item.sender.id if item.sender else ""
        attempts[student, item.assignment, item.team, item.attempt].append(item)
    return [arrival for key in sorted(attempts) for arrival in _of_attempt(attempts[key])]


def _of_attempt(items: list[Sent]) -> list[Arrival]:
    arrivals = [
        _arrival(item, Content.ANSWERS if item.file.lesson else Content.UNREADABLE)
        for item in items
        if item.file.sha256
    ]
    # A zip with a password fails on every file in it.
    causes = {item.file.error: item for item in items if item.file.error}
    for cause, item in causes.items():
        arrivals.append(_arrival(item, Content.UNREADABLE, f"This file {cause}."))
    return arrivals or [_no_notebook(items)]


def _no_notebook(items: list[Sent]) -> Arrival:
    files = [item for item in items if not item.file.text]
    found = ", ".join(item.file.parts[-1] for item in files[:_MOST_NAMED])
    if len(files) > _MOST_NAMED:
        found += f" and {len(files) - _MOST_NAMED} more"
    last = max(files or items, key=lambda item: item.upload_number)
    detail = f"No notebook was handed in: found {found or 'only text or a comment'}."
    return _arrival(last, Content.NO_NOTEBOOK, detail)


def _arrival(item: Sent, content: Content, detail: str = "") -> Arrival:
    student = item.sender.id if item.sender else ""
    moment = parse_time(item.time)
    return Arrival(
        student,
        item.file.origin,
        content,
        lesson=item.file.lesson or "",
        sha256=item.file.sha256,
        detail=f"{detail} {item.why_unknown}".strip(),
        sent_at=moment.isoformat() if moment else "",
        time_missing=item.may_be_late and not moment,
        flagged_late=item.flagged_late,
        upload_number=item.upload_number,
        assignment=item.assignment,
        team=item.team,
        feedback_name=item.feedback_name or (f"{student}/" if student else ""),
    )
