"""`start`'s copying, `status` and `reset`."""

import os
import re
import sys
from pathlib import Path

import pytest

from grader import folders
from grader.errors import UserError
from grader.learner.workspace import copy_lessons, own_folder
from grader.lessons import earlier_copies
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


def test_a_renamed_notebook_is_still_the_lesson(tmp_path):
    copy_lessons(tmp_path)
    mine = save(tmp_path, LESSON, Notebook()).rename(tmp_path / LESSON / "my answers.ipynb")
    (tmp_path / LESSON / "Untitled.ipynb").write_text('{"cells": []}')
    os.utime(mine)
    assert copy_lessons(tmp_path) == mine and not mine.with_stem(LESSON).exists()
    said = cli("status", tmp_path)
    assert re.search(r"my answers +9 of 9 passed", said) and "Untitled" not in said


def test_a_notebook_of_the_first_release_is_read_as_that_version(tmp_path):
    path = tmp_path / "old.ipynb"
    path.write_bytes(dict(earlier_copies())[LESSON])
    assert "not started" in cli("status", path)


def test_reset_given_a_lessons_own_folder_makes_no_nested_copy(tmp_path):
    copy_lessons(tmp_path)
    save(tmp_path, LESSON, b"mine")
    cli("reset", "3", tmp_path / LESSON)
    assert sorted(path.suffix for path in (tmp_path / LESSON).iterdir()) == [".ipynb"] * 2


@pytest.mark.parametrize("place", ["lessons", f"lessons/{LESSON}", "solutions"])
def test_the_originals_are_never_worked_in(place, monkeypatch):
    monkeypatch.chdir(folders.SHIPPED / place)
    assert own_folder(None) == folders.SHIPPED / "my-course"
    with pytest.raises(UserError, match="originals"):
        copy_lessons(own_folder(Path()))
