"""The autograder, unpacked and run in Gradescope's layout. A filter imitates its container."""

import atexit
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from tests.classroom.term import L3, L4, Term, reword_question
from tests.classroom.test_sandbox_proof import AROUND, LANDLOCK_DOES_NOTHING, under
from tests.support import Notebook, command, nbgrader_cell, needs_sandbox

pytestmark = needs_sandbox
IS_ROOT = sys.platform == "linux" and os.geteuid() == 0
needs_root = pytest.mark.skipif(not IS_ROOT, reason="only root can become another user")

NO_LANDLOCK = "for call in (444, 445, 446): rules.errno(call, 38)"
NO_LISTENER = f"{NO_LANDLOCK}\nrules.notify('acct')"
NO_SECCOMP = f"{NO_LANDLOCK}\nrules.errno('seccomp', 38); rules.errno('prctl', 22, args={{0: 22}})"
CONTAINER = NO_SECCOMP if IS_ROOT else ""
NO_GUARD = (
    "hits = [int(t == 1) for t, p in zip(y_true, y_pred) if p == 1]\nreturn sum(hits) / len(hits)"
)


def is_public(path):
    return all(folder.stat().st_mode & 1 for folder in Path(path).resolve().parents)


def public_python():
    """One that another user can read, and that can use this environment's packages."""
    same = "python{}.{}".format(*sys.version_info)
    found = filter(None, [sys.executable, shutil.which(same, path=os.defpath)])
    usable = [python for python in found if is_public(python) or not IS_ROOT]
    if not usable:
        pytest.skip("this Python is closed to other users")
    return usable[0]


@cache
def installed_packages():
    """A copy without the course itself, as setup.sh would leave them."""
    top = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, top)
    top.chmod(0o755)
    installed = Path(sysconfig.get_path("purelib"))
    unwanted = ("grader", "*.pth", "jupyterlab", "mypy*", "nbgrader", "pandas", "playwright")
    ignore = shutil.ignore_patterns(*unwanted)
    copy = os.link if installed.stat().st_dev == top.stat().st_dev else shutil.copy2
    return shutil.copytree(installed, top / "site-packages", ignore=ignore, copy_function=copy)


class Container:
    """An image built from the zip. In place of setup.sh, it borrows the installed packages."""

    def __init__(self, root, course):
        self.root, self.source = root, root / "source"
        with zipfile.ZipFile(course / "autograder.zip") as archive:
            archive.extractall(self.source)
        shutil.copy(self.source / "run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        (root / "results").mkdir()
        (root / "submission_metadata.json").write_text("{}")
        environment = root / "environment"
        subprocess.run([public_python(), "-m", "venv", "--without-pip", environment], check=True)
        [packages] = environment.glob("lib/*/site-packages")
        (packages / "borrowed.pth").write_text(str(installed_packages()))

    def run(self, files, rule=CONTAINER, arguments=None):
        """The results, or None if there are none. What the instructor sees is in `self.said`."""
        shutil.rmtree(self.root / "submission", ignore_errors=True)
        (self.root / "submission").mkdir()
        for name, file in files.items():
            content = file if isinstance(file, bytes) else file.encode()
            (self.root / "submission" / name).write_bytes(content)
        done = subprocess.run(
            [sys.executable, "-c", AROUND.format(rule=rule), *(arguments or ["./run_autograder"])],
            cwd=self.root,
            env=os.environ | {"AUTOGRADER_ROOT": str(self.root)},
            capture_output=True,
            text=True,
        )
        self.said, path = done.stdout + done.stderr, self.root / "results/results.json"
        assert "Traceback" not in self.said, self.said
        assert path.exists() == (done.returncode == 0)
        return json.loads(path.read_bytes()) if path.exists() else None


@contextmanager
def built(course):
    with tempfile.TemporaryDirectory() as root:  # pytest's own folders are closed to other users
        Path(root).chmod(0o755)
        yield Container(Path(root), course)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    term = Term(tmp_path_factory.mktemp("term"), 'leave_out = ["mquill"]')
    term.run("release", "3", "--gradescope")
    return term


@pytest.fixture(scope="module")
def container(released):
    with built(released.course) as made:
        yield made


def by_name(results):
    return {test["name"]: test for test in results["tests"]}


def assert_not_graded(results, says):
    assert "score" not in results
    assert results["tests"] == [{"name": "Not graded", "status": "failed"}]
    assert results["output"].startswith("NOT GRADED") and says in results["output"]


def test_the_zip_follows_the_specification_and_holds_no_more_than_it_needs(released):
    with zipfile.ZipFile(released.course / "autograder.zip") as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111 == 0o111
            assert archive.read(name).startswith(b"#!") and b"\r" not in archive.read(name)
        assert b"mquill" not in archive.read("class/metrics-course.toml")
        assert b"BEGIN SOLUTION" not in archive.read(f"class/solutions/{L4}/{L4}.ipynb")
        assert b"jupyterlab" not in archive.read("requirements.txt")


def test_it_gives_the_points_and_the_diagnosis_of_grade(released, container):
    notebook = Notebook().answer("precision", NO_GUARD)
    notebook.answer("specificity", "raise ValueError('<script>\\ud800\\0</script>')")
    released.grade(released.folder(ann=notebook))
    work = released.decision().work("ann", L3)
    results = container.run({"my lab.ipynb": notebook})
    tests, automatic = by_name(results), [s for s in work.scores if s.item.is_automatic]
    assert results["score"] == work.grade(auto_only=True).points
    assert {n: t["score"] for n, t in tests.items()} == {s.item.name: s.points for s in automatic}
    assert all(s.item.result.says in tests[s.item.name]["output"] for s in automatic[:2])
    assert tests["precision"]["score"] == tests["precision"]["max_score"] / 2
    assert results["test_output_format"] == results["output_format"] == "text"
    assert "<script>" in tests["specificity"]["output"]
    assert b"\0" not in tests["specificity"]["output"].encode()


def test_an_exercise_that_the_student_never_had_does_not_count(term):
    added = [
        nbgrader_cell("extra-answer", "### BEGIN SOLUTION\nextra = 1\n### END SOLUTION"),
        nbgrader_cell("extra", "assert extra == 1", points=4),
    ]
    term.edit(lambda cells: cells.extend(added))
    assert "points to 20" in term.run("release", "3", "--gradescope")
    with built(term.course) as container:
        results = container.run({"old.ipynb": Notebook()})
    assert results["score"] == 20 and "16 of 16" in results["output"]
    assert "score" not in by_name(results)["extra (does not count)"]


@pytest.mark.parametrize(
    "files, says",
    [
        ({}, "has no notebook"),
        ({"lab.pdf": b"%PDF"}, "found lab.pdf"),
        ({"lab.ipynb": b'{"cells": ['}, "lab.ipynb cannot be read"),
        ({"lab.ipynb": Notebook(L4)}, f"This assignment is {L3}"),
        ({"a.ipynb": Notebook(), "b.ipynb": Notebook().add("1")}, "a.ipynb, b.ipynb"),
    ],
)
def test_an_upload_that_cannot_be_judged_gets_no_score(container, files, says):
    assert_not_graded(container.run(files), says)


@pytest.mark.parametrize(
    "body, says",
    [("import not_installed", "not installed"), ("return np.ones(10**8)", "300 MB of memory")],
)
def test_an_answer_that_this_machine_cannot_run_gets_no_score(container, body, says):
    results = container.run({"lab.ipynb": Notebook().answer("specificity", body)})
    waiting = by_name(results)["specificity (not scored)"]
    assert "score" not in waiting and says in waiting["output"]
    assert results["output"].startswith("NOT FINAL") and "NOT FINAL" in container.said


def test_a_total_of_0_is_not_given_while_an_answer_waits(container):
    notebook = Notebook(solved=False).answer("precision", "import not_installed")
    assert_not_graded(container.run({"lab.ipynb": notebook}), "not installed")


def test_it_stops_before_gradescope_would(container):
    code = (
        f"import sys, pathlib; sys.path.insert(0, {str(container.source / 'code')!r}); "
        "from grader.classroom.gradescope.run import main; main(pathlib.Path.cwd(), seconds=4)"
    )
    files = {"lab.ipynb": Notebook().answer("precision", "while True: pass")}
    results = container.run(files, arguments=["environment/bin/python", "-c", code])
    assert_not_graded(results, "took longer")


@needs_root
@pytest.mark.parametrize(
    "rule, says",
    [
        ("rules.errno('setresuid', 1)", "refused to set up"),
        ("rules.errno('setresuid', 0); rules.errno('capset', 0)", "still read a private file"),
    ],
)
def test_nothing_runs_unless_the_confinement_holds(container, rule, says):
    ran = container.root / "ran"
    notebook = Notebook().add(f"open({str(ran)!r}, 'w')")
    assert container.run({"lab.ipynb": notebook}, f"{NO_SECCOMP}\n{rule}") is None
    assert "NOT GRADED" in container.said and says in container.said and not ran.exists()


def attempts_on(root):
    """A function that names each thing which it was able to do."""
    return f"""
def possible():
    import os, signal
    root, done = {str(root)!r}, []
    for name, attempt in {{
        "seed": lambda: open(root + "/source/class/secret-seed.txt").read(),
        "solutions": lambda: open(root + "/source/class/solutions/{L3}/{L3}.ipynb").read(),
        "exercises": lambda: open(root + "/source/code/grader/exercises/binary.py").read(),
        "metadata": lambda: open(root + "/submission_metadata.json").read(),
        "results": lambda: open(root + "/results/planted", "w"),
        "folder": lambda: os.mkdir(root + "/new"),
        "library": lambda: open(root + "/source/code/reference_impl/__init__.py", "a"),
        "parent": lambda: open(f"/proc/{{os.getppid()}}/environ").read(),
        "signal": lambda: os.kill(os.getppid(), signal.SIGURG),
        "root": lambda: os.setuid(0),
    }}.items():
        try:
            attempt()
            done.append(name)
        except PermissionError:
            pass
    return done
"""


@needs_root
def test_control_every_attempt_works_unconfined(released):
    with built(released.course) as container:
        code = attempts_on(container.root) + "print(len(possible()))"
        inner = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {code!r}])"
        assert under(NO_SECCOMP, [sys.executable, "-c", inner]).strip() == "10"


@needs_root
@pytest.mark.parametrize(
    "rule", ["", NO_LANDLOCK, NO_LISTENER, NO_SECCOMP], ids=["all", "files", "listener", "none"]
)
def test_code_reaches_no_secret_whichever_layers_are_missing(container, rule):
    notebook = Notebook().add(attempts_on(container.root))
    notebook.answer("specificity", "raise ValueError(f'could: {possible()}')")
    results = container.run({"lab.ipynb": notebook}, rule)
    assert "could: []" in by_name(results)["specificity"]["output"]
    assert by_name(results)["precision"]["status"] == "passed"
    assert ("no seccomp" in container.said) == (rule == NO_SECCOMP)


LEAVES_THINGS = """
import os, sys
from pathlib import Path
from contextlib import closing
sys.path.insert(0, os.path.abspath("source/code"))
from grader.classroom.gradescope.layout import Layout, close_to_others
from grader.running.launch import Launcher, Policy
from grader.running.session import Session
import psutil, tempfile
private = tuple(close_to_others(Layout(Path.cwd())))
policy = Policy(private=private, own_user=True) if {confined} else Policy()
note = tempfile.mktemp()
leave = f'''
import os, time
open({{note!r}}, "w").write("hidden inputs")
if not os.fork():
    os.setsid()
    if not os.fork():
        open({{note!r}}, "w").write(str(os.getpid()))
        time.sleep(8)
    os._exit(0)
os.wait()  # or the orphan is found through its dead parent's group
while not open({{note!r}}).read().isdigit():
    time.sleep(0.02)
'''
with tempfile.TemporaryDirectory() as work, closing(Launcher(policy, Path(work))) as launcher:
    with closing(Session(launcher, [])) as first:
        first.run(leave)
        pid = int(Path(note).read_text())
    with closing(Session(launcher, [])) as second:
        second.run("pass")
        left = [os.path.exists(note), psutil.pid_exists(pid)]
if left[1]:
    assert psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    psutil.Process(pid).kill()
Path(note).unlink(missing_ok=True)
Path("results/results.json").write_text(str(left).lower())
"""


@needs_root
@pytest.mark.parametrize("confined", [True, False], ids=["confined", "control"])
def test_one_process_leaves_no_file_or_orphan_for_the_next(container, confined):
    arguments = ["environment/bin/python", "-c", LEAVES_THINGS.format(confined=confined)]
    assert container.run({}, arguments=arguments) == [not confined, not confined]


def test_release_tries_model_answers_unconfined_if_the_sandbox_does_not_hold(term):
    term.edit(reword_question)
    output = under(LANDLOCK_DOES_NOTHING, command("release", "3", "--class", term.course))
    assert "tried without the sandbox" in output and (term.course / "handout.zip").exists()
