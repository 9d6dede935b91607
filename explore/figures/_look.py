"""The style that all figures share, and how they show themselves. Importing this is slow."""

from io import BytesIO
from typing import Any

from matplotlib import rc_context
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from explore.palette import FAINT, INK, MUTED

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
