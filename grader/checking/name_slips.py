"""Names that Python does not know: missing quotes, misspellings and cells not yet run."""

import ast
import builtins
from collections.abc import Iterable, Mapping
from typing import Any

from grader.checking import call_slips
from grader.checking.call_slips import CALLS
from grader.checking.memory import MEMORY
from grader.checking.slip_card import Slip
from grader.exercises import Exercise, Question
from grader.exercises.registry import Registry, closest
from grader.lessons import Cell

_A_TYPO_APART = 0.8  # difflib's ratio
_NEARLY_THE_SAME = 0.87


def explain(
    name: str, statement: ast.stmt, is_answer: bool, known: Registry, variables: Mapping[str, Any]
) -> Slip | None:
    """Why `statement` did not find `name`. None if it has nothing to do with the course."""
    title = f"Python does not know the name {name}"
    match statement:
        case ast.Assign([ast.Name(target)], ast.Name()) if _is_option(name, target, known):
            advice = f'A letter is text, so it goes in quotes: `{target} = "{name}"`.'
            return Slip(f"{target}: your letter needs quotes", advice)
        case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(exercise)), ast.Name()])):
            return Slip(title, _missing_answer(name, exercise, known, variables))
        case ast.Expr(ast.Call(ast.Name(call), args)) if call in CALLS and _is_among(name, args):
            return Slip(title, call_slips.usage(call, [name]))
    if not is_answer and not _calls_the_course(name, statement, known):
        return None
    if name in known.items:
        return Slip(title, _missing_answer(name, name, known, variables))
    if close := closest(name, [*variables, *dir(builtins)], _A_TYPO_APART):
        return Slip(title, f"Did you mean `{close}`? If not, run the cell that defines `{name}`.")
    advice = "Check its spelling, and run the cell that defines it. If it is text, add quotes."
    return Slip(title, advice)


def made_by_the_lesson(name: str, maker: Cell, is_still_there: bool) -> Slip:
    title = f"Python does not know the name {name} yet"
    if is_still_there:
        advice = "An earlier cell makes it. Choose Run > Run All Above Selected Cell first."
        return Slip(title, advice)
    advice = "This cell made it, and is no longer in your notebook. Paste it in, and run it."
    return Slip(title, advice, maker.source)


def misnamed(name: str, known: Registry, variables: Mapping[str, Any]) -> str:
    """A note, if the answer to `name` seems to be there under a misspelt name."""
    is_function = isinstance(known.items.get(name), Exercise)
    others = [
        other
        for other, value in variables.items()
        if other not in known.items and callable(value) == is_function
    ]
    close = misspelling_of(name, others)
    return f"If `{close}` is your answer, rename it `{name}` and run its cell." if close else ""


def misspelling_of(name: str, others: Iterable[str]) -> str:
    return closest(name, others, _NEARLY_THE_SAME)


def _missing_answer(name: str, exercise: str, known: Registry, variables: Mapping[str, Any]) -> str:
    if name == exercise and name in MEMORY.failed_cells:
        result = MEMORY.failed_cells[name].result(name)
        return f"{result.says} {result.nudge}"
    if name in known.items:
        run_it = f"Run the cell with your `{name}` first, and then this one."
        return f"{run_it} {misnamed(name, known, variables)}".strip()
    if _is_option(name, exercise, known):
        return f'A letter is text, so it goes in quotes: `"{name}"`.'
    if exercise in known.items and closest(name, [exercise], _A_TYPO_APART):
        return f"Did you mean `{exercise}`?"
    return "Check its spelling, and run the cell that defines it."


def _is_option(word: str, exercise: str, known: Registry) -> bool:
    """Whether `word` is a letter, given for a multiple-choice question."""
    item = known.items.get(exercise)
    is_choice = isinstance(item, Question) and isinstance((item.as_data or {}).get("right"), str)
    return is_choice and len(word) == 1


def _is_among(name: str, arguments: list[ast.expr]) -> bool:
    return any(isinstance(argument, ast.Name) and argument.id == name for argument in arguments)


def _calls_the_course(name: str, statement: ast.stmt, known: Registry) -> bool:
    """Whether `name` is called, and is one of the course's functions, give or take a typo."""
    called = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
    ours = [*CALLS, *(exercise.name for exercise in known.functions())]
    return _is_among(name, called) and bool(closest(name, ours, _A_TYPO_APART))
