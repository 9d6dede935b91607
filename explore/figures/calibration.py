"""Scores as probabilities: reliability diagrams, losses, and the break-even threshold."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explore.figures._calls import lesson_figure
from explore.figures._canvas import canvas, legend_width, series_colour, series_line, side_legend
from explore.palette import INK, MUTED, OUTCOME_COLOURS
from explore.reading import Named, read_models
from reference_impl.calibration import as_probabilities, bin_numbers, calibration_curve
from reference_impl.checks import check_choice

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Each loss's name, and its penalty for the probability that was given to what happened.
_LOSSES: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "gap": ("Plain gap", lambda given: 1 - given),
    "brier": ("Squared gap (Brier)", lambda given: (1 - given) ** 2),
    "log": ("Log loss", lambda given: -np.log(given)),
}
_SCORES = np.linspace(0.002, 0.998, 499)
_DOT: dict[str, Any] = {"color": INK, "ms": 6, "zorder": 4, "clip_on": False}


@lesson_figure
def reliability_diagram(
    y_true: ArrayLike,
    scores: Named,
    *,
    n_bins: int = 5,
    strategy: str = "uniform",
    gaps: bool = False,
    up_to: float = 1.0,
    pos_label: Any = 1,
    title: str = "Reliability diagram",
) -> Figure:
    """Show each bin's share of positives against its mean score, for one model or a dict of them.

    Bins are equally wide, or with `strategy="quantile"` about equally full. With one model and up
    to 10 bins of equal width, each point is labelled with its number of cases. `gaps` joins the
    points to the diagonal, and `up_to` is where both axes end.
    """
    if not 0 < up_to <= 1:
        raise ValueError(f"up_to must be above 0 and at most 1, not {up_to!r}.")
    models = _read(y_true, scores, pos_label)
    figure, (axes,) = canvas(title, 3.5, 3.5, right=legend_width([*models, "Calibrated"]))
    for index, (name, (positive, proba)) in enumerate(models.items()):
        shares, means = calibration_curve(positive, proba, n_bins=n_bins, strategy=strategy)
        axes.plot(means, shares, marker="o", ms=6, label=name, **series_line(index))
        if gaps:
            axes.vlines(means, shares, means, color=series_colour(index), lw=5, alpha=0.35)
        if len(models) == 1 and n_bins <= 10 and strategy == "uniform":
            _, sizes = np.unique(bin_numbers(proba, n_bins, strategy), return_counts=True)
            for size, x, y in zip(sizes, means, shares, strict=True):
                _write(axes, f"{size:,}", x, y)
    axes.plot([0, 1], [0, 1], color=MUTED, lw=1, ls=":", label="Calibrated")
    ends = (-0.06 * up_to, 1.06 * up_to)
    axes.set(xlim=ends, ylim=ends, xlabel="Mean score in the bin", ylabel="Share that are positive")
    axes.grid()
    side_legend(axes)
    return figure


@lesson_figure
def penalty_curves(
    loss: str, *, mark: Sequence[float] = (), title: str = "The penalty for one case"
) -> Figure:
    """Show what a positive and a negative case pay for each score.

    `loss` is "brier", "log" or "gap". Each score in `mark` is labelled on both curves.
    """
    check_choice("loss", loss, list(_LOSSES))
    name, penalty = _LOSSES[loss]
    figure, (axes,) = canvas(title, 4.4, 2.8, right=legend_width(["A negative case"]))
    axes.plot(_SCORES, penalty(_SCORES), color=OUTCOME_COLOURS["tp"], label="A positive case")
    axes.plot(
        _SCORES, penalty(1 - _SCORES), "--", color=OUTCOME_COLOURS["tn"], label="A negative case"
    )
    for score in mark:
        _check_chance("Each of mark", score)
        for paid in (penalty(score), penalty(1 - score)):
            axes.plot(score, paid, "o", **_DOT)
            _write(axes, f"{paid:.2f}", score, paid)
    axes.set(xlim=(0, 1), ylim=(0, None), xlabel="Score", ylabel=name)
    axes.grid()
    side_legend(axes)
    return figure


@lesson_figure
def average_penalty(chance: float, *, title: str = "Which score pays least?") -> Figure:
    """Show three losses' average penalty for each score, when a share `chance` are positive."""
    _check_chance("chance", chance)
    figure, panels = canvas(title, 2.2, 2.2, panels=3, gap=0.55, top=0.45)
    for index, (axes, (name, penalty)) in enumerate(zip(panels, _LOSSES.values(), strict=True)):
        paid = chance * penalty(_SCORES) + (1 - chance) * penalty(1 - _SCORES)
        best = _SCORES[paid.argmin()]
        axes.plot(_SCORES, paid, color=series_colour(index))
        axes.axvline(chance, color=MUTED, lw=1, ls=":")
        axes.plot(best, paid.min(), "o", **_DOT)
        axes.set_title(f"{name}\nleast at {round(best, 2):g}", fontsize=10, y=1)
        axes.set(xlim=(0, 1), ylim=(0, min(1.1 * paid.max(), 2)), xlabel="Score given")
    panels[0].set_ylabel("Average penalty")
    return figure


@lesson_figure
def break_even(cost_fp: float, cost_fn: float, *, title: str = "Flag, or leave alone?") -> Figure:
    """Show the average cost of flagging a case and of leaving it, against its chance."""
    if not (0 < cost_fp < np.inf and 0 < cost_fn < np.inf):
        raise ValueError(f"Both costs must be above 0. Got {cost_fp!r} and {cost_fn!r}.")
    threshold = cost_fp / (cost_fp + cost_fn)
    figure, (axes,) = canvas(title, 4.4, 2.8, right=legend_width(["Leave alone"]))
    axes.plot([0, 1], [cost_fp, 0], color=OUTCOME_COLOURS["fp"], label="Flag")
    axes.plot([0, 1], [0, cost_fn], "--", color=OUTCOME_COLOURS["fn"], label="Leave alone")
    axes.plot(threshold, threshold * cost_fn, "o", **_DOT)
    _write(axes, f"{threshold:.3g}", threshold, threshold * cost_fn)
    axes.set(xlim=(0, 1), ylim=(0, None), xlabel="Chance that the case is positive")
    axes.set_ylabel("Average cost")
    axes.grid()
    side_legend(axes)
    return figure


def _read(
    y_true: ArrayLike, scores: Named, pos_label: Any
) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each model, which cases are positive and their probabilities."""
    return {
        name: (cases.positive, as_probabilities(cases.scores, "scores"))
        for name, cases in read_models(y_true, scores, pos_label).items()
    }


def _check_chance(name: str, value: float) -> None:
    if not 0 < value < 1:
        raise ValueError(f"{name} must be above 0 and below 1, not {value!r}.")


def _write(axes: Axes, words: str, x: float, y: float) -> None:
    paper = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1}
    axes.annotate(words, (x, y), (0, 8), textcoords="offset points", ha="center", bbox=paper)
