"""The look that all figures share, and how they show themselves in a notebook."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from explore.palette import FAINT, INK, MUTED, SERIES_COLOURS

_STYLE: dict[Any, Any] = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # a dollar sign in a label is money
    "axes.facecolor": "white",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.axisbelow": True,
    "axes.grid": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": FAINT,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "lines.linewidth": 2,
}
_LINE_STYLES = ("-", "--", "-.", ":")
_TITLE_HEIGHT = 0.45
_PIXELS_PER_INCH = 96

# A decorator that applies the style for one call and leaves the user's settings as they were.
styled = rc_context(_STYLE)


class LessonFigure(Figure):
    """A figure that pyplot does not track, so it shows once and never needs closing."""

    @styled
    def draw(self, renderer: RendererBase) -> None:
        super().draw(renderer)  # ticks are made only now, and read the style

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        image = BytesIO()
        self.savefig(image, format="png", dpi=144, facecolor="white", transparent=False)
        width = round(self.get_figwidth() * _PIXELS_PER_INCH)
        return image.getvalue(), {"width": width, "alt": self.get_suptitle()}

    def __repr__(self) -> str:
        return f"<Figure: {self.get_suptitle()}>"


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
