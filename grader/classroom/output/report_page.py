"""The instructor's report: one page, and in a large class one more for each lesson."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup, escape

from grader.classroom.deciding.decision import Decision
from grader.classroom.deciding.reasons import Code
from grader.classroom.folder import ClassFolder
from grader.classroom.output import needing_help, report, wording
from grader.classroom.output.lesson_words import LessonWords
from grader.classroom.output.outcomes import Idea
from grader.classroom.output.templating import template

MOST_ON_ONE_PAGE = 400  # notebooks
_SETTLED_BY_HAND = (
    Code.NO_NOTEBOOK,
    Code.UNREADABLE,
    Code.SEVERAL_NOTEBOOKS,
    Code.FOR_ANOTHER_LESSON,
    Code.OVERRULED,
    Code.SUPERSEDED,
)


class Links:
    """Addresses within results/, where all of the report's pages lie."""

    def __init__(self, decision: Decision) -> None:
        self.is_split = len(decision.works) > MOST_ON_ONE_PAGE
        self._names = {student.id: str(escape(str(student))) for student in decision.students}
        self._folders = {student: f"feedback/{quote(student)}/" for student in self._names}

    def feedback(self, student: str, lesson: str) -> str:
        return f"{self._folders[student]}{quote(lesson)}.html"

    def student(self, student: str, lesson: str) -> Markup:
        return Markup(f'<a href="{self.feedback(student, lesson)}">{self._names[student]}</a>')

    def students(self, students: Iterable[str], lesson: str) -> Markup:
        page, folders, names = f"{quote(lesson)}.html", self._folders, self._names
        links = (f'<li><a href="{folders[who]}{page}">{names[who]}</a>' for who in students)
        return Markup(f'<ul class="names">{"".join(links)}</ul>')

    def lesson(self, lesson: str, idea: Idea | None = None) -> str:
        page = quote(page_name(lesson)) if self.is_split else ""
        return f"{page}#{self.anchor(lesson, idea)}"

    def anchor(self, lesson: str, idea: Idea | None = None) -> str:
        return quote("-".join(filter(None, [lesson, *(idea or ())])).replace(" ", "-"), safe="")


def page_name(lesson: str) -> str:
    return f"report-{lesson}.html"


def pages(
    folder: ClassFolder, decision: Decision, words: Mapping[str, LessonWords]
) -> Iterator[tuple[Path, str]]:
    lessons = [report.summarise(decision, words[name]) for name in decision.by_lesson]
    links, root = Links(decision), folder.root.resolve()
    shared = {"decision": decision, "links": links, "class_name": root.name}
    front = template("report.html").render(
        shared,
        lessons=lessons,
        titles={name: lesson.title for name, lesson in words.items()},
        notices=wording.notices(decision, decision.by_lesson),
        to_mark=decision.written_to_mark(),
        to_settle=decision.answers_waiting(automatic=True),
        to_export=_never_exported(decision, lessons),
        concerns=needing_help.concerns(decision, lessons),
        low_share=needing_help.LOW_SHARE,
        recurring=report.across_lessons(lessons),
        command=partial(wording.command, class_path=root),
        export=_export,
        remedy=partial(_remedy, decision),
        with_whole_commands=partial(_with_whole_commands, root),
    )
    yield folder.results / "report.html", front
    for lesson in lessons if links.is_split else []:
        text = template("report-lesson-page.html").render(shared, lesson=lesson)
        yield folder.results / page_name(lesson.words.name), text


def _never_exported(decision: Decision, lessons: Sequence[report.LessonReport]) -> list[str]:
    graded = (lesson.words.name for lesson in lessons if lesson.works)
    return [name for name in graded if not decision.last_upload(name)]


def _export(lessons: Iterable[str], *options: str) -> str:
    named = [word for lesson in lessons for word in ("--lesson", lesson)]
    return shlex.join(["export", "GRADES.csv", *named, *options, "--out", "upload.csv"])


def _remedy(decision: Decision, notice: wording.Notice) -> str:
    """The command that a notice describes without spelling it out."""
    if notice.code in _SETTLED_BY_HAND:
        return "grade settled"
    if notice.code is not Code.CHANGED_SINCE_EXPORT:
        return ""
    upload = next(one for one in decision.columns if decision.title_of(one) == notice.detail)
    terms = {"--auto-only": upload.auto_only, "--partial": upload.partial}
    options = [option for option, is_on in terms.items() if is_on]
    if sum(one.lessons == upload.lessons for one in decision.columns) > 1:
        options += ["--column", upload.title]
    return _export(upload.lessons, *options)


def _with_whole_commands(root: Path, sentence: str) -> str:
    """The console can say `review`. A page is read far from the class folder."""
    short = r"`((?:grade|review|export|release)\b(?![^`]*--class)[^`]*)`"
    return re.sub(short, lambda found: f"`{wording.command(found[1], root)}`", sentence)
