"""`check`, `hint`, `solution` and `progress`, as a notebook calls them."""

from dataclasses import replace
from typing import Any

from grader import class_files, folders, students_copy
from grader.checking import (
    call_slips,
    name_slips,
    open_lesson,
    progress_card,
    render,
    showing,
    watching,
)
from grader.checking.answer import LocalAnswer
from grader.checking.call_slips import explains_slips
from grader.checking.judge import judge
from grader.checking.memory import MEMORY
from grader.checking.result import Result, Status
from grader.errors import UserError
from grader.exercises import registry
from grader.lessons import find_model_answer

_WRITING_ADVICE = [
    "This one is in your own words. Read the question again, and give each part a sentence.",
    "Say which kind of mistake matters there, and to whom. Back it up with a number or a figure "
    "from the lesson.",
]


class CheckFailed(AssertionError):
    """An answer did not pass. Its text explains; `result` has the parts."""

    def __init__(self, result: Result) -> None:
        super().__init__(render.as_text(result))
        self.result = result

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through the checker."""
        if not showing.in_notebook():
            return [str(self)]
        return [f"{render.headline(self.result)}. {self.result.says}"]


@explains_slips
def check(name: str, answer: Any, *, hidden: bool = False) -> None:
    """Test your answer to the exercise `name`. Raises CheckFailed unless it passes.

    `hidden` adds the class's secret inputs, as grading does.
    """
    __tracebackhide__ = True
    result = _verdict(name, answer, hidden)
    MEMORY.record(result)
    if not result.passed:
        showing.show_before_error(render.as_text(result), render.as_html(result))
        raise CheckFailed(result)
    if not hidden:
        showing.show_result(result)


def _verdict(name: str, answer: Any, hidden: bool) -> Result:
    course = open_lesson.course()
    known = registry.load(course)
    call_slips.require_answer(name, answer, known)
    if MEMORY.is_stale(name, answer):
        return MEMORY.failed_cells[name].result(name)
    result = judge(
        name, LocalAnswer(answer), known, class_files.read_seed(course) if hidden else None
    )
    if result.status is Status.NOT_ATTEMPTED:
        note = name_slips.misnamed(name, known, showing.notebook_variables())
        return replace(result, notes=[*result.notes, note]) if note else result
    return result


@explains_slips
def hint(name: str) -> None:
    """Show a hint for the exercise `name`. Each call shows the next one."""
    known = registry.load(open_lesson.course())
    if name in known.items:
        _show_next_hint(name, list(known[name].hints))
    elif name in open_lesson.written_questions():
        compare = f'Afterwards, compare with `solution("{name}")`.'
        lines = [*_WRITING_ADVICE, compare] if _shows_solution(name) else _WRITING_ADVICE
        showing.show_card(f"{name}: a written answer", lines)
    else:
        raise call_slips.no_such_name("hint", name)


def _show_next_hint(name: str, hints: list[str]) -> None:
    MEMORY.hints_shown[name] = count = min(MEMORY.hints_shown[name] + 1, len(hints))
    lines = [f"{number}. {text}" for number, text in enumerate(hints[:count], start=1)]
    if count < len(hints):
        lines.append("Run this again for the next hint.")
    elif _shows_solution(name):
        lines.append(f'That is every hint. `solution("{name}")` shows a model answer.')
    showing.show_card(f"{name}: hint {count} of {len(hints)}", lines)


@explains_slips
def solution(name: str) -> None:
    """Show the model answer to an exercise, a question or a written answer."""
    course = open_lesson.course()
    own = [course / "solutions"] if course else []
    model = find_model_answer(name, [*own, folders.SHIPPED / "solutions"])
    if model is None and name not in call_slips.every_name():
        raise call_slips.no_such_name("solution", name)
    if not _shows_solution(name):
        says = f'Your instructor has turned model answers off. Try `hint("{name}")`.'
        showing.show_card(f"{name}: no model answer", [says])
        return
    if model is None:
        raise UserError(f"There is no model answer for {name!r} in this copy of the course.")
    title = f"{name}: model answer"
    text = model.model_answer
    body = render.code_block(text) if model.is_code else render.paragraph(text)
    showing.show(f"{title}\n\n{text}", render.card(title, body, showing.HELP_ACCENT))


@explains_slips
def progress(*, course: bool = False) -> None:
    """Show how each check in this lesson last went or, with `course=True`, every lesson."""
    if course:
        progress_card.show_course()
    else:
        progress_card.show()


def _shows_solution(name: str) -> bool:
    """The wheel's rule. Failing that, a class folder or a hand-out of version 0.1 may have one."""
    if (rule := students_copy.shows_solution(name)) is not None:
        return rule
    if students_copy.is_installed():  # it has no model answer to show
        return False
    return bool(class_files.read_settings(open_lesson.course()).get("show_solutions", True))


watching.start()
