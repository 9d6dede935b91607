"""What goes into an average, and which name goes on which row."""

from collections.abc import Callable
from typing import Any

import numpy as np

import reference_impl as ref
from grader.exercises import Exercise, Trait
from grader.exercises.lesson_10_scikit_learn.shared import ARGUMENT_ORDER, Cases, slip


def _many_class_cases(rng: np.random.Generator) -> Cases:
    yield np.array([0, 1, 1, 2, 2, 2]), np.array([0, 1, 0, 2, 0, 0])
    yield np.array(["F", "F", "VF"]), np.array(["F", "L", "VF"])
    yield np.array([0, 1, 2, 2]), np.array([0, 0, 2, 2])
    yield np.array([0, 1, 2, 2]), np.array([1, 0, 2, 2])
    for index in range(6):
        y_true = np.repeat(range(3), rng.choice(np.arange(2, 6), size=3, replace=False))
        y_pred = np.where(rng.random(len(y_true)) < 0.5, y_true, rng.integers(3, size=len(y_true)))
        y_pred[-1] = 3 if index >= 4 else 0
        y_pred[0] = 0
        names = np.array(["VF", "F", "M", "L"] if index % 2 else [1, 2, 5, 3])
        order = rng.permutation(len(y_true))
        yield names[y_true[order]], names[y_pred[order]]


def _recall(average: str | None, zero_division: float) -> Callable[..., Any]:
    return lambda y_true, y_pred: ref.recall_score(
        y_true, y_pred, average=average, zero_division=zero_division
    )


def _mean_where(t: np.ndarray, p: np.ndarray, keep: Callable[[np.ndarray], Any]) -> float:
    recalls = np.asarray(_recall(None, 0)(t, p))
    return float(recalls[keep(recalls)].mean())


_LEAVE_OUT = "Which value of `zero_division` leaves a class out of the average?"

LIBRARY_MACRO_RECALL = Exercise(
    "library_macro_recall",
    _recall("macro", np.nan),
    _many_class_cases,
    allows_sklearn=True,
    valid=lambda t, p: len(np.union1d(t, p)) >= 3,
    traits=[Trait("a class appears only in `y_pred`", _LEAVE_OUT, lambda t, p: set(p) - set(t))],
    hints=[
        "`metrics.recall_score` needs two options here. One says how to combine the classes.",
        "The other is `zero_division`. Look in the table above for the value that skips a class.",
    ],
    mistakes=[
        slip(
            "counted 0/0 as 0",
            "gives a class with no real cases a recall of 0, and includes it in the mean",
            f"That is what the default does, and so does 0. {_LEAVE_OUT}",
            _recall("macro", 0),
        ),
        slip(
            "counted 0/0 as 1",
            "gives a class with no real cases a recall of 1, and includes it in the mean",
            _LEAVE_OUT,
            _recall("macro", 1),
        ),
        slip(
            "let nan into the mean",
            "returns `nan` when a class has no real cases",
            "An ordinary mean is `nan` if any entry is. Let scikit-learn do the averaging.",
            lambda t, p: np.mean(_recall(None, np.nan)(t, p)),
        ),
        slip(
            "gave each case one vote",
            "returns the accuracy, as both micro and weighted recall do",
            "Each class should have the same say. Check `average`, and any `labels` you pass.",
            _recall("micro", 0),
        ),
        slip(
            "kept the classes apart",
            "returns one recall for each class, with `nan` for any that has no real cases",
            "The exercise asks for one number. Look at `average`.",
            _recall(None, np.nan),
        ),
        slip(
            "computed precision",
            "returns the classes' mean precision",
            f"Check the function's name, and its arguments. {ARGUMENT_ORDER}",
            lambda t, p: ref.precision_score(t, p, average="macro", zero_division=np.nan),
        ),
        slip(
            "computed precision",
            "returns the classes' mean precision, and counts any 0/0 as 0",
            f"Check the function's name, and its arguments. {ARGUMENT_ORDER}",
            lambda t, p: ref.precision_score(t, p, average="macro", zero_division=0),
        ),
        slip(
            "computed F1",
            "returns macro F1",
            "Check which function you call.",
            lambda t, p: ref.f1_score(t, p, average="macro"),
        ),
        slip(
            "averaged over the predicted classes",
            "averages over the classes that appear in `y_pred`, and counts any 0/0 as 0",
            "A class that is never predicted still has a recall. Do you need `labels` at all?",
            lambda t, p: ref.recall_score(
                t, p, labels=np.unique(p), average="macro", zero_division=0
            ),
        ),
        slip(
            "skipped classes that score 0",
            "leaves out every class with a recall of 0",
            "A class whose cases were all missed has earned its 0. Only 0/0 is left out.",
            lambda t, p: _mean_where(t, p, lambda recalls: recalls > 0),
        ),
    ],
)


def _report_cases(rng: np.random.Generator) -> Cases:
    yield np.array(["VF", "VF", "F"]), np.array(["VF", "F", "F"]), ["VF", "F"], ["quick", "slow"]
    yield np.array([2, 2, 2, 0]), np.array([2, 2, 0, 0]), [2, 1, 0], ["high", "medium", "low"]
    # Recalls of 1/3, 1/2 and 1, dealt out at random, so that no two classes can be confused.
    for shift in (1, 2, 1, 2, 1):
        codes = rng.choice(np.arange(1, 50), size=3, replace=False)
        labels = np.roll(np.sort(codes), shift).tolist()
        yield codes[[0, 1, 0, 2, 1, 0]], codes[[0, 1, 1, 2, 2, 1]], labels, ["cat", "dog", "bird"]


def _report(t: Any, p: Any, labels: Any, names: Any, output_dict: bool = True) -> Any:
    return ref.classification_report(
        t, p, labels=labels, target_names=names, output_dict=output_dict, zero_division=0
    )


def _column(column: str) -> Callable[..., Any]:
    def read(y_true: Any, y_pred: Any, labels: Any, names: Any) -> dict[str, float]:
        report = _report(y_true, y_pred, labels, names)
        return {str(name): report[name][column] for name in names}

    return read


def _absent(y_true: np.ndarray, labels: Any, names: Any, value: float) -> dict[str, float]:
    return {name: value for label, name in zip(labels, names, strict=True) if label not in y_true}


_recalls = _column("recall")
_PAIR_UP = "`target_names` are handed out in order. Which option says what that order is?"
_PICK = "Build a new dict that holds just one number for each name."

LIBRARY_RECALL_BY_NAME = Exercise(
    "library_recall_by_name",
    _recalls,
    _report_cases,
    allows_sklearn=True,
    traits=[
        Trait(
            "a class has no real cases",
            "It still gets an entry. Read what the docstring says about such a class.",
            lambda y_true, y_pred, labels, names: not np.isin(labels, y_true).all(),
        )
    ],
    hints=[
        "Call `metrics.classification_report` with `output_dict=True`, and print what you get.",
        "Give it both `labels` and `target_names`, so that it knows which name is whose.",
        'The result has a dict for each name. Pick `"recall"` out of each of those.',
    ],
    mistakes=[
        slip(
            "left out labels",
            "hands the names out to the classes in sorted order, not in the order of `labels`",
            _PAIR_UP,
            lambda t, p, labels, names: _recalls(t, p, None, names),
        ),
        slip(
            "sorted the labels",
            "pairs the names with `labels` in sorted order, not in the order given",
            "`names[i]` belongs to `labels[i]`, so neither list may be reordered alone.",
            lambda t, p, labels, names: _recalls(t, p, sorted(labels), names),
        ),
        slip(
            "lost a class that is absent",
            "pairs the names with the classes found in the data, in sorted order, "
            "and drops any name left over",
            "`names[i]` belongs to `labels[i]`. Does scikit-learn get to see `labels`?",
            lambda t, p, labels, names: dict(zip(names, _recall(None, 0)(t, p), strict=False)),
        ),
        slip(
            "used labels as keys",
            "has the right recalls, but under the labels instead of the names",
            "The keys should come from `names`.",
            lambda t, p, labels, names: _recalls(t, p, labels, [str(x) for x in labels]),
        ),
        slip(
            "read precision",
            "returns each class's precision",
            f"Check the key that you read, and the arguments. {ARGUMENT_ORDER}",
            _column("precision"),
        ),
        slip("read F1", "returns each class's F1", "Check the key you read.", _column("f1-score")),
        slip("returned the whole report", "returns the whole report", _PICK, _report),
        slip(
            "returned whole rows",
            "returns each class's whole row of the report",
            _PICK,
            lambda t, p, labels, names: {n: _report(t, p, labels, names)[n] for n in names},
        ),
        slip(
            "kept the averages",
            "returns the report's averages as well as its classes",
            "Loop over `names`, not over the report.",
            lambda *args: {
                k: row["recall"] for k, row in _report(*args).items() if k != "accuracy"
            },
        ),
        slip(
            "returned text",
            "returns the report as text",
            "Text is for people. Which option gives you numbers?",
            lambda t, p, labels, names: _report(t, p, labels, names, output_dict=False),
        ),
        slip(
            "returned no names",
            "returns the right recalls, but as a sequence with no names",
            "The exercise asks for a dict.",
            lambda *args: list(_recalls(*args).values()),
        ),
        slip(
            "rounded the result",
            "rounds each recall to two decimal places",
            "The printed report is rounded. Return the exact values.",
            lambda *args: {name: round(value, 2) for name, value in _recalls(*args).items()},
        ),
        slip(
            "gave 1 for 0/0",
            "gives a recall of 1 to a class with no real cases",
            "Read what the docstring says about such a class, then look at `zero_division`.",
            lambda t, p, labels, names: (
                _recalls(t, p, labels, names) | _absent(t, labels, names, 1)
            ),
        ),
        slip(
            "gave nan for 0/0",
            "gives a recall of `nan` to a class with no real cases",
            "Read what the docstring says about such a class, then look at `zero_division`.",
            lambda t, p, ls, names: _recalls(t, p, ls, names) | _absent(t, ls, names, np.nan),
        ),
    ],
)
