"""Time the explorers in real JupyterLab: python -m benchmarks explorers

A move is a real key press or mouse move. It is timed inside the page, from the event's own time
stamp until the first frame that holds the new numbers or picture has been painted.
"""

import os
import platform
import random
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Locator

from benchmarks.timing import table
from tests.browser.lab import Lab, chromium, find_browser, serve, write_notebook

MOVES = 30
SLOW_MOVES = 10
OPENINGS = 3

SETUP = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import FloatSlider, interact

from explore import *
from reference_impl import binary_counts, precision_recall_curve, roc_curve

def simulate(size):
    rng = np.random.default_rng(0)
    y = rng.random(size) < 0.4
    return y, 1 / (1 + np.exp(0.75 - 1.5 * y - rng.normal(size=size)))

def with_interact(y, scores):
    # The same five panels. All that does not depend on the threshold is computed once.
    fpr, tpr, _ = roc_curve(y, scores)
    precisions, recalls, _ = precision_recall_curve(y, scores)
    heights = y + np.random.default_rng(0).uniform(0, 0.8, len(y))
    edges = np.linspace(0, 1, 101)
    bins = [np.histogram(scores[y == kind], edges)[0] for kind in (0, 1)]
    names = ["accuracy", "precision", "recall", "f1"]

    def draw(threshold):
        counts = binary_counts(y, scores >= threshold)
        _, axes = plt.subplot_mosaic("ssss;cmrp", figsize=(11, 5.5))
        if len(y) <= 600:
            axes["s"].scatter(scores, heights, c=2 * y + (scores >= threshold))
        else:
            for sizes in bins:
                axes["s"].stairs(sizes, edges, fill=True, alpha=0.6)
        axes["s"].axvline(threshold)
        cells = np.array([[counts.tn, counts.fp], [counts.fn, counts.tp]])
        axes["c"].imshow(cells)
        for (row, column), cell in np.ndenumerate(cells):
            axes["c"].text(column, row, cell)
        axes["m"].bar_label(axes["m"].barh(names, [getattr(counts, name) for name in names]))
        axes["r"].plot(fpr, tpr, "-", counts.false_positive_rate, counts.recall, "o")
        axes["p"].plot(recalls, precisions, "-", counts.recall, counts.precision, "o")
        plt.show()

    interact(draw, threshold=FloatSlider(0.5, min=0, max=1, step=0.01))

million = simulate(1_000_000)
y, scores = simulate(10_000)
three = {"A": scores, "B": scores**2, "C": np.random.default_rng(1).permutation(scores)}
"""

# The explorer, the slider to move, and a number that the move changes.
EXPLORERS = [
    ("ThresholdExplorer(*million)", "Threshold", "tp"),
    ("ThresholdExplorer(y, three)", "Threshold of A", "tp-0"),
    ("CalibrationExplorer(y, scores)", "Shift", "brier"),
    ("CountsExplorer(40, 10, 20, 930)", "True positives", "recall"),
    ("PrevalenceExplorer(show_roc=True)", "Prevalence", "precision"),
    ("FBetaExplorer()", "Beta", "fbeta"),
    ("AveragingExplorer()", "Size of class C", "macro"),
    ("RocBuilder([1, 0] * 8, range(16, 0, -1))", "Step", "story"),
]
DATA = {
    "ThresholdExplorer(*million)": ", 1,000,000 scores",
    "ThresholdExplorer(y, three)": ", three models of 10,000",
    "CalibrationExplorer(y, scores)": ", 10,000 scores",
}

# Sets window.timing to a promise of the milliseconds from the next `trigger` event (or from now)
# to the paint that follows a change in what `selector` shows.
STOPWATCH = """(output, [selector, trigger]) => {
    const read = () => {
        const el = output.querySelector(selector);
        return el && (el.src ?? el.textContent);
    };
    const [before, old] = [read(), output.querySelector(selector)];
    const changed = () => read() && (trigger ? read() !== before : !old?.isConnected);
    let start = performance.now();
    const note = (event) => { start = event.timeStamp };
    if (trigger) window.addEventListener(trigger, note, { capture: true, once: true });
    window.timing = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${selector} never changed`)), 30000);
        const observer = new MutationObserver(async () => {
            if (!changed()) return;
            observer.disconnect();
            await output.querySelector(selector).decode?.();
            // A message posted from an animation frame arrives once that frame has been painted.
            requestAnimationFrame(() => {
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => resolve(performance.now() - start);
                port2.postMessage(null);
            });
        });
        observer.observe(output, { subtree: true, childList: true, attributes: true });
    });
}"""


def timed(lab: Lab, selector: str, trigger: str | None, action: Callable[[], None]) -> float:
    lab.output(1).evaluate(STOPWATCH, [selector, trigger])
    # Start at any point between two frames, as a hand does.
    lab.page.wait_for_timeout(random.uniform(30, 47) if trigger else 0)
    action()
    return lab.page.evaluate("window.timing")


def open_times(lab: Lab, source: str, selector: str, repeats: int = 1) -> list[float]:
    """Milliseconds from asking JupyterLab to run the cell until its output is painted."""
    lab.set_source(1, source)
    return [timed(lab, selector, None, lambda: lab.run(1)) for _ in range(repeats)]


def key_times(lab: Lab, slider: Locator, selector: str, moves: int) -> list[float]:
    slider.focus()
    keys = iter(["PageUp", "PageDown"] * moves)
    return [
        timed(lab, selector, "keydown", lambda: lab.page.keyboard.press(next(keys)))
        for _ in range(moves)
    ]


def drag_times(lab: Lab, slider: Locator, selector: str) -> list[float]:
    bounds, mouse = slider.bounding_box(), lab.page.mouse
    assert bounds is not None
    y = bounds["y"] + bounds["height"] / 2
    xs = (bounds["x"] + bounds["width"] * share for share in [0.4, 0.6] * MOVES)
    mouse.move(next(xs), y)
    mouse.down()
    times = [
        timed(lab, selector, "pointermove", lambda: mouse.move(next(xs), y)) for _ in range(MOVES)
    ]
    mouse.up()
    return times


def summary(times: list[float]) -> str:
    return f"{median(times):.0f} ms ({quantiles(times, n=10, method='inclusive')[-1]:.0f})"


def compare_moves(lab: Lab) -> Iterator[list[str]]:
    slider = lab.output(1).get_by_role("slider")
    for size in (200, 100_000):
        open_times(lab, f"ThresholdExplorer(*simulate({size}))", ".mx-handle")
        keys = key_times(lab, slider, ".mx-matrix", MOVES)
        drags = drag_times(lab, slider, ".mx-matrix")
        open_times(lab, f"with_interact(*simulate({size}))", "img")
        usual = key_times(lab, slider, "img", SLOW_MOVES)
        ratio = f"{median(usual) / median(keys):.0f}x"
        yield [f"{size:,}", *map(summary, (drags, keys, usual)), ratio]


def time_each(lab: Lab) -> Iterator[list[str]]:
    for source, slider, name in EXPLORERS:
        selector = f'[data-value="{name}"]'
        repeat = f"__import__('timeit').repeat(lambda: {source}, number=1, repeat={OPENINGS})"
        construct = 1000 * median(lab.evaluate(repeat))
        opening = median(open_times(lab, source, selector, OPENINGS))
        control = lab.output(1).get_by_role("slider", name=slider, exact=True)
        moves = summary(key_times(lab, control, selector, MOVES))
        label = source.split("(")[0] + DATA.get(source, "")
        yield [label, f"{construct:.1f} ms", f"{opening:.0f} ms", moves]


def report() -> Iterator[str]:
    if find_browser() is None:
        raise SystemExit("The explorers benchmark needs Chromium or Chrome on PATH.")
    random.seed(0)
    with tempfile.TemporaryDirectory() as folder:
        write_notebook(Path(folder) / "timing.ipynb", [SETUP, ""])
        with chromium() as browser, serve(folder) as server, Lab(browser, server) as lab:
            lab.open("timing.ipynb")
            lab.run(0)
            lab.set_source(0, "# Set up")
            heads = ["Simulated scores", "ThresholdExplorer, drag", "ThresholdExplorer, key"]
            yield table([*heads, "interact, key", "Ratio of key presses"], compare_moves(lab))
            heads = ["Explorer", "Construct in Python", "Run cell to paint", "Move to paint"]
            yield table(heads, time_each(lab))
            machine = [f"Headless Chromium {browser.version}, no GPU"]
            machine.append(f"{os.cpu_count()} cores, {platform.machine()}")
            yield table(
                ["Browser", "Machine", "Moves are given as"],
                [[*machine, "median (90th percentile)"]],
            )
