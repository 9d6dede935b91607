"""A notebook is read against the hand-out that it came from, whatever became of the master."""

import json
import sys
from contextlib import closing

import pytest

from grader import class_files
from grader.checking.result import Status
from grader.classroom.folder import write_file
from grader.classroom.handout import versions
from grader.classroom.handout.faults import failing_tests
from grader.classroom.handout.recognise import Reader
from grader.classroom.opening import open_class
from grader.errors import UserError
from grader.exercises import registry
from grader.running.align import align
from grader.running.launch import Launcher, Policy
from grader.running.saved import STAMP, Unreadable, read_cells
from grader.running.verdicts import run_notebook
from tests.support import LESSON, Notebook, edit_master, nbgrader_cell, run

WRITTEN, QUESTION = "clinic_to_screening", "clinic_to_screening-question"
DOUBLE = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
DOUBLE_TEST = (
    "assert double(1) == 2\n### BEGIN HIDDEN TESTS\nassert double(7)\n### END HIDDEN TESTS"
)
CHOICE = """from grader.exercises import choice
EXERCISES = [choice("{}", right="{}", wrong={{}}, hints=["No."])]"""


@pytest.fixture
def folder(tmp_path):
    with open_class(tmp_path / "class") as opened:
        yield opened


@pytest.fixture(scope="module")
def launcher(tmp_path_factory):
    with closing(Launcher(Policy(), tmp_path_factory.mktemp("runs"))) as opened:
        yield opened


def find(cells, cell_id):
    return next(cell for cell in cells if cell.get("id") == cell_id)


def drop(*cell_ids):
    return lambda cells: [cells.remove(find(cells, cell_id)) for cell_id in cell_ids]


def drop_recap(cells):
    del cells[cells.index(find(cells, WRITTEN)) + 1]


def reword(cell_id, old, new):
    def change(cells):
        cell = find(cells, cell_id)
        assert old in (source := "".join(cell["source"]))
        cell["source"] = source.replace(old, new)

    return change


def add_exercise(cells):
    cells[21:21] = [nbgrader_cell("double-answer", DOUBLE), nbgrader_cell("double", DOUBLE_TEST, 2)]


def edited(folder, *changes):
    """Today's master, after these changes, with the hand-out from before them."""
    before = versions.current(folder, LESSON)
    for change in changes:
        edit_master(folder.root, change)
    return versions.assignment(folder, LESSON, before)


def lined_up(notebook, assignment):
    return align(read_cells(notebook.encode()), assignment)


def verdicts(notebook, assignment, launcher):
    placed = lined_up(notebook, assignment)
    return run_notebook(placed, assignment, registry.load(), launcher, None).verdicts


def failed(notebook, assignment, launcher):
    return {name for name, v in verdicts(notebook, assignment, launcher).items() if v.points == 0}


def never_had(assignment):
    return {c.grade_id for c in assignment.master.graded if not assignment.was_handed_out(c)}


def test_running_and_saving_a_master_is_no_change(folder):
    before = versions.current(folder, LESSON), versions.lesson_digest(folder, LESSON)

    def save(cells):
        cells[2] |= {"execution_count": 1, "source": "".join(cells[2]["source"])}
        cells[2]["metadata"]["scrolled"] = True

    edit_master(folder.root, save)
    assert (versions.current(folder, LESSON), versions.lesson_digest(folder, LESSON)) == before


def test_an_edited_master_gets_a_stamped_copy_and_the_old_one_stays(folder):
    old = versions.current(folder, LESSON)
    edit_master(folder.root, add_exercise)
    digest = versions.lesson_digest(folder, LESSON)
    new = versions.current(folder, LESSON)
    copy = folder.released(LESSON).read_bytes()
    assert json.loads(copy)["metadata"][STAMP] == new != old
    assert b"def double" in copy and b"2 * x" not in copy and b"double(7)" not in copy
    assert {old, new} <= set(versions.kept(folder, LESSON))
    assert versions.remember(folder, LESSON, json.dumps(json.loads(copy)).encode()) == new
    assert versions.lesson_digest(folder, LESSON) == digest
    assert not (folder.root / "gradebook.db").exists()


def test_a_lesson_as_shipped_loads_neither_nbgrader_nor_the_exercises(folder):
    code = f"""
import pathlib, sys
from grader.classroom.folder import ClassFolder
from grader.classroom.handout import recognise, versions
folder = ClassFolder(pathlib.Path(sys.argv[1]))
recognise.Reader(folder).read(folder.released({LESSON!r}).read_bytes())
versions.lesson_digest(folder, {LESSON!r})
assert not {{"nbgrader", "grader.exercises.registry"}} & set(sys.modules)
"""
    run([sys.executable, "-c", code, str(folder.root)])


def test_the_digest_follows_only_what_this_lesson_uses(folder):
    def changes_it(relative, text):
        before = versions.lesson_digest(folder, LESSON)
        write_file(folder.root / relative, text)
        return versions.lesson_digest(folder, LESSON) != before

    edit_master(folder.root, reword(QUESTION, "In your own words", "See `data.csv`"))
    assert not changes_it("exercises/other.py", CHOICE.format("other", "a"))
    assert not changes_it(f"solutions/{LESSON}/notes.txt", "To do")
    assert changes_it("exercises/spam.py", CHOICE.format("spam_filter_advice", "a"))
    assert changes_it(f"solutions/{LESSON}/data.csv", "1")
    assert changes_it(class_files.SEED_FILE, "ab12")


@pytest.mark.parametrize("content", [b"", b"not hex", b"\xff\xfe"])
def test_a_damaged_seed_is_explained(tmp_path, content):
    (tmp_path / class_files.SEED_FILE).write_bytes(content)
    with pytest.raises(UserError, match="empty or damaged"):
        class_files.read_seed(tmp_path)


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (nbgrader_cell("new", 'if 1:\n    check("npv", npv)', 1), r"cell 54 \('new'\).*unindented"),
        (nbgrader_cell("new", 'check("precison", precision)', 1), r"cell 54.*Did you mean"),
        (nbgrader_cell("npv", "assert 1", 1), r"'npv' is in both cell 36 .* and cell 54"),
        (nbgrader_cell("new", "### BEGIN HIDDEN TESTS", 1), "No end hidden tests"),
    ],
)
def test_a_master_that_cannot_be_graded_is_explained(folder, cell, words):
    edit_master(folder.root, lambda cells: cells.append(cell))
    with pytest.raises(UserError, match=words):
        versions.current(folder, LESSON)


def test_a_notebook_is_matched_to_its_hand_out_with_or_without_a_stamp(folder):
    notebooks = {}
    for change in (lambda cells: None, add_exercise, drop_recap):
        edit_master(folder.root, change)
        version = versions.current(folder, LESSON)
        notebooks[version] = Notebook(course=folder.root)
    reader, copies = Reader(folder), versions.kept(folder, LESSON)
    for version, notebook in notebooks.items():
        for damage in (
            lambda: None,
            notebook.document["metadata"].clear,
            notebook.without_metadata,
        ):
            damage()
            found = copies[reader.read(notebook.encode()).handout]
            assert versions.version_of(found) == versions.version_of(copies[version])


def test_deleting_an_exercise_does_not_make_a_stamped_notebook_an_older_one(folder):
    edit_master(folder.root, add_exercise)
    version = versions.current(folder, LESSON)
    notebook = Notebook(course=folder.root).delete("double-answer", "double")
    assert Reader(folder).read(notebook.encode()).handout == version


def test_a_half_edited_master_blocks_only_its_own_lesson(folder):
    folder.master("04_f_scores").write_text('{"cells": [')
    reader = Reader(folder)
    assert reader.read(Notebook().encode()).lesson == LESSON
    with pytest.raises(UserError, match="not a readable notebook"):
        reader.read(Notebook("04_f_scores").encode())
    with pytest.raises(Unreadable):
        reader.read(b'{"cells": []}')


def blank():
    return Notebook(solved=False)


@pytest.mark.parametrize(
    ("notebook", "is_touched", "has_answers"),
    [
        (blank(), False, False),
        (blank().without_metadata(), False, False),
        (
            blank().set("npv-answer", blank().source("npv-answer").replace("\n", " \n")),
            False,
            False,
        ),
        (blank().add("Ann Lee", "setup-03", "markdown"), True, False),
        (blank().add("print(1 + 1)"), True, False),
        (blank().add('print(1)\ncheck("npv", npv)'), True, False),
        (blank().set("npv-answer", "").set(WRITTEN, ""), True, False),
        (blank().answer("npv", "return 1"), True, True),
        (blank().add("def npv(a, b):\n    return 1"), True, True),
        (blank().add('check("spam_filter_advice", "b")'), True, True),
        (blank().set(WRITTEN, "YOUR ANSWER HERE 患病率"), True, True),
    ],
)
def test_what_counts_as_an_answer(folder, notebook, is_touched, has_answers):
    reading = Reader(folder).read(notebook.encode())
    assert (reading.is_touched, reading.has_answers) == (is_touched, has_answers)


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("solved", [True, False])
def test_edits_to_the_text_change_no_answer(folder, solved, has_ids):
    def answers(assignment):
        notebook = Notebook(solved=solved)
        placed = lined_up(notebook if has_ids else notebook.without_metadata(), assignment)
        return [(p.part.master.grade_id, p.cell.source) for p in placed if p.is_changed]

    before = answers(edited(folder))
    after = edited(folder, drop_recap, reword(QUESTION, "own words", "view"))
    assert answers(after) == before
    assert not never_had(after)


def test_a_reworded_question_leaves_a_blank_answer_blank(folder, launcher):
    assignment = edited(folder, drop_recap, reword(QUESTION, "own words", "view"))
    assert verdicts(blank(), assignment, launcher)[WRITTEN].result.status is Status.NOT_ATTEMPTED


def test_a_master_without_cell_ids_is_graded(folder, launcher):
    document = json.loads(folder.master(LESSON).read_bytes()) | {"nbformat_minor": 4}
    for cell in document["cells"]:
        del cell["id"]
    folder.master(LESSON).write_text(json.dumps(document))
    assignment = edited(folder, lambda cells: cells.pop(-3))
    assert len(assignment.parts) == len(document["cells"])
    assert not failed(Notebook().without_metadata(), assignment, launcher)


def test_an_added_exercise_is_put_in_place_without_its_secrets(folder, launcher):
    assignment = edited(folder, add_exercise)
    assert [part.master for part in assignment.parts] == assignment.master.cells
    added = json.dumps([part.released.raw for part in assignment.parts[21:23]])
    assert "def double" in added and "2 * x" not in added and "double(7)" not in added
    assert assignment.answer_of(assignment.master.cells[22]).grade_id == "double-answer"
    assert never_had(assignment) == failed(Notebook(), assignment, launcher) == {"double"}
    assert not never_had(versions.assignment(folder, LESSON))


def test_a_new_test_counts_only_if_its_function_was_asked_for(folder):
    def add_tests(cells):
        cells += [nbgrader_cell("more", "assert precision([1], [1]) == 1", 1)]
        cells += [nbgrader_cell("helper", "assert double(npv([0], [0])) == 2", 1)]

    assignment = edited(folder, reword("npv-answer", "def npv", f"{DOUBLE}\ndef npv"), add_tests)
    assert assignment.answer_of(assignment.master.cells[-2]).grade_id == "precision-answer"
    assert never_had(assignment) == {"helper"}


def test_lesson_text_that_becomes_a_question_was_not_handed_out(folder):
    def ask(cells):
        role = find(cells, WRITTEN)["metadata"]["nbgrader"] | {"grade_id": "recap"}
        cells[-3]["metadata"]["nbgrader"] = role

    assignment = edited(folder, ask)
    assert never_had(assignment) == {"recap"}
    assert not any(item.is_changed for item in lined_up(blank(), assignment))
    assert len({part.released.id for part in assignment.parts}) == len(assignment.parts)


def test_a_dropped_answer_has_no_role_and_still_runs(folder, launcher):
    assignment = edited(folder, drop("specificity-answer", "specificity", "supplied-03", WRITTEN))
    known = {cell.grade_id for cell in assignment.master.cells}
    assert {part.released.grade_id for part in assignment.parts} == known
    notebook = Notebook().answer(
        "false_positive_rate",
        "return 1 - specificity(y_true, y_pred) if 0 in list(y_true) else 0.0",
    )
    assert not failed(notebook, assignment, launcher)


def test_answers_get_the_supplied_code_that_they_were_written_with(folder, launcher):
    def add_helper(cells):
        supplied = find(cells, "supplied-03")
        supplied["source"] = "def count_outcomes():\n    pass\nONE = 1"
        cells.append(nbgrader_cell("extra", "assert precision([1], [1]) == ONE", 1))

    assignment = edited(folder, add_helper)
    assert not failed(Notebook(), assignment, launcher) and not never_had(assignment)


def test_a_mended_set_up_cell_mends_grading(folder, launcher):
    edit_master(
        folder.root, reword("setup-03", "import numpy", "import not_installed\nimport numpy")
    )
    assignment = edited(folder, reword("setup-03", "import not_installed\n", ""))
    assert not failed(Notebook(course=folder.root), assignment, launcher)


def test_a_renamed_variable_is_checked_under_its_old_name(folder, launcher):
    assignment = edited(
        folder,
        reword("npv-answer", "def npv", "def negative_pv"),
        reword("npv", ", npv", ", negative_pv"),
        reword("npv", "### END", "assert negative_pv([0], [0]) == 1\n### END"),
    )
    assert not failed(Notebook(), assignment, launcher) and not never_had(assignment)
    assert not failing_tests(folder, assignment, launcher)


def test_a_check_of_the_wrong_variable_can_be_mended(folder, launcher):
    edit_master(folder.root, reword("recall", ", recall", ", precision"))
    assert set(failing_tests(folder, edited(folder), launcher)) == {"recall"}
    assignment = edited(folder, reword("recall", ", precision", ", recall"))
    assert not failed(Notebook(), assignment, launcher)
