import io

import matplotlib
import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from sklearn import metrics

from explore import figures, load, load_capstone
from explore.figures.matrices import FRACTIONS
from explore.palette import OUTCOME_COLOURS
from reference_impl import Counts

# TP 3, FP 2, FN 1, TN 4, with a tie across the classes at the threshold of 0.5.
TRUTH = [1, 0, 1, 1, 0, 0, 1, 0, 0, 0]
SCORES = [0.9, 0.8, 0.7, 0.5, 0.5, 0.4, 0.3, 0.2, 0.15, 0.1]
PREDICTED = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0]
MATRIX = [[1620, 141, 6, 2], [371, 647, 24, 36], [64, 219, 79, 50], [9, 60, 28, 111]]
CANCER = load("cancer")
RARE = load_capstone().validation

EXAMPLES = {
    "outcome_grid": lambda: figures.outcome_grid(
        CANCER.y_true, CANCER.scores >= 0.5, names=("benign", "malignant")
    ),
    "case_strip": lambda: figures.case_strip(TRUTH, PREDICTED, scores=SCORES),
    "population": lambda: figures.population(0.9, 0.9, 0.01),
    "ranked_pairs": lambda: figures.ranked_pairs(TRUTH, SCORES),
    "confusion_heatmap": lambda: figures.confusion_heatmap(MATRIX, ["VF", "F", "M", "L"]),
    "metric_fraction": lambda: figures.metric_fraction(
        "accuracy", "precision", "false_positive_rate", counts=(3, 2, 1, 4)
    ),
    "compare_means": figures.compare_means,
    "fold_plan": lambda: figures.fold_plan([1, 0, 0, 1, 0, 0], [0, 0, 1, 1, 0, 1]),
    "paired_resamples": lambda: figures.paired_resamples(
        TRUTH, {"Scores": SCORES, "Decisions": PREDICTED}
    ),
    "compare_bars": lambda: figures.compare_bars(
        {
            "Always no": {"Accuracy": 0.999, "F1": 0, "MCC": 0},
            "A careless model": {"Accuracy": 0.6, "F1": 0.3, "MCC": -0.2},
        }
    ),
    "bootstrap_histogram": lambda: figures.bootstrap_histogram(
        np.random.default_rng(0).normal(0.6, 0.05, 1000), estimate=0.6, metric="Recall"
    ),
    "score_distributions": lambda: figures.score_distributions(CANCER.y_true, CANCER.scores, 0.4),
    "metrics_by_threshold": lambda: figures.metrics_by_threshold(
        CANCER.y_true, CANCER.scores, threshold=0.5
    ),
    "cost_by_threshold": lambda: figures.cost_by_threshold(CANCER.y_true, CANCER.scores, 1, 5),
    "roc_curves": lambda: figures.roc_curves(
        TRUTH, SCORES, points=True, shade=True, thresholds=[0.5]
    ),
    "pr_curves": lambda: figures.pr_curves(TRUTH, SCORES, points=True, shade=True),
    "weighted_cases": lambda: figures.weighted_cases(TRUTH, PREDICTED, [1, 10] * 5),
    "group_recalls": lambda: figures.group_recalls(TRUTH, PREDICTED, [*"ab"] * 5, intervals=True),
    "crowds": lambda: figures.crowds({"Rare": (4, 19, 1, 76), "Common": (20, 15, 5, 60)}),
    "reliability_diagram": lambda: figures.reliability_diagram(RARE.y_true, RARE.scores),
    "penalty_curves": lambda: figures.penalty_curves("log", mark=[0.8]),
    "average_penalty": lambda: figures.average_penalty(0.3),
    "break_even": lambda: figures.break_even(50, 200),
    "roc_and_pr": lambda: figures.roc_and_pr(RARE.y_true, RARE.scores),
}


def texts(figure):
    return [text.get_text() for axes in figure.axes for text in axes.texts]


def legend(figure):
    return [text.get_text() for text in figure.axes[0].get_legend().get_texts()]


def marks(figure):
    outcomes = {colour: name for name, colour in OUTCOME_COLOURS.items()}
    return {outcomes[line.get_color()]: line for line in figure.axes[0].lines}


@pytest.mark.parametrize("name", figures.__all__)
def test_figure_fits_its_canvas_and_leaves_matplotlib_alone(name):
    settings, open_figures = matplotlib.rcParams.copy(), pyplot.get_fignums()
    figure = EXAMPLES[name]()
    drawn = figure.get_tightbbox(FigureCanvasAgg(figure).get_renderer())
    assert figure.bbox_inches.contains(*drawn.min) and figure.bbox_inches.contains(*drawn.max)
    assert dict.__eq__(matplotlib.rcParams, settings)
    assert pyplot.get_fignums() == open_figures


def test_notebook_gets_one_opaque_image_whatever_the_users_style():
    with matplotlib.style.context(["dark_background", {"savefig.transparent": True}]):
        figure = figures.compare_means(title=r"From $5 \oops to $10")
        data, metadata = DisplayFormatter().format(figure)
    assert set(data) == {"text/plain", "image/png"}
    assert metadata["image/png"]["alt"] == r"From $5 \oops to $10"
    pixels = pyplot.imread(io.BytesIO(data["image/png"]))
    assert pixels[..., 3].min() == 1 and pixels[..., :3].mean() > 0.9
    assert to_hex(figure.axes[0].xaxis.label.get_color()) == "#222222"


def test_outcome_grid_puts_each_case_in_its_box():
    seen = {
        name: (
            len(line.get_xdata()),
            line.get_marker(),
            *np.unique(line.get_xydata() // 1, axis=0)[0],
        )
        for name, line in marks(figures.outcome_grid(TRUTH, PREDICTED)).items()
    }
    assert seen == {
        "tn": (4, "s", 0, 0),
        "fp": (2, "s", 1, 0),
        "fn": (1, "o", 0, 1),
        "tp": (3, "o", 1, 1),
    }


def test_case_strip_names_each_outcome():
    shown = texts(figures.case_strip([1, 0, 1, 0], [1, 1, 0, 0]))
    assert [text for text in shown if text.isupper()] == ["TP", "FP", "FN", "TN"]


def test_population_draws_everyone():
    figure = figures.population(0.8, 0.9, 0.01)
    drawn = {name: len(line.get_xdata()) for name, line in marks(figure).items()}
    assert drawn == {"tp": 8, "fp": 99, "fn": 2, "tn": 891}


def test_ranked_pairs_gives_a_tie_half_a_point():
    shown = texts(figures.ranked_pairs(TRUTH, SCORES))
    assert (shown.count("1"), shown.count("½"), shown.count("0")) == (18, 1, 5)
    assert shown[-1].endswith("18.5 / 24 = 0.771")


def test_heatmap_normalises_rows_and_allows_an_empty_one():
    shown = texts(figures.confusion_heatmap([[1, 3], [0, 0]], normalize=True))
    assert shown == ["0.25", "0.75", "0.00", "0.00"]


def test_heatmap_highlights_one_class_against_the_rest():
    figure = figures.confusion_heatmap([[1, 2, 3], [4, 5, 6], [7, 8, 9]], highlight=0)
    assert [text[:2] for text in texts(figure)] == ["TP", "FN", "FN"] + 2 * ["FP", "TN", "TN"]
    assert figure.get_supxlabel() == "TP 1    FP 11    FN 5    TN 28"


@pytest.mark.parametrize("metric", FRACTIONS)
def test_fraction_boxes_give_the_metric(metric):
    counts = Counts(3, 7, 19, 43)
    part, whole = (sum(getattr(counts, name) for name in side) for side in FRACTIONS[metric])
    assert part / whole == pytest.approx(getattr(counts, metric))


def test_means_are_marked():
    assert legend(figures.compare_means(0.1, 0.9))[:2] == [
        "Arithmetic mean: 0.50",
        "Harmonic mean: 0.18",
    ]


def test_bars_do_not_round_to_perfect():
    assert texts(figures.compare_bars({"A": {"x": 0.999, "y": 1}})) == ["0.999", "1.00"]


@pytest.mark.parametrize("threshold", [None, -1, 0.1, 0.5, 0.9, 2])
@pytest.mark.parametrize("log_scale", [False, True])
def test_histograms_hold_every_case(threshold, log_scale):
    bars = (
        figures.score_distributions(TRUTH, SCORES, threshold, log_scale=log_scale).axes[0].patches
    )
    assert sum(abs(bar.get_data().values).sum() for bar in bars) == pytest.approx(2)


def test_score_at_the_threshold_is_positive():
    figure = figures.score_distributions(TRUTH, SCORES, 0.5)
    shares = [bar.get_data().values.sum() for bar in figure.axes[0].patches]
    assert shares == pytest.approx([4 / 6, 2 / 6, -1 / 4, -3 / 4])
    assert "True positives: 3" in legend(figure)


def test_histogram_corners_are_laid_out_as_the_matrix():
    shown = figures.score_distributions(TRUTH, SCORES, 0.5).axes[0].texts
    corners = {text.get_text(): np.round(text.get_position()).tolist() for text in shown}
    assert [corners[name] for name in ("TN", "FP", "FN", "TP")] == [[0, 1], [1, 1], [0, 0], [1, 0]]


@pytest.mark.parametrize("threshold", [None, 0, 0.37, 0.5])
def test_bars_of_probabilities_stay_between_0_and_1(threshold):
    bars = figures.score_distributions([0, 0, 1, 1], [0, 0.6, 0.4, 1], threshold).axes[0].patches
    assert {(bar.get_data().edges[0], bar.get_data().edges[-1]) for bar in bars} == {(0, 1)}
    assert sum(abs(bar.get_data().values).sum() for bar in bars) == pytest.approx(2)


def test_a_single_series_is_named_on_the_axis():
    (axes,) = figures.compare_bars({"A": {"Accuracy": 0.8}, "B": {"Accuracy": 0.6}}).axes
    assert axes.get_legend() is None and axes.get_ylabel() == "Accuracy"
    assert legend(figures.compare_bars({"A": {"x": 1, "y": 2}})) == ["x", "y"]


@pytest.mark.parametrize(
    ("interval", "estimate", "expected"),
    [
        ((-0.0936, 0.402), 0.15, ["Interval: -0.094 to 0.402", "Estimate: 0.150"]),
        ((950.2, 1200), 1000, ["Interval: 950 to 1,200", "Estimate: 1,000"]),
        ((0.9991, 0.9994), 0.9992, ["Interval: 0.9991 to 0.9994", "Estimate: 0.9992"]),
        ((0, 0), 0, ["Interval: 0.00 to 0.00", "Estimate: 0.00"]),
    ],
)
def test_bootstrap_numbers_share_their_decimal_places(interval, estimate, expected):
    assert legend(figures.bootstrap_histogram(interval, interval, estimate=estimate)) == expected


def test_steps_are_right_between_scores():
    x, y = (
        figures.metrics_by_threshold([1, 1], [0.2, 0.8], ["recall"])
        .axes[0]
        .lines[0]
        .get_path()
        .vertices.T
    )
    assert y[:-1][np.diff(x) != 0].tolist() == [0.5]


def test_cheapest_choice_may_be_to_flag_nothing():
    assert "Cheapest: 3\nat threshold 0.3" in legend(figures.cost_by_threshold(TRUTH, SCORES, 1, 5))
    assert "Cheapest: 1\nby flagging nothing" in legend(
        figures.cost_by_threshold([0, 1], [0.9, 0.1], 5, 1)
    )


@pytest.mark.parametrize(
    ("draw", "area"),
    [
        (figures.roc_curves, metrics.roc_auc_score),
        (figures.pr_curves, metrics.average_precision_score),
    ],
)
def test_area_under_the_drawn_line_is_the_stated_one(draw, area):
    figure = draw(TRUTH, SCORES)
    assert metrics.auc(*figure.axes[0].lines[0].get_path().vertices.T) == pytest.approx(
        area(TRUTH, SCORES)
    )
    assert legend(figure)[0].endswith(f"{area(TRUTH, SCORES):.3f}")


def test_each_data_set_has_its_own_baseline():
    figure = figures.pr_curves({"a": TRUTH, "b": [0, 1]}, {"a": SCORES, "b": [0.2, 0.7]})
    assert legend(figure)[2:] == ["Guessing: 0.400", "Guessing: 0.500"]


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: figures.case_strip([0] * 25, [0] * 25), "use outcome_grid"),
        (lambda: figures.case_strip([0, 1], [0, 1], scores=[0.5]), "one score for each"),
        (lambda: figures.population(0.9, 0.9, 10), "prevalence"),
        (lambda: figures.ranked_pairs(CANCER.y_true, CANCER.scores), "1 to 15"),
        (lambda: figures.confusion_heatmap([[1, 2]]), "square"),
        (lambda: figures.confusion_heatmap(MATRIX, ["a"]), "one label for each"),
        (lambda: figures.confusion_heatmap(MATRIX, highlight="a"), "one of the labels"),
        (lambda: figures.metric_fraction("f1"), "'precision'"),
        (lambda: figures.metrics_by_threshold(TRUTH, SCORES, ["auc"]), "'recall'"),
        (lambda: figures.compare_bars({"a": {"x": 1}, "b": {"y": 1}}), "same bars"),
        (lambda: figures.score_distributions([0, 1], [0, 1], log_scale=True), "above 0"),
        (lambda: figures.compare_means(80, 40), "from 0 to 1"),
        (lambda: figures.bootstrap_histogram([]), "each resample"),
        (lambda: figures.fold_plan([0, 1], [0]), "one fold for each"),
        (lambda: figures.paired_resamples(TRUTH, {"A": SCORES}), "two models"),
        (lambda: figures.roc_curves({"a": TRUTH}, SCORES), "same keys"),
    ],
)
def test_bad_input_says_what_to_do(call, advice):
    with pytest.raises(ValueError, match=advice):
        call()
