"""Our marking page against nbgrader's formgrader, on the same simulated class, in Chromium."""

import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.timing import COURSE, run, table
from tests.browser.lab import chromium, serve
from tests.browser.marking import opened, press, reviewing, saved

LESSON, ESSAY = "03_precision_recall", "clinic_to_screening"
ANSWERS = 20
# From the key event to the first moment after the next frame has been drawn.
_TIME_PAINTS = """window.paints = [];
addEventListener("keydown", (event) => event.key === "Enter" && requestAnimationFrame(() => {
    setTimeout(() => paints.push(performance.now() - event.timeStamp));
}), true)"""
# The formgrader's keys wait for MathJax, which is on a CDN. Without it, its pages load sooner.
_NO_MATHJAX = """window.MathJax = {Hub: {
    Config() {}, Startup: {signal: {Interest() {}}},
}}"""


def _ours(browser: Any, course: Path) -> list[str]:
    rng, presses, start = random.Random(0), 0, time.perf_counter()
    with reviewing(course) as (address, _), opened(browser, address) as page:
        opening = time.perf_counter() - start
        page.evaluate(_TIME_PAINTS)
        for count in range(1, ANSWERS + 1):
            items = [key for key in "123" if rng.random() < 0.65]
            keys = ["a"] if len(items) == 3 else items or ["0"]
            press(page, *keys, "Enter")
            presses += len(keys) + 1
            while page.evaluate("paints.length") < count:
                time.sleep(0.005)
            saved(page)
        paints = page.evaluate("paints")
    return [f"{presses / ANSWERS:.1f}", _spread(paints), "0", f"{opening:.1f} s"]


def _formgrader(browser: Any, course: Path) -> list[str]:
    """Its quickest way: type the points, and use its shortcut for the next submission."""
    times, start = [], time.perf_counter()
    with serve(course) as server, browser.new_page() as page:
        page.route(lambda url: not url.startswith(server.base_url), lambda route: route.abort())
        page.set_extra_http_headers({"Authorization": f"token {server.token}"})
        page.add_init_script(_NO_MATHJAX)
        page.goto(server.url(f"formgrader/gradebook/{LESSON}/{LESSON}"))
        page.get_by_role("link", name="Submission #1", exact=True).click()
        ready = "window.formgrader?.grades?.loaded && formgrader.comments.loaded"
        page.wait_for_function(ready)
        opening = time.perf_counter() - start
        for _ in range(ANSWERS):
            page.locator(f"input#{ESSAY}").fill("2")
            shown = page.evaluate("formgrader.submission_id")
            start = time.perf_counter()
            page.keyboard.press("Control+.")
            page.wait_for_function(f"id => {ready} && formgrader.submission_id !== id", arg=shown)
            times.append((time.perf_counter() - start) * 1000)
    return ["3", _spread(times), "1", f"{opening:.1f} s"]


def _spread(milliseconds: list[float]) -> str:
    return f"{statistics.median(milliseconds):.0f} ms ({max(milliseconds):.0f})"


def report() -> Iterator[str]:
    rows = []
    for size in (300, 3000):
        with tempfile.TemporaryDirectory() as top, chromium() as browser:
            course = Path(top, "class")
            run([*COURSE, "demo", "--students", str(size), "--class", str(course)], Path(top))
            rows.append([f"{size:,}", "`review`", *_ours(browser, course)])
            if size == 300:
                rows.append([f"{size:,}", "Formgrader", *_formgrader(browser, course)])
    heads = ["Keys an answer", "To the next answer", "Page loads", "Command to first answer"]
    yield table(["Students", "Page", *heads], rows)
