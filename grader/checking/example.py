"""Lays out a failing input, the student's value and the expected one as tables."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.checking.calling import Outcome
from grader.checking.plain_data import OBJECT, is_object, to_plain
from grader.checking.result import Table
from grader.checking.suite import BOOLEANS, BYTES, LISTS, Trial
from grader.exercises.model import PER_CASE

WIDEST = 14
_FORM_NOTE = {
    LISTS: ", as plain lists",
    BOOLEANS: ", as boolean arrays",
    BYTES: ", as uint8 arrays",
}
_OUTCOME = {(1, 1): "TP", (0, 1): "FP", (1, 0): "FN", (0, 0): "TN"}


def draw(trial: Trial, outcome: Outcome) -> list[Table]:
    named = dict(zip(trial.exercise.parameters, trial.handed_over(), strict=False))
    per_case = {name: value for name, value in named.items() if name in PER_CASE}
    rows = _case_rows(per_case, trial.exercise.binary) if per_case else []
    matrices = []
    for name, value in named.items():
        if name not in per_case:
            plain = getattr(value, "__name__", "") if callable(value) else to_plain(value)
            if _is_matrix(plain):
                matrices.append(_value_table(name, plain))
            elif isinstance(plain, dict):
                rows += [[f"{name}[{key!r}]", *_cells(item)] for key, item in plain.items()]
            else:
                rows.append([name, *_cells(plain)])
    note = _FORM_NOTE.get(trial.form, "")
    tables = [Table(f"Input{note}", rows)] if rows else []
    tables += [Table(f"{table.caption}{'' if rows else note}", table.rows) for table in matrices]
    if outcome.changed >= 0 and trial.is_right(outcome.value):
        return tables
    values = {} if outcome.error else {"Yours": outcome.value}
    if trial.exercise.judge is None:
        values["Expected"] = trial.expected
    parts = trial.exercise.parts
    shown = [_value_table(caption, value, parts) for caption, value in values.items()]
    if len(shown) == 2 and shown[0].rows == shown[1].rows:  # they differ in late digits
        shown = [_value_table(caption, value, parts, 15) for caption, value in values.items()]
    return tables + shown


def _case_rows(columns: dict[str, Any], binary: bool) -> list[list[str]]:
    """One column a case; or, for long inputs with few kinds of case, one column a kind."""
    lists = {name: np.asarray(value).tolist() for name, value in columns.items()}
    if binary and list(lists) == ["y_true", "y_pred"]:
        lists["outcome"] = [_OUTCOME[pair] for pair in zip(*lists.values(), strict=True)]
    count = len(next(iter(lists.values())))
    if count > WIDEST and "score_matrix" not in lists:
        kinds = Counter(zip(*lists.values(), strict=False))
        if len(kinds) <= WIDEST:
            lists = {name: [kind[i] for kind in kinds] for i, name in enumerate(lists)}
            lists["how many"] = list(kinds.values())
    return [[name, *_cells(values, quote=name != "outcome")] for name, values in lists.items()]


def _is_matrix(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(r, list) for r in value)


def _value_table(caption: str, value: Any, parts: Sequence[str] = (), digits: int = 4) -> Table:
    if parts and isinstance(value, list) and len(value) == len(parts):
        value = dict(zip(parts, value, strict=True))
    if isinstance(value, dict) and value and not is_object(value):
        items = list(value.items())[:WIDEST]
        return Table(caption, [[key[:40], *_cells(item, digits)] for key, item in items])
    if _is_matrix(value):
        return Table(caption, [["", *_cells(row, digits)] for row in value[:WIDEST]])
    return Table(caption, [["", show(value, digits)]])


def _cells(value: Any, digits: int = 8, quote: bool = True) -> list[str]:
    if not isinstance(value, list):
        return [show(value, digits)]
    cells = [show(item, digits) if quote else item for item in value[:WIDEST]]
    return [*cells, f"… {len(value)} in all"] if len(value) > WIDEST else cells


def show(value: Any, digits: int = 4) -> str:
    if is_object(value):
        text = f"<{value[OBJECT]}>"
    elif isinstance(value, list):
        text = f"[{', '.join(_cells(value, digits))}]"
    elif isinstance(value, dict):
        text = f"{{{', '.join(f'{k!r}: {show(v, digits)}' for k, v in value.items())}}}"
    elif isinstance(value, float) and 1e-3 < abs(value) < 1e15:
        text = repr(round(value, digits))
    else:
        text = f"{value:.{digits}}" if isinstance(value, float) else repr(value)
    return text if len(text) <= 200 else f"{text[:200]}…"
