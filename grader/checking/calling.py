"""Calls a student's function and records what happened, as plain data.

This runs in the same process as the student's code, so it knows nothing of expected values.
"""

import io
import logging
import operator
import pickle
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

import numpy as np

from grader.checking.obstacles import obstacle_in
from grader.checking.plain_data import to_plain

LIBRARIES = ("reference_impl", "grader.exercises", "sklearn.metrics")
PRINT_KEPT = 400  # characters of each call's output


class Outcome(NamedTuple):
    value: Any = None
    error: str = ""  # the exception's type; or TIMEOUT or DIED
    message: str = ""
    line: str = ""  # the student's line that raised it
    printed: str = ""
    changed: int = -1  # the position of an argument that the call modified
    library: str = ""  # which of LIBRARIES the call used
    obstacle: str = ""  # if the error may be this machine's doing, how


TIMEOUT = "<timeout>"
DIED = "<died>"


class OutOfTime(BaseException):
    """Raised inside a call that has run too long. `except Exception` does not catch it."""


class Capture(io.TextIOBase):
    """Keeps the start of what is printed, and counts the rest."""

    encoding = "utf-8"

    def __init__(self, most: int) -> None:
        self.most, self.text, self.count = most, "", 0

    def write(self, text: str) -> int:
        if self.count < self.most:
            self.text += text[: self.most - self.count]
        self.count += len(text)
        return len(text)

    def take(self) -> str:
        text, self.text, self.count = self.text, "", 0
        return text


def trusted(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function that the checker supplies, so that its use of libraries is not counted."""

    def unwatched(*args: Any, **kwargs: Any) -> Any:
        watcher = sys.gettrace()
        arrays = [np.asarray(arg) if isinstance(arg, list) else arg for arg in args]
        sys.settrace(None)
        try:
            return function(*arrays, **kwargs)
        finally:
            sys.settrace(watcher)

    return unwatched


def call_all(
    answer: Callable[..., Any],
    pickled_inputs: bytes,
    stand_ins: Mapping[str, Callable[..., Any]],
    starting: Callable[[int], None],
) -> list[Outcome]:
    """Call `answer` on each input, with `stand_ins` in place of the functions of those names."""
    outcomes = []
    namespace = getattr(answer, "__globals__", {})
    with _quietly() as capture, _replaced(namespace, stand_ins), _same_tracers():
        for index, (args, watched) in enumerate(pickle.loads(pickled_inputs)):
            try:
                starting(index)
                outcome = _call(answer, args, watched, capture)
            except OutOfTime:  # it can arrive just after the answer's own code has ended
                outcome = Outcome(error=TIMEOUT)
            outcomes.append(outcome)
            if outcomes[-1].error in (TIMEOUT, "MemoryError"):
                break
    return outcomes


def _call(
    answer: Callable[..., Any], args: Sequence[Any], watched: bool, capture: Capture
) -> Outcome:
    args = [trusted(arg) if callable(arg) else arg for arg in args]
    before = list(map(_fingerprint, args))
    try:
        value, library = _watched(answer, args) if watched else (_value_of(answer, args), "")
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return failure(error)._replace(printed=capture.take())
    after = list(map(_fingerprint, args))
    changed = -1 if after == before else list(map(operator.eq, after, before)).index(False)
    return as_outcome(value, capture.take(), changed, library)


def _value_of(answer: Callable[..., Any], args: Sequence[Any]) -> Any:
    value = answer(*args)
    return to_plain(value) if isinstance(value, Iterator) else value  # its work is done only now


def _watched(answer: Callable[..., Any], args: Sequence[Any]) -> tuple[Any, str]:
    """The value, and the first of LIBRARIES that the call used."""
    modules: set[str] = set()

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        module = frame.f_globals.get("__name__")
        is_new = type(module) is str and module.startswith(LIBRARIES) and module not in modules
        if is_new and not _importing(frame):
            modules.add(str(module))

    with _same_tracers():
        threading.settrace(watch)
        sys.settrace(watch)
        value = _value_of(answer, args)
    used = (name for name in LIBRARIES for module in modules if module.startswith(name))
    return value, next(used, "")


def as_outcome(value: Any, printed: str = "", changed: int = -1, library: str = "") -> Outcome:
    try:
        return Outcome(to_plain(value), "", "", "", printed, changed, library)
    except Exception as error:  # converting can run the student's own methods
        return failure(error)


def failure(error: BaseException) -> Outcome:
    if isinstance(error, OutOfTime):
        return Outcome(error=TIMEOUT)
    frames = [
        (frame.f_code.co_filename, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if _is_students(frame.f_globals)
    ]
    line = traceback.FrameSummary(*frames[-1], "").line if frames else getattr(error, "text", "")
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    message = str(error)
    if isinstance(error, SyntaxError):  # its own text names a file that the student never saw
        line, message = error.text or line, f"{error.msg} (line {error.lineno} of the cell)"
    line = str(line or "").strip()[:200]
    return Outcome(error=kind, message=message[:300], line=line, obstacle=obstacle_in(error))


def _is_students(namespace: Mapping[str, Any]) -> bool:
    package = str(namespace.get("__name__")).partition(".")[0]
    theirs = ("grader", "reference_impl", "numpy", "sklearn", "scipy", "pandas", "IPython")
    return package not in theirs and package not in sys.stdlib_module_names


def _importing(frame: FrameType) -> bool:
    """Importing a library runs some of its code, but is not using it."""
    return any(f.f_code.co_name == "_find_and_load" for f, _ in traceback.walk_stack(frame))


def _fingerprint(arg: Any) -> Any:
    if isinstance(arg, np.ndarray):
        return arg.shape, arg.tobytes()
    if isinstance(arg, dict):  # an array's repr is slow, and leaves most of a long one out
        values = (_fingerprint(v) if type(v) is np.ndarray else repr(v) for v in arg.values())
        return [*arg, *values]
    return repr(arg) if isinstance(arg, list) else None


def names_used(answer: Any) -> list[str]:
    """The global names that `answer` mentions, itself or through the student's other functions."""
    namespace = getattr(answer, "__globals__", {})
    found: set[str] = set()
    pending = [answer.__code__] if isinstance(answer, FunctionType) else []
    while pending:
        code = pending.pop()
        pending += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        new = set(code.co_names) - found
        found |= new
        pending += [namespace[name].__code__ for name in new if _is_own_function(name, namespace)]
    return sorted(found)


def functions_used(answer: Any) -> list[str]:
    namespace = getattr(answer, "__globals__", {})
    return [name for name in names_used(answer) if _is_own_function(name, namespace)]


def names_lacking(answer: Any) -> list[str]:
    """Those that the notebook does not define. Attributes and built-ins are among them."""
    return [name for name in names_used(answer) if name not in answer.__globals__]


def _is_own_function(name: str, namespace: Mapping[str, Any]) -> bool:
    function = namespace.get(name)
    return isinstance(function, FunctionType) and function.__globals__ is namespace


@contextmanager
def _same_tracers() -> Iterator[None]:
    """A call that is stopped while it tidies up must not leave its watcher behind."""
    previous = sys.gettrace(), threading.gettrace()
    try:
        yield
    finally:
        sys.settrace(previous[0])
        threading.settrace(previous[1])


@contextmanager
def _replaced(namespace: dict[str, Any], stand_ins: Mapping[str, Any]) -> Iterator[None]:
    originals = {name: namespace[name] for name in stand_ins if name in namespace}
    namespace.update({name: trusted(function) for name, function in stand_ins.items()})
    try:
        yield
    finally:
        for name in stand_ins:
            namespace.pop(name, None)
        namespace.update(originals)


@contextmanager
def _quietly() -> Iterator[Capture]:
    """nbgrader scores any stderr as 0, so nothing the answer emits may get through."""
    capture: Any = Capture(PRINT_KEPT)
    level, stdin = logging.root.manager.disable, sys.stdin
    logging.disable()
    sys.stdin = io.StringIO()
    try:
        with redirect_stdout(capture), redirect_stderr(capture), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield capture
    finally:
        sys.stdin = stdin
        logging.disable(level)
