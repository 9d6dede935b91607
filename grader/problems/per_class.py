"""Each class's precision and recall, in a matrix whose rows are the truth."""

from grader.problems.classes import Matrix, column

OTHER = {"precision": "recall", "recall": "precision"}


def share(cells: Matrix, metric: str, label: int) -> tuple[int, int]:
    """The top and the bottom of the fraction."""
    return cells[label][label], sum(cells[label] if metric == "recall" else column(cells, label))


def value(cells: Matrix, metric: str, label: int) -> float:
    top, bottom = share(cells, metric, label)
    return top / bottom
