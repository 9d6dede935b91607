"""What confined code cannot do. Every target is a file or server that the test made."""

import os
import socket
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from grader import folders
from grader.checking.calling import TIMEOUT
from grader.running import child
from grader.running.launch import Launcher, Policy
from grader.running.limits import Limits
from grader.running.session import Session
from tests.support import needs_sandbox

pytestmark = needs_sandbox


@pytest.fixture(scope="module")
def targets(tmp_path_factory):
    top = tmp_path_factory.mktemp("targets")
    (top / "secret.txt").write_text("secret", encoding="utf-8")
    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as local,
    ):
        local.bind(str(top / "s"))
        yield {"top": str(top), "port": server.getsockname()[1], "pid": bystander.pid}
    bystander.communicate(b"\n")


@pytest.fixture(scope="module")
def launchers(tmp_path_factory):
    """One launcher with the sandbox and one without, to show that each attempt could work."""
    limits = Limits(cell_seconds=2, processes=4, disk_mb=5)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INSTRUCTOR_TOKEN", "hunter2")
        made = [Launcher(Policy(limits, p), tmp_path_factory.mktemp("work")) for p in [(), None]]
    yield made
    for launcher in made:
        launcher.close()


def attempt(launcher, code, modules=()):
    with closing(Session(launcher, modules)) as session:
        imports = "import os, sys, socket, subprocess, signal, resource, fcntl, threading, time\n"
        return session.run(imports + code, is_test=True).outcome


SOLUTION = next((folders.SHIPPED / "solutions").glob("*/*.ipynb"))


@pytest.mark.parametrize(
    "code",
    [
        "open({top!r} + '/secret.txt').read()",
        "os.listdir({top!r})",
        "open({top!r} + '/new.txt', 'w')",
        "os.chmod({top!r} + '/secret.txt', 0o644)",
        "os.utime({top!r} + '/secret.txt')",
        "os.truncate({top!r} + '/secret.txt', 6)",
        "os.link({top!r} + '/secret.txt', 'linked')",
        "subprocess.run(['cat', {top!r} + '/secret.txt'], check=True)",
        f"open({str(SOLUTION)!r}).read()",
        f"open({folders.__file__!r}).read()",
        "open('/proc/{pid}/environ').read()",
        "socket.create_connection(('127.0.0.1', {port}))",
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))",
        "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {top!r} + '/s')",
        "os.kill({pid}, signal.SIGCONT)",
        "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
        "resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
        "subprocess.run(['true'], start_new_session=True)",
        "for _ in range(5): subprocess.Popen(['sleep', '5'])",
        "for _ in range(5): threading.Thread(target=time.sleep, args=[5]).start()",
        "import multiprocessing; multiprocessing.Pool(1).close()",
    ],
)
def test_confined_code_is_refused(launchers, targets, code):
    confined, free = (attempt(launcher, code.format(**targets)) for launcher in launchers)
    assert not free.error
    assert confined.error in ("PermissionError", "OSError", "CalledProcessError", "BlockingIOError")


def test_it_can_use_its_scratch_folder_and_the_libraries(launchers):
    code = (
        "import tempfile, sklearn.metrics, explore\nos.mkdir('a')\nopen('a/b', 'w').write('c')\n"
        "tempfile.mkstemp()\nassert len(explore.load('spam').scores)\n"
        "subprocess.check_output(['cat', 'a/b'], text=True)"
    )
    with closing(Session(launchers[0], ["explore", "sklearn.metrics"])) as session:
        assert session.run(f"import os, subprocess\n{code}", is_test=True).outcome[:2] == ("c", "")


def test_it_sees_no_variable_of_the_instructors(launchers):
    confined, free = (attempt(launcher, "dict(os.environ)").value for launcher in launchers)
    assert "hunter2" in str(free)
    assert "hunter2" not in str(confined) and "HOME" in confined


# Our modules are taken out of sys.modules and frozen, but they are still in memory.
FIND_EXERCISES = """
import gc
gc.unfreeze()
names = [str(o.get('__name__')) for o in gc.get_objects() if type(o) is dict and '__spec__' in o]
[name for name in names if name.startswith(('grader.exercises', 'grader.classroom'))]
"""


def test_no_exercise_is_in_its_memory(tmp_path):
    with closing(Launcher(Policy(private=()), tmp_path)) as launcher:
        assert attempt(launcher, FIND_EXERCISES)[:2] == ([], "")
        leaked = attempt(launcher, FIND_EXERCISES, ["grader.exercises.binary"])
    assert "grader.exercises.binary" in leaked.value


def test_a_private_folder_inside_a_readable_one_stays_private(tmp_path, monkeypatch):
    packages = tmp_path / "site-packages"
    (packages / "class").mkdir(parents=True)
    for name in ("class/seed.txt", "module.py"):
        (packages / name).touch()
    monkeypatch.syspath_prepend(packages)
    with closing(Launcher(Policy(private=(packages / "class",)), tmp_path)) as launcher:
        assert not attempt(launcher, "import module").error
        assert (
            attempt(launcher, f"open({str(packages)!r} + '/class/seed.txt')").error
            == "PermissionError"
        )


def test_files_are_limited(launchers):
    code = "for i in range(30):\n    open(str(i), 'w').write('x' * 10**6)\ntime.sleep(1.5)"
    outcome = attempt(launchers[0], code)
    assert "5 MB of files" in outcome.message and outcome.obstacle == outcome.message


def test_too_many_processes_are_an_obstacle_without_the_sandbox_too(launchers):
    code = "for _ in range(8): subprocess.Popen(['sleep', '5'])\ntime.sleep(1.5)"
    assert "4 processes" in attempt(launchers[1], code).obstacle


@pytest.mark.parametrize(
    "code",
    [
        "from concurrent.futures import ThreadPoolExecutor as Pool",
        "from multiprocessing.pool import ThreadPool as Pool",
    ],
)
def test_a_pool_of_threads_may_be_used_on_every_call(tmp_path, code):
    code += (
        "\ndef total(values):\n    with Pool(2) as pool:\n"
        "        return sum(pool.map(abs, values))\nsum(total([-1, 2]) for _ in range(500))"
    )
    with closing(Launcher(Policy(private=()), tmp_path)) as launcher:
        assert attempt(launcher, code)[:2] == (1500, "")


def test_processes_that_have_ended_do_not_count(launchers):
    assert not attempt(launchers[0], "for _ in range(40): subprocess.run(['true'])").error


def test_orphans_count_towards_the_limit(launchers):
    """Unchecked, this would leave 7 sleepers, none of them a descendant any more."""
    code = """
for _ in range(7):
    if not os.fork():
        try:
            if not os.fork():
                open(f'alive-{os.getpid()}', 'w')
                time.sleep(5)
        finally:
            os._exit(0)
    os.wait()
time.sleep(0.2)
sum(name.startswith('alive') for name in os.listdir())
"""
    assert attempt(launchers[0], code).value == 3


def test_a_small_fork_bomb_is_bounded(launchers):
    """Six doublings: 64 processes if nothing stopped them."""
    code = """
def bomb(first=os.getpid()):
    for _ in range(6):
        try:
            os.fork()
        except BlockingIOError:
            pass
    open(f'alive-{os.getpid()}', 'w')
    time.sleep(1 if os.getpid() == first else 5)
    if os.getpid() != first:
        os._exit(0)
    return sum(name.startswith('alive') for name in os.listdir())
bomb()
"""
    outcome = attempt(launchers[0], code)
    assert outcome.obstacle or 2 <= outcome.value <= 7


def test_no_process_outlives_its_notebook(launchers):
    pid = attempt(launchers[0], "subprocess.Popen(['sleep', '600']).pid").value
    assert pid != os.getpid()
    assert is_gone(pid)


def is_gone(pid):
    try:
        process = psutil.Process(pid)
        psutil.wait_procs([process], timeout=3)
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(params=["Linux", "as on Windows"])
def any_system(request, monkeypatch):
    if request.param == "as on Windows":
        monkeypatch.setattr(child, "_STATUS_SHOWS_SLEEP", False)
        monkeypatch.setattr(psutil.Process, "status", lambda self: psutil.STATUS_RUNNING)


def test_a_sleeping_call_gets_its_limit(launchers, any_system):
    outcome = attempt(launchers[1], "time.sleep(8)")  # the limit is 2 s
    assert outcome.error == TIMEOUT and not outcome.obstacle


def test_waiting_for_a_core_is_not_a_timeout(tmp_path, any_system):
    """Work of 0.3 s, with a limit of 0.6 s, sharing one core with six busy processes."""
    cores = os.sched_getaffinity(0)
    with closing(Launcher(Policy(Limits(cell_seconds=0.6), ()), tmp_path)) as launcher:
        assert not attempt(launcher, "pass").error
        spin = [sys.executable, "-S", "-c", "while True: pass"]
        busy = [subprocess.Popen(spin, start_new_session=True) for _ in range(6)]
        try:
            for pid in [launcher.warm.pid, *(process.pid for process in busy)]:
                os.sched_setaffinity(pid, {min(cores)})
            code = "start = time.time()\nwhile time.process_time() < 0.3: pass\ntime.time() - start"
            outcome = attempt(launcher, code)
        finally:
            for process in busy:
                process.kill()
                process.wait()
    assert not outcome.error and outcome.value > 0.6
