"""`check`, `hint`, `solution` and `progress`, as a notebook calls them."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

from grader import folders
from grader.checking import render
from grader.checking.answer import LocalAnswer
from grader.checking.judge import judge
from grader.checking.result import Result, Status
from grader.errors import UserError
from grader.exercises import registry
from grader.lessons import find_model_answer, read_lesson

_HELP_ACCENT = "#0072B2"
# The card says it all, so JupyterLab need not repeat the error underneath in red.
_HIDE_ERROR = (
    "<style>.jp-OutputArea-child:has(.mc-failed) + .jp-OutputArea-child:has("
    '[data-mime-type="application/vnd.jupyter.stderr"]){display:none}</style>'
)

_hints_shown: Counter[str] = Counter()
_latest: dict[str, Result] = {}


class CheckFailed(AssertionError):
    """An answer did not pass. Its text explains; `result` has the parts."""

    def __init__(self, result: Result) -> None:
        super().__init__(render.as_text(result))
        self.result = result

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through the checker."""
        if not _in_notebook():
            return [str(self)]
        return [f"{render.headline(self.result)}. {self.result.says}"]


def check(name: str, answer: Any, *, hidden: bool = False) -> None:
    """Test your answer to the exercise `name`. Raises CheckFailed unless it passes.

    `hidden` adds the class's secret inputs, as grading does.
    """
    __tracebackhide__ = True
    course = _course()
    seed = folders.read_seed(course) if hidden else None
    result = judge(name, LocalAnswer(answer), registry.load(course), seed)
    _latest.pop(name, None)
    _latest[name] = result
    html = render.as_html(result)
    if result.passed:
        if not hidden:
            _show(render.as_text(result), html)
        return
    if _in_notebook():
        _show(render.as_text(result), f'<div class="mc-failed">{_HIDE_ERROR}{html}</div>')
    raise CheckFailed(result)


def hint(name: str) -> None:
    """Show a hint for the exercise `name`. Each call shows the next one."""
    hints = registry.load(_course())[name].hints
    _hints_shown[name] = count = min(_hints_shown[name] + 1, len(hints))
    lines = [f"{number}. {text}" for number, text in enumerate(hints[:count], start=1)]
    if count < len(hints):
        lines.append("Run this again for the next hint.")
    elif _solutions_allowed():
        lines.append(f'That is every hint. `solution("{name}")` shows a model answer.')
    _show_card(f"{name}: hint {count} of {len(hints)}", lines)


def solution(name: str) -> None:
    """Show the model answer to an exercise, a question or a written answer."""
    course = _course()
    if not _solutions_allowed():
        says = f'Your instructor has turned model answers off. Try `hint("{name}")`.'
        _show_card(f"{name}: no model answer", [says])
        return
    own = [course / "solutions"] if course else []
    model = find_model_answer(name, [*own, folders.SHIPPED / "solutions"])
    if model is None:
        registry.load(course)[name]  # an unknown name gets a spelling suggestion
        raise UserError(f"There is no model answer for {name!r} in this copy of the course.")
    title = f"{name}: model answer"
    text = model.model_answer
    body = render.code_block(text) if model.is_code else render.paragraph(text)
    _show(f"{title}\n\n{text}", render.card(title, body, _HELP_ACCENT))


def progress() -> None:
    """Show how each check in this lesson went when you last ran it."""
    here = folders.notebook_path(Path.cwd().parent, Path.cwd().name)
    lesson_of = registry.load(_course()).lesson_of
    if here.is_file():
        lesson, names = here.stem, [check.name for check in read_lesson(here).checks]
    else:
        lesson = lesson_of.get(next(reversed(_latest), ""), "")
        names = [name for name in lesson_of if lesson_of[name] == lesson]
    if not names:
        _show_card("Nothing checked yet", ["Run a `check` cell first."])
        return
    results = [_latest.get(name, Result(name, Status.NOT_ATTEMPTED)) for name in names]
    todo = [result.exercise for result in results if not result.passed]
    lines = [
        f"{render.LOOKS[r.status][0]} `{r.exercise}` "
        + (render.LOOKS[r.status][1] if r.exercise in _latest else "not checked yet")
        for r in results
    ]
    lines.append(f"Next: `{todo[0]}`." if todo else "Every check passes. Well done.")
    accent = _HELP_ACCENT if todo else render.LOOKS[Status.PASSED][2]
    _show_card(f"{lesson}: {len(names) - len(todo)} of {len(names)} passed", lines, accent)


def _course() -> Path | None:
    return folders.enclosing_course(Path.cwd())


def _solutions_allowed() -> bool:
    return bool(folders.read_settings(_course()).get("show_solutions", True))


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _show_card(title: str, lines: list[str], accent: str = _HELP_ACCENT) -> None:
    body = "".join(map(render.paragraph, lines))
    _show("\n".join([title, *lines]), render.card(title, body, accent))


def _show(text: str, html: str) -> None:
    if _in_notebook():
        from IPython.display import display

        display({"text/plain": text, "text/html": html}, raw=True)
    else:
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding))
