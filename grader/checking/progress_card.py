"""What `progress` shows: each check once, and what can be seen of the written answers."""

from pathlib import Path

from grader.checking import open_lesson, render, showing
from grader.checking.memory import MEMORY
from grader.checking.result import Status
from grader.exercises import registry
from grader.lessons import Cell, Lesson

_PEN = render.LOOKS[Status.NEEDS_MARKING][0]
_BLANK = render.LOOKS[Status.NOT_ATTEMPTED][0]
_ALL_DONE = "You have finished. Well done. To keep it fresh, `practice()` mixes every lesson."


def show() -> None:
    last_checked = next(reversed(MEMORY.latest), "")
    saved = open_lesson.saved_lesson(last_checked)
    title, names = (saved.name, _checks_in(saved)) if saved else _lesson_with(last_checked)
    if not names:
        showing.show_card("Nothing checked yet", ["Run a `check` cell first."])
        return
    todo = [name for name in names if name not in MEMORY.latest or not MEMORY.latest[name].passed]
    written = _written_answers(saved) if saved else {}
    blank = [name for name, is_written in written.items() if not is_written]
    earlier = _passed_when_saved(saved) if saved else set()
    lines = [
        *(_check_line(name, name in earlier) for name in names),
        *(_written_line(*item) for item in written.items()),
    ]
    if saved is None:
        lines.append(f"{_PEN} Written answers are not listed: no saved lesson was found here.")
    lines += _errors(saved) if todo else []
    is_finished = saved is not None and not todo and not blank
    lines.append("Every check passes. Well done." if is_finished else _next_step(todo, blank))
    accent = render.LOOKS[Status.PASSED][2] if is_finished else showing.HELP_ACCENT
    showing.show_card(f"{title}: {len(names) - len(todo)} of {len(names)} passed", lines, accent)


def show_course() -> None:
    saved = open_lesson.saved_course(Path.cwd().parent)
    lessons = {name: one for name, one in saved.items() if one.checks}
    if not lessons:
        showing.show_card("No saved lessons here", ["`progress()` shows this notebook's checks."])
        return
    lines, unfinished = [], []
    for name, lesson in lessons.items():
        checks, written = _checks_in(lesson), _written_answers(lesson)
        passed = sum(_has_passed(check, _passed_when_saved(lesson)) for check in checks)
        is_done = passed == len(checks) and all(written.values())
        unfinished += [] if is_done else [name]
        state = f"{passed} of {len(checks)} passed" if passed else "not started"
        blank = ", written answer blank" if passed and not all(written.values()) else ""
        lines.append(
            f"{render.LOOKS[Status.PASSED][0] if is_done else _BLANK} `{name}` {state}{blank}"
        )
    lines.append("Other lessons are shown as you last ran and saved them.")
    lines.append(f"Next: `{unfinished[0]}`." if unfinished else _ALL_DONE)
    done = len(lessons) - len(unfinished)
    showing.show_card(f"The course: {done} of {len(lessons)} lessons finished", lines)


def lessons_begun(home: Path) -> set[str]:
    """Those with a check that has passed, in this kernel or in a notebook saved in `home`."""
    passed = {name for name, result in MEMORY.latest.items() if result.passed}
    passed = passed.union(*map(_passed_when_saved, open_lesson.saved_course(home).values()))
    lesson_of = registry.load(open_lesson.course()).lesson_of
    return {lesson_of[name] for name in passed if name in lesson_of}


def _has_passed(name: str, when_saved: set[str]) -> bool:
    return MEMORY.latest[name].passed if name in MEMORY.latest else name in when_saved


def _passed_when_saved(lesson: Lesson) -> set[str]:
    tests = (cell for cell in lesson.cells if cell.is_test and cell.passed_when_saved)
    return {check.name for cell in tests for check in cell.checks}


def _checks_in(lesson: Lesson) -> list[str]:
    return list(dict.fromkeys(check.name for check in lesson.checks))


def _lesson_with(exercise: str) -> tuple[str, list[str]]:
    """A lesson's name and checks, when there is no file to read them from."""
    lesson_of = registry.load(open_lesson.course()).lesson_of
    if exercise not in lesson_of:
        return "Checked so far", list(MEMORY.latest)
    lesson = lesson_of[exercise]
    return lesson, [name for name in lesson_of if lesson_of[name] == lesson]


def _written_answers(lesson: Lesson) -> dict[str, bool]:
    """Whether each has any text, in any copy of its cell."""
    cells = [cell for cell in lesson.cells if cell.is_written]
    filled = {cell.grade_id for cell in cells if not _is_blank(cell)}
    return {cell.grade_id: cell.grade_id in filled for cell in cells}


def _is_blank(cell: Cell) -> bool:
    return cell.source.strip() in ("", cell.with_source("").for_students().source.strip())


def _errors(saved: Lesson | None) -> list[str]:
    ids = {cell.id for cell in saved.cells} if saved else MEMORY.errors
    errors = [error for cell, error in MEMORY.errors.items() if cell in ids]
    return [f"! The cell that starts `{start}` stopped with `{why}`." for start, why in errors[:3]]


def _check_line(name: str, passed_earlier: bool) -> str:
    if name not in MEMORY.latest and passed_earlier:
        return f"{_BLANK} `{name}` passed last time, and has not been run since"
    if name not in MEMORY.latest:
        return f"{_BLANK} `{name}` not checked yet"
    symbol, words, _ = render.LOOKS[MEMORY.latest[name].status]
    return f"{symbol} `{name}` {words}"


def _written_line(name: str, is_written: bool) -> str:
    if is_written:
        return f"{_PEN} `{name}` written, and not checked automatically"
    return f"{_BLANK} `{name}` blank in the saved notebook"


def _next_step(todo: list[str], blank: list[str]) -> str:
    if todo:
        return f"Next: `{todo[0]}`."
    if blank:
        return f"Every check passes. Next: write `{blank[0]}`, save, and run this again."
    return "Every check passes. Look back for any written answer that is still blank."
