"""Time `practice()` in real JupyterLab, from a key press to the paint that answers it."""

import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.explorers import MOVES, OPENINGS, open_times, summary, timed
from benchmarks.timing import table
from grader.learner.workspace import copy_lessons
from grader.practising.record import FILE_NAME, Attempt, Record
from grader.problems import catalogue
from tests.browser.lab import Lab, chromium, serve, write_notebook

PROBLEM, VERDICT = '[data-part="problem"]', '[data-part="verdict"]'
EARLIER_ATTEMPTS = (300, 3000)  # simulated, over every kind


def sitting_times(lab: Lab, call: str) -> list[str]:
    opening = median(open_times(lab, call, PROBLEM, OPENINGS))
    lab.output(1).get_by_role("textbox").focus()
    enter = partial(lab.page.keyboard.press, "Enter")
    verdicts, problems = [], []
    for _ in range(MOVES):
        lab.page.keyboard.type("?")
        verdicts.append(timed(lab, VERDICT, "keydown", enter))
        problems.append(timed(lab, PROBLEM, "keydown", enter))
    return [f"{opening:.0f} ms", summary(verdicts), summary(problems)]


def simulate_record(path: Path, count: int) -> None:
    path.unlink(missing_ok=True)
    record = Record(path)
    for seed, kind in enumerate(islice(cycle(catalogue.load()), count)):
        record.add(Attempt(kind, seed, datetime.now(UTC), is_right=True))


def report() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, rows = Path(scratch), []
        copy_lessons(folder)
        write_notebook(folder / "timing.ipynb", ["from grader import practice", ""])
        with chromium() as browser, serve(folder) as server, Lab(browser, server) as lab:
            lab.open("timing.ipynb")
            lab.run(0)
            for count in EARLIER_ATTEMPTS:
                simulate_record(folder / FILE_NAME, count)
                rows.append([f"{count:,}", *sitting_times(lab, "practice()")])
    heads = ["Earlier attempts", "Run cell to paint", "Enter to verdict", "Enter to next problem"]
    yield table(heads, rows)
