"""From opening a lesson on the site to its first verdict, with Pyodide served beside the site."""

import gzip
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import psutil

from benchmarks.timing import COURSE, run, seconds, table
from tests.browser.lab import BROWSER_FLAGS, find_browser
from tests.site import pyodide
from tests.site.tab import Tab, host

LESSON = "01_outcomes/01_outcomes.ipynb"
REPEATS = 3
READING_SECONDS = 3  # the kernel stores its compiled modules while the learner reads

Visit = tuple[float, int, int]  # seconds, bytes, and bytes from a host that uses gzip


def report() -> Iterator[str]:
    from playwright.sync_api import sync_playwright

    sent: list[tuple[str, int]] = []
    visits: dict[str, list[Visit]] = {"Cold": [], "Warm": []}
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
                    measured.append(_visit(context, address, site, sent))
                context.close()
    yield table(
        ["Visit", "To the first verdict (median)", "Range", "Fetched", "With gzip"],
        [_row(name, measured) for name, measured in visits.items()],
    )
    load = psutil.getloadavg()[0]
    yield f"Building took {building:.0f} s and wrote {size / 1e6:.0f} MB. Load average: {load:.1f}."


def _visit(context: Any, address: str, site: Path, sent: list[tuple[str, int]]) -> Visit:
    sent.clear()
    with Tab(context, address) as tab:
        taken = seconds(lambda: (tab.open(LESSON), tab.run_to_first_verdict()))
        fetched = list(sent)
        time.sleep(READING_SECONDS)
    return taken, sum(size for _, size in fetched), sum(_gzipped(site, url) for url, _ in fetched)


def _gzipped(site: Path, url: str) -> int:
    path = site / unquote(urlsplit(url).path).lstrip("/")
    return len(gzip.compress(path.read_bytes(), 6)) if path.is_file() else 0


def _row(name: str, measured: list[Visit]) -> list[str]:
    times, *sizes = zip(*measured, strict=True)
    spread = f"{min(times):.1f} to {max(times):.1f} s"
    fetched = [f"{max(size) / 1e6:.1f} MB" for size in sizes]
    return [name, f"{statistics.median(times):.1f} s", spread, *fetched]
