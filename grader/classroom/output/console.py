"""What `grade` and `export` print."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from grader.classroom.deciding.reasons import Code
from grader.classroom.facts import PLAIN
from grader.classroom.output import wording
from grader.classroom.output.history import Cause
from grader.classroom.output.publish import Published

if TYPE_CHECKING:
    from grader.classroom.grade import Summary
    from grader.classroom.output.export import Exported

_HOW_IT_WAS_REACHED = (Code.NEVER_HAD, Code.MARK_RESCALED, Code.LATE_WITHOUT_PENALTY)


def after_grade(summary: "Summary", class_path: Path) -> Iterator[str]:
    decision, results = summary.published.decision, class_path / "results"
    files = summary.taken.download.arrivals if summary.taken else ()
    yield f"{_what_was_read(summary)}Graded {summary.judged_now} new or changed."
    yield f"Report:   {results / 'report.html'}"
    yield f"Scores:   {results / 'scores.csv'}"
    yield f"Feedback: {results / 'feedback'}"
    if count := decision.written_to_mark():
        yield f"Written answers to mark: {count}. Run: {wording.command('review', class_path)}"
    yield from list(changes(summary.published)) or ["No earlier grade changed."]

    notices = wording.notices(decision, summary.lessons, files)
    absentees = (
        f"Nothing for {lesson} from {wording.some(missing)}."
        for lesson in summary.lessons
        if (missing := decision.missing(lesson))
    )
    remarks = summary.taken.remarks if summary.taken else []
    yield from _listed("Needs your attention", [*notices, *remarks, *absentees])


def _what_was_read(summary: "Summary") -> str:
    if not summary.taken:
        return ""
    download = summary.taken.download
    count = len({file.origin for file in download.arrivals if file.lesson})
    source = "" if download.system == PLAIN else f" from {download.system.title()}"
    purpose = f", for {', '.join(download.lessons)}" if download.lessons else ""
    return f"Read {wording.counted(count, 'notebook')}{source}{purpose}. "


def changes(published: Published) -> Iterator[str]:
    """A first grade, or the first mark of an answer, is not a change."""
    names = {student.id: str(student) for student in published.decision.students}
    lines = [
        f"{names.get(change.student, change.student)}, {change.lesson}: from "
        f"{wording.total(change.before)} to {wording.total(change.after)}: {wording.why(change)}."
        for change in published.changes
        if change.causes not in ([Cause.HANDED_IN], [Cause.FIRST_MARKED])
    ]
    yield from _listed("Changed (all changes are in results/history.csv)", lines)


def after_export(done: "Exported", out: Path) -> Iterator[str]:
    filled, lessons, decision = done.filled, done.upload.lessons, done.published.decision
    column = f"{filled.column}, out of {filled.maximum:g}"
    yield f"Wrote {wording.counted(len(filled.written), 'grade')} to {out}: {column}."
    if len(lessons) > 1:
        yield f"Each is the sum of {' and '.join(lessons)}."
    if done.last_upload and done.last_upload.lessons != lessons:
        yield f"Until now that column was for {' + '.join(done.last_upload.lessons)}."
    yield f"Wrote {wording.counted(done.feedback.written, 'page')} to {done.feedback_path}."
    yield done.feedback.instructions
    if any(work.judged and work.judged.login for n in lessons for work in decision.by_lesson[n]):
        yield "A quiz's feedback has worked solutions. Hold it back until nobody can hand in again."
    for page in done.feedback.left_out:
        yield f"Send this one yourself, as the LMS has no submission to attach it to: {page}"
    for student, old in filled.replaced.items():
        yield f"The grade of {student} was {old}, and will be {filled.written[student]:g}."
    yield from changes(done.published)
    said = [n for n in wording.notices(decision, lessons) if n.code in _HOW_IT_WAS_REACHED]
    yield from _listed("Please note", said)
    yield from _listed("No grade written for", [f"{s}: {why}" for s, why in done.left_out.items()])
    if len(lessons) > 1 and not done.upload.partial and any(map(decision.missing, lessons)):
        yield "\nTo add 0 for a lesson that was not handed in, export with --partial."


def _listed(heading: str, items: Iterable[object]) -> Iterator[str]:
    if lines := [f"  {item}" for item in items]:
        yield "\n".join([f"\n{heading}:", *lines])
