"""A real kernel is the oracle: what passes there passes in `grade`, or waits for a person.

METRICS_COURSE_NOTEBOOKS=3000 makes it a long run, and METRICS_COURSE_FIRST picks other notebooks.
"""

import os
import random
import re
from collections import Counter
from contextlib import contextmanager

import pytest
from jupyter_client.manager import start_new_kernel

from tests.classroom.habits import LOCAL_LIBRARY, Student
from tests.support import grade, hand_in, needs_sandbox, scores

LESSONS = ["01_outcomes", "03_precision_recall", "04_f_scores", "07_thresholds", "08_roc_auc"]
FIRST = int(os.environ.get("METRICS_COURSE_FIRST", 0))
SEEDS = range(FIRST, FIRST + int(os.environ.get("METRICS_COURSE_NOTEBOOKS", 40)))
PER_KERNEL = 50  # a new one for each notebook would take ten times as long
FRESH_START = """
%reset -f
import os, sys, tempfile, warnings, numpy
os.chdir(tempfile.mkdtemp(dir={top!r})); warnings.resetwarnings(); numpy.seterr(all="warn")
sys.path[:] = [{top!r}, *(p for p in sys.path if p != {top!r})]; sys.path_importer_cache.clear()
get_ipython().compile.reset_compiler_flags()
%reset -f
"""


@contextmanager
def kernel():
    manager, client = start_new_kernel()
    try:
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def passed_in(client, notebook, top):
    """Runs every cell from the top, going on after an error, as a student would by hand."""
    shown = []
    code = ("".join(cell["source"]) for cell in notebook.cells if cell["cell_type"] == "code")
    for source in [FRESH_START.format(top=str(top)), *code]:
        client.execute_interactive(
            source, timeout=120, stop_on_error=False, allow_stdin=False, output_hook=shown.append
        )
    texts = (message["content"].get("data", {}).get("text/plain", "") for message in shown)
    return {found[1] for text in texts if (found := re.match(r"(\w+): passed", text))}


@pytest.mark.platform
@needs_sandbox
def test_what_passes_in_a_real_kernel_passes_or_waits(tmp_path):
    (tmp_path / f"{LOCAL_LIBRARY}.py").write_text("one = 1")
    notebooks = {f"s{n}": Student(LESSONS[n % 5], random.Random(n)).notebook for n in SEEDS}
    names, passed = list(notebooks), {}
    for start in range(0, len(names), PER_KERNEL):
        with kernel() as client:
            for name in names[start : start + PER_KERNEL]:
                passed[name] = passed_in(client, notebooks[name], tmp_path)
    grade(hand_in(tmp_path / "in", notebooks), tmp_path / "class")

    rows, tally, unfair = scores(tmp_path / "class"), Counter(), []
    for student, exercises in passed.items():
        needs_laptop = LOCAL_LIBRARY.encode() in notebooks[student].encode()
        for row in (rows[student][exercise] for exercise in sorted(exercises)):
            waits = row["status"] == "needs_marking" and LOCAL_LIBRARY in row["note"]
            tally[row["status"]] += 1
            if row["status"] != "passed" and not (waits and needs_laptop):
                unfair.append((student, row["exercise"], row["status"], row["note"][:150]))
    print(len(notebooks), "notebooks:", dict(tally), *unfair, sep="\n")
    assert unfair == []
    assert tally["passed"] > 4 * len(notebooks)
