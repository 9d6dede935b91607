"""The layout that all figures share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from explore.palette import INK, SERIES_COLOURS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LINE_STYLES = ("-", "--", "-.", ":")
_TITLE_HEIGHT = 0.45


def canvas(
    title: str,
    width: float,
    height: float,
    *,
    panels: int = 1,
    gap: float = 0.9,
    left: float = 0.8,
    right: float = 0.3,
    top: float = 0.1,
    bottom: float = 0.6,
) -> tuple[Figure, list[Axes]]:
    """Make a row of panels, each `width` by `height`. All lengths are in inches.

    Margins are given because matplotlib's automatic layouts draw the figure twice.
    """
    from explore.figures._look import LessonFigure

    content_width = left + panels * width + (panels - 1) * gap + right
    full_width = max(content_width, 1.25 * text_width([title]) + 0.3)
    full_height = bottom + height + top + _TITLE_HEIGHT
    left += (full_width - content_width) / 2
    figure = LessonFigure(figsize=(full_width, full_height), facecolor="white")
    figure.set_layout_engine("none")
    figure.suptitle(title, y=1 - 0.14 / full_height, fontsize=11.5, fontweight="bold")
    starts = [left + panel * (width + gap) for panel in range(panels)]
    return figure, [
        figure.add_axes(
            (start / full_width, bottom / full_height, width / full_width, height / full_height)
        )
        for start in starts
    ]


def text_width(texts: Iterable[object]) -> float:
    """Estimate the width in inches of the longest line."""
    lines = [line for text in texts for line in str(text).split("\n")]
    return 0.082 * max(map(len, lines), default=0)


def legend_width(labels: Iterable[object]) -> float:
    return text_width(labels) + 0.8


def side_legend(axes: Axes, start: float = 1.02, **options: Any) -> None:
    axes.legend(loc="upper left", bbox_to_anchor=(start, 1), borderaxespad=0, **options)


def series_colour(index: int) -> str:
    return SERIES_COLOURS[index % len(SERIES_COLOURS)]


def series_line(index: int) -> dict[str, Any]:
    """Tell lines apart by dash as well as by colour."""
    return {"color": series_colour(index), "linestyle": _LINE_STYLES[index % len(_LINE_STYLES)]}


def label_table(axes: Axes, rows: Sequence[object], columns: Sequence[object]) -> None:
    """Head the unit cells of a table whose first row is at the top."""
    axes.set(xlim=(0, len(columns)), ylim=(len(rows), 0))
    axes.set_xticks([k + 0.5 for k in range(len(columns))], [str(name) for name in columns])
    axes.set_yticks([k + 0.5 for k in range(len(rows))], [str(name) for name in rows])
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.xaxis.labelpad = axes.yaxis.labelpad = 7
    axes.tick_params(length=0, labelcolor=INK)
    axes.spines[:].set_visible(False)
