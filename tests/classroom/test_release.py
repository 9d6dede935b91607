"""What `release` hands out, and what it refuses."""

import gzip
import io
import zipfile

import pytest

from grader import class_files, folders
from grader.classroom.folder import write_file
from grader.classroom.handout import files, versions
from grader.classroom.handout.release import release
from grader.classroom.opening import open_class
from grader.errors import UserError
from grader.lessons import Lesson, read_lesson
from tests.support import LESSON, edit_master, nbgrader_cell

MASTER = folders.notebook_path(folders.SHIPPED / "solutions", LESSON).read_bytes()
CHOICE = """from grader.exercises import choice
EXERCISES = [choice("spam_filter_advice", right="z", wrong={}, hints=["No."])]"""


@pytest.fixture
def folder(tmp_path):
    with open_class(tmp_path / "class") as opened:
        return opened


def zipped(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


def put_beside(folder, contents):
    for name, content in contents.items():
        write_file(folder.master(LESSON).parent / name, content)


def use(folder, visible="", hidden="", listed=None):
    source = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    edit_master(folder.root, lambda cells: cells.append(nbgrader_cell("uses", source, 1)))
    if listed:
        write_file(folder.root / class_files.SETTINGS_FILE, f'[files]\n3 = ["{listed}"]')


def going_out(folder):
    master = read_lesson(folder.master(LESSON))
    handout = Lesson(LESSON, [cell.for_students() for cell in master.cells], {})
    return set(files.going_out(folder, master, handout)[0])


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.root.rglob("*.*") if path.is_file()}


@pytest.mark.parametrize(
    ("usage", "expected"),
    [
        ({}, set()),
        ({"visible": "open('data/a.csv')"}, {"data/a.csv"}),
        ({"visible": "open('./a.csv')  # the answers"}, {"a.csv"}),
        ({"visible": "open(f'data/{name}.csv')"}, {"data/a.csv", "data/b.csv"}),
        ({"visible": "Path('data') / name"}, {"data/a.csv", "data/b.csv"}),
        ({"visible": "Path('data')", "hidden": "open('data/b.csv')"}, {"data/a.csv"}),
        ({"visible": "import os, helper as h"}, {"helper.py", "table.txt"}),
        ({"visible": "from helper import x", "hidden": "'table.txt'"}, {"helper.py", "table.txt"}),
        ({"visible": "# ![](my%20plot.png)"}, {"my plot.png"}),
        ({"listed": "data"}, {"data/a.csv", "data/b.csv"}),
        ({"listed": "data/*.csv", "hidden": "open('data/b.csv')"}, {"data/a.csv"}),
        ({"listed": "*.py", "hidden": "import helper"}, set()),
    ],
)
def test_only_files_that_the_lesson_uses_go_out(folder, usage, expected):
    names = ["a.csv", "data/a.csv", "data/b.csv", "table.txt", "answers", "my plot.png"]
    put_beside(folder, dict.fromkeys(names, "1") | {"helper.py": "x = open('table.txt')"})
    use(folder, **usage)
    assert going_out(folder) == expected


def test_solutions_never_go_out_nor_reach_grading(folder):
    secrets = {
        "backup.zip": zipped("old.txt", MASTER),
        "nested.zip": zipped("inner.zip", zipped("old.txt", MASTER)),
        "damaged.zip": zipped("old.txt", MASTER)[:-30],
        "old.gz": gzip.compress(MASTER),
        "old.txt": MASTER.decode().encode("utf-16"),
        f"{LESSON}.pdf": "%PDF",
    }
    put_beside(folder, secrets | {"data.zip": zipped("a.csv", "1")})
    use(folder, "open('backup.zip')", listed="*")
    assert going_out(folder) == {"data.zip"}
    assert set(versions.assignment(folder, LESSON).files) == {"data.zip"}


def test_release_names_what_it_leaves_out(folder):
    data = f"{LESSON}_data.csv"
    backup = zipped(f"{LESSON}.ipynb", MASTER)
    put_beside(folder, {data: "1", "key.csv": "1", "notes.txt": "", "backup.zip": backup})
    write_file(folder.released(LESSON).with_name("backup.zip"), backup)
    use(folder, f"answer = open('{data}').read()", "assert open('key.csv').read() == answer")
    released = release(["3"], folder.root, with_solutions=False)
    assert released.names == [f"{LESSON}/{LESSON}.ipynb", f"{LESSON}/{data}"]
    assert set(folders.files_beside(folder.released(LESSON))) == {data}
    secret, hidden, unused = released.remarks
    assert "backup.zip" in secret and "key.csv" in hidden
    assert f'"{LESSON}" = ["notes.txt"] under [files]' in unused


def test_grading_keeps_the_files_that_earlier_hand_outs_had(folder):
    put_beside(folder, {"old.csv": "1", "given.csv": "1", "notes.txt": ""})
    write_file(folder.released(LESSON).with_name("given.csv"), "1")
    use(folder, "open('old.csv')")
    versions.current(folder, LESSON)
    folder.released(LESSON).with_name("old.csv").unlink()
    edit_master(folder.root, list.pop)
    assert set(versions.assignment(folder, LESSON).files) == {"old.csv", "given.csv"}


def wrong_model(cells):
    cells[12]["source"] = "def precision(y_true, y_pred):\n    return 0.5"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (wrong_model, r"cell 13 \('precision-answer'\) fails the test in cell 14 \('precision'\)"),
        (lambda cells: cells.pop(12), r"cell 13 \('precision'\) .* no answer cell defines"),
        (lambda cells: cells[13]["metadata"].clear(), r"cell 14 \('precision'\).* not marked"),
        (lambda cells: cells.append(cells[0]), r"cell id .* cell 1 .* and cell 54"),
        (
            lambda cells: cells.append(nbgrader_cell("again", 'check("npv", npv)', 1)),
            r"exercise 'npv' is in both cell 36 \('npv'\) and cell 54 \('again'\)",
        ),
        (lambda cells: cells[2].update(source="1 / 0"), r"set-up failed.* cell 3 \('setup-03'\)"),
    ],
)
def test_a_faulty_master_is_refused_and_nothing_changes(folder, change, words):
    edit_master(folder.root, change)
    before = snapshot(folder)
    with pytest.raises(UserError, match=words):
        release(["2", "3"], folder.root, with_solutions=False)
    assert snapshot(folder) == before


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("ab", r"cell 22 .* exercises/a.py and again in exercises/b.py"),
        ("a", r"fails the test in cell 22 \('spam_filter_advice'\)"),
    ],
)
def test_a_faulty_declaration_is_refused(folder, names, words):
    for name in names:
        write_file(folder.root / f"exercises/{name}.py", CHOICE)
    with pytest.raises(UserError, match=words):
        release(["3"], folder.root, with_solutions=False)
