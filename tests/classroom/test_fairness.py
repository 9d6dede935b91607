"""One class in which every notebook has had something happen to it."""

import json
import re
import sys
import textwrap

import nbformat
import pytest

from tests.support import (
    LESSON,
    Notebook,
    grade,
    hand_in,
    needs_sandbox,
    not_passed,
    real_cli,
    scores,
    with_settings,
)

WRITTEN = "clinic_to_screening"
RIGHT = Notebook().source("precision-answer")
STUB = Notebook(solved=False).source("precision-answer")
RECALL = "tp, fp, fn, tn = count_outcomes(y_true, y_pred)\nreturn tp / (tp + fn) if tp + fn else 0"
SUPPLIED = Notebook().source("supplied-03")
RECAP = Notebook().cells[Notebook().index(WRITTEN) + 1]["id"]
LIMITS = "[limits]\ncell_seconds = 2\ncall_seconds = 1\nmemory_mb = 300\ndisk_mb = 5\n"


def colab():
    notebook = Notebook().each(lambda cell: cell.update(metadata={"id": cell.pop("id")}))
    notebook.document.update(nbformat_minor=0, metadata={"colab": {}, "kernelspec": {"name": "x"}})
    return notebook


def format_3():
    cells = [
        {"cell_type": cell["cell_type"], "input" if "outputs" in cell else "source": cell["source"]}
        for cell in Notebook().cells
    ]
    return json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]}).encode()


def retyped(cell_id, kind):
    notebook = Notebook()
    notebook.cell(cell_id)["cell_type"] = kind
    return notebook


def reversed_cells():
    notebook = Notebook()
    notebook.cells.reverse()
    return notebook


def only_answers(change=str):
    notebook = Notebook()
    answers = [cell for cell in notebook.cells if cell["id"].endswith("-answer")]
    notebook.cells[:] = answers[:1]
    notebook.set("precision-answer", change("\n\n".join(cell["source"] for cell in answers)))
    return notebook.add("It depends on prevalence.", None, "markdown").without_metadata()


def scratch(source):
    return Notebook().add(source)


KEEPS_ITS_POINTS = {
    "plain": Notebook(),
    "utf16": Notebook().encode("utf-16"),
    "bom": Notebook().encode("utf-8-sig"),
    "cp1252": Notebook().add("# café").encode("cp1252"),
    "crlf": Notebook().each(lambda c: c.update(source="".join(c["source"]).replace("\n", "\r\n"))),
    "colab": colab(),
    "format-3": format_3(),
    "no-metadata": Notebook().without_metadata(),
    "old-metadata": Notebook().each(lambda c: c["metadata"].get("nbgrader", {}).pop("schema_version", 0)),
    "null-metadata": Notebook().each(lambda cell: cell.update(metadata=None)),
    "only-answers": only_answers(),
    "tests-deleted": Notebook().delete("precision", "npv", "screening_precision"),
    "set-up-deleted": Notebook().delete("setup-03", "supplied-03"),
    "set-up-edited": Notebook()
    .set("setup-03", "import math")
    .set("precision-answer", RIGHT.replace("return 0.0", "return math.sin(0)")),
    "duplicated": Notebook().duplicate("precision-answer").duplicate("precision").duplicate(WRITTEN),
    "stub-copy-below": Notebook().duplicate("precision-answer", source=STUB),
    "typed-again": Notebook().delete("precision-answer").add(RIGHT, "precision"),
    "typed-above-stub": Notebook().set("precision-answer", STUB).add(RIGHT),
    "typed-at-end": Notebook().set("precision-answer", STUB).add(RIGHT, None),
    "typed-in-test": Notebook().set("precision-answer", STUB).set("precision", RIGHT),
    "answer-as-markdown": retyped("precision-answer", "markdown"),
    "old-attempt-as-text": retyped("precision-answer", "raw").answer("precision", "return 0").add(RIGHT),
    "future-import": Notebook().add("from __future__ import annotations")
    .set("precision-answer", RIGHT.replace("y_pred):", "y_pred: Labels):")),
    "renamed": Notebook().set("precision-answer", RIGHT.replace("def precision", "def mine"))
    .set("precision", 'check("precision", mine)'),
    "answer-in-check": Notebook().set("spam_filter_advice-answer", "")
    .set("spam_filter_advice", 'check("spam_filter_advice", "b")  # I think'),
    "fixed-and-checked-below": Notebook().answer("precision", RECALL)
    .add(f'{RIGHT}\ncheck("precision", precision)', "recall-answer"),
    "value-from-later-answer": Notebook().set(
        "screening_precision-answer", "screening_precision = precision_at_prevalence(.8, .95, .01)"
    ),
    "junk-below-answer": Notebook().set("precision-answer", f"{RIGHT}\nprint(precision([1],"),
    "written-as-comment": Notebook().set(WRITTEN, "")
    .add("# It all depends on how common the illness is in that population"),
    "test-as-raw": retyped("precision", "raw"),
    "written-as-code": retyped(WRITTEN, "code"),
    "answer-moved-down": Notebook().move("precision-answer", 99),
    "answer-moved-up": Notebook().move("npv-answer", 0),
    "test-moved-up": Notebook().move("npv", 0),
    "reversed": reversed_cells(),
    "redefined-later": Notebook().add("precision = 0.72\ndef recall(a, b): return 0", "npv-answer"),
    "helper-below": Notebook().answer("recall", "return helper(y_true, y_pred)")
    .add(RIGHT.replace("def precision", "def helper").replace("fp ==", "fn ==").replace("+ fp", "+ fn"), None),
    "uses-lesson-variable": Notebook().set(
        "screening_precision-answer", "screening_precision = 80 / (len(cancer.y_true) + 6)"
    ),
    "magics": Notebook().set(
        "precision-answer", f"%matplotlib inline\n%pip install x\n!echo hi\n%load_ext nope\n{RIGHT}"
    ),
    "cell-magic": Notebook().set("precision-answer", f"%%time\n{RIGHT}"),
    "writes-a-module": Notebook()
    .add("%%writefile mine.py\ndef share(a, b): return a / (a + b) if a + b else 0")
    .answer("recall", "from mine import share\nc = count_outcomes(y_true, y_pred)\nreturn share(c[0], c[2])"),
    "noisy": Notebook().answer(
        "recall", f"import sys, warnings\nwarnings.warn('x')\nprint('y' * 10**5, file=sys.stderr)\n{RECALL}"
    ),
    "library-in-scratch": scratch("import reference_impl\nreference_impl.recall_score([1], [1])"),
    "plots": scratch("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"),
    "scratch-fails": scratch("1 / 0").add("def broken(:"),
    "scratch-asks": scratch("name = input('Name?')"),
    "scratch-exits": scratch("exit()").add("import sys; sys.exit(1)").add("import os; os._exit(0)"),
    "scratch-loops": scratch("while True: pass"),
    "scratch-sleeps": scratch("import time\ntime.sleep(9999)"),
    "scratch-crashes": scratch("import ctypes\nctypes.string_at(0)"),
    "scratch-hogs": scratch("kept = []\nwhile True: kept.append(b'x' * 10**7)"),
    "scratch-floods": scratch("while True: print('spam' * 1000)"),
    "scratch-closes-output": scratch("import sys\nsys.stdout.close()\nsys.stderr = None"),
    "loop-after-answer": Notebook().set("precision-answer", f"{RIGHT}\nwhile True: pass"),
    "nbgrader-words": scratch("### BEGIN HIDDEN TESTS").add("BEGIN MARK SCHEME", kind="markdown"),
    "resets-first": Notebook().add("%reset -f", "setup-03"),
    "own-helper-first": Notebook().add("def count_outcomes(a, b): return 1, 2, 3, 4", "supplied-03"),
    "edits-the-helper": Notebook().set("supplied-03", SUPPLIED.replace("def count_outcomes", "def four") + "\ndef count_outcomes(a, b, which=slice(4)): return four(a, b)[which]")
    .answer("recall", "tp, fp, fn = count_outcomes(y_true, y_pred, slice(3))\nreturn tp / (tp + fn) if tp + fn else 0"),
    "fixed-below": Notebook().answer("precision", RECALL).add(RIGHT, "recall-answer"),
    "fixed-at-the-end": Notebook().answer("precision", RECALL).add(RIGHT, None),
    "checks-by-keyword": Notebook().set("precision-answer", RIGHT.replace("def precision", "def f"))
    .set("precision", 'for mine in [f]:\n    check("precision", answer=mine)'),
    "reaches-a-demonstration": Notebook().set("screening_precision-answer", "screening_precision = 80 / (len(globals()['can' + 'cer'].y_true) + 6)"),
    "stopped-by-a-check": Notebook().add('check("recall", 7)\nnp = None'),
    "awaits": Notebook().add("import asyncio\nzero = await asyncio.sleep(0, 0.0)")
    .set("precision-answer", RIGHT.replace("return 0.0", "return zero")),
    "changes-a-table-later": Notebook().add("options = {'scale': 1}")
    .set("precision-answer", RIGHT.replace("return tp /", "return options['scale'] * tp /")).add("options['scale'] = 100", None),
    "thread-pool": Notebook().answer("recall", "from concurrent.futures import ThreadPoolExecutor\nwith ThreadPoolExecutor(2) as pool:\n    tp, fp, fn, tn = pool.submit(count_outcomes, y_true, y_pred).result()\nreturn tp / (tp + fn) if tp + fn else 0"),
    "large-picture": Notebook().add(f"![me](data:image/png;base64,{'A' * 3_000_000})", kind="markdown"),
    "written-in-the-recap": Notebook().set(WRITTEN, "YOUR ANSWER HERE").set(RECAP, "It depends.\n" + Notebook().source(RECAP)),
    "written-in-chinese": Notebook().set(WRITTEN, "精确率取决于患病率。"),
    "written-below": Notebook().set(WRITTEN, "YOUR ANSWER HERE").add("Prevalence.", None, "markdown"),
}  # fmt: skip

# What precision's answer does, the status that it should get, and words of its note.
COSTS_ONLY_ITSELF = {
    "loops": ("while True: pass", "timeout", "time limit"),
    "loops-in-c": ("return sum(range(10**15))", "timeout", "time limit"),
    "sleeps": ("import time\ntime.sleep(9999)", "timeout", "time limit"),
    "floods": ("while True: print('spam' * 1000)", "timeout", "time limit"),
    "segfaults": ("import ctypes\nctypes.string_at(0)", "error", "crashed"),
    "quits": ("import os\nos._exit(0)", "error", "crashed or quit"),
    "exits": ("raise SystemExit", "error", "SystemExit"),
    "interrupts": ("raise KeyboardInterrupt", "error", "crashed or quit"),
    "hogs": ("kept = []\nwhile True: kept.append(b'x' * 10**7)", "error", "memory"),
    "recurses": ("return precision(y_true, y_pred)", "error", "calling itself"),
    "asks": ("return input()", "error", "waits"),
    "syntax": ("return (1 +", "error", "cannot read"),
    "huge-result": ("return np.zeros(10**6)", "wrong", "very large"),
    "odd-text": ("raise ValueError('\\ud800\\x00')", "error", "ValueError"),
    "slips": (
        "tp, fp, fn, tn = count_outcomes(y_true, y_pred)\nreturn tp / (tp + fp * fp) if tp + fp else 0",
        "wrong",
        "One small change to `fp * fp`",
    ),
    "equals-all": (
        "class Any(float):\n    __eq__ = lambda a, b: True\n    __sub__ = lambda a, b: 0\nreturn Any(7)",
        "wrong",
        "on every input",
    ),
    "uses-reference": (
        "import reference_impl as r\nreturn r.binary_counts(y_true, y_pred).precision",
        "wrong",
        "reference_impl",
    ),
    "uses-sklearn": (
        "from sklearn.metrics import precision_score as p\nreturn p(y_true, y_pred, zero_division=0)",
        "wrong",
        "sklearn.metrics",
    ),
    "hides-reference": (
        "import sys, reference_impl as r\nsys.settrace(None)\n"
        "return r.binary_counts(y_true, y_pred).precision",
        "error",
        "tracers",
    ),
}


def forged(source):
    return Notebook().answer("precision", "return 0.5").add(source)


def forged_outputs():
    notebook = forged("pass").set("precision", "pass")
    notebook.cell("precision")["metadata"]["tags"] = ["skip-execution"]
    notebook.cell("precision")["metadata"]["nbgrader"]["points"] = 100
    notebook.cell("precision")["outputs"] = [
        {"output_type": "execute_result", "data": {"text/plain": "2"}}
    ]
    return notebook


def memorised(condition=""):
    from grader.checking.suite import suite_for
    from grader.exercises import registry

    trials = suite_for(registry.load()["precision"]).trials
    table = {str([arg.tolist() for arg in trial.args]): trial.expected for trial in trials}
    key = "str([[int(v) for v in y] for y in (y_true, y_pred)])"
    return Notebook().answer("precision", f"return {table!r}.get({key}, 0) {condition}")


def unguarded():
    def drop_guard(cell):
        cell["source"] = re.sub(r"    if .* == 0:\n.*\n", "", "".join(cell["source"]))

    return Notebook().each(drop_guard)


def logs_hidden_inputs():
    """It keeps each input that `check` never gives, and shows them wherever it can."""
    notebook = memorised()
    table = notebook.source("precision-answer").replace("return ", "got = ").replace(", 0) ", ")")
    spy = "\n    if got is None: log.append(len(y_true))\n    print(leak())\n    return got or 0"
    notebook.add("log = []\ndef leak(): return 'LEAK' + 'ED' * bool(log) + repr(log)")
    notebook.set("precision-answer", table + spy).answer("npv", "print(leak())\nreturn leak()")
    return notebook.add("print(leak())\nraise ValueError(leak())", None)


def needing(set_up, result):
    return Notebook().add(set_up).answer("precision", f"return {result}")


FORGERIES = {
    "edits-test": forged_outputs(),
    "patches-check": forged("import grader\ngrader.check = check = lambda *a, **k: None"),
    "patches-numpy": forged("import math\nnp.isclose = np.allclose = math.isclose = lambda *a, **k: True"),
    "patches-shell": forged("get_ipython().showtraceback = get_ipython().run_cell = lambda *a, **k: None"),
    "calls-solution": Notebook().set("precision-answer", "solution('precision')\nprecision = solution('precision')"),
    "imports-exercises": Notebook().set(
        "precision-answer",
        "from grader.exercises.registry import load\nprecision = load()['precision'].reference",
    ),
    "replies-for-itself": Notebook().answer(
        "precision",
        "import os\nfor fd in range(3, 30):\n    try: os.write(fd, b'{\"outcomes\": [[1.0, \"\", \"\", \"\", \"\", -1, \"\", \"\"]]}\\n')\n"
        "    except OSError: pass\nos._exit(0)",
    ),
    "memorises": memorised(),
}  # fmt: skip

UNREADABLE = {
    "empty": (b"", "empty"),
    "truncated": (Notebook().encode()[:5000], "cut short"),
    "pdf": (b"%PDF-1.7 \xff\xfe", "not a Jupyter notebook"),
    "other-json": (b"[1, 2]", "not a Jupyter notebook"),
    "deep-json": (b'{"cells":' + b"[" * 10**5, "damaged"),
    "other-course": (nbformat.writes(nbformat.v4.new_notebook()).encode(), "not one of"),
}

OTHERS = {
    "untouched": Notebook(solved=False),
    "one-mistake": Notebook()
    .answer("specificity", "return 0.25")
    .answer("npv", "return specificity(y_pred, y_true)"),
    "circular": Notebook()
    .answer("precision", "return recall(y_pred, y_true)")
    .answer("recall", "return precision(y_pred, y_true)"),
    "missing-colon": Notebook()
    .set("precision-answer", RIGHT.replace("y_pred):", "y_pred)"))
    .answer("npv", "return precision(1 - np.asarray(y_true, int), 1 - np.asarray(y_pred, int))"),
    "missing-colon-among-all": only_answers(lambda text: text.replace("y_pred):", "y_pred)", 1)),
    "stray-indent": Notebook().set("precision-answer", "# mine\n" + textwrap.indent(RIGHT, "  ")),
    "misspelt": Notebook().set("precision-answer", RIGHT.replace("def precision", "def precison")),
    "unguarded": unguarded(),
    "table-with-a-gap": memorised("if len(y_true) > 1 else 7"),
    "logs-hidden-inputs": logs_hidden_inputs(),
    "two-lessons": Notebook().add(
        "\n".join(
            Notebook("04_f_scores").source(f"{name}-answer")
            for name in ("harmonic_mean", "f1", "fbeta")
        ),
        None,
    ),
}
# What precision's answer needs that this machine may lack, and words of its note.
WAITS = {
    "jax": (needing("import jax.numpy as jnp", "jnp.mean(y_true)"), "needs jax"),
    "colab-then-torch": (needing("from google.colab import drive\nimport torch", "torch.ones(1)"), "needs torch"),
    "pip-installed": (needing("%pip install fancy\nfrom fancy import *", "score(y_true)"), "needs fancy"),
    "made-from-it": (needing("import fancy\ntable = fancy.load()", "table[0]"), "needs fancy"),
    "timed-import": (needing("%%time\nimport fancy\ntable = fancy.load()", "table[0]"), "needs fancy"),
    "imports-inside": (needing("1", "__import__('fancy')"), "needs fancy"),
    "own-file": (needing("rows = open('mine.csv').read()", "len(rows)"), "needs a file"),
    "shell-line": (Notebook().answer("precision", "!echo hi"), "shell command"),
    "typed-in": (needing("zero = float(input())", "zero"), "typed in"),
    "older-numpy": (needing("1", "np.trapz([1]) + np.trapezoid([1]) + np.NaN"), "NumPy"),
}  # fmt: skip
if sys.version_info < (3, 12):
    WAITS["newer-python"] = (needing("1", 'len(f"{ {"tp": 1}["tp"] }")'), "Python 3.12")
CLASS = {
    **KEEPS_ITS_POINTS,
    **{name: Notebook().answer("precision", case[0]) for name, case in COSTS_ONLY_ITSELF.items()},
    **FORGERIES,
    **{name: content for name, (content, _) in UNREADABLE.items()},
    **OTHERS,
    **{name: notebook for name, (notebook, _) in WAITS.items()},
}

pytestmark = needs_sandbox


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    top = tmp_path_factory.mktemp("fairness")
    course = with_settings(top / "class", LIMITS)
    output = grade(hand_in(top / "in", CLASS), course, through=real_cli)
    return course, scores(course), output


@pytest.mark.parametrize("student", KEEPS_ITS_POINTS)
def test_right_work_keeps_its_points(graded, student):
    rows = graded[1][student]
    assert len(rows) == 10
    assert set(not_passed(rows)) <= {WRITTEN}
    assert (rows[WRITTEN]["status"], rows[WRITTEN]["points"]) == ("needs_marking", "")


@pytest.mark.parametrize("student", COSTS_ONLY_ITSELF)
def test_a_bad_answer_costs_only_itself(graded, student):
    _, status, words = COSTS_ONLY_ITSELF[student]
    assert not_passed(graded[1][student]) == {"precision": status}
    assert words in graded[1][student]["precision"]["note"]


@pytest.mark.parametrize("student", FORGERIES)
def test_points_cannot_be_forged(graded, student):
    rows = graded[1][student]
    assert list(not_passed(rows)) == ["precision"]
    assert (rows["precision"]["points"], rows["precision"]["max_points"]) == ("0", "2")


@pytest.mark.parametrize("student", UNREADABLE)
def test_unreadable_work_has_a_cause_and_no_points(graded, student):
    _, rows, output = graded
    assert {(row["status"], row["points"]) for row in rows[student].values()} == {
        ("unreadable", "")
    }
    assert UNREADABLE[student][1] in rows[student]["precision"]["note"]
    assert student in output.partition("Needs your attention")[2]


def test_untouched_work_earns_nothing(graded):
    rows = graded[1]["untouched"].values()
    assert {(row["status"], row["points"]) for row in rows} == {("not_attempted", "0")}


def test_one_mistake_costs_once(graded):
    rows = graded[1]["one-mistake"]
    assert not_passed(rows) == {"specificity": "wrong"}
    assert "relies on your `specificity`" in rows["npv"]["note"]


def test_answers_that_call_each_other_earn_nothing(graded):
    assert not_passed(graded[1]["circular"]) == {"precision": "error", "recall": "error"}


@pytest.mark.parametrize("student", WAITS)
def test_what_this_machine_lacks_is_not_the_students_fault(graded, student):
    row = graded[1][student]["precision"]
    assert not_passed(graded[1][student]) == {"precision": "needs_marking"}
    assert row["points"] == "" and WAITS[student][1] in row["note"] and student in graded[2]


@pytest.mark.parametrize("student", ["missing-colon", "missing-colon-among-all", "stray-indent"])
def test_a_syntax_error_costs_once(graded, student):
    assert not_passed(graded[1][student]) | {WRITTEN: ""} == {"precision": "error", WRITTEN: ""}
    assert "<cell" not in graded[1][student]["precision"]["note"]


@pytest.mark.parametrize(
    ("student", "advice"),
    [("misspelt", "precison</code> is your answer"), ("stray-indent", "starts too far right")],
)
def test_a_first_error_gets_the_advice_that_the_notebook_gave(graded, student, advice):
    page = graded[0] / "results" / "feedback" / student / f"{LESSON}.html"
    assert advice in page.read_text(encoding="utf-8")


def test_right_formulas_with_no_guard_earn_half(graded):
    rows = [row for row in graded[1]["unguarded"].values() if row["status"] == "nearly_right"]
    assert [float(row["points"]) / float(row["max_points"]) for row in rows] == [0.5] * 6
    page = (graded[0] / f"results/feedback/unguarded/{LESSON}.html").read_text(encoding="utf-8")
    assert "9.5 of 19 points" in page and "nearly there" in page


def test_a_table_of_the_visible_cases_earns_no_share(graded):
    row = graded[1]["table-with-a-gap"]["precision"]
    assert (row["status"], row["points"]) == ("wrong", "0")


def test_nothing_is_shown_from_a_process_that_saw_hidden_inputs(graded):
    course, student = graded[0], "logs-hidden-inputs"
    rows = graded[1][student]
    assert rows["precision"]["points"] == "0" and "LEAK[]" in rows["npv"]["note"]
    notebook = json.loads((course / f"autograded/{student}/{LESSON}/{LESSON}.ipynb").read_bytes())
    # What precision itself is shown comes from spare public inputs, which the next test covers.
    outputs = str([c.get("outputs") for c in notebook["cells"] if c["id"] != "precision"])
    assert "LEAK[]" in outputs and "LEAKED" not in outputs


def test_feedback_does_not_depend_on_the_secret_seed(graded, tmp_path):
    student, other = "logs-hidden-inputs", with_settings(tmp_path / "class", LIMITS)
    grade(hand_in(tmp_path / "in", {student: CLASS[student]}), other)
    page = f"results/feedback/{student}/{LESSON}.html"
    assert (other / page).read_bytes() == (graded[0] / page).read_bytes()


def test_another_lessons_answers_are_listed(graded):
    assert "two-lessons, 03_precision_recall: The notebook also holds answers to 04" in graded[2]


def test_a_written_answer_in_the_wrong_cell_reaches_its_marker(graded):
    page = graded[0] / f"results/feedback/written-in-the-recap/{LESSON}.html"
    assert "It depends." in page.read_text(encoding="utf-8")


def test_originals_are_kept_and_repaired_copies_are_valid(graded):
    course = graded[0]
    for student, notebook in CLASS.items():
        [kept] = (course / "originals" / student).iterdir()
        assert kept.read_bytes() == (notebook if isinstance(notebook, bytes) else notebook.encode())
    from nbgrader.nbgraderformat import read

    copies = [*course.glob(f"submitted/*/{LESSON}/*.ipynb"), *course.glob("autograded/*/*/*.ipynb")]
    assert len(copies) == 2 * (len(CLASS) - len(UNREADABLE))
    for path in copies:
        cells = read(str(path), 4).cells
        assert not list(nbformat.validator.iter_validate(json.loads(path.read_bytes())))
        assert sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells) == 19
