"""Which tests a command runs, and on how many cores. Each test starts with a clean slate."""

import gc
import os
from pathlib import Path

import pytest

from grader.checking.memory import MEMORY, Memory

PLATFORM_FOLDERS = [Path(__file__).with_name(name) for name in ("browser", "site")]

# The tests fill the cores already, and a library's spare threads would only spin.
os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
gc.set_threshold(50_000)  # by default, a tenth of the time goes on walking the loaded libraries


def pytest_configure(config):
    """Plain `pytest` leaves out the platform tests. Naming a file or folder takes them in."""
    names_nothing = config.args_source is not pytest.Config.ArgsSource.ARGS
    if not config.option.markexpr:
        config.option.markexpr = "not slow and not platform" if names_nothing else "not slow"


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


@pytest.fixture(autouse=True)
def _empty_kernel_memory():
    vars(MEMORY).update(vars(Memory()))
