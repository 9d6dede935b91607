"""Every explorer and figure that takes data takes the same kinds of it."""

import inspect
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import explore
from explore import ThresholdExplorer, figures
from tests.explore.test_figures import PREDICTED, SCORES, TRUTH, legend, texts
from tests.explore.test_widgets import View, not_grading  # noqa: F401

PUBLIC = {name: getattr(figures, name) for name in figures.__all__}
PUBLIC |= {name: getattr(explore, name) for name in explore.__all__ if name[0].isupper()}
TAKERS = [name for name, one in PUBLIC.items() if "y_true" in inspect.signature(one).parameters]

PLAIN = {
    "y_true": TRUTH,
    "y_pred": PREDICTED,
    "scores": SCORES,
    "folds": [0, 1] * 5,
    "groups": ["a", "b"] * 5,
    "weights": [1, 3] * 5,
}
# 0.7 is a score, and as a float32 it is a little under 0.7.
OPTIONS = {"threshold": 0.7, "thresholds": [0.7], "cost_fp": 1, "cost_fn": 5}
# The positive class comes first in the alphabet, and the index is not 0, 1, 2, ...
TABLE = pd.DataFrame(PLAIN, index=range(30, 20, -1)).astype({"scores": "float32"})
TABLE[["y_true", "y_pred"]] = np.where(TABLE[["y_true", "y_pred"]], "fraud", "legit")


def call(name, data, **options):
    wanted = inspect.signature(PUBLIC[name]).parameters
    arguments = {key: value for key, value in {**data, **OPTIONS}.items() if key in wanted}
    if name == "paired_resamples":
        arguments["scores"] = pd.DataFrame({"A": data["scores"], "B": data["weights"]})
    return PUBLIC[name](**arguments, **options)


def numbers_shown(result):
    if not hasattr(result, "axes"):
        return {key: pytest.approx(value, abs=1e-4) for key, value in View(result).frame.items()}
    words = texts(result) + (legend(result) if result.axes[0].get_legend() else [])
    names = {"Truly fraud": "Truly positive", "Truly legit": "Truly negative"}
    points = [line.get_xydata().round(4).tolist() for axes in result.axes for line in axes.lines]
    return [(names | {"fraud": "1", "legit": "0"}).get(word, word) for word in words], points


@pytest.mark.parametrize("name", TAKERS)
def test_a_table_of_text_and_float32_shows_what_plain_lists_do(name):
    data = PLAIN
    if name in ("reliability_diagram", "CalibrationExplorer"):
        # As in calibration_curve, a float32 of 0.2 is a little over the edge of a bin.
        data = PLAIN | {"scores": TABLE.scores.tolist()}
    plain, from_table = call(name, data), call(name, TABLE, pos_label="fraud")
    shown = numbers_shown(from_table) if hasattr(plain, "axes") else View(from_table).frame
    assert shown == numbers_shown(plain)


@pytest.mark.parametrize("name", TAKERS)
def test_without_pos_label_the_rarer_class_is_suggested(name):
    with pytest.raises(ValueError, match=r"pos_label='fraud' \(4 of 10 cases\)") as error:
        call(name, TABLE)
    assert "pos_label='legit'" not in str(error.value)


@pytest.mark.parametrize("labels", ["category", "string", object])
@pytest.mark.parametrize("scores", ["Float32", "Float64", "float16", object])
def test_pandas_own_types(labels, scores):
    column = pd.Series(SCORES).astype(scores)
    widget = ThresholdExplorer(
        TABLE.y_true.astype(labels), column, pos_label="fraud", threshold=0.7
    )
    assert widget.counts == (2, 1, 2, 5)


def test_text_labels_name_the_classes_and_go_with_boolean_predictions():
    figure = figures.outcome_grid(TABLE.y_true, TABLE.scores >= 0.5, pos_label="fraud")
    assert [label.get_text() for label in figure.axes[0].get_yticklabels()] == ["legit", "fraud"]
    assert texts(figure) == texts(figures.outcome_grid(TRUTH, PREDICTED))


def test_boolean_predictions_of_0_and_1_are_labels():
    assert texts(figures.case_strip([0], [False], pos_label=0))[-1] == "TP"


@pytest.mark.parametrize(
    ("scores", "advice"),
    [
        (pd.DataFrame({0: 1 - TABLE.scores, 1: TABLE.scores}), "positive class's column"),
        (TABLE[["scores", "scores"]], "name of its own"),
        (TABLE[["scores", "groups"]], r"scores\['groups'\] must hold"),
        ({"A": SCORES, "B": SCORES[1:]}, r"scores\['B'\] has length 9"),
        ({}, "at least one model"),
    ],
)
@pytest.mark.parametrize("taker", [ThresholdExplorer, figures.roc_and_pr])
def test_bad_models_are_explained(taker, scores, advice):
    with pytest.raises(ValueError, match=advice):
        taker(TRUTH, scores)


@pytest.mark.parametrize(
    ("normalize", "shown"),
    [
        ("true", "0.25 0.75 0.50 0.50"),
        ("pred", "0.25 0.50 0.75 0.50"),
        ("all", "0.10 0.30 0.30 0.30"),
    ],
)
def test_heatmap_normalises_as_confusion_matrix_does(normalize, shown):
    assert texts(figures.confusion_heatmap([[1, 3], [3, 3]], normalize=normalize)) == shown.split()


def test_a_crosstab_is_lined_up_by_label():
    table = pd.crosstab(pd.Series([*"aabc"]), pd.Series([*"bbbc"]))
    figure = figures.confusion_heatmap(table, highlight="b")
    assert figure.get_supxlabel() == "TP 1    FP 2    FN 0    TN 1"


def test_bars_from_a_table_have_a_group_for_each_row():
    table = pd.DataFrame({"F1": [0.8, 0.6], "MCC": [0.7, 0.5]}, index=["A", "B"])
    assert legend(figures.compare_bars(table)) == ["F1", "MCC"]
    assert texts(figures.compare_bars(table)) == ["0.80", "0.60", "0.70", "0.50"]
    assert figures.compare_bars(table.F1).axes[0].get_ylabel() == "F1"
    assert texts(figures.compare_bars({"A": 0.8})) == ["0.80"]


@pytest.mark.parametrize(
    ("draw", "advice"),
    [
        (lambda: figures.confusion_heatmap([[1]], normalize="rows"), "'pred'"),
        (lambda: figures.confusion_heatmap([["a"]]), "numbers"),
        (lambda: figures.compare_bars(TABLE), "set_index"),
        (lambda: figures.compare_bars([0.8, 0.6]), "same bars"),
        (lambda: figures.outcome_grid(TRUTH, PREDICTED, names="ab"), "two names"),
        (lambda: figures.roc_curves(TRUTH, SCORES, thresholds=[np.nan]), "must be a number"),
        (lambda: figures.ranked_pairs(TRUTH, {"A": SCORES}), "one model's scores"),
        (lambda: figures.group_recalls([0, 1], [0, 1], ["a", None]), "groups has missing"),
    ],
)
def test_a_figure_refuses_what_it_cannot_draw(draw, advice):
    with pytest.raises(ValueError, match=advice):
        draw()


def test_neither_pandas_nor_matplotlib_is_imported():
    script = """
import sys
from explore import ThresholdExplorer, figures
ThresholdExplorer(["a", "b"], {"A": [1, 2], "B": [2, 1]}, pos_label="a").counts
assert not {"pandas", "matplotlib"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
