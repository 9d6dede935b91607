"""Which commands a students' copy has, and what to install for them."""

from importlib import util

from grader import students_copy
from grader.errors import UserError

_NEEDS = {"start": ("jupyterlab",), "status": ("joblib", "psutil"), "reset": ()}


def require(command: str) -> None:
    if not students_copy.is_installed():
        return
    if command not in _NEEDS:
        raise UserError(
            f"`{command}` is for instructors, and this is a students' copy of the course. "
            f"It has: {', '.join(_NEEDS)}. To teach, install the full course."
        )
    if missing := [name for name in _NEEDS[command] if not util.find_spec(name)]:
        from importlib import metadata

        wheel = f"metrics_course-{metadata.version('metrics-course')}-py3-none-any.whl"
        raise UserError(
            f"`{command}` needs {missing[0]}. In the hand-out's folder, run:\n"
            f'  pip install "./{wheel}[{students_copy.EXTRA}]"'
        )
