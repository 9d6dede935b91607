"""Children share one layer of file rules, which must give none of them a way to the others."""

from contextlib import closing
from pathlib import Path

import pytest

from grader.running.launch import Launcher, Policy
from grader.running.session import Session
from tests.support import needs_sandbox

pytestmark = needs_sandbox


@pytest.fixture
def session(tmp_path):
    launcher = Launcher(Policy(private=()), tmp_path)
    with closing(launcher), closing(Session(launcher, [])) as session:
        yield session


def holds_rules(pid):
    return any("landlock" in str(fd.readlink()) for fd in Path(f"/proc/{pid}/fd").iterdir())


def test_a_child_has_no_handle_on_the_shared_rules(session):
    session.run("pass")
    assert holds_rules(session.launcher.warm.pid)
    assert not holds_rules(session.child.process.pid)


def test_a_child_reaches_only_its_own_scratch_folder(session):
    (session.launcher.workspace / "left-behind").write_text("hidden inputs")
    assert not session.run("open('own', 'w').close()").outcome.error
    for attempt in ("open('../left-behind')", "open('../new', 'w')"):
        assert session.run(attempt).outcome.error == "PermissionError"
