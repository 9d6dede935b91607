"""A problem as HTML with no script, for a notebook, a feedback page or paper."""

from html import escape
from itertools import pairwise
from math import dist
from string import ascii_lowercase
from typing import Any

from explore.palette import SERIES_COLOURS
from grader.checking.render import code_block, inline, paragraph
from grader.problems.exhibits import Exhibit, Grid, Line, Listing, Plot
from grader.problems.model import Problem

_SIDE, _LEFT, _TOP = 260, 52, 18  # of a plot's square, in pixels
_DASHES = ["none", "7 4", "2 3"]  # so that lines differ on paper too
_CORNERS = [(-1, -1), (1, 1), (1, -1), (-1, 1)]  # where a label can go, from its point


def question_html(problem: Problem) -> str:
    """All that a student may see before answering."""
    options = zip(ascii_lowercase, problem.options, strict=False)
    return "".join(
        [
            paragraph(problem.story),
            *map(_exhibit_html, problem.exhibits),
            f'<p style="margin:6px 0"><strong>{inline(problem.question)}</strong></p>',
            *(paragraph(f"({letter}) {option}") for letter, option in options),
        ]
    )


def solution_html(problem: Problem) -> str:
    return "".join(map(paragraph, problem.solution))


def as_typed(answer: Any) -> str:
    """An answer as someone would type it."""
    if isinstance(answer, list | tuple):
        return " ".join(map(as_typed, answer))
    return (answer or "none") if isinstance(answer, str) else f"{round(answer, 3) + 0:.10g}"


def _exhibit_html(exhibit: Exhibit) -> str:
    if isinstance(exhibit, Listing):
        return code_block(exhibit.text)
    return _grid_html(exhibit) if isinstance(exhibit, Grid) else _plot_html(exhibit)


def _grid_html(grid: Grid) -> str:
    def cell(value: object, is_heading: bool) -> str:
        tag, border = ("th", "") if is_heading else ("td", "border:1px solid #8888;")
        style = f"{border}padding:2px 9px;text-align:center;font-weight:normal;max-width:none"
        return f'<{tag} style="{style}">{escape(str(value))}</{tag}>'

    rows = (
        "".join(cell(value, not (r and c)) for c, value in enumerate(row))
        for r, row in enumerate(grid.rows)
    )
    body = "".join(f'<tr style="background:none">{row}</tr>' for row in rows)
    style = "margin:6px 0;border-collapse:collapse;color:inherit;font-size:inherit"
    table = f'<table style="{style}">{body}</table>'
    return f'{paragraph(grid.caption)}<div style="overflow-x:auto">{table}</div>'


def _place(x: float, y: float) -> tuple[int, int]:
    return round(_LEFT + x * _SIDE), round(_TOP + (1 - y) * _SIDE)


def _text(x: int, y: int, words: str, anchor: str = "middle", extra: str = "") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {extra}>{escape(words)}</text>'


def _plot_html(plot: Plot) -> str:
    parts = [_axes(plot), *(_line(line, number) for number, line in enumerate(plot.lines))]
    parts += _labels(plot)
    has_legend = any(line.name for line in plot.lines)
    width, height = _LEFT + _SIDE + (170 if has_legend else 36), _TOP + _SIDE + 40
    return (
        f'<svg role="img" aria-label="{escape(_in_words(plot))}" viewBox="0 0 {width} {height}" '
        f'width="{width}" style="max-width:100%" font-size="12" fill="currentColor">'
        f"{''.join(parts)}</svg>"
    )


def _in_words(plot: Plot) -> str:
    def points(line: Line) -> str:
        labels = line.labels or [""] * len(line.points)
        pairs = zip(labels, line.points, strict=True)
        return ", ".join(
            f"({x:.3g}, {y:.3g}){label and f' labelled {label}'}" for label, (x, y) in pairs
        )

    lines = (f"{line.name or 'Points'}: {points(line)}." for line in plot.lines)
    return " ".join([f"{plot.y} against {plot.x}.", *lines])


def _axes(plot: Plot) -> str:
    bottom, rules, ticks = _TOP + _SIDE, [], []
    for step in range(plot.x_steps + 1):
        x, _ = _place(share := step / plot.x_steps, 0)
        rules.append(f"M{x} {_TOP}v{_SIDE}")
        ticks.append(_text(x, bottom + 16, f"{round(share, 3):g}"))
    for step in range(plot.y_steps + 1):
        _, y = _place(0, share := step / plot.y_steps)
        rules.append(f"M{_LEFT} {y}h{_SIDE}")
        ticks.append(_text(_LEFT - 7, y + 4, f"{round(share, 3):g}", "end"))
    diagonal = (
        f'<path d="M{_LEFT} {bottom}l{_SIDE} -{_SIDE}" stroke="#888" stroke-dasharray="2 3"/>'
    )
    titles = _text(_LEFT + _SIDE // 2, bottom + 34, plot.x)
    titles += _text(-_TOP - _SIDE // 2, 12, plot.y, extra='transform="rotate(-90)"')
    grid = f'<path d="{"".join(rules)}" stroke="#8886"/>'
    return f"{grid}{diagonal if plot.has_diagonal else ''}{''.join(ticks)}{titles}"


def _line(line: Line, number: int) -> str:
    colour, places = SERIES_COLOURS[number], [_place(*point) for point in line.points]
    pen = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{_DASHES[number]}"'
    parts = [f'<path d="M{"L".join(f"{x} {y}" for x, y in places)}" {pen}/>']
    dots = [place for place, _ in _labelled(line)] or places
    parts += [f'<circle cx="{x}" cy="{y}" r="3.5" fill="{colour}"/>' for x, y in dots]
    if line.name:
        x, y = _LEFT + _SIDE + 34, _TOP + 30 + 18 * number
        parts += [f'<path d="M{x} {y - 4}h24" {pen}/>', _text(x + 30, y, line.name, "start")]
    return "".join(parts)


def _labelled(line: Line) -> list[tuple[tuple[int, int], str]]:
    """A point whose label is empty is only a corner of the line."""
    pairs = zip(line.points, line.labels, strict=False)
    return [(_place(*point), label) for point, label in pairs if label]


def _labels(plot: Plot) -> list[str]:
    """Each goes on the side of its point that is furthest from the lines and the other labels."""
    ink = [
        _place(x + (next_x - x) * step / 8, y + (next_y - y) * step / 8)
        for line in plot.lines
        for (x, y), (next_x, next_y) in pairwise(line.points)
        for step in range(9)
    ]
    parts = []
    for (x, y), label in (pair for line in plot.lines for pair in _labelled(line)):
        reach = 3 + 3 * len(label)  # from the point to the middle of the label
        spots = [(x + right * reach, y + down * 10) for right, down in _CORNERS]
        clear_of_ticks = [(a, b) for a, b in spots if a - reach >= _LEFT - 6 and b < _TOP + _SIDE]
        best = max(clear_of_ticks, key=lambda spot: min(dist(spot, at) for at in [(x, y), *ink]))
        ink.append(best)
        parts.append(_text(best[0], best[1] + 4, label, extra='font-weight="bold"'))
    return parts
