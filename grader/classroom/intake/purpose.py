"""Which lessons a download is for. Where that would be a guess, the instructor is asked."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from grader.classroom.facts import PLAIN, Arrival, Content, Download
from grader.errors import UserError

# Their downloads say which assignment each file was sent to.
_NAME_THEIR_ASSIGNMENTS = ("blackboard", "brightspace")


def lessons_for(
    download: Download, touched: Collection[str], earlier: Sequence[Download]
) -> tuple[str, ...]:
    """`download.lessons` is what the instructor said. `touched` are lessons with any work in."""
    before = next((old for old in earlier if old.digest == download.digest), None)
    found = sorted({file.lesson for file in download.arrivals if file.lesson})
    if download.lessons:
        if found and not set(found) & set(download.lessons):
            _ask(f"It has no notebook of {' or '.join(download.lessons)}.", download)
        # An LMS download is one assignment, so a new word corrects the old. A folder may hold more.
        kept = before.lessons if before and before.lessons_given and before.system == PLAIN else ()
        return tuple(sorted({*kept, *download.lessons}))
    if before and (before.lessons_given or before.lessons and download.system != PLAIN):
        return before.lessons
    if download.system == PLAIN:
        return tuple(found)
    lessons = sorted(touched) or found  # untouched lessons come along in a zipped folder
    if len(lessons) > 1:
        _ask("It holds several lessons.", download)
    if lessons and _contradicts_earlier_downloads(lessons[0], download, earlier):
        _ask(f"It is not from the assignment that {lessons[0]} came through before.", download)
    return tuple(lessons)


def doubts(download: Download, earlier: Sequence[Download]) -> Iterator[str]:
    """Signs that the instructor may have meant other lessons than they named, or left unsaid."""
    before = next((old for old in earlier if old.digest == download.digest), None)
    answered = Counter(f.lesson for f in download.arrivals if f.content is Content.ANSWERS)
    if before and (dropped := sorted({*before.lessons} - {*download.lessons})):
        both = " ".join(f"--lesson {name}" for name in sorted({*dropped, *download.lessons}))
        yield f"This download no longer counts for {', '.join(dropped)}. If it should, give {both}."
    commonest = max(
        answered, key=lambda name: (answered[name], name in download.lessons), default=""
    )
    if commonest and commonest not in download.lessons:
        yield (
            f"Most of its notebooks are {commonest}. If it is for that, run the command again "
            f"with --lesson {commonest}, which undoes this run."
        )
    graded = {name for old in earlier for name in old.lessons}.intersection(download.lessons)
    is_mixed = download.system == PLAIN and graded and graded != {*download.lessons}
    if is_mixed and not (download.lessons_given or download.settled_from):
        new = min({*download.lessons} - graded)
        yield (
            f"This folder also holds {', '.join(sorted(graded))}, which counts too. If it is only "
            f"for {new}, run the command again with --lesson {new}, which undoes that."
        )


def _contradicts_earlier_downloads(
    lesson: str, download: Download, earlier: Sequence[Download]
) -> bool:
    """The lesson has come through another assignment, or this assignment was another lesson's."""
    if download.system not in _NAME_THEIR_ASSIGNMENTS:
        return False
    assignments = {file.assignment for file in download.arrivals}
    known = {
        (file.assignment in assignments, name == lesson)
        for old in earlier
        if old.system == download.system
        for name in old.lessons
        for file in old.arrivals
        if file.assignment
    }
    return (True, True) not in known and bool(known & {(True, False), (False, True)})


def _ask(cause: str, download: Download) -> None:
    by_lesson: dict[str, list[Arrival]] = {}
    for file in download.arrivals:
        if file.lesson:
            by_lesson.setdefault(file.lesson, []).append(file)
    counts = "".join(
        f"\n  {lesson}: {len(files)} notebook{'s' * (len(files) > 1)}, "
        f"{sum(file.content is Content.ANSWERS for file in files)} with answers"
        for lesson, files in sorted(by_lesson.items())
    )
    commonest = max(by_lesson, key=lambda lesson: len(by_lesson[lesson]))
    raise UserError(
        f"Which lesson is this download for? {cause}{counts}\n"
        f"Nothing was graded. Say which with --lesson, as in --lesson {commonest}. "
        "Repeat it if the assignment covers several."
    )
