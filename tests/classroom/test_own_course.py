"""An instructor adds the exercise that docs/exercises.md shows, hands it out and grades it."""

import io
import re
import sys
import zipfile
from pathlib import Path

import pytest

from grader.classroom.folder import write_file
from grader.classroom.opening import open_class
from tests.support import (
    LESSON,
    Notebook,
    cli,
    edit_master,
    grade,
    hand_in,
    nbgrader_cell,
    run,
    scores,
)

GUIDE = (Path(__file__).parents[2] / "docs/exercises.md").read_text(encoding="utf-8")
DECLARATION, ANSWER, TEST = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
CHOICE = """
from grader.exercises import choice
EXERCISES = [choice("pick", right="b", wrong={"a": "Too early."}, hints=["Later."])]
"""
FALSE_ALARMS = "return false_positive_rate(y_true, y_pred)"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    with open_class(tmp_path_factory.mktemp("own") / "class") as folder:
        (folder.root / "exercises/miss_rate.py").write_text(DECLARATION, encoding="utf-8")
        (folder.root / "exercises/pick.py").write_text(CHOICE, encoding="utf-8")

        write_file(folder.master(LESSON).parent / "data/n.txt", "7")

        for name in (f"{LESSON}.ipynb.bak", f"{LESSON}.pdf", "old.html"):
            write_file(folder.master(LESSON).with_name(name), folder.master(LESSON).read_bytes())

    def change(cells):
        cells[0]["source"] = "# Our own title"
        next(c for c in cells if c["id"] == "recall")["metadata"]["nbgrader"]["points"] = 7
        cells += [nbgrader_cell("data", "assert open('data/n.txt').read() == '7'", points=1)]
        cells += [nbgrader_cell("miss", ANSWER), nbgrader_cell("miss_rate", TEST, points=5)]
        cells += [
            nbgrader_cell("pick-answer", '### BEGIN SOLUTION\npick = "b"\n### END SOLUTION'),
            nbgrader_cell("pick", 'check("pick", pick)', points=1),
        ]

    edit_master(folder.root, change)
    cli("release", "3", "--class", folder.root)
    return folder.root


def contents(archive):
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def test_the_hand_out_has_no_answers(course):
    files = contents(course / "handout.zip")
    [wheel] = [name for name in files if name.endswith(".whl")]
    assert files[f"handout/{LESSON}/data/n.txt"] == b"7"
    assert sum(name.startswith(f"handout/{LESSON}/") for name in files) == 2
    assert Path(wheel).name.encode() in files["handout/README.txt"]
    files |= contents(io.BytesIO(files[wheel]))
    notebooks = [content for name, content in files.items() if name.endswith(".ipynb")]
    assert len(notebooks) == 2
    for content in notebooks:
        assert b"Our own title" in content
        assert not re.search(rb"SOLUTION|HIDDEN|MARK SCHEME|return tp / \(tp", content)
    secret = (course / "secret-seed.txt").read_bytes().strip()
    assert not any(
        secret in data or b"def miss_rate(y_true, y_pred):\n" in data for data in files.values()
    )


def test_students_can_check_the_added_exercises_but_not_see_solutions(course, tmp_path):
    zipfile.ZipFile(course / "handout.zip").extractall(tmp_path)
    notebook = Notebook(course=course)
    lines = [notebook.source(cell) for cell in ("install-03", "setup-03", "supplied-03", "miss")]
    lines += [notebook.source("false_positive_rate-answer"), 'check("miss_rate", miss_rate)']
    lines += ['check("pick", "b")', 'solution("precision")', 'hint("miss_rate")']
    lines += ['check("miss_rate", false_positive_rate)']
    own, cache = tmp_path / "handout" / LESSON, {"XDG_CACHE_HOME": str(tmp_path)}
    output = run([sys.executable, "-c", "\n".join(lines)], own, cache, fails=True)
    for words in (
        "miss_rate: passed",
        "pick: passed",
        "answers off",
        "real positives",
        "other kind",
    ):
        assert words in output


def test_solutions_can_be_turned_on(course):
    cli("release", "3", "--class", course, "--with-solutions")
    files = contents(course / "handout.zip")
    wheel = contents(
        io.BytesIO(next(data for name, data in files.items() if name.endswith(".whl")))
    )
    answers = wheel[f"grader/_course/solutions/{LESSON}/{LESSON}.ipynb"]
    assert b"return tp / (tp" in answers and not re.search(rb"HIDDEN|MARK SCHEME", answers)
    cli("release", "3", "--class", course)


def test_the_changed_lesson_is_graded(course, tmp_path):
    wrong = Notebook(course=course).set(
        "miss", f"def miss_rate(y_true, y_pred):\n    {FALSE_ALARMS}"
    )
    grade(
        hand_in(tmp_path, {"ann": Notebook(course=course), "bob": wrong, "old": Notebook()}), course
    )
    rows = scores(course)
    assert [rows["ann"][name]["points"] for name in ("recall", "miss_rate", "pick")] == [
        "7",
        "5",
        "1",
    ]
    assert rows["ann"]["data"]["status"] == "passed"
    assert "FP / (FP + TN)" in rows["bob"]["miss_rate"]["note"]
    assert rows["old"]["recall"]["points"] == "7"
