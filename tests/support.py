"""Builds submissions, and runs the commands as a user does."""

import copy
import csv
import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from grader import class_files, folders
from grader.lessons import read_lesson
from grader.running.launch import why_no_sandbox
from tests.in_process import invoke

LESSON = "03_precision_recall"
needs_sandbox = pytest.mark.skipif(bool(why_no_sandbox()), reason=why_no_sandbox())
SANDBOX_OPTION = ["--no-sandbox"] if why_no_sandbox() else []
RUN_IN_PROCESS = {"status", "reset", "release", "grade", "split", "merge", "export", "demo"}


class Notebook:
    """A student's copy of a lesson. Each edit returns the notebook, so that edits chain."""

    def __init__(self, lesson=LESSON, solved=True, course=folders.SHIPPED):
        master = read_lesson(folders.notebook_path(course / "solutions", lesson))
        self.document = json.loads(folders.notebook_path(course / "lessons", lesson).read_bytes())
        self.cells = self.document["cells"]
        for cell in master.cells:
            if solved and cell.is_answer:
                self.set(cell.grade_id, cell.model_answer)

    def index(self, cell_id):
        return [cell.get("id") for cell in self.cells].index(cell_id)

    def cell(self, cell_id):
        return self.cells[self.index(cell_id)]

    def source(self, cell_id):
        return "".join(self.cell(cell_id)["source"])

    def set(self, cell_id, source):
        self.cell(cell_id)["source"] = source
        return self

    def answer(self, name, body):
        lines = "".join(f"\n    {line}" for line in body.splitlines())
        return self.set(f"{name}-answer", f"def {name}(y_true, y_pred):{lines}")

    def add(self, source, before="precision-answer", kind="code"):
        cell = {"cell_type": kind, "metadata": {}, "source": source, "id": f"x{len(self.cells)}"}
        cell |= {"outputs": [], "execution_count": None} if kind == "code" else {}
        self.cells.insert(self.index(before) if before else len(self.cells), cell)
        return self

    def delete(self, *cell_ids):
        for cell_id in cell_ids:
            del self.cells[self.index(cell_id)]
        return self

    def move(self, cell_id, position):
        self.cells.insert(position, self.cells.pop(self.index(cell_id)))
        return self

    def duplicate(self, cell_id, offset=1, source=None):
        twin = copy.deepcopy(self.cell(cell_id)) | ({"source": source} if source else {})
        self.cells.insert(self.index(cell_id) + offset, twin)
        return self

    def each(self, change):
        for cell in self.cells:
            change(cell)
        return self

    def without_metadata(self):
        return self.each(lambda cell: (cell.pop("id", None), cell.update(metadata={})))

    def encode(self, encoding="utf-8"):
        return json.dumps(self.document, indent=1, ensure_ascii=False).encode(encoding, "replace")


def hand_in(folder, notebooks, name="my work (1).ipynb"):
    for student, notebook in notebooks.items():
        path = folder / student / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(notebook if isinstance(notebook, bytes) else notebook.encode())
    return folder


def command(*args):
    return [sys.executable, "-m", "grader", *map(str, args)]


def run(arguments, cwd=None, env=None, fails=False):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        arguments,
        cwd=cwd,
        env={**os.environ, "PATH": path, "PYTHONUTF8": "1", **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    assert bool(done.returncode) == fails, done.stdout + done.stderr
    return done.stdout + done.stderr


def real_cli(*args, **options):
    """In a process of its own, with real workers."""
    output = run(command(*args), **options)
    assert "Traceback" not in output
    return output


def cli(name, *args, **options):
    """In this process, unless the command starts other programs or has its own environment."""
    can_run_here = name in RUN_IN_PROCESS and "env" not in options
    return (invoke if can_run_here else real_cli)(name, *args, **options)


def grade(source, course, *args, through=cli, **options):
    return through("grade", source, "--class", course, *SANDBOX_OPTION, *args, **options)


def nbgrader(course, *args):
    return run([sys.executable, "-m", "nbgrader", *args], cwd=course)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def scores(course):
    """The rows of scores.csv, by student and then exercise."""
    rows = defaultdict(dict)
    for row in read_csv(course / "results" / "scores.csv"):
        rows[row["student"]][row["exercise"]] = row
    return rows


def not_passed(rows):
    """The status of each exercise that lost points. Answers waiting for a marker are left out."""
    return {
        name: row["status"]
        for name, row in rows.items()
        if row["points"] != row["max_points"]
        and (row["status"], row["note"]) != ("needs_marking", "")
    }


def with_settings(course, text):
    course.mkdir(exist_ok=True)
    (course / class_files.SETTINGS_FILE).write_text(text, encoding="utf-8")
    return course


def edit_master(course, change, lesson=LESSON):
    path = folders.notebook_path(course / "solutions", lesson)
    document = json.loads(path.read_bytes())
    change(document["cells"])
    path.write_text(json.dumps(document), encoding="utf-8")


def nbgrader_cell(cell_id, source, points=None):
    """A test cell if it has points, or else an answer cell."""
    roles = {"grade": bool(points), "locked": bool(points), "solution": not points, "task": False}
    metadata = {"grade_id": cell_id, "schema_version": 3, **roles}
    metadata |= {"points": points} if points else {}
    cell = {"cell_type": "code", "id": cell_id, "source": source, "outputs": []}
    return cell | {"execution_count": None, "metadata": {"nbgrader": metadata}}
