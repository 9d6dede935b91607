"""Draw resamples: as many rows as the data has, with replacement."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np

from reference_impl.weights import Weights

Metric: TypeAlias = Callable[..., Any]
Resample: TypeAlias = tuple[list[np.ndarray], Weights]  # the columns, and their weights

_MANY_ROWS, _FEW_KINDS = 100_000, 1000


def resamples(
    columns: list[np.ndarray], weights: Weights, metric: Metric, n_resamples: int, seed: int
) -> Iterator[Resample]:
    """Each row keeps its label, its predictions and its weight. Weight 0 is never drawn."""
    rng = np.random.default_rng(seed)
    if weights is not None:
        columns, weights = [column[weights > 0] for column in columns], weights[weights > 0]
    size = len(columns[0])
    kinds = _kinds_of_row(columns, weights) if size >= _MANY_ROWS else None
    can_weigh = kinds is not None and _takes_weights(metric)

    for _ in range(n_resamples):
        if kinds is None:
            yield _take(columns, weights, rng.integers(0, size, size=size))
            continue
        # A million yes-or-no predictions are only four kinds of row: TP, FP, FN and TN. Drawing
        # how many there are of each comes to the same as drawing the rows, and is far quicker.
        examples, sizes = kinds
        times = rng.multinomial(size, sizes / size).astype(np.intp)
        if can_weigh:
            drawn, own = _take(columns, weights, examples[times > 0])
            yield drawn, times[times > 0] * (1.0 if own is None else own)
        else:
            yield _take(columns, weights, examples.repeat(times))


def _take(columns: list[np.ndarray], weights: Weights, rows: np.ndarray) -> Resample:
    return [column[rows] for column in columns], None if weights is None else weights[rows]


def _kinds_of_row(
    columns: list[np.ndarray], weights: Weights
) -> tuple[np.ndarray, np.ndarray] | None:
    """One row number for each distinct row, and how common it is. None if there are many."""
    kind = np.zeros(len(columns[0]), dtype=np.intp)
    for column in columns if weights is None else [*columns, weights]:
        if column.ndim > 1:
            return None
        comparable = column.astype(str) if column.dtype == object else column
        distinct, codes = np.unique(comparable, return_inverse=True)
        if len(distinct) > _FEW_KINDS:
            return None
        _, examples, kind = np.unique(
            kind * len(distinct) + codes, return_index=True, return_inverse=True
        )
        if len(examples) > _FEW_KINDS:
            return None
    return examples, np.bincount(kind)


def _takes_weights(metric: Metric) -> bool:
    try:
        return "sample_weight" in inspect.signature(metric).parameters
    except ValueError:  # some compiled functions have no signature
        return False
