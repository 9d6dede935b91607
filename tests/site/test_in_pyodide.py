"""Real Pyodide, which has 32-bit integers and no threads, computes what this Python does."""

import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

import pytest

from explore.figures import _store
from explore.figures.prepared import draw_ahead
from grader import folders
from tests.reference import survey
from tests.site.pyodide import stand_in

TOP = Path(__file__).parents[2]
PURE_PYTHON = ["anywidget", "cloudpickle", "comm", "ipywidgets", "psygnal", "typing_extensions"]

# Answers each line of its input, a Python expression, with one line of JSON.
SERVER = """
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
const [runtime, top, extras] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
console.log = console.error;
process.on("uncaughtException", (error) => { console.error(error.message); process.exit(1); });
const pyodide = await loadPyodide({ stdout: console.error });
await pyodide.loadPackage(["numpy", "ipython"]);
pyodide.mountNodeFS("/course", top);
pyodide.mountNodeFS("/extras", extras);
pyodide.runPython(`
import json, pathlib, sys
sys.dont_write_bytecode = True
sys.path += ["/course", "/extras"]
from explore.figures import _store
_store.FOLDER = pathlib.Path("/extras", _store.IN_WHEEL)
from tests.reference import survey
`);
for await (const line of createInterface({ input: process.stdin })) {
  let reply;
  try {
    // Not runPythonAsync: there Python could wait for a download, and would try for matplotlib.
    reply = pyodide.runPython(`json.dumps({"value": ${line}})`);
  } catch (error) {
    reply = JSON.stringify({ error: error.message });
  }
  process.stdout.write(`${reply}\\n`);
}
"""


def _fill(extras):
    """With what a site adds to Pyodide: some packages, and the figures drawn ahead."""
    for name in PURE_PYTHON:
        for file in metadata.files(name):
            if ".." not in file.parts and file.suffix not in (".so", ".pyc"):
                (extras / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), extras / file)
    masters = [folders.notebook_path(TOP / "solutions", lesson) for lesson in survey.LESSONS]
    (extras / _store.IN_WHEEL).mkdir(parents=True)
    for name, content in draw_ahead(masters).items():
        (extras / name).write_bytes(content)


@pytest.fixture(scope="module")
def there(tmp_path_factory):
    """Evaluates an expression in Pyodide."""
    if shutil.which("node") is None:
        if os.environ.get("METRICS_COURSE_REQUIRE_BROWSER") == "1":
            pytest.fail("METRICS_COURSE_REQUIRE_BROWSER=1, but there is no node on PATH")
        pytest.skip("no node on PATH")
    extras = tmp_path_factory.mktemp("pyodide")
    _fill(extras)
    (extras / "server.mjs").write_text(SERVER, encoding="utf-8")
    command = ["node", extras / "server.mjs", stand_in(), TOP, extras]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:

        def evaluate(expression):
            node.stdin.write(f"{expression}\n".encode())
            node.stdin.flush()
            reply = json.loads(node.stdout.readline())
            assert "error" not in reply, reply["error"]
            return reply["value"]

        yield evaluate
        node.kill()


def differences(there, name):
    with ThreadPoolExecutor() as meanwhile:
        asked = meanwhile.submit(there, f"survey.{name}()")
        ours = json.loads(json.dumps(getattr(survey, name)()))
    theirs = asked.result()
    assert ours and ours.keys() == theirs.keys()
    return {key: (ours[key], theirs[key]) for key in ours if ours[key] != theirs[key]}


def test_its_integers_have_32_bits(there):
    assert there("survey.np.sum([True]).itemsize") == 4


@pytest.mark.parametrize(
    "name",
    ["cases", "model_answers", "written_answers", "known_mistakes", "library_use", "large_inputs"],
)
def test_results_are_the_same(there, name):
    assert differences(there, name) == {}


def test_ways_to_multiply_counts_get_the_same_verdicts(there):
    assert differences(there, "products_of_counts") == {}
    verdicts = there("survey.products_of_counts()")
    assert verdicts["np.sum(box); np.sqrt(a * b) * np.sqrt(c * d)"] == "passed"
    assert verdicts["np.int64(box.sum()); np.sqrt(a * b * c * d)"] == "nearly_right"


def test_endless_answers_are_stopped(there):
    assert there("survey.loops()") == dict.fromkeys(survey.ENDLESS, "timeout")


def test_lessons_show_the_same_without_matplotlib(there):
    assert differences(there, "lessons") == {}
    assert not there("'matplotlib' in sys.modules")


def test_another_figure_says_how_to_get_matplotlib(there):
    assert there("survey.unprepared_figure()").endswith("import matplotlib")
