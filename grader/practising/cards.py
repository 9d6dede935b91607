"""A sitting's problem, verdict and topics, as HTML."""

from html import escape

from grader.checking import render
from grader.checking.result import Status
from grader.practising.schedule import Grasp
from grader.practising.sitting import Sitting, Turn, Verdict
from grader.problems.drawing import as_typed, question_html, solution_html

_HEADLINES = {
    Status.PASSED: "Right",
    Status.WRONG: "Not right",
    Status.NOT_ATTEMPTED: "Here is how",
}
_LOOKS_LIKE = {
    Grasp.SOLID: Status.PASSED,
    Grasp.GROWING: Status.NEARLY_RIGHT,
    Grasp.SHAKY: Status.WRONG,
    Grasp.UNTRIED: Status.NOT_ATTEMPTED,
}


def problem_html(turn: Turn) -> str:
    """It does not name the topic, which could give the answer away."""
    heading = f"Problem {turn.number}, from lesson {turn.kind.lesson}"
    return f'<div class="mx-title">{heading}</div>{question_html(turn.problem)}'


def verdict_html(verdict: Verdict) -> str:
    result, problem = verdict.result, verdict.problem
    symbol, _, accent = render.LOOKS[result.status]
    parts = [render.paragraph(f"{result.says} {result.nudge}".strip()), solution_html(problem)]
    if not result.passed:
        again = "One like it will come back soon."
        parts.append(render.paragraph(f"A right answer is `{as_typed(problem.answer)}`. {again}"))
    return render.card(f"{symbol} {_HEADLINES[result.status]}", "".join(parts), accent)


def topics_html(sitting: Sitting) -> str:
    grasp, lines = sitting.grasp(), []
    for level, status in _LOOKS_LIKE.items():
        if topics := ", ".join(topic for topic in grasp if grasp[topic] is level):
            symbol, _, accent = render.LOOKS[status]
            mark = f'<span aria-hidden="true" style="color:{accent}">{symbol}</span>'
            lines.append(f"{mark} <b>{level}:</b> {escape(topics)}")
    if answered := sitting.turn.number - 1:
        lines.append(f"{sitting.right} of {answered} right in this sitting.")
    return "".join(f"<div>{line}</div>" for line in lines)


def storage_warning(sitting: Sitting) -> str:
    if sitting.record.is_saved:
        return ""
    return f"{sitting.record.path} cannot be written, so these answers will not be remembered."
