"""Stops an endless loop in an answer, without fork or signals, which Windows and browsers lack."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import CodeType
from typing import Any

from grader.checking.calling import OutOfTime

Starting = Callable[[int], None]  # to call before each input: it sets the clock back to zero

_TOOL = 4  # one of the two ids that sys.monitoring does not set aside for debuggers and profilers
_NEVER_STOPPED = {"grader", "reference_impl", "numpy", *sys.stdlib_module_names}


def watchdog(seconds: float) -> AbstractContextManager[Starting]:
    """Raises `OutOfTime` in a call that takes longer, and again if the call catches that."""
    has_threads = sys.platform != "emscripten"
    return _from_a_thread(seconds) if has_threads else _from_inside(seconds)


@contextmanager
def _from_a_thread(seconds: float) -> Iterator[Starting]:
    caller, done = ctypes.c_ulong(threading.get_ident()), threading.Event()
    started, sending = time.process_time(), threading.Lock()

    def starting(index: int) -> None:
        nonlocal started
        started = time.process_time()

    def patrol() -> None:
        while not done.wait(min(seconds, 0.2)):
            with sending:  # so that none is sent after the call has ended
                if not done.is_set() and time.process_time() - started > seconds:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(OutOfTime))

    threading.Thread(target=patrol, daemon=True).start()
    try:
        yield starting
    finally:
        done.set()
        with sending:  # one that is on its way arrives here, and not in the caller's code
            pass


@contextmanager
def _from_inside(seconds: float) -> Iterator[Starting]:
    """Reads the clock whenever the student's code loops or is called. Needs Python 3.12.

    Unlike a trace function, this leaves `sys.settrace` free and stays on after it has raised.
    """
    monitoring: Any = vars(sys)["monitoring"]
    events = monitoring.events.JUMP, monitoring.events.PY_START
    deadline = time.monotonic() + seconds  # a browser has no processor clock
    students: dict[str, bool] = {}  # by file name

    def starting(index: int) -> None:
        nonlocal deadline
        deadline = time.monotonic() + seconds

    def patrol(code: CodeType, *offsets: int) -> Any:
        if code.co_filename not in students:
            package = str(sys._getframe(1).f_globals.get("__name__")).partition(".")[0]
            students[code.co_filename] = package not in _NEVER_STOPPED
        if not students[code.co_filename]:
            return monitoring.DISABLE
        if time.monotonic() > deadline:
            raise OutOfTime
        return None

    if monitoring.get_tool(_TOOL) is None:
        monitoring.use_tool_id(_TOOL, "metrics-course")
    for event in events:
        monitoring.register_callback(_TOOL, event, patrol)
    monitoring.set_events(_TOOL, sum(events))
    try:
        yield starting
    finally:
        monitoring.set_events(_TOOL, 0)
