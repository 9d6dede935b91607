"""From opening a lesson on the site to its first verdict, with Pyodide served beside the site."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil

from benchmarks.timing import COURSE, run, seconds, table
from tests.browser.lab import BROWSER_FLAGS, find_browser
from tests.site import pyodide
from tests.site.tab import Tab, host

LESSON = "01_outcomes/01_outcomes.ipynb"
REPEATS = 3
READING_SECONDS = 3  # the kernel stores its compiled modules while the learner reads


def report() -> Iterator[str]:
    from playwright.sync_api import sync_playwright

    sent: list[tuple[str, int]] = []
    visits: dict[str, list[tuple[float, float]]] = {"Cold": [], "Warm": []}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Path(scratch, "site")
        building = seconds(lambda: run([*COURSE, "site", "--out", site]))
        size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
        pyodide.serve_beside(site)
        with host(site, sent) as address:
            for repeat in range(REPEATS):
                # A profile on disk, as a private one does not cache large files.
                context = playwright.chromium.launch_persistent_context(
                    Path(scratch, f"profile-{repeat}"),
                    executable_path=find_browser(),
                    args=BROWSER_FLAGS,
                )
                for measured in visits.values():
                    measured.append(_visit(context, address, sent))
                context.close()
    yield table(
        ["Visit", "To the first verdict (median)", "Range", "Fetched, uncompressed"],
        [_row(name, measured) for name, measured in visits.items()],
    )
    load = psutil.getloadavg()[0]
    yield f"Building took {building:.0f} s and wrote {size / 1e6:.0f} MB. Load average: {load:.1f}."


def _visit(context: Any, address: str, sent: list[tuple[str, int]]) -> tuple[float, float]:
    sent.clear()
    with Tab(context, address) as tab:
        taken = seconds(lambda: (tab.open(LESSON), tab.run_to_first_verdict()))
        fetched = sum(size for _, size in sent)
        time.sleep(READING_SECONDS)
    return taken, fetched


def _row(name: str, measured: list[tuple[float, float]]) -> list[str]:
    times, sizes = zip(*measured, strict=True)
    spread = f"{min(times):.1f} to {max(times):.1f} s"
    return [name, f"{statistics.median(times):.1f} s", spread, f"{max(sizes) / 1e6:.1f} MB"]
