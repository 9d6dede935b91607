"""Runs a command in this process, which spares the seconds that Python and its workers take.

Students' code still runs in a confined child of its own. The tests that start real commands cover
what this leaves out: the pool of workers, and the folders that it keeps private.
"""

import atexit
import os
import tempfile
from contextlib import chdir, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest import mock

from click.testing import CliRunner

from grader.cli import main
from grader.exercises import registry
from grader.running import pool
from grader.running.launch import Launcher


def scratch_folder():
    """One that lasts as long as this process."""
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    return Path(folder.name)


@cache
def shared_launcher(policy):
    launcher = Launcher(policy, scratch_folder())
    atexit.register(launcher.close)
    return launcher


def for_any_class(policy):
    """Without its private folders. A test's folders are closed to confined code in any case."""
    return policy if policy.private is None else replace(policy, private=())


@contextmanager
def _one_judge_here(policy, count):
    launcher = shared_launcher(for_any_class(policy))
    yield lambda function, jobs: (function(job, launcher) for job in jobs)


def invoke(*arguments, cwd=None, fails=False):
    """What the command printed."""
    registry.load.cache_clear()  # a class's own exercises may have changed
    with (
        mock.patch.object(pool, "judges", _one_judge_here),
        mock.patch.dict(os.environ),
        chdir(cwd or Path.cwd()),
    ):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert bool(done.exit_code) == fails, done.output
    return done.output
