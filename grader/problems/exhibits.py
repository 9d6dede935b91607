"""What a question shows beside its words. Each is plain data."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Grid:
    """A table. The first row and the first column are headings."""

    rows: Sequence[Sequence[str | int | float]]
    caption: str = ""


@dataclass(frozen=True)
class Listing:
    """Code or a printed report, shown as it is."""

    text: str


@dataclass(frozen=True)
class Line:
    points: Sequence[Sequence[float]]
    name: str = ""  # for the legend, if there are several
    labels: Sequence[str] = ()  # one for each point, such as its threshold


@dataclass(frozen=True)
class Plot:
    """Lines on the unit square. Points lie on the grid, so that they can be read exactly."""

    x: str
    y: str
    lines: Sequence[Line]
    x_steps: int = 10
    y_steps: int = 10
    has_diagonal: bool = False


Exhibit = Grid | Listing | Plot


def matrix(tp: int, fp: int, fn: int, tn: int, positive: str, negative: str) -> Grid:
    """In the course's one layout: rows are the truth, and the negative class comes first."""
    heading = ["", f"predicted {negative}", f"predicted {positive}"]
    return Grid([heading, [f"really {negative}", tn, fp], [f"really {positive}", fn, tp]])


def cases(**columns: Sequence[str | int | float]) -> Grid:
    """One numbered column for each case: `cases(truth=[1, 0], score=[0.9, 0.4])`."""
    count = len(next(iter(columns.values())))
    rows = [[name.replace("_", " "), *values] for name, values in columns.items()]
    return Grid([["case", *range(1, count + 1)], *rows])
