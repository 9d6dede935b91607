"""Failures that the grading machine may have caused. Such an answer waits for a person."""

import re
import subprocess
import sys

_OURS = ("grader", "reference_impl")  # an answer that needs these earns nothing anywhere
# Each is in some NumPy that the course supports, and not in another.
_NUMPY_CHANGES = re.compile(
    r"was removed in (the )?NumPy 2|module 'numpy' has no attribute '(trapz|trapezoid|in1d|product"
    r"|alltrue|sometrue|cumproduct|row_stack|concat|astype|pow|vecdot|cumulative_\w+|unique_\w+)'"
)
# The first Python that reads each, and how its line looks.
_NEWER_SYNTAX = [
    ((3, 12), r"""(?i)\b(f|rf|fr)(["'])((?!\2).)*\{((?!\2)[^}])*(\2|\\|$)"""),  # freer f-strings
    ((3, 12), r"^\s*((def|class) +\w+ *\[|type +\w+.*=)"),
    ((3, 14), r"""^\s*except +[\w.]+ *,|(?<![\w"'])t["']"""),
]


def obstacle_in(error: BaseException) -> str:
    """Completes "Not scored: ...". Empty if the error would be the same on any machine."""
    what = f"{type(error).__name__}: {error}"[:200]
    if isinstance(error, ImportError):
        package = (error.name or "").partition(".")[0]
        if package in _OURS:
            return ""
        is_absent = isinstance(error, ModuleNotFoundError) and package not in sys.modules
        return f"it needs {package}, which is not installed" if is_absent else f"here, {what}"
    if isinstance(error, SyntaxError):
        return _newer_python((error.text or "").rstrip()[:500])
    if isinstance(error, AttributeError) and _NUMPY_CHANGES.search(str(error)):
        return f"it needs another version of NumPy ({what})"
    if isinstance(error, OSError) and "pty devices" in str(error):
        return "it runs a shell command with `!`, which needs a terminal that the sandbox lacks"
    lacks_a_thread = isinstance(error, RuntimeError) and "start new thread" in str(error)
    if isinstance(error, OSError | subprocess.SubprocessError) or lacks_a_thread:
        return f"it needs a file, or something that the sandbox does not allow ({what})"
    return ""


def _newer_python(line: str) -> str:
    for version, pattern in _NEWER_SYNTAX:
        if sys.version_info < version and re.search(pattern, line):
            return "it may need Python {}.{} or later".format(*version)
    return ""
