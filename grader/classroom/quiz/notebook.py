"""The notebook that a class is given: the questions as they are shown, and no more."""

import base64
import inspect
import json
import re
import zlib
from collections.abc import Sequence
from typing import Any

from grader.classroom.quiz import student
from grader.classroom.quiz.key import Question
from grader.errors import UserError
from grader.problems.drawing import question_html
from grader.running.saved import MOST_TEXT, STAMP

_INTRODUCTION = """\
# {name}

{count}, for {points}. The numbers in them are yours alone.

1. Type your login below, after `Login:`. Do not run that cell yet.
2. In the menu, choose **Run All Cells** (in Colab, **Run all**), and come back to the top. Your \
questions appear. Do that again whenever you reopen this notebook, or see “magic not found”.
3. Type each answer after `Answer:`, and press **Shift+Enter**. You are told how it is read, but \
not whether it is right. `3/4`, `0.75` and `75%` are the same answer.
4. Save, and hand in this file. What is typed in each answer cell when you save is what counts.

You can add cells for your working."""
_END = "## Before you hand in\n\nLook through this list. Then save the notebook."
_FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # for JupyterLab, and Colab
_KEPT = {"deletable": False}
_FIXED = {"deletable": False, "editable": False}


def in_points(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"


def notebook(name: str, edition: str, questions: Sequence[Question], forms: str) -> str:
    count = f"{len(questions)} question{'s' * (len(questions) > 1)}"
    total = in_points(sum(question.points for question in questions))
    cells = {
        "introduction": _text(_INTRODUCTION.format(name=name, count=count, points=total)),
        "setup": _code(_setup(name, edition, questions, forms), _FIXED | _FOLDED),
        "login": _code("%%login\nLogin: ", _KEPT),
    }
    for number, question in enumerate(questions, start=1):
        cells[f"heading-{number}"] = _text(f"## Question {number} ({in_points(question.points)})")
        cells[f"question-{number}"] = _code(f"%question {number}", _FIXED)
        cells[f"answer-{number}"] = _code(f"%%answer {number}\nAnswer: ", _KEPT)
    cells |= {"end": _text(_END), "summary": _code("%summary", _FIXED)}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    whole = {
        "cells": [cell | {"id": f"{edition}-{role}"} for role, cell in cells.items()],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}, STAMP: edition},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(whole, indent=1) + "\n"


def _text(source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": _FIXED, "source": source}


def _code(source: str, metadata: dict[str, Any]) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": source, **unrun}


def _setup(name: str, edition: str, questions: Sequence[Question], forms: str) -> str:
    """It needs only the standard library, and what the kernel itself provides."""
    script = re.sub(r"(?m)^from grader\..*\n", "", inspect.getsource(student))
    if len(packed := _packed(questions)) > MOST_TEXT * 0.9:
        raise UserError("That is too many questions for one notebook. Make two quizzes of them.")
    return (
        "#@title This cell sets the quiz up. Run it; there is no need to read it.\n"
        f"# metrics-course quiz {edition}\n{forms}\n\n{script}\n\n"
        "from IPython.display import display as _display\n\n"
        f'QuizInNotebook("{name}", "{packed}", _display).install(get_ipython())'
    )


def _packed(questions: Sequence[Question]) -> str:
    shown = [
        {"versions": [[question_html(p), p.form.sort, p.form.size] for p in question.pool]}
        for question in questions
    ]
    return base64.b64encode(zlib.compress(json.dumps(shown).encode(), 9)).decode()
