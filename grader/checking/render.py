"""Results as plain text and as HTML."""

import re
from collections.abc import Sequence
from html import escape

from grader.checking.result import Result, Status, Table

# Symbol, words and accent. Text inherits its colour, so a card fits light and dark themes.
LOOKS = {
    Status.PASSED: ("✓", "passed", "#009E73"),
    Status.NEARLY_RIGHT: ("◐", "nearly there", "#B8860B"),
    Status.WRONG: ("✗", "not right yet", "#D55E00"),
    Status.NOT_ATTEMPTED: ("○", "not attempted", "#888888"),
    Status.ERROR: ("!", "crashed", "#CC79A7"),
    Status.TIMEOUT: ("…", "did not finish", "#E69F00"),
    Status.NEEDS_MARKING: ("✎", "waiting to be marked", "#0072B2"),
    Status.MARKED: ("✎", "marked", "#0072B2"),
    Status.UNREADABLE: ("?", "unreadable", "#888888"),
    Status.NOT_SET: ("–", "not in your hand-out", "#888888"),
}
_OUTCOME_TINTS = {"TP": "#0072B2", "TN": "#56B4E9", "FP": "#E69F00", "FN": "#D55E00"}
_MONO = "font-family:var(--jp-code-font-family,monospace);"


def headline(result: Result) -> str:
    return f"{result.exercise}: {LOOKS[result.status][1]}"


def as_text(result: Result) -> str:
    parts = [headline(result), result.says, *map(_table_text, result.example)]
    parts += [f"It printed:\n{result.printed.rstrip()}" if result.printed else ""]
    return "\n\n".join(part for part in [*parts, result.nudge, *result.notes] if part)


def _table_text(table: Table) -> str:
    if len(table.rows) == 1 and len(table.rows[0]) == 2 and not table.rows[0][0]:
        return f"{table.caption}: {table.rows[0][1]}"
    columns = max(map(len, table.rows))
    widths = [max(len(row[i]) for row in table.rows if i < len(row)) for i in range(columns)]
    lines = ["  ".join(map(str.rjust, row, widths)) for row in table.rows]
    return "\n  ".join([f"{table.caption}:", *lines])


def as_html(result: Result) -> str:
    symbol, _, accent = LOOKS[result.status]
    return card(f"{symbol} {headline(result)}", details_html(result), accent)


def details_html(result: Result) -> str:
    parts = [paragraph(result.says)]
    if result.example:
        tables = "".join(map(_table_html, result.example))
        parts.append(f'<div style="display:flex;flex-wrap:wrap;gap:4px 28px">{tables}</div>')
    if result.printed:
        parts += [paragraph("It printed:"), code_block(result.printed)]
    return "".join([*parts, *map(paragraph, [result.nudge, *result.notes])])


def card(title: str, body: str, accent: str) -> str:
    return (
        f'<div class="mc-card tex2jax_ignore mathjax_ignore" style="border-left:4px solid {accent};'
        f'background:{accent}14;padding:8px 14px;border-radius:4px;max-width:52em;line-height:1.5">'
        f"<strong>{escape(title)}</strong>{body}</div>"
    )


def inline(text: str) -> str:
    return re.sub("`([^`]+)`", r'<code style="background:#8882">\1</code>', escape(text))


def paragraph(text: str) -> str:
    return f'<p style="margin:6px 0;text-align:left">{inline(text)}</p>' if text else ""


def code_block(text: str) -> str:
    style = "margin:6px 0;background:none;white-space:pre-wrap"
    return f'<pre style="{style}">{escape(text.rstrip())}</pre>'


def _table_html(table: Table) -> str:
    rows = "".join(f'<tr style="background:none">{_row_html(row)}</tr>' for row in table.rows)
    return (
        f'<div style="max-width:100%;overflow-x:auto"><div style="opacity:.75;font-size:.9em">'
        f'{escape(table.caption)}</div><table style="margin:2px 0 6px;border-collapse:collapse;'
        f'color:inherit;font-size:inherit;{_MONO}">{rows}</table></div>'
    )


def _row_html(row: Sequence[str]) -> str:
    heading, *cells = row
    style = "padding:1px 10px 1px 0;text-align:left;font-weight:normal"
    html = f'<th scope="row" style="{style}">{escape(heading)}</th>' if heading else ""
    for cell in cells:
        tint = f"background:{_OUTCOME_TINTS[cell]}55;" if cell in _OUTCOME_TINTS else ""
        style = f"{tint}padding:1px 9px;border:1px solid #8886;text-align:center;max-width:none"
        html += f'<td style="{style}">{escape(cell)}</td>'
    return html
