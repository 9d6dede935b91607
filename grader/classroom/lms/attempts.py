"""Choose, from all that one student sent, the notebook that counts for each lesson."""

from collections import defaultdict
from collections.abc import Sequence

from grader.classroom.lms.model import Problem, Student
from grader.classroom.lms.senders import Sent


def choose(student: Student, sent: Sequence[Sent]) -> tuple[list[Sent], list[Problem]]:
    """The files to pass on (one a lesson, and the unreadable ones), and what needs settling."""
    settle = f"in a new folder settled/{student.id}/, and run `grade settled`"
    chosen: list[Sent] = []
    problems: list[Problem] = []

    def report(item: Sent, message: str, *, blocking: bool = True) -> None:
        problems.append(Problem(student, item.file.origin, item.file.lesson, message, blocking))

    by_lesson, by_assignment = defaultdict(list), defaultdict(list)
    for item in sent:
        by_assignment[item.assignment].append(item)
        if item.file.lesson is not None:
            by_lesson[item.file.lesson].append(item)

    broken_last: dict[str, Sent] = {}
    for assignment, items in by_assignment.items():
        work = [item for item in items if item.file.read or item.file.error]
        if not work:
            shown = [item for item in items if not item.file.text] or items
            what = "only text or a comment" if shown[0].file.text else _names(shown)
            report(
                shown[0],
                f"No notebook was handed in: found {what}. Ask for it, put it {settle}.",
            )
            continue
        last, very_last = _latest(work), _latest(items)[0]
        if very_last.attempt != last[0].attempt and all(item.attempt for item in items):
            message = "The last attempt holds no notebook, so the one before it counts. To grade "
            report(very_last, f"{message}another notebook, put it {settle}.", blocking=False)
        unreadable = [item for item in last if item.file.lesson is None]
        if len(unreadable) == len(last):
            broken_last[assignment] = unreadable[0]
        chosen += _distinct([item for item in unreadable if item.file.read])
        # One problem for each cause: a zip with a password fails on every file in it.
        for error, item in {item.file.error: item for item in unreadable}.items():
            if error:
                message = f"This file {error}. If you need it, get the notebook, put it {settle}."
                report(item, message)

    for items in by_lesson.values():
        versions = _distinct(_latest(items))
        first = versions[0]
        broken = broken_last.get(first.assignment)
        if len(versions) > 1:
            report(
                first,
                f"Not graded: {len(versions)} different notebooks are for this lesson: "
                f"{_names(versions)}. Put the one that counts alone {settle}.",
            )
        elif broken:
            report(
                first,
                f"Not graded: the later attempt {broken.file.origin} is unreadable. Put this "
                f"earlier notebook, or a fresh copy from the student, {settle}.",
            )
        else:
            chosen.append(first)
    return chosen, problems


def _latest(items: list[Sent]) -> list[Sent]:
    """The files of the last attempt; all of them if the attempts cannot be put in order."""
    times = [item.attempt for item in items if item.attempt]
    if len(times) < len(items):
        return items
    last = max(times)
    return [item for item in items if item.attempt == last]


def _distinct(items: list[Sent]) -> list[Sent]:
    return list({item.file.sha256: item for item in items}.values())


def _names(items: list[Sent], most: int = 5) -> str:
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(item.file.origin for item in items[:most]) + rest
