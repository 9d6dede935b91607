"""The explorers' Python side, seen through the messages that a view would get."""

import json
import re
import subprocess
import sys
import time
import warnings
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbclient import NotebookClient
from sklearn import metrics as sk

from explore import (
    AveragingExplorer,
    CountsExplorer,
    FBetaExplorer,
    PrevalenceExplorer,
    RocBuilder,
    ThresholdExplorer,
)
from explore.widgets import live
from explore.widgets import threshold as threshold_module
from explore.widgets.metrics import CAPTIONS
from reference_impl import Counts

Y = [1, 1, 0, 1, 0, 0]
S = [0.9, 0.7, 0.7, 0.4, 0.3, 0.1]
EVERY_EXPLORER = [
    f"ThresholdExplorer({Y}, {S})",
    "CountsExplorer(1, 2, 3, 4)",
    "PrevalenceExplorer()",
    "FBetaExplorer()",
    "AveragingExplorer()",
    f"RocBuilder({Y}, {S})",
]


@pytest.fixture(autouse=True)
def not_grading(monkeypatch):
    monkeypatch.delenv("NBGRADER_EXECUTION", raising=False)


class View:
    """Stands in for the browser. Everything it receives has been through strict JSON."""

    def __init__(self, widget):
        self.widget, self.received = widget, []
        widget.send = lambda m: self.received.append(json.loads(json.dumps(m, allow_nan=False)))
        widget._handle_custom_msg({"kind": "open", "view": "v"}, [])
        self.scene = self.received[0]["scene"]

    @property
    def frame(self):
        return self.received[-1]["frame"]

    def move(self, **values):
        message = {"kind": "move", "view": "v", "number": 1, "values": values}
        self.widget._handle_custom_msg(message, [])
        return self.received[-1]


def simulated(size, seed=0):
    rng = np.random.default_rng(seed)
    y_true = rng.random(size) < 0.2
    return y_true, rng.normal(size=size) + y_true


def count(y_true, scores, threshold):
    positive, flagged = np.asarray(y_true) == 1, np.asarray(scores) >= threshold
    cells = (positive & flagged, ~positive & flagged, positive & ~flagged, ~positive & ~flagged)
    return tuple(int(cell.sum()) for cell in cells)


def counts_in(row):
    return tuple(row[name] for name in Counts._fields)


def rows_of(scene):
    columns = scene["rows"]
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def precision(y_true, y_pred):
    return (y_true & y_pred).sum() / y_pred.sum() if y_pred.any() else 0.0


def mine(function, y_true=Y, scores=S):
    return View(ThresholdExplorer(y_true, scores, mine={"precision": function})).scene[
        "learnersMetrics"
    ][0]


any_scores = st.one_of(
    st.lists(scores, min_size=1, max_size=25)
    for scores in (
        st.floats(-1e300, 1e300),
        st.floats(0, 1),
        st.floats(1e9, 1e9 + 1e-6),
        st.integers(-3, 3),
        st.sampled_from([0.0, 0.1, 0.1 + 0.2, 0.3, 1.0]),
    )
)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(any_scores, st.randoms())
def test_rows_are_exact_and_reach_every_score_on_any_scale(scores, random):
    y_true = [random.randint(0, 1) for _ in scores]
    scene = View(ThresholdExplorer(y_true, scores, cost_fp=1, cost_fn=3)).scene
    rows = rows_of(scene)
    assert all(counts_in(row) == count(y_true, scores, row["threshold"]) for row in rows)
    possible = {count(y_true, scores, threshold) for threshold in [*scores, np.inf]}
    assert {counts_in(row) for row in rows} == possible
    assert scene["cheapest"]["cost"] == min(fp + 3 * fn for _, fp, fn, _ in possible)


def test_a_million_scores_send_few_rows_yet_any_threshold_is_exact():
    y_true, scores = simulated(1_000_000)
    widget = ThresholdExplorer(y_true, scores, cost_fp=1, cost_fn=4)
    view = View(widget)
    rows = rows_of(view.scene)
    assert len(rows) < 1500
    assert sum(view.scene["bins"]["positive"]) == y_true.sum()
    assert sum(view.scene["bins"]["negative"]) == (~y_true).sum()
    for row in rows[::100]:
        assert counts_in(row) == count(y_true, scores, row["threshold"])
    for threshold in (scores[7], np.nextafter(scores[7], 9), -np.inf, np.inf, np.float32(0.25)):
        widget.threshold = threshold
        assert widget.counts == counts_in(view.frame) == count(y_true, scores, threshold)
    fpr, tpr, _ = sk.roc_curve(y_true, scores)
    lowest = (fpr * (~y_true).sum() + 4 * (1 - tpr) * y_true.sum()).min()
    assert view.scene["cheapest"]["cost"] == pytest.approx(lowest, abs=1e-6)


@pytest.mark.parametrize(
    ("scores", "start"), [([0.1, 0.2, 0.9], 0.5), ([-3, 1, 2], 0), ([300, 612, 850], 610)]
)
def test_the_first_threshold_suits_the_scale(scores, start):
    assert ThresholdExplorer([0, 1, 1], scores).threshold == start


def test_pandas_columns_with_string_labels_are_copied():
    table = pd.DataFrame({"kind": ["spam" if y else "ham" for y in Y], "p": S}, index=range(9, 15))
    scores = np.array(S)
    from_table = ThresholdExplorer(table.kind.astype("category"), table.p, pos_label="spam")
    from_array = ThresholdExplorer(Y, scores)
    scores[:] = 0
    assert from_table.counts == from_array.counts == (2, 1, 1, 2)
    assert View(from_table).scene["classNames"] == {"positive": "spam", "negative": "ham"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ThresholdExplorer(Y, S[:-1]), "length 6 but scores has length 5"),
        (lambda: ThresholdExplorer([], []), "empty"),
        (lambda: ThresholdExplorer(S, Y), "looks like a score"),
        (lambda: ThresholdExplorer([0, 1], [0.5, np.nan]), "missing"),
        (lambda: ThresholdExplorer([0, 1], pd.array([0.5, None], dtype="Float64")), "missing"),
        (lambda: ThresholdExplorer([0, 1], [0.5, np.inf]), "infinite"),
        (lambda: ThresholdExplorer([0, 1], [0.5, 1e308]), "np.clip"),
        (lambda: ThresholdExplorer([0, 1], [[0.9, 0.1], [0.2, 0.8]]), r"\[:, 1\]"),
        (lambda: ThresholdExplorer([0, 1, 2], [1, 2, 3]), "two classes"),
        (lambda: ThresholdExplorer(["a", "b"], [1, 2]), "pos_label='b'"),
        (lambda: ThresholdExplorer(["a", "a"], [1, 2]), "pos_label"),
        (lambda: ThresholdExplorer(Y, S, threshold=np.nan), "threshold must be a number"),
        (lambda: ThresholdExplorer(Y, S, panels=["rock"]), "no choice 'rock'.*roc"),
        (lambda: ThresholdExplorer(Y, S, metrics="auc"), "no choice 'auc'.*precision"),
        (lambda: ThresholdExplorer(Y, S, panels=["cost"]), "both costs"),
        (lambda: ThresholdExplorer(Y, S, cost_fp=1), "both costs"),
        (lambda: ThresholdExplorer(Y, S, cost_fp=-1, cost_fn=1), "cost_fp must be"),
        (lambda: ThresholdExplorer(Y, S, mine=precision), "mine="),
        (lambda: ThresholdExplorer(Y, S, mine={"precision": 0.5}), "no brackets"),
        (lambda: ThresholdExplorer(Y, S, mine={"prec": precision}), "no choice 'prec'"),
        (lambda: CountsExplorer(1, 2.5, 3, 4), "fp must be a whole number"),
        (lambda: PrevalenceExplorer(sensitivity=90), "from 0 to 1, not 90"),
        (lambda: PrevalenceExplorer(prevalence=0), "from 0.000001 to 0.999"),
        (lambda: FBetaExplorer(beta=0), "beta must be"),
        (lambda: AveragingExplorer(sizes=(1, 2)), "three numbers"),
        (lambda: RocBuilder([1, 1], [1, 2]), "both classes"),
        (lambda: RocBuilder(*simulated(201)), "at most 200"),
        (lambda: setattr(RocBuilder(Y, S), "step", 6), "from 0 to 5"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_bad_move_is_answered_and_changes_nothing():
    widget = CountsExplorer(1, 2, 3, 4)
    reply = View(widget).move(tp=-1)
    assert "tp must be a whole number" in reply["error"]
    assert counts_in(reply["frame"]) == widget.counts == (1, 2, 3, 4)


def test_observers_see_moves_from_the_browser():
    widget, seen = ThresholdExplorer(Y, S), []
    widget.observe(lambda change: seen.append((change.new, widget.counts)), "threshold")
    View(widget).move(threshold=0.7)
    assert seen == [(0.7, (2, 1, 1, 2))]


@pytest.mark.parametrize("name", [name for name, caption in CAPTIONS.items() if caption.top])
def test_the_fraction_shown_gives_the_value_shown(name):
    counts, caption = {"TP": 7, "FP": 3, "FN": 11, "TN": 29}, CAPTIONS[name]
    fraction = f"({caption.top}) / ({caption.bottom})".replace("×", "*")
    assert eval(fraction, counts) == pytest.approx(View(CountsExplorer(7, 3, 11, 29)).frame[name])


def test_mine_tells_right_from_wrong():
    assert "agrees with the reference at all" in mine(precision)["verdict"]
    wrong = mine(lambda y_true, y_pred: (y_true & y_pred).sum() / y_true.sum())
    at = wrong["thresholds"].index(0.8)
    assert (wrong["answers"][at], wrong["reference"][at]) == (1 / 3, 1.0)
    assert "differs" in wrong["verdict"]
    assert "differs" in mine(lambda t, p: (t & p).sum() / (p.sum() + 1e-7))["verdict"]


def unwritten(y_true, y_pred):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("function", "verdict"),
    [
        (unwritten, "not written yet"),
        (lambda t, p: int((t & p).sum()) / int(p.sum()), "At 0.91 it raised ZeroDivisionError"),
        (lambda t, p: (t & p).sum() / p.sum(), "At 0.91 it returned nan"),
        (lambda t, p: None, "returned None, not a number"),
        (lambda t, p: t & p, "not a number"),
        (lambda t, p: 10**400, "raised OverflowError"),
        (lambda t, p: sys.exit(), "raised SystemExit"),
        (lambda: 0, "raised TypeError"),
    ],
)
def test_mine_reports_failure_calmly(function, verdict):
    assert verdict in mine(function)["verdict"]


def test_mine_may_print_warn_and_change_its_inputs(capsys, recwarn):
    def unruly(y_true, y_pred):
        print("here")
        print("there", file=sys.stderr)
        warnings.warn("careful", stacklevel=1)
        value = precision(y_true, y_pred)
        y_true[:], y_pred[:] = 0, 1
        return value

    assert "agrees" in mine(unruly)["verdict"]
    assert tuple(capsys.readouterr()) == ("", "")
    assert [w for w in recwarn if w.filename == __file__] == []


def test_a_slow_loop_on_big_data_gets_a_sample():
    sizes = set()

    def looping(y_true, y_pred):
        sizes.add(len(y_true))
        hits = [truth for truth, flagged in zip(y_true, y_pred, strict=True) if flagged == 1]
        return sum(hits) / len(hits) if hits else 0.0

    verdict = mine(looping, *simulated(500_000))["verdict"]
    assert "agrees" in verdict and "sample of 2,000" in verdict
    assert sizes == {2000}


def test_mine_stops_when_time_is_up_and_starts_with_the_current_threshold(monkeypatch):
    monkeypatch.setattr(threshold_module, "SECONDS_FOR_LEARNERS_METRICS", 0.01)
    assert mine(lambda t, p: time.sleep(0.03))["thresholds"] == [0.5]


def test_true_negatives_move_mcc_and_not_f1():
    view = View(CountsExplorer(np.int64(90), 5, 5, 0))
    sweep = view.frame["sweep"]
    assert len(set(sweep["f1"])) == 1
    assert sweep["mcc"][0] < 0 < 0.8 < sweep["mcc"][-1]
    assert view.move(tn=100)["frame"]["ends"]["tn"] == 100
    assert view.move(tn=101)["frame"]["ends"]["tn"] == 1000


def test_prevalence_moves_precision_and_not_the_roc_point():
    widget = PrevalenceExplorer(0.9, 0.9, 0.1)
    view = View(widget)
    before, after = view.frame, view.move(prevalence=0.001)["frame"]
    assert (before["precision"], after["precision"]) == pytest.approx((0.5, 900 / 100_800))
    assert widget.counts == (900, 99_900, 100, 899_100)
    assert all(before[name] == after[name] for name in ("recall", "false_positive_rate"))


@pytest.mark.parametrize("beta", [0.1, 1, 2, 10])
def test_contours_hold_their_level(beta):
    def fbeta(p, r):
        return (1 + beta**2) * p * r / (beta**2 * p + r)

    frame = View(FBetaExplorer(0.8, 0.4, beta)).frame
    assert frame["fbeta"] == frame["through"]["level"] == pytest.approx(fbeta(0.8, 0.4))
    for line in [*frame["contours"], frame["through"]]:
        levels = fbeta(np.array(line["y"]), np.array(line["x"]))
        assert levels == pytest.approx(line["level"], abs=0.005)
    assert View(FBetaExplorer(0, 0, beta)).frame["fbeta"] == 0


def test_averages_match_scikit_learn():
    widget = AveragingExplorer(sizes=(7, 100, 30), recalls=(0, 0.9, 0.5))
    assert widget.matrix.tolist() == [[0, 4, 3], [5, 90, 5], [8, 7, 15]]
    y_true, y_pred = np.indices((3, 3)).reshape(2, -1)
    for average in ("macro", "weighted", "micro"):
        expected = sk.f1_score(y_true, y_pred, average=average, sample_weight=widget.matrix.ravel())
        assert widget.averages[average] == pytest.approx(expected)


def test_the_pairs_make_up_the_area_under_the_curve_at_every_step():
    y_true, scores = simulated(60)
    scores = scores.round(1)
    widget = RocBuilder(y_true, scores)
    view = View(widget)
    fpr, tpr, _ = sk.roc_curve(y_true, scores, drop_intermediate=False)
    for step in range(1, view.scene["steps"] + 1):
        frame = view.move(step=step)["frame"]
        assert frame["area"] == pytest.approx(sk.auc(fpr[: step + 1], tpr[: step + 1]))
    assert frame["tied"] > 0
    assert frame["right"] + frame["tied"] + frame["wrong"] == y_true.sum() * (~y_true).sum()
    assert widget.area == pytest.approx(sk.roc_auc_score(y_true, scores))


@pytest.mark.parametrize(
    ("source", "moves"),
    [
        ("CountsExplorer(1, 2, 3, 400)", [{"tp": tp, "sliding": True} for tp in (0, 100, 7)]),
        ("PrevalenceExplorer()", [{"prevalence": 0.0001}, {"prevalence": 0.9}]),
        ("FBetaExplorer()", [{"beta": 2}, {"beta": 0.1}]),
        ("AveragingExplorer()", [{"sizes": [900, 80, 10]}, {"sizes": [900, 80, 1000]}]),
        (f"RocBuilder({Y}, {S})", [{"step": step} for step in range(6)]),
    ],
)
def test_looking_ahead_gives_the_frames_that_the_moves_would_and_moves_nothing(source, moves):
    view, heard = View(eval(source)), []
    before = view.move(tn=5, sliding=True)["frame"]  # a slider whose end must stay where it is
    view.widget.observe(heard.append)
    view.widget._handle_custom_msg({"kind": "ahead", "view": "v", "moves": moves}, [])
    foreseen = [view.frame | changes for changes in view.received[-1]["changes"]]
    assert heard == [] and view.move(sliding=True)["frame"] == before
    assert foreseen == [view.move(**values)["frame"] for values in moves]


def test_every_import_is_of_the_one_form_that_the_loader_links():
    scripts = {p.name: p.read_text("utf-8") for p in Path(live.__file__).parent.glob("*/*.js")}
    del scripts["loader.js"]
    for source in scripts.values():
        linked = re.findall(r'(?m)^import \{[^}]+\} from "\./(.+)";$', source)
        assert len(linked) == len(re.findall(r"\bimport\b", source)) == source.count('from "./')
        assert set(linked) <= set(live._imported_by(source)) <= set(scripts)


def test_under_autograding_nothing_is_computed_or_sent(monkeypatch):
    work = []
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    monkeypatch.setattr("comm.create_comm", lambda **_: work.append("comm"))
    monkeypatch.setattr("explore.widgets.model_table.Sweep", lambda *_: work.append("sweep"))
    for source in EVERY_EXPLORER:
        assert list(eval(source)._repr_mimebundle_()[0]) == ["text/plain"]
    widget = ThresholdExplorer(Y, S, mine={"recall": lambda t, p: work.append("mine")})
    widget.threshold = 0.4
    assert widget.counts == (3, 1, 0, 2)
    assert work == []


def test_they_display_in_a_shell_without_a_kernel():
    cell = "\n".join(["from explore import *", *(f"display({one})" for one in EVERY_EXPLORER)])
    script = (
        "from IPython import InteractiveShell\nfrom traitlets.config import Config\n"
        "shell = InteractiveShell.instance(config=Config(HistoryManager={'enabled': False}))\n"
        f"shell.run_cell({cell!r}).raise_error()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    assert "ThresholdExplorer(threshold=0.5)" in done.stdout
    assert "RocBuilder(step=0)" in done.stdout


def test_an_executed_notebook_holds_no_data_and_no_scripts():
    big = "ThresholdExplorer(np.arange(200_000) % 2, np.arange(200_000), cost_fp=1, cost_fn=2)"
    sources = ["import numpy as np\nfrom explore import *", big, *EVERY_EXPLORER]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    NotebookClient(notebook, kernel_name="python3", startup_timeout=120).execute()
    state = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
    sizes = [len(json.dumps(model)) for model in state.values() if "_esm" in model["state"]]
    assert len(sizes) == 7 and max(sizes) < 2500
    assert all(len(json.dumps(cell.outputs)) < 1300 for cell in notebook.cells)
