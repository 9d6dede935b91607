"""Figures that set numbers beside each other."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explore.figures._calls import lesson_figure
from explore.figures._canvas import (
    canvas,
    legend_width,
    series_colour,
    series_line,
    side_legend,
    text_width,
)
from explore.palette import INK, MUTED
from explore.reading import is_table
from reference_impl import Counts

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HATCHES = ("", "//", "..", "\\\\", "xx", "--")


@lesson_figure
def compare_means(
    precision: float = 0.1, recall: float = 0.9, *, title: str = "Two ways to average"
) -> Figure:
    """Show the arithmetic and harmonic means as precision varies, and mark them at `precision`."""
    if not (0 <= precision <= 1 and 0 <= recall <= 1):
        raise ValueError(f"precision and recall must be from 0 to 1. Got {precision} and {recall}.")
    figure, (axes,) = canvas(title, 4.4, 3.1, right=2.7)
    sweep = np.linspace(0, 1, 201)
    marked = _means(np.array([precision]), recall)
    for index, (name, curve) in enumerate(_means(sweep, recall).items()):
        axes.plot(sweep, curve, label=f"{name}: {marked[name][0]:.2f}", **series_line(index))
        axes.plot(precision, marked[name], "o", color=series_colour(index), ms=8, clip_on=False)
    axes.axvline(precision, color=MUTED, lw=1, ls=":", label=f"Precision: {precision:.2f}")
    axes.set(xlim=(0, 1), ylim=(0, 1.02), xlabel=f"Precision (recall stays at {recall:.2f})")
    axes.set_ylabel("Mean of precision and recall")
    axes.grid()
    side_legend(axes)
    return figure


def _means(precision: np.ndarray, recall: float) -> dict[str, np.ndarray]:
    # Counts in these proportions have exactly this precision and recall.
    tp = precision * recall
    counts = Counts(tp=tp, fp=recall - tp, fn=precision - tp, tn=np.zeros_like(tp))
    return {"Arithmetic mean": (precision + recall) / 2, "Harmonic mean": counts.f1}


@lesson_figure
def compare_bars(
    results: Mapping[str, Mapping[str, float]], *, title: str = "The metrics side by side"
) -> Figure:
    """Show `{group: {bar: value}}` as grouped bars, such as `{model: {metric: value}}`.

    A pandas table has a group for each row. `{group: value}`, or a column, has one bar for each.
    """
    results, names, values = _read_bars(results)
    group_width = max(0.5 * len(names) + 0.3, text_width(results) + 0.15, 3.5 / len(results))
    right = legend_width(names) if len(names) > 1 else 0.3
    figure, (axes,) = canvas(title, group_width * len(results), 2.9, right=right)
    bar_width = min(0.8 / len(names), 0.7 / group_width)
    groups = np.arange(len(results))
    series = []
    for index in range(len(names)):
        bars = axes.bar(
            groups + (index - (len(names) - 1) / 2) * bar_width,
            values[:, index],
            bar_width,
            color=series_colour(index),
            edgecolor="white",
            hatch=_HATCHES[index % len(_HATCHES)],
        )
        axes.bar_label(bars, [_bar_text(value) for value in values[:, index]], padding=2, size=9)
        series.append(bars)
    low, high = np.nanmin(values, initial=0), np.nanmax(values, initial=1)
    room = 0.09 * (high - low)
    axes.set(xlim=(-0.5, len(results) - 0.5), ylim=(low - room if low else 0, high + room))
    axes.set_xticks(groups, [str(name) for name in results], color=INK)
    axes.tick_params(axis="x", length=0, pad=6)
    axes.axhline(0, color=MUTED, lw=0.8)
    axes.grid(axis="y")
    if len(names) > 1:
        side_legend(axes, handles=series, labels=[str(name) for name in names], handleheight=1.3)
    else:
        axes.set_ylabel(str(names[0]))
    return figure


def _read_bars(given: Any) -> tuple[dict[Any, Any], list[Any], np.ndarray]:
    """The groups, the names of their bars, and the values with a row for each group."""
    advice = "Give every group the same bars, such as {'A': {'F1': 0.8}, 'B': {'F1': 0.6}}."
    if not hasattr(given, "items"):
        raise ValueError(advice)
    pairs = list(given.iterrows() if is_table(given) else given.items())
    only_bar = getattr(given, "name", None) if not is_table(given) else None
    groups = {
        name: dict(bars.items()) if hasattr(bars, "items") else {only_bar or "Value": bars}
        for name, bars in pairs
    }
    if len(groups) < len(pairs):
        raise ValueError("Give each group, or each row of the table, a name of its own.")
    names = list(next(iter(groups.values()), ()))
    if not names or any(set(bars) != set(names) for bars in groups.values()):
        raise ValueError(advice)
    try:
        rows = [[bars[name] for name in names] for bars in groups.values()]
        values = np.array(rows, dtype=float).reshape(len(groups), len(names))
    except (TypeError, ValueError):
        raise ValueError(
            "Each bar needs one number. If a table has its names in a column, "
            "use table.set_index(that_column)."
        ) from None
    return groups, names, values


def _bar_text(value: float) -> str:
    if abs(value) >= 10:
        return f"{value:,.0f}"
    # An accuracy of 0.999 must not read as a perfect 1.00, nor a recall of 0.003 as nothing.
    misleads = round(value, 2) in (0, 1) and value not in (0, 1)
    return f"{value:.3f}" if misleads else f"{value:.2f}"


@lesson_figure
def bootstrap_histogram(
    values: ArrayLike,
    interval: tuple[float, float] | None = None,
    *,
    estimate: float | None = None,
    metric: str = "Value of the metric",
    title: str = "How much the result moves between resamples",
) -> Figure:
    """Show a metric's value on each resample, with an interval (by default the middle 95%)."""
    samples = np.asarray(values, dtype=float)
    if samples.ndim != 1 or samples.size == 0 or not np.isfinite(samples).all():
        raise ValueError("values must be a flat list with one finite number for each resample.")
    low, high = np.percentile(samples, [2.5, 97.5]) if interval is None else interval
    name = "Middle 95%" if interval is None else "Interval"
    digits = f"z,.{_decimal_places(low, high)}f"
    label = f"{name}: {low:{digits}} to {high:{digits}}"
    figure, (axes,) = canvas(title, 4.8, 2.9, right=legend_width([label]))
    axes.axvspan(low, high, color=series_colour(0), alpha=0.16, lw=0, label=label)
    heights, edges = np.histogram(samples, bins=min(25, len(np.unique(samples))))
    axes.stairs(heights, edges, fill=True, color=series_colour(0))
    for edge in (low, high):
        axes.axvline(edge, color=MUTED, lw=1, ls="--")
    if estimate is not None:
        axes.axvline(estimate, color=INK, label=f"Estimate: {estimate:{digits}}")
    axes.set(xlabel=metric, ylabel="Resamples")
    side_legend(axes)
    return figure


def _decimal_places(low: float, high: float) -> int:
    """Enough for three digits of the larger end, and for the two ends to differ."""
    size = max(abs(low), abs(high)) or 1
    places = 2 - np.floor(np.log10(size))
    if not np.isclose(low, high, rtol=1e-9, atol=0):
        places = max(places, -np.floor(np.log10(abs(high - low))))
    return int(max(places, 0))
