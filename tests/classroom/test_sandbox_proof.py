"""Commands on a system whose sandbox is blocked or broken, imitated by a filter around them."""

import sys

import pytest

from grader.errors import UserError
from grader.running.launch import Launcher, Policy
from tests.support import Notebook, command, hand_in, needs_sandbox, not_passed, run, scores

pytestmark = needs_sandbox

AROUND = """
import subprocess, sys
from seccompy import Filter, FilterFlag
rules = Filter(flags=FilterFlag.NEW_LISTENER if 'notify' in {rule!r} else FilterFlag.NONE)
{rule}
listener = rules.load()
sys.exit(subprocess.run(sys.argv[1:]).returncode)
"""
LISTENER_HELD = "rules.notify('acct')"
LANDLOCK_BLOCKED = "for call in (444, 445, 446): rules.errno(call, 1)"
LANDLOCK_FAILS_LATE = "rules.errno(446, 1)"
# Error 0 makes a call report success and do nothing.
LANDLOCK_DOES_NOTHING = "rules.errno(446, 0)"
SECCOMP_DOES_NOTHING = "rules.errno('seccomp', 0, args={0: 1})"


def under(rule, arguments, **options):
    return run([sys.executable, "-c", AROUND.format(rule=rule), *arguments], **options)


def grade_under(rule, top, notebook, *more, **options):
    source = hand_in(top / "in", {"ann": notebook})
    return under(rule, command("grade", source, "--class", top / "class", *more), **options)


@pytest.mark.parametrize(
    "rule, says",
    [
        (LANDLOCK_BLOCKED, "Update the container's runtime"),
        (LANDLOCK_FAILS_LATE, "refused to set up the sandbox"),
        (LANDLOCK_DOES_NOTHING, "still read a private file and write outside its folder"),
        (SECCOMP_DOES_NOTHING, "still open a socket"),
        (f"{LANDLOCK_DOES_NOTHING}; {SECCOMP_DOES_NOTHING}", "and signal another process"),
    ],
)
def test_nothing_runs_unless_the_sandbox_holds(tmp_path, rule, says):
    notebook = Notebook().add(f"open({str(tmp_path / 'ran')!r}, 'w')")
    output = grade_under(rule, tmp_path, notebook, fails=True)
    assert says in output and "Nothing was graded" in output and "--no-sandbox" in output
    assert "Traceback" not in output
    assert not (tmp_path / "ran").exists()
    assert not (tmp_path / "class" / "results" / "scores.csv").exists()


def test_the_advice_works(tmp_path):
    grade_under(LANDLOCK_DOES_NOTHING, tmp_path, Notebook(), fails=True)
    grade_under(LANDLOCK_DOES_NOTHING, tmp_path, Notebook(), "--no-sandbox")
    assert not_passed(scores(tmp_path / "class")["ann"]) == {}


def test_grading_works_where_a_listener_is_already_held(tmp_path):
    body = (
        "from multiprocessing.pool import ThreadPool\n"
        "with ThreadPool(2) as pool:\n"
        "    hits = pool.map(lambda pair: int(pair[0] == 1), "
        "[pair for pair in zip(y_true, y_pred) if pair[1] == 1])\n"
        "return sum(hits) / len(hits) if hits else 0.0"
    )
    grade_under(LISTENER_HELD, tmp_path, Notebook().answer("precision", body))
    rows = scores(tmp_path / "class")["ann"]
    assert rows["precision"]["status"] == "passed" and not_passed(rows) == {}


def test_without_a_listener_processes_are_refused_and_threads_are_counted(tmp_path):
    code = f"""
from pathlib import Path
from tests.classroom.test_sandbox import Launcher, Limits, Policy, attempt
launcher = Launcher(Policy(Limits(processes=4), ()), Path({str(tmp_path)!r}))
print(attempt(launcher, "os.fork()").error, attempt(launcher, "subprocess.run('true')").error)
threads = "for _ in range(8): threading.Thread(target=time.sleep, args=[5]).start()"
print(attempt(launcher, threads + "\\ntime.sleep(3)").obstacle)
"""
    output = under(LISTENER_HELD, [sys.executable, "-c", code])
    assert "PermissionError PermissionError" in output and "more than 4 processes" in output


def test_a_confined_policy_never_runs_unconfined(tmp_path):
    launcher = Launcher(Policy(private=(), start_method="spawn"), tmp_path)
    with pytest.raises(UserError, match="cannot be confined"):
        launcher.start(tmp_path, [])
