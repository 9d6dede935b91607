"""Class sizes against macro, weighted and micro averages."""

from collections.abc import Sequence

import numpy as np

from explore.widgets.base import Explorer, Json
from explore.widgets.settings import ThreeNumbers
from reference_impl import accuracy_score, f1_score, one_vs_rest_counts


class AveragingExplorer(Explorer):
    """Three simulated classes, A, B and C, and three ways to average their F1.

    Moves: each class's size, from 10 to 1,000 in steps of 10 (at first 900, 80 and 20), and its
    recall, from 0 to 1 in steps of 0.05 (at first 0.95, 0.6 and 0.2). The box beside each slider
    takes values in between (size: 1 to 1,000). A class's right answers are rounded to whole cases,
    and its mistakes are split evenly between the other two classes, an odd one going to the first.

    Shows: the 3x3 confusion matrix; each class's precision, recall, F1 and share of the cases; and
    bars, to three decimals, for macro F1, weighted F1, micro F1 and accuracy.

    In Python: `sizes` and `recalls` read and write three numbers each; `matrix` and `averages`
    (a dict with keys "macro", "weighted", "micro" and "accuracy") read.
    """

    _script = "averaging.js"
    _settings = ("sizes", "recalls")

    sizes = ThreeNumbers(1, 1000, whole=True)
    recalls = ThreeNumbers(0, 1)

    def __init__(
        self, sizes: Sequence[int] = (900, 80, 20), recalls: Sequence[float] = (0.95, 0.6, 0.2)
    ) -> None:
        super().__init__(sizes=sizes, recalls=recalls)

    @property
    def matrix(self) -> np.ndarray:
        rows = []
        for index, (size, recall) in enumerate(zip(self.sizes, self.recalls, strict=True)):
            right = round(size * recall)
            wrong = size - right
            row = [wrong - wrong // 2, wrong // 2]
            row.insert(index, right)
            rows.append(row)
        return np.array(rows)

    @property
    def averages(self) -> dict[str, float]:
        y_true, y_pred = np.divmod(np.repeat(np.arange(9), self.matrix.ravel()), 3)
        return {
            average: float(f1_score(y_true, y_pred, average=average, zero_division=0))
            for average in ("macro", "weighted", "micro")
        } | {"accuracy": float(accuracy_score(y_true, y_pred))}

    def _frame(self) -> Json:
        counts = one_vs_rest_counts(self.matrix)
        classes = {name: getattr(counts, name).tolist() for name in ("precision", "recall", "f1")}
        return {
            **self.averages,
            "sizes": self.sizes,
            "recalls": self.recalls,
            "matrix": self.matrix.tolist(),
            "classes": classes | {"share": [size / sum(self.sizes) for size in self.sizes]},
        }
