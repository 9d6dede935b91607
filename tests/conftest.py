"""Which tests a command runs, and on how many cores. Each test starts with a clean slate."""

import gc
import os
from pathlib import Path

import pytest

from grader import startup
from grader.checking.memory import MEMORY, Memory

PLATFORM_FOLDERS = [Path(__file__).with_name(name) for name in ("browser", "site")]
# These go first, so that no worker is still busy with one when the rest are done.
LONG_FILES = ("test_exercises", "test_fairness", "test_runs", "test_term_machine", "test_docs")

# The tests fill the cores already, and a library's spare threads would only spin.
os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
startup.trim()


def pytest_configure(config):
    """Plain `pytest` leaves out the platform tests. Naming a file or folder takes them in."""
    names_nothing = config.args_source is not pytest.Config.ArgsSource.ARGS
    if not config.option.markexpr:
        config.option.markexpr = "not slow and not platform" if names_nothing else "not slow"


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.stem not in LONG_FILES)


def pytest_collection_finish():
    gc.freeze()


def pytest_itemcollected(item):
    if any(map(item.path.is_relative_to, PLATFORM_FOLDERS)):
        item.add_marker("platform")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """A file stays on one worker, so one file needs none. None means one for each core."""
    files = {Path(argument.partition("::")[0]) for argument in config.args}
    return 0 if len(files) == 1 and files.pop().is_file() else None


@pytest.fixture(autouse=True, scope="session")
def _shortcuts():
    from tests import shortcuts  # only now, after `startup.trim()`

    shortcuts.skip_needless_work()


@pytest.fixture(autouse=True)
def _empty_kernel_memory():
    vars(MEMORY).update(vars(Memory()))
