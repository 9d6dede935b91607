"""Installs a wheel or a git URL in a clean environment, and uses it outside the checkout."""

import re
import shlex
import shutil
import sys
import tempfile
import urllib.request
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.browser.lab import serve  # noqa: E402
from tests.support import LESSON, Notebook, run  # noqa: E402


def install(requirement: str, folder: Path) -> Path:
    run(["uv", "venv", "--python", sys.executable, str(folder)])
    run(["uv", "pip", "install", "--python", str(folder), requirement])
    return folder / "bin"


def learn(programs: Path, top: Path, directory: str, last_cell: str) -> str:
    """Start the course, solve lesson 3, run all of it, and return the notebook's text."""
    with serve(top, [programs / "metrics-course", "start", directory, "--no-browser"]) as server:
        address = server.url(f"api/contents/{LESSON}/{LESSON}.ipynb")
        with urllib.request.urlopen(address) as reply:
            assert b"YOUR CODE HERE" in reply.read()
    path = top / directory / LESSON / f"{LESSON}.ipynb"
    path.write_bytes(Notebook().add(last_cell, None).encode())
    run([programs / "jupyter-execute", "--inplace", path], top, {"PATH": f"{programs}:/usr/bin"})
    assert "9 of 9 passed" in run([programs / "metrics-course", "status", path], top)
    text = path.read_text(encoding="utf-8")
    assert "9 of 9 passed" in text and "image/png" in text
    return text


with tempfile.TemporaryDirectory() as scratch:
    top = Path(scratch)
    programs = install(sys.argv[1], top / "environment")
    assert "recall: model answer" in learn(programs, top, "my-course", 'solution("recall")')
    output = run(
        [programs / "metrics-course", "demo", "--students", "4", "--class", "my-class"], top
    )
    assert "Graded 4 " in output and "attention" not in output

    # An installed package holds the solutions, and the sandbox must still keep them out of reach.
    [master] = top.glob(f"environment/**/_course/solutions/{LESSON}/*.ipynb")
    (top / "in/thief").mkdir(parents=True)
    thief = Notebook().answer("precision", f"open({str(master)!r})")
    (top / "in/thief/a.ipynb").write_bytes(thief.encode())
    run([programs / "metrics-course", "grade", "in"], top)
    assert "PermissionError" in (top / "my-class/results/scores.csv").read_text(encoding="utf-8")

    run([programs / "metrics-course", "release", "3"], top)
    shutil.unpack_archive(top / "my-class/handout.zip", top)
    readme = (top / "handout/README.txt").read_text(encoding="utf-8")
    [by_uv] = re.findall(r"(uv run .*) start \.", readme)
    assert "not started" in run(shlex.split(f"{by_uv} status ."), top / "handout")
    [by_pip] = re.findall(r'pip install "(.*)"', readme)
    programs = install(str(top / "handout" / by_pip), top / "students-environment")
    assert "model answers off" in learn(programs, top, "handout", 'solution("recall")')
    assert "old copy" in run([programs / "metrics-course", "reset", "3", "handout"], top)
print(f"{Path(sys.argv[1]).name}: start, a lesson, solution(), demo and a hand-out all work")
