"""`start`'s copying, `status` and `reset`."""

import sys

from grader import folders
from grader.learner.workspace import copy_lessons
from tests.support import LESSON, Notebook, cli, run

LESSONS = folders.lessons_in(folders.SHIPPED / "lessons")


def save(directory, lesson, notebook):
    path = folders.notebook_path(directory, lesson)
    path.write_bytes(notebook if isinstance(notebook, bytes) else notebook.encode())
    return path


def test_start_never_overwrites_and_opens_the_latest_work(tmp_path):
    assert copy_lessons(tmp_path).stem == "01_outcomes"
    mine = save(tmp_path, LESSON, Notebook())
    folders.notebook_path(tmp_path, LESSONS[-1]).unlink()
    assert copy_lessons(tmp_path) == mine
    assert mine.read_bytes() == Notebook().encode()
    assert folders.lessons_in(tmp_path) == LESSONS


def test_status_survives_a_loop_and_a_damaged_file_and_says_what_is_next(tmp_path):
    directory = tmp_path / "my-course"
    copy_lessons(directory)
    save(directory, LESSONS[0], Notebook(LESSONS[0]))
    save(directory, LESSON, Notebook().answer("recall", "while True: pass"))
    save(directory, LESSONS[3], b'{"cells": [')
    lines = cli("status", cwd=tmp_path).splitlines()
    total = lines[0].split()[3]
    assert lines[0].split()[1:] == [total, "of", total, "passed"]
    assert "not started" in lines[1] and "8 of 9 passed" in lines[2]
    assert "recall: did not finish" in lines[3] and "cut short" in lines[4]
    assert lines[-1].startswith("Next: binary_confusion_matrix")


def test_status_passes_every_solved_lesson(tmp_path):
    copy_lessons(tmp_path)
    for lesson in LESSONS:
        save(tmp_path, lesson, Notebook(lesson))
    assert "Everything passes" in cli("status", tmp_path)


def test_reset_keeps_every_old_copy(tmp_path):
    copy_lessons(tmp_path)
    for work in (b"first", b"second"):
        path = save(tmp_path, LESSON, work)
        cli("reset", "3", tmp_path)
    assert (
        path.read_bytes() == folders.notebook_path(folders.SHIPPED / "lessons", LESSON).read_bytes()
    )
    assert {p.read_bytes() for p in path.parent.glob("*.old-*")} == {b"first", b"second"}
    assert "Which lesson" in cli("reset", "99", tmp_path, fails=True)


def test_help_and_check_import_nothing_heavy():
    heavy = "{{'numpy', 'nbgrader', 'matplotlib', 'IPython'}}"
    code = f"import sys, {{}}; print(sorted({heavy} & set(sys.modules)))"
    assert run([sys.executable, "-c", code.format("grader.cli")]).strip() == "[]"
    assert (
        run([sys.executable, "-c", code.format("grader.checking.notebook")]).strip() == "['numpy']"
    )
