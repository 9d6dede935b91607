"""Each explorer in real JupyterLab, driven by mouse and keyboard."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE_SECONDS, Lab, serve, write_notebook

expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 3)

SETUP = """
import time
from pathlib import Path
import numpy as np
from explore import *
y = [1, 1, 0, 1, 0, 0, 1, 0]
s = [0.9, 0.7, 0.7, 0.423, 0.421, 0.3, 0.2, 0.1]
rng = np.random.default_rng(0)
big_y = rng.random(1_000_000) < 0.1
big_s = 50 * (rng.normal(size=1_000_000) + big_y)
big_w = rng.uniform(0.5, 3, 1_000_000)
three = {
    "Margin": big_s,
    "Forest": np.float32(1 / (1 + np.exp(2 - rng.normal(size=1_000_000) - 2 * big_y))),
    "Amount": np.exp(3 + 2 * rng.normal(size=1_000_000) + big_y),
}

def really_recall(y_true, y_pred):
    print("noise")
    display("more noise")
    return (y_true & y_pred).sum() / y_true.sum()

def unwritten(y_true, y_pred):
    raise NotImplementedError

def hold_the_answer(change):
    while not Path("release").exists():
        time.sleep(0.01)
    Path("release").unlink()
"""
EVERY_EXPLORER = [
    "ThresholdExplorer(big_y, big_s, cost_fp=1, cost_fn=9, mine={'recall': really_recall})",
    "ThresholdExplorer(y, {'A': s, 'B': s[::-1], 'C': y}, cost_fp=1, cost_fn=9)",
    "CountsExplorer(40, 10, 20, 930)",
    "PrevalenceExplorer(show_roc=True)",
    "FBetaExplorer()",
    "AveragingExplorer()",
    "RocBuilder(y, s)",
]


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("explorers")
    write_notebook(root / "explorers.ipynb", [SETUP, ""])
    with serve(root) as server, Lab(browser, server, height=1300) as tab:
        tab.open("explorers.ipynb")
        tab.run(0)
        tab.set_source(0, "# Set up")
        yield tab


@pytest.fixture
def show(lab):
    """Make an explorer called `w`, and return a locator for it."""

    def run(source):
        lab.set_source(1, f"w = {source}\nw")
        lab.run(1)
        root = lab.output(1).locator(".mx-root")
        expect(root).to_be_visible()
        expect(root.locator(".mx-canvas > svg:empty")).to_have_count(0)
        return root

    lab.errors.clear()
    yield run
    # JupyterLab's own scripts are not under test. Ours are loaded from blobs.
    assert [error for error in lab.errors if "blob:" in error] == []


def value(root, name):
    return root.locator(f'[data-value="{name}"]')


def shows(root, **texts):
    for name, text in texts.items():
        expect(value(root, name.replace("__", "-"))).to_have_text(str(text))


def shown_counts(root):
    names = ("tp", "fp", "fn", "tn")
    return [int(value(root, name).inner_text().replace(",", "")) for name in names]


def slider(root, name):
    return root.get_by_role("slider", name=name, exact=True)


def box(root, name):
    return root.get_by_role("spinbutton", name=f"{name}, exact value")


def enter(root, name, number):
    box(root, name).select_text()
    box(root, name).press_sequentially(str(number))
    box(root, name).press("Enter")


def in_python(lab, root, expression):
    expect(root).to_have_attribute("data-settled", "true")
    return lab.evaluate(expression)


def drag(lab, area, start, end):
    """Drag between two points, given as shares of the area's width and height."""
    area.scroll_into_view_if_needed()
    bounds = area.bounding_box()
    start, end = (
        (bounds["x"] + x * bounds["width"], bounds["y"] + y * bounds["height"])
        for x, y in (start, end)
    )
    lab.page.mouse.move(*start)
    lab.page.mouse.down()
    lab.page.mouse.move(*end, steps=8)
    lab.page.mouse.up()


def test_dragging_the_threshold_moves_every_panel(lab, show):
    root = show("ThresholdExplorer(y, s)")
    shows(root, tp=2, fp=1, fn=2, tn=3, precision="0.667", recall="0.500")
    marker = root.locator(".mx-roc .mx-marker")
    before = marker.bounding_box()
    drag(lab, slider(root, "Threshold"), (0.5, 0.5), (0.27, 0.5))
    shows(root, tp=3, fp=3, fn=1, tn=1, accuracy="0.500", f1="0.600", scores__fp=3)
    shows(root, roc="FPR 0.750, TPR 0.750", pr="Recall 0.750, precision 0.500")
    expect(root.locator(".mx-fraction").nth(1)).to_have_text("TP 3 divided by TP 3 + FP 3")
    expect(root.locator(".mx-marks circle.mx-tp")).to_have_count(3)
    expect(root.locator(".mx-marks rect.mx-tn")).to_have_count(1)
    after = marker.bounding_box()
    assert after["x"] > before["x"] and after["y"] < before["y"]
    threshold = float(box(root, "Threshold").input_value())
    assert in_python(lab, root, "w.threshold, w.counts") == [threshold, [3, 3, 1, 1]]


def test_the_threshold_follows_the_keyboard(lab, show):
    root = show("ThresholdExplorer(y, s, threshold=0.69)")
    handle = slider(root, "Threshold")
    for key, threshold, counts in [
        ("ArrowRight", "0.7", [2, 1, 2, 3]),  # a score at the threshold is positive
        ("ArrowUp", "0.71", [1, 0, 3, 4]),
        ("PageDown", "0.61", [2, 1, 2, 3]),
        ("Shift+ArrowLeft", "0.423", [3, 1, 1, 3]),
        ("Home", "0", [4, 4, 0, 0]),
        ("End", "1", [0, 0, 4, 4]),
    ]:
        handle.press(key)
        expect(handle).to_have_attribute("aria-valuenow", threshold)
        assert shown_counts(root) == in_python(lab, root, "w.counts") == counts
    expect(handle).to_be_focused()
    expect(handle).to_have_attribute("aria-valuetext", re.compile("false negatives 4"))
    expect(root).to_contain_text("0/0 counts as 0")


def test_a_million_scores_agree_with_python_wherever_the_threshold_comes_from(lab, show):
    root = show("ThresholdExplorer(big_y, big_s, cost_fp=1, cost_fn=9)")
    drag(lab, slider(root, "Threshold"), (0.2, 0.5), (0.61, 0.5))
    assert shown_counts(root) == in_python(lab, root, "w.counts")
    dragged = shown_counts(root)
    drag(lab, root.locator(".mx-roc .mx-canvas"), (0.5, 0.3), (0.7, 0.1))
    assert dragged != shown_counts(root) == in_python(lab, root, "w.counts")

    enter(root, "Threshold", 12.3456)
    shows(root, tp=f"{lab.evaluate('int((big_s[big_y] >= 12.3456).sum())'):,}")
    lab.evaluate("setattr(w, 'threshold', -7.654321)")
    expect(box(root, "Threshold")).to_have_value("-7.654321")
    assert shown_counts(root) == lab.evaluate("w.counts")
    lab.evaluate("setattr(w, 'threshold', np.inf)")
    shows(root, tp=0, fp=0)

    root.get_by_role("button", name="Go to the lowest cost").click()
    cost = f"{in_python(lab, root, 'w.counts.fp + 9 * w.counts.fn'):,}"
    shows(root, cost=cost)
    expect(value(root, "lowest")).to_contain_text(f"Lowest: {cost} at")


def test_compared_models_move_one_at_a_time_and_agree_with_python(lab, show):
    root = show("ThresholdExplorer(big_y, three, sample_weight=big_w, cost_fp=1, cost_fn=9)")

    def thresholds():
        names = ("Margin", "Forest", "Amount")
        counts = in_python(lab, root, "w.counts")
        for index, name in enumerate(names):
            shows(root, **{f"fp__{index}": f"{counts[name][1]:,.0f}"})
        shown = [float(box(root, f"Threshold of {name}").input_value()) for name in names]
        assert shown == lab.evaluate("list(w.threshold.values())")
        return shown

    assert thresholds()[:2] == [0, 0.5]
    slider(root, "Threshold of Forest").press("PageDown")
    enter(root, "Threshold of Amount", 123.456)
    assert thresholds() == [0, 0.4, 123.456]
    area = root.locator(".mx-roc .mx-canvas")
    point, bounds = root.locator(".mx-roc .mx-marker.mx-second").bounding_box(), area.bounding_box()
    x, y = ((point[a] + 5 - bounds[a]) / bounds[b] for a, b in (("x", "width"), ("y", "height")))
    drag(lab, area, (x, y), (0.7, 0.5))  # across the other two curves
    margin, forest, amount = thresholds()
    assert (margin, amount) == (0, 123.456) and forest < 0.4
    lab.evaluate("setattr(w, 'threshold', {'Margin': 7.5})")
    expect(box(root, "Threshold of Margin")).to_have_value("7.5")
    assert thresholds() == [7.5, forest, amount]
    expect(root).to_contain_text("The axis of Amount is logarithmic")
    assert "NaN" not in root.inner_html()


def test_a_busy_kernel_holds_up_no_model_and_loses_no_move(lab, show):
    root = show("ThresholdExplorer(y, {'A': s, '<b>B</b>': s})")
    lab.evaluate("w.observe(hold_the_answer, 'threshold')")
    slider(root, "Threshold of A").press("Home")
    slider(root, "Threshold of <b>B</b>").press("End")
    shows(root, tp__0=4, tp__1=0)
    for _ in range(2):
        release = lab.server.root / "release"
        release.touch()
        while release.exists():
            lab.page.wait_for_timeout(20)
    assert in_python(lab, root, "w.threshold") == {"A": 0, "<b>B</b>": 1}


@pytest.mark.parametrize(
    ("source", "name", "up", "down"),
    [
        ("ThresholdExplorer(y, s, threshold=0.505)", "Threshold", "0.51", "0.5"),
        ("FBetaExplorer(0.8, 0.4)", "Precision", "0.81", "0.8"),
        ("PrevalenceExplorer(0.9, 0.9)", "Sensitivity", "0.91", "0.9"),
    ],
)
def test_up_and_down_in_a_box_move_one_step(show, source, name, up, down):
    root = show(source)
    for key, expected in (("ArrowUp", up), ("ArrowDown", down)):
        box(root, name).press(key)
        expect(root).to_have_attribute("data-settled", "true")
        expect(box(root, name)).to_have_value(expected)


def take_hold(lab, control):
    """Focus a slider, and wait until Python has answered what that asks."""
    control.focus()
    for _ in range(2):
        lab.evaluate("None")


def test_a_slider_in_hand_is_drawn_while_the_kernel_is_busy(lab, show):
    root = show("FBetaExplorer(0.8, 0.4)")
    lab.evaluate("w.observe(hold_the_answer, 'recall')")
    take_hold(lab, slider(root, "Recall"))
    slider(root, "Recall").press("End")
    shows(root, recall="1.000", f1="0.889")
    expect(root).to_have_attribute("data-settled", "false")
    (lab.server.root / "release").touch()
    assert in_python(lab, root, "w.recall") == 1


def test_python_has_the_last_word_over_a_frame_drawn_ahead(lab, show):
    root = show("FBetaExplorer(0.8, 0.4)")
    lab.evaluate("w.observe(lambda change: setattr(w, 'precision', change.new), 'recall')")
    take_hold(lab, slider(root, "Recall"))
    slider(root, "Recall").press("End")
    shows(root, precision="1.000", f1="1.000")


def test_a_typed_threshold_never_sits_over_old_counts(lab, show):
    root = show("ThresholdExplorer(y, s, cost_fp=1, cost_fn=2)")
    lab.evaluate("w.observe(hold_the_answer, 'threshold')")
    release = lab.server.root / "release"
    enter(root, "Threshold", 0.12345)
    expect(value(root, "tp")).to_have_css("opacity", "0.3")
    expect(root.get_by_role("alert")).to_contain_text("Waiting for Python")
    below = (
        root.get_by_role("alert").bounding_box()["y"] - box(root, "Threshold").bounding_box()["y"]
    )
    assert 0 < below < 50
    release.touch()
    shows(root, tp=4, fp=3)
    expect(value(root, "tp")).to_have_css("opacity", "1")
    enter(root, "Threshold", 0.8)  # a stop, which needs no kernel
    shows(root, tp=1, fp=0)
    release.touch()
    assert in_python(lab, root, "w.threshold") == 0.8


def test_only_what_is_asked_for_shows(show):
    untaught = re.compile("confusion|precision|recall|F1|ROC|MCC|cost|rate", re.IGNORECASE)
    for source in (
        "ThresholdExplorer(y, s, panels=['scores', 'metrics'], metrics=['accuracy'])",
        "CountsExplorer(2, 1, 2, 3, metrics=['accuracy'])",
    ):
        root = show(source)
        shows(root, accuracy="0.625")
        assert not untaught.search(root.inner_text() + root.aria_snapshot())


def test_odd_data_draws_and_labels_stay_text(show):
    root = show("ThresholdExplorer(['<b>ham</b>'] * 3, [7, 7, 7], pos_label='spam')")
    shows(root, tp=0, fp=3, fn=0, tn=0)
    expect(root).to_contain_text("“<b>ham</b>” is negative")
    expect(root).to_contain_text("It needs both positives and negatives")
    for scores in ("[1e-12, 2e-12, 5e-12]", "[-1e300, 0, 1e300]", "1e9 + np.arange(3) / 1e6"):
        root = show(f"ThresholdExplorer([0, 1, 1], {scores}, cost_fp=0, cost_fn=0)")
        slider(root, "Threshold").press("Home")
        shows(root, tp=2, fp=1)
        assert "NaN" not in root.inner_html()


def test_the_students_function_is_drawn_beside_the_reference(lab, show):
    root = show("ThresholdExplorer(y, s, mine={'precision': really_recall, 'f1': unwritten})")
    shows(root, yours__precision="At 0.5 the reference is 0.667 and yours is 0.500")
    slider(root, "Threshold").press("Home")
    shows(root, yours__precision="At 0 the reference is 0.500 and yours is 1.000")
    expect(value(root, "verdict-f1")).to_contain_text("not written yet")
    expect(lab.output(1)).not_to_contain_text("noise")


def test_counts(lab, show):
    root = show("CountsExplorer(90, 5, 5, 0)")
    shows(root, f1="0.947", mcc="−0.053")
    slider(root, "True negatives").press("End")
    shows(root, f1="0.947", mcc="0.900", total="200 in all")
    enter(root, "False positives", -1)
    expect(root.get_by_role("alert")).to_contain_text("whole number from 0")
    expect(box(root, "False positives")).to_have_value("5")
    root.get_by_role("button", name="Swap the classes").press("Enter")
    shows(root, f1="0.952", mcc="0.900")
    assert in_python(lab, root, "w.counts") == [100, 5, 5, 90]
    root.get_by_role("button", name="Reset").click()
    enter(root, "True negatives", 99_900)
    shows(root, accuracy="0.9999", precision="0.947")
    expect(slider(root, "True negatives")).to_have_attribute("max", "100000")
    root.get_by_role("button", name="Reset").click()
    expect(slider(root, "True negatives")).to_have_attribute("max", "100")


def test_prevalence(show):
    root = show("PrevalenceExplorer(show_roc=True)")
    shows(root, precision="0.500", roc="FPR 0.100, TPR 0.900")
    for _ in range(9):
        slider(root, "Prevalence").press("ArrowLeft")
    shows(root, precision="0.083", tp="9,000", fp="99,000", roc="FPR 0.100, TPR 0.900")
    expect(root.locator(".mx-hundred .mx-tp")).to_have_count(8)
    expect(root.get_by_role("status")).to_contain_text("Precision 0.083")


def test_fbeta(lab, show):
    root = show("FBetaExplorer()")
    shows(root, fbeta="0.533", mean="0.600")
    slider(root, "Beta").press("ArrowRight")
    slider(root, "Beta").press("ArrowRight")
    shows(root, fbeta="0.444", f1="0.533")
    drag(lab, root.locator(".mx-canvas"), (0.5, 0.5), (1.1, 0.001))
    shows(root, precision="1.000", recall="1.000", fbeta="1.000")


@pytest.mark.parametrize(
    ("source", "first", "second", "setting", "shown"),
    [
        ("FBetaExplorer()", "Precision", "Recall", "recall", {"recall": "0.010"}),
        ("ThresholdExplorer(y, s)", "Threshold", "Threshold", "threshold", {"tp": 4, "fp": 4}),
    ],
)
def test_a_late_answer_leaves_typing_alone(lab, show, source, first, second, setting, shown):
    root = show(source)
    lab.evaluate(f"w.observe(hold_the_answer, '{first.lower()}')")
    release = lab.server.root / "release"
    enter(root, first, 0.9)
    box(root, second).fill("0.01")
    release.touch()
    in_python(lab, root, f"w.unobserve(hold_the_answer, '{first.lower()}')")
    assert box(root, second).input_value() == "0.01"
    box(root, second).press("Enter")
    shows(root, **shown)
    assert in_python(lab, root, f"w.{setting}") == 0.01


def test_a_box_follows_again_once_typing_is_over(lab, show):
    root = show("ThresholdExplorer(y, s)")
    threshold = box(root, "Threshold")
    for typed in ("0.5", ""):
        threshold.fill(typed)
        threshold.press("Enter")
        assert in_python(lab, root, "w.threshold") == float(threshold.input_value()) == 0.5
    lab.evaluate("setattr(w, 'threshold', 0.25)")
    expect(threshold).to_have_value("0.25")
    threshold.fill("0.1")
    drag(lab, slider(root, "Threshold"), (0.8, 0.5), (0.8, 0.5))
    assert in_python(lab, root, "w.threshold") == float(threshold.input_value()) > 0.7


@pytest.mark.parametrize("width", [1280, 440])
def test_the_line_never_crosses_a_label(lab, show, width):
    spans = """all => all.map(el => el.getBoundingClientRect())
        .map(({left, right}) => [left, right]).sort((a, b) => a[0] - b[0])"""
    lab.page.set_viewport_size({"width": width, "height": 1300})
    try:
        root = show("ThresholdExplorer(load('health').y_true, load('health').scores)")
        for threshold in (0, 0.05, 0.15, 0.3, 0.7, 0.85, 0.95, 1):
            enter(root, "Threshold", threshold)
            expect(root).to_have_attribute("data-settled", "true")
            for pair in (("tn", "fp"), ("fn", "tp")):
                labels = ", ".join(f'g:has(> text > [data-value="scores-{one}"])' for one in pair)
                a, b, c = root.locator(f".mx-cut, {labels}").evaluate_all(spans)
                assert a[1] < b[0] and b[1] < c[0], (threshold, pair)
    finally:
        lab.page.set_viewport_size({"width": 1280, "height": 1300})


def test_explorers_fetch_nothing(lab, show):
    urls = []

    def note(request):
        urls.append(request.url)

    lab.page.on("request", note)
    try:
        for source in EVERY_EXPLORER:
            show(source)
    finally:
        lab.page.remove_listener("request", note)
    # Blobs are scripts that came from the kernel. The rest is JupyterLab talking to its server.
    assert any(url.startswith("blob:") for url in urls)
    assert [url for url in urls if not url.startswith(("blob:", lab.server.base_url))] == []


def test_averaging(show):
    root = show("AveragingExplorer()")
    shows(root, macro="0.565", weighted="0.916", micro="0.907", accuracy="0.907")
    slider(root, "Size of class C").press("End")
    shows(root, matrix__CC=200, matrix__CA=400, micro="0.557", accuracy="0.557")


def test_roc_builder(lab, show):
    root = show("RocBuilder(y, s)")
    root.get_by_role("button", name="Next").click(click_count=2)
    expect(value(root, "story")).to_contain_text("1 positive and 1 negative")
    shows(root, recall="0.500", false_positive_rate="0.250", right=1, tied=1, wrong=2)
    root.get_by_role("listitem").last.click()
    shows(root, right=11, tied=1, wrong=4, area="0.719")
    assert in_python(lab, root, "w.step") == 7


def test_each_is_labelled_and_fits_a_narrow_dark_window(lab, show):
    lab.set_theme("Dark")
    lab.page.set_viewport_size({"width": 440, "height": 1300})
    try:
        for source in EVERY_EXPLORER:
            root = show(source)
            expect(root).to_have_css("color", "rgb(255, 255, 255)")
            expect(root).to_have_css("background-color", "rgb(17, 17, 17)")
            assert root.evaluate("el => el.scrollWidth <= el.clientWidth && el.clientWidth < 440")
            roles = re.findall(
                r"- (?:slider|spinbutton|button|img|table)\b.*", root.aria_snapshot()
            )
            assert roles and all(re.match(r'- \w+ "', role) for role in roles), source
    finally:
        lab.page.set_viewport_size({"width": 1280, "height": 1300})


def test_saving_keeps_no_data_and_reloading_keeps_the_threshold(lab, show):
    root = show("ThresholdExplorer(big_y, big_s)")
    slider(root, "Threshold").press("PageUp")
    counts = in_python(lab, root, "w.counts")
    lab.save()
    path = lab.server.root / "explorers.ipynb"
    assert "ThresholdExplorer" in nbformat.read(path, 4).cells[1].outputs[0].data["text/plain"]
    assert path.stat().st_size < 2500
    lab.open("explorers.ipynb")
    assert shown_counts(root) == counts


def test_an_explorer_that_has_lost_its_connection_says_so(lab, show):
    root = show("RocBuilder(y, s)")
    lab.evaluate("w.on_msg(w._receive, remove=True)")
    root.get_by_role("button", name="Next").click()
    expect(root.get_by_role("alert")).to_contain_text("run this cell again")
