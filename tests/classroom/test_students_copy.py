"""A class's rules and exercises travel with its wheel, from one hand-out to the next."""

import gzip
import json
import re
import sys
import zipfile
from pathlib import Path

import pytest

from grader import class_files, folders
from grader.classroom import settings
from grader.classroom.folder import write_file
from grader.classroom.handout import editions, release, tailor
from grader.classroom.handout.recognise import Reader
from grader.classroom.opening import open_class
from grader.errors import UserError
from grader.lessons import earlier_copies, read_lesson
from tests.support import (
    LESSON,
    Notebook,
    edit_master,
    grade,
    hand_in,
    nbgrader_cell,
    run,
    scores,
    with_settings,
)

NEXT = "04_f_scores"
PICK = """from grader.exercises import choice
EXERCISES = [choice("pick", right="{}", wrong={{}}, hints=["Later."])]"""
CALLS = "from grader import check, hint, progress, solution\n"


def add_pick(cells):
    cells.append(nbgrader_cell("pick-answer", '### BEGIN SOLUTION\npick = "b"\n### END SOLUTION'))
    cells.append(nbgrader_cell("pick", 'check("pick", pick)', points=1))


def hand_out(course, lesson, target, with_solutions=False):
    """The unzipped hand-out. Its wheel is unpacked beside it, as `installed`."""
    release.release([lesson], course, with_solutions)
    zipfile.ZipFile(course / "handout.zip").extractall(target)
    zipfile.ZipFile(next(target.glob("handout/*.whl"))).extractall(target / "installed")
    return target / "handout"


def python(handout, *arguments, cwd, fails=False):
    installed = {"PYTHONPATH": str(handout.with_name("installed"))}
    return run([sys.executable, *map(str, arguments)], cwd, installed, fails)


def first_cell(handout, lesson=LESSON):
    return next(
        c.source for c in read_lesson(folders.notebook_path(handout, lesson)).cells if c.is_code
    )


def solved(handout, course):
    notebook = Notebook(course=course)
    given = read_lesson(folders.notebook_path(handout, LESSON))
    for cell in given.cells:
        if not (cell.is_answer and cell.is_code):
            notebook.set(cell.id, cell.source)
    return notebook


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """Week 1 has an exercise of its own, which is changed before week 2 turns solutions on."""
    top = tmp_path_factory.mktemp("term")
    with open_class(top / "class") as folder:
        write_file(folder.root / "exercises/pick.py", PICK.format("b"))
    edit_master(folder.root, add_pick)
    first = hand_out(folder.root, "3", top / "week1")
    write_file(folder.root / "exercises/pick.py", PICK.format("c"))
    second = hand_out(folder.root, "4", top / "week2", with_solutions=True)
    return folder, first, second


@pytest.mark.parametrize("week", [1, 2])
def test_week_one_is_as_released_in_any_folder(term, tmp_path, week):
    calls = 'check("pick", "b"); solution("precision"); solution("clinic_to_screening"); progress()'
    output = python(term[week], "-c", CALLS + calls, cwd=tmp_path)
    assert "pick: passed" in output and output.count("model answers off") == 2
    assert f"{LESSON}: 1 of 10 passed" in output


def test_each_lesson_has_its_own_rule(term, tmp_path):
    calls = CALLS + 'solution("harmonic_mean")'
    assert "def harmonic_mean" in python(term[2], "-c", calls, cwd=tmp_path)
    assert "model answers off" in python(term[1], "-c", calls, cwd=tmp_path)


def test_a_later_wheel_serves_an_earlier_folder(term, tmp_path):
    folder, first, second = term
    own = folders.notebook_path(tmp_path, LESSON)
    write_file(own, solved(first, folder.root).encode())
    assert "10 of 10 passed" in python(second, "-m", "grader", "status", ".", cwd=tmp_path)
    python(second, "-m", "grader", "reset", "3", ".", cwd=tmp_path)
    assert own.read_bytes() == folders.notebook_path(first, LESSON).read_bytes()


def test_start_adds_no_lesson_to_a_hand_out(term):
    copying = "import pathlib, grader.learner.workspace as w; w.copy_lessons(pathlib.Path())"
    python(term[2], "-c", copying, cwd=term[2])
    assert folders.lessons_in(term[2]) == [NEXT]


def test_instructors_commands_say_what_this_copy_is(term, tmp_path):
    output = python(term[1], "-m", "grader", "release", cwd=tmp_path, fails=True)
    assert "is for instructors" in output and "Traceback" not in output


def test_the_wheel_needs_only_what_a_lesson_needs(term):
    [details] = term[1].parent.glob("installed/*.dist-info/METADATA")
    lines = [line for line in details.read_text().splitlines() if "Requires-Dist" in line]
    always = " ".join(line for line in lines if "extra" not in line)
    assert "ipython>=7.34" in always and "jupyterlab" not in always
    assert "jupyterlab" in str(lines) and "nbgrader" not in str(lines)
    assert '.whl[desktop]"' in (term[1] / "README.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("present", "beside", "graded", "expected"),
    [
        (None, 1, False, "cache"),  # the public course is not the class's
        (1, 2, False, "cache"),
        (2, 1, False, "installed"),
        (1, 1, False, "installed"),
        (1, 2, True, "installed"),
    ],
)
def test_the_first_cell_takes_the_wheel_only_if_it_is_needed(
    term, tmp_path, present, beside, graded, expected
):
    lesson = (LESSON, NEXT)[beside - 1]
    code = first_cell(term[beside], lesson) + "\nimport grader; print(grader.__file__, end='')"
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    env |= {"PYTHONPATH": str(term[present].with_name("installed"))} if present else {}
    env |= {"NBGRADER_EXECUTION": "autograde"} if graded else {}
    output = run([sys.executable, "-c", code], term[beside] / lesson, env)
    assert expected in Path(output).parts and "\n" not in output


def test_a_hand_out_mentions_only_what_it_has(term):
    first = folders.notebook_path(term[1], LESSON).read_text(encoding="utf-8")
    assert "solution(" not in first and f"{NEXT}.ipynb" not in first
    assert "Lesson 4 combines" in first and "hint(" in first
    assert "solution(" in folders.notebook_path(term[2], NEXT).read_text(encoding="utf-8")


@pytest.mark.parametrize("lesson", folders.lessons_in(folders.SHIPPED / "lessons"))
def test_every_lesson_can_go_out_alone(lesson):
    public = folders.notebook_path(folders.SHIPPED / "lessons", lesson).read_bytes()
    alone = tailor.notebook(public, tailor.Terms([lesson], False, "https://example.edu/m"))
    assert b"solution(" not in alone and not re.search(rb"\]\(\.\./\d", alone)
    assert b"https://example.edu/m/files/get-course.py" in alone
    everything = tailor.Terms(folders.lessons_in(folders.SHIPPED / "lessons"), True)
    assert tailor.notebook(public, everything) == public


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('Stuck? Run `hint("a")`.\nOr run `solution("a.b")`.', 'Stuck? Run `hint("a")`.'),
        ('- One.\n- `solution("a")` helps.\n  Two.\n- Three.', "- One.\n- Two.\n- Three."),
        ('- One.\n- `solution("a")` helps.\n- Three.', "- One.\n- Three."),
        ('Try:\n\n- `solution("a")`\n- Two', "Try:\n\n- Two"),
        ('## Help\nSee `solution("a")`.\n\nGo on.', "## Help\n\nGo on."),
        ("[Two](../b/b.ipynb#top), [one](../a/a.ipynb).", "Two, [one](../a/a.ipynb)."),
        ("[Words](../reference/glossary.md)", "[Words](../reference/glossary.md)"),
    ],
)
def test_only_those_sentences_and_links_go(text, expected):
    assert tailor.prose(text, tailor.Terms(["a"], False)) == expected


def test_a_fitted_notebook_is_read_against_its_own_hand_out(tmp_path):
    course = with_settings(tmp_path / "class", 'site = "https://example.edu/m/"')
    handout = hand_out(course, "3", tmp_path)
    with open_class(course) as folder:
        reading = Reader(folder).read(folders.notebook_path(handout, LESSON).read_bytes())
    assert not reading.is_touched
    grade(hand_in(tmp_path / "in", {"ann": solved(handout, course)}), course)
    rows = scores(course)["ann"]
    assert rows.pop("clinic_to_screening")["status"] == "not_attempted"
    assert {row["status"] for row in rows.values()} == {"passed"}


def test_a_site_gets_every_lesson_as_it_went_out(term):
    folder, first, _ = term
    assert release.last_released(folder) == ([LESSON, NEXT], False)
    _, _, files = release.for_students(folder, [LESSON, NEXT], False)
    assert files[f"{LESSON}/{LESSON}.ipynb"] == folders.notebook_path(first, LESSON).read_bytes()
    assert len(editions.history(folder).releases) == 2


def test_releasing_the_same_again_gives_the_same_wheel(tmp_path):
    names = [next(hand_out(tmp_path / "c", "3", tmp_path / n).glob("*.whl")).name for n in "ab"]
    assert names[0] == names[1]


def test_a_hand_out_of_the_first_version_still_works(tmp_path):
    question = {"name": "pick", "hints": [], "question": {"right": "b", "wrong": []}}
    old = {
        f"{LESSON}/{LESSON}.ipynb": dict(earlier_copies())[LESSON],
        "exercises/pick.json.gz": gzip.compress(json.dumps(question).encode()),
        class_files.SETTINGS_FILE: b"show_solutions = false\n",
        "metrics_course-0.1.0+h0-py3-none-any.whl": editions.zipped({}),
    }
    for name, content in old.items():
        write_file(tmp_path / "old" / name, content)
    with open_class(tmp_path / "class") as folder:
        zipped = editions.zipped({f"handout/{name}": content for name, content in old.items()})
        write_file(folder.root / "handout.zip", zipped)
    later = hand_out(folder.root, "4", tmp_path / "new", with_solutions=True)

    calls = CALLS + 'check("pick", "b"); solution("precision")'
    with_the_full_package = run([sys.executable, "-c", calls], tmp_path / "old" / LESSON)
    for output in (with_the_full_package, python(later, "-c", calls, cwd=tmp_path)):
        assert "pick: passed" in output and "model answers off" in output
    assert "not started" in python(later, "-m", "grader", "status", "old", cwd=tmp_path)
    (tmp_path / "old/01_outcomes").mkdir()  # from a hand-out before that one
    python(later, "-m", "grader", "reset", "1", "old", cwd=tmp_path)
    assert read_lesson(folders.notebook_path(tmp_path / "old", "01_outcomes")).checks


@pytest.mark.parametrize("value", ['"example.edu"', "3", "'https://a.edu/\")'", '"https://a b"'])
def test_a_site_must_be_an_address(tmp_path, value):
    with pytest.raises(UserError, match="Write site like"):
        settings.read(with_settings(tmp_path, f"site = {value}"))
