"""The calibration explorer's Python side, and lesson 12's figures."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from explore import CalibrationExplorer, figures, load, load_capstone
from tests.explore.test_widgets import View

CANCER = load("cancer")


@pytest.fixture(autouse=True)
def not_grading(monkeypatch):
    monkeypatch.delenv("NBGRADER_EXECUTION", raising=False)


def in_table(scene, stretch, shift):
    return scene["table"][scene["stretches"].index(stretch)][scene["shifts"].index(shift)]


@pytest.mark.parametrize(("stretch", "shift"), [(1, 0), (0.25, -3.25), (3, 1)])
def test_a_frame_has_scikit_learns_numbers_for_the_bent_scores(stretch, shift):
    widget = CalibrationExplorer(CANCER.y_true, CANCER.scores)
    view = View(widget)
    frame = view.move(stretch=stretch, shift=shift)["frame"]
    y, bent = CANCER.y_true, widget.bent_scores
    assert frame == in_table(view.scene, stretch, shift)
    assert widget.brier_score == frame["brier"] == pytest.approx(metrics.brier_score_loss(y, bent))
    assert widget.log_loss == frame["log_loss"] == pytest.approx(metrics.log_loss(y, bent))
    assert widget.auc == view.scene["auc"] == pytest.approx(metrics.roc_auc_score(y, bent))
    expected = calibration_curve(y, bent, n_bins=10)
    np.testing.assert_allclose([frame["y"], frame["x"]], expected, atol=1e-4)


def test_no_bend_changes_nothing_and_certain_scores_never_move():
    part = load_capstone().validation
    scores = np.append(part.scores["naive_bayes"], 0)
    widget = CalibrationExplorer(np.append(part.y_true, 1), scores)
    assert (widget.bent_scores == scores).all()
    widget.stretch, widget.shift = 100, -50
    certain = np.isin(scores, (0, 1))
    assert (widget.bent_scores[certain] == scores[certain]).all()
    assert View(widget).scene["certainAndWrong"] == 27


def test_the_table_of_many_scores_is_close_to_the_exact_frame():
    rng = np.random.default_rng(0)
    scores = np.r_[0, 1, 1e-300, rng.random(50_000)]
    view = View(CalibrationExplorer(rng.random(len(scores)) < scores, scores))
    exact = view.move(stretch=2, shift=-1)["frame"]
    for name in ("brier", "log_loss"):
        assert in_table(view.scene, 2, -1)[name] == pytest.approx(exact[name], abs=1e-4)


def test_text_labels_float32_and_one_class():
    table = pd.DataFrame({"kind": ["ham", "spam"], "p": np.float32([0.25, 0.5])})
    assert CalibrationExplorer(table.kind, table.p, pos_label="spam").brier_score == 0.15625
    assert View(CalibrationExplorer([0], [0.5])).scene["auc"] is None
    figure = figures.reliability_diagram(table.kind, table.p, pos_label="spam")
    assert figure.axes[0].lines[0].get_xydata().tolist() == [[0.25, 0], [0.5, 1]]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: CalibrationExplorer([0, 1], [-1, 2]), "must hold probabilities"),
        (lambda: CalibrationExplorer([0, 1], [0, 1], stretch=0), "stretch must be"),
        (lambda: CalibrationExplorer([0, 1], [0, 1], n_bins=2.5), "whole number"),
        (lambda: figures.reliability_diagram([0, 1], [20, 80]), "must hold probabilities"),
        (lambda: figures.reliability_diagram([0, 1], [0, 1], n_bins=0), "n_bins"),
        (lambda: figures.penalty_curves("hinge"), "Choose one of"),
        (lambda: figures.average_penalty(30), "below 1"),
        (lambda: figures.break_even(0, 0), "above 0"),
    ],
)
def test_a_bad_call_says_what_to_change(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_only_the_plain_gap_rewards_exaggeration():
    titles = [axes.get_title() for axes in figures.average_penalty(0.7).axes]
    assert [title.split()[-1] for title in titles] == ["1", "0.7", "0.7"]
