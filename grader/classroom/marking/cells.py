"""Keeps the gradebook's list of a lesson's cells in step with its master."""

from typing import Any

from nbgrader import api

from grader.classroom.folder import ClassFolder
from grader.classroom.handout.generate import generate
from grader.lessons import Cell, Lesson, read_lesson

_PLACEHOLDERS = {"max_score": 0, "cell_type": "code"}  # nbgrader fills them in


def update_cells(db: Any, folder: ClassFolder, name: str) -> bool:
    """True if any changed. A dropped cell loses its rows; its marks return if it does."""
    lesson = read_lesson(folder.master(name))
    notebook = db.query(api.Notebook).filter_by(name=name).first()
    if notebook and _is_in_step(notebook, lesson):
        return False
    if notebook:
        _add_and_drop(db, notebook, lesson)
    db.commit()
    generate(folder, name, into_database=True)
    db.expire_all()
    return True


def _wanted(lesson: Lesson) -> dict[Any, dict[str, Cell]]:
    cells = {cell.grade_id: cell for cell in lesson.cells if cell.grade_id}
    roles = {
        api.GradeCell: ["grade"],
        api.TaskCell: ["task"],
        api.SolutionCell: ["solution"],
        api.SourceCell: ["grade", "task", "solution", "locked"],
    }
    return {
        kind: {name: cell for name, cell in cells.items() if any(map(cell.nbgrader.get, flags))}
        for kind, flags in roles.items()
    }


def _rows(notebook: Any) -> dict[Any, dict[str, Any]]:
    rows = {
        api.GradeCell: notebook.grade_cells,
        api.TaskCell: notebook.task_cells,
        api.SolutionCell: notebook.solution_cells,
        api.SourceCell: notebook.source_cells,
    }
    return {kind: {row.name: row for row in found} for kind, found in rows.items()}


def _is_in_step(notebook: Any, lesson: Lesson) -> bool:
    wanted, rows = _wanted(lesson), _rows(notebook)
    if any(wanted[kind].keys() != rows[kind].keys() for kind in wanted):
        return False
    scored, sources = rows[api.GradeCell] | rows[api.TaskCell], rows[api.SourceCell]
    return all(scored[cell.grade_id].max_score == cell.points for cell in lesson.graded) and all(
        cell.is_answer or sources[name].source == cell.source  # an answer is stored as its stub
        for name, cell in wanted[api.SourceCell].items()
    )


def _add_and_drop(db: Any, notebook: Any, lesson: Lesson) -> None:
    """`generate_assignment` refuses to do this once there are submissions."""
    wanted, rows = _wanted(lesson), _rows(notebook)
    for kind in wanted:
        for name in rows[kind].keys() - wanted[kind].keys():
            for dependent in (api.Grade, api.Comment):
                db.query(dependent).filter_by(cell_id=rows[kind][name].id).delete()
            db.delete(rows[kind][name])
    db.flush()
    for kind in wanted:
        blanks = {key: value for key, value in _PLACEHOLDERS.items() if hasattr(kind, key)}
        for name in wanted[kind].keys() - rows[kind].keys():
            db.add(kind(name=name, notebook_id=notebook.id, **blanks))
