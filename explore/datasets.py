"""Real labels with frozen model scores. Every call returns fresh arrays, safe to change."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

BINARY_NAMES = ("cancer", "health", "spam")
JOB_LABELS = ("VF", "F", "M", "L")


@dataclass(frozen=True, eq=False)
class ScoredCases:
    """Labels (1 is positive) and one model's estimated probability that each case is positive."""

    y_true: np.ndarray
    scores: np.ndarray
    credit: str


@dataclass(frozen=True, eq=False)
class Jobs:
    """True and predicted classes. Column k of `score_matrix` is the probability of `labels[k]`."""

    y_true: np.ndarray
    y_pred: np.ndarray
    labels: list[str]
    score_matrix: np.ndarray
    credit: str


@dataclass(frozen=True, eq=False)
class Split:
    """Labels (1 is positive) and each model's scores for the same cases, by model name."""

    y_true: np.ndarray
    scores: dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class Capstone:
    """Cases to choose a model on, and other cases to report on. No model was trained on either."""

    validation: Split
    test: Split
    credit: str


@dataclass(frozen=True, eq=False)
class People:
    """Labels (1 is positive), one model's scores, and the name of each person's group."""

    y_true: np.ndarray
    scores: np.ndarray
    groups: np.ndarray
    credit: str


def load(name: str) -> ScoredCases:
    """Load a two-class data set.

    - "cancer": 569 breast tumours; 1 is malignant.
    - "health": 20,190 yearly records of insured people; 1 is poor self-rated health, and is rare.
    - "spam": 4,601 emails; 1 is spam.
    """
    if name not in BINARY_NAMES:
        raise ValueError(
            f"There is no two-class data set called {name!r}. "
            f"Choose from {', '.join(map(repr, BINARY_NAMES))}, "
            "or call load_jobs() or load_capstone()."
        )
    columns = _columns(name)
    return ScoredCases(columns["y_true"], columns["score"], _credits()[name])


def load_jobs() -> Jobs:
    """Load 3,467 computing jobs, classed by run time: very fast, fast, moderate or long."""
    columns = _columns("jobs")
    score_matrix = np.column_stack([columns[label] for label in JOB_LABELS])
    return Jobs(
        columns["y_true"], columns["y_pred"], list(JOB_LABELS), score_matrix, _credits()["jobs"]
    )


def load_capstone() -> Capstone:
    """Load "logistic", "boosted_trees" and "naive_bayes" scores for poor self-rated health."""
    return Capstone(_split("capstone_validation"), _split("capstone_test"), _credits()["health"])


def load_people() -> People:
    """Load 5,912 insured people in five age groups. 1 is health rated as fair or poor."""
    _, *rows = _read("people.csv").splitlines()
    y_true, scores, groups = np.array([row.split(",") for row in rows]).T
    return People(y_true.astype(np.int64), scores.astype(float), groups, _credits()["people"])


def _split(name: str) -> Split:
    columns = _columns(name)
    y_true = columns.pop("y_true")
    return Split(y_true, columns)


def _columns(name: str) -> dict[str, np.ndarray]:
    table = _table(name)
    return {column: table[column].copy() for column in table.dtype.names or ()}


@cache
def _table(name: str) -> np.ndarray:
    header, *rows = _read(f"{name}.csv").splitlines()
    # The platform's own integer, so that labels print and behave as a learner's arrays do.
    label_type = "U2" if name == "jobs" else "intp"
    dtype = [(key, label_type if key.startswith("y_") else "f8") for key in header.split(",")]
    return np.loadtxt(rows, delimiter=",", dtype=dtype)


@cache
def _credits() -> dict[str, str]:
    return tomllib.loads(_read("credits.toml"))


def _read(filename: str) -> str:
    return (files("explore") / "data" / filename).read_text(encoding="utf-8")
