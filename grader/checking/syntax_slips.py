"""Where a cell stops being Python, and the likely cause in plain words."""

import ast
import re
from typing import NamedTuple

from grader.checking.slip_card import Slip


class Cause(NamedTuple):
    advice: str
    message: str = ""  # a pattern for Python's message
    line: str = ""  # a pattern for the line that it points at


# The first that fits is shown.
_CAUSES = [
    Cause('It has curly quotes. Type plain ones instead: `"`.', "invalid character '[“”‘’]"),
    Cause(
        "It has a character that Python does not know, perhaps from pasting. Type the line again.",
        "invalid (non-printable )?character",
    ),
    Cause("A quote is opened and never closed. Text needs one at each end.", "unterminated"),
    Cause("A bracket is opened here and never closed.", "was never closed"),
    Cause("A closing bracket has no opening one to match it.", "unmatched|does not match opening"),
    Cause("It mixes tabs and spaces. Indent each line with spaces only.", "tabs and spaces"),
    Cause(
        "After a line that ends in `:`, the next one must start four spaces further right.",
        "expected an indented block",
    ),
    Cause(
        "This line starts too far right. Line it up with the others in its block.",
        "unexpected indent",
    ),
    Cause(
        "This line does not line up with any above it. Indent in steps of four spaces.",
        "unindent",
    ),
    Cause("This `return` is outside your function. Indent it under the `def`.", "'return' outside"),
    Cause("Python writes `else if` as `elif`.", line=r"^\s*else\s+if\b"),
    Cause("`else` takes no condition. Use `elif`, or just `else:`.", line=r"^\s*else\s+[^\s:].*:"),
    Cause("This line needs a colon, `:`, at its end.", "expected ':'", r"[^:\s]\s*$"),
    Cause("To compare two values, use `==`. A single `=` gives a name a value.", "'=='"),
    Cause(
        "Python reads `%` as a remainder. Write a fraction instead: `0.5` for 50%.",
        line=r"\d\s*%\s*$",
    ),
    Cause("Put your answer in place of the three dots, and delete them.", line=r"=.*\.\.\."),
    Cause("There is nothing after the `=`. Put the value on the same line.", line=r"\w\s*=\s*$"),
    Cause("Python writes `&&` as `and`, and `||` as `or`.", line=r"&&|\|\|"),
    Cause("A comma, or a sign such as `*`, may be missing between two values.", "forgot a comma"),
    Cause("A number runs into a name. To multiply, write `*` between them.", "decimal literal"),
]
_ANYTHING_ELSE = "Look for a missing or extra bracket, quote, comma or sign, here or just above."


def explain(error: SyntaxError, source: str) -> Slip:
    lines = source.split("\n")
    error = _in_detail(error, "\n".join(lines[_blank_lines_at_top(lines) :]))
    number = min((error.lineno or 1) + _blank_lines_at_top(lines), len(source.rstrip().split("\n")))
    line = lines[number - 1]
    return Slip(
        f"Python cannot read line {number} of this cell",
        advice_on(error.msg, line),
        line + _pointer(error, line),
        f"Fix it and run this cell again. Python's name for this is `{type(error).__name__}`.",
    )


def advice_on(message: str, line: str) -> str:
    code = line.partition("#")[0]
    fitting = (c for c in _CAUSES if re.search(c.message, message) and re.search(c.line, code))
    return next((cause.advice for cause in fitting), _ANYTHING_ELSE)


def _in_detail(error: SyntaxError, source: str) -> SyntaxError:
    """Of a cell that ends too soon IPython says only "incomplete input". Python says why."""
    try:
        if error.msg == "incomplete input":
            ast.parse(source)
    except SyntaxError as detailed:
        return detailed
    return error


def _blank_lines_at_top(lines: list[str]) -> int:
    """IPython drops these before it counts lines."""
    return next((index for index, line in enumerate(lines) if line.strip()), 0)


def _pointer(error: SyntaxError, line: str) -> str:
    is_as_typed = (error.text or "").rstrip() == line.rstrip()
    if isinstance(error, IndentationError) or not is_as_typed or not error.offset:
        return ""
    return "\n" + re.sub(r"\S", " ", line[: error.offset - 1]) + "^"
