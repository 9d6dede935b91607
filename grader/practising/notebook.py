"""`practice`, as a notebook calls it."""

from collections.abc import Sequence
from pathlib import Path

from explore.widgets.live import is_being_graded
from grader import folders
from grader.checking import open_lesson, progress_card, showing, watching
from grader.checking.call_slips import explains_slips
from grader.practising.record import FILE_NAME, Record
from grader.practising.sitting import Sitting
from grader.practising.subjects import Syllabus, within_reach
from grader.practising.widget import Practice
from grader.problems import catalogue
from grader.problems.model import Kind


@explains_slips
def practice(*subjects: int | str, lesson: int | str = "", topic: str = "") -> None:
    """Endless problems, one at a time. What you get wrong comes back sooner.

    `practice(3)` takes a lesson, `practice("recall")` a topic, and `practice(3, 4)` several.
    `practice()` mixes the lessons in which you have passed a check, and all that you have tried.
    """
    if is_being_graded() or not showing.in_notebook():
        showing.show_card("Practice", ["Problems appear here when you run this in a notebook."])
        return
    from IPython.display import display

    home = open_lesson.learners_folder()
    record = Record(home / FILE_NAME)
    asked = [subject for subject in (*subjects, lesson, topic) if str(subject)]
    display(Practice(Sitting(kinds_for(asked, home, record), record)))


def kinds_for(subjects: Sequence[object], home: Path, record: Record) -> list[Kind]:
    given = folders.lessons_in(folders.SHIPPED / "lessons")  # a class's wheel has those released
    syllabus = Syllabus.of(given, catalogue.load().values())
    groups = [syllabus.about(subject) for subject in subjects]
    if groups and all(map(_is_from_one_lesson, groups)):  # no need to read every saved notebook
        return [kind for group in groups for kind in group]
    tried = {attempt.kind for attempt in record.attempts}
    reached = syllabus.reached(progress_card.lessons_begun(home), tried)
    return [kind for group in groups for kind in within_reach(group, reached)] or reached


def _is_from_one_lesson(kinds: Sequence[Kind]) -> bool:
    return len({kind.lesson for kind in kinds}) == 1


watching.start()  # so that `practice(recall)`, without quotes, is explained
