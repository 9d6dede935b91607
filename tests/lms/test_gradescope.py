import pytest

from grader.classroom.lms import SYSTEMS, gradescope, read_roster
from grader.classroom.lms.samples import Person, write_download
from grader.errors import UserError
from tests.lms.helpers import exported, graded, notebook, problems, zipped

METADATA = """---
submission_111:
  :submitters:
  - :name: Zoë Núñez
    :sid: 0044121
    :email: ZN@example.edu
  - :name: Mara Quill
    :sid:
    :email: mq@example.edu
  :created_at: &1 2026-10-05 18:03:22.861687000 Z
  :results:
    output: |-
      Final Score: 2.0
  :history:
  - :submitters:
    - :name: Someone Else
    :created_at: *1
submission_112:
  :submitters: []
"""
FILES = {f"submission_{n}/hw.ipynb": notebook(note=1) for n in (111, 112, 113)}
PEOPLE = [
    Person("Mara", "Quill", {"a.ipynb": notebook(note=0.5)}, team="x"),
    Person("Tobi", "Okonkwo", team="x"),
    Person("Zoë", "Núñez", {"a.ipynb": notebook(note=1)}),
    Person("Absent", "Adams"),
]


def test_partners_and_times(desk):
    intake = desk.grade(FILES | {"submission_metadata.yml": METADATA})
    assert (intake.system, graded(intake)) == ("gradescope", {"mq": 1, "zn": 1})
    assert {(a.team, a.sent_at, a.time_missing) for a in intake.arrivals if a.student} == {
        ("Mara Quill & Zoë Núñez", "2026-10-05T18:03:22.861687+00:00", False)
    }
    assert ["names nobody" in a.detail for a in problems(intake)] == [True, True]
    assert "alias:0044121" in intake.students[0].keys


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("rosters", [(False, False), (True, False), (False, True)])
def test_grades_reach_any_lms(desk, system, rosters):
    roster = read_roster(write_download(system, PEOPLE, desk.folder)[1])
    for assignment, given in enumerate(rosters, start=1):
        source, _ = write_download("gradescope", PEOPLE, desk.folder, assignment=assignment)
        grades = graded(desk.grade(source, roster if given else None))
        assert exported(desk, roster, grades) == {"1": "10", "2": "10", "3": "20"}
    assert len(desk.students) == 3 + any(rosters)


@pytest.mark.parametrize("system", ["canvas", "moodle", "brightspace"])
def test_namesakes_are_told_by_number_or_address(desk, system):
    people = [Person("Mara", "Quill", {"a.ipynb": notebook(note=n / 2)}) for n in (1, 2)]
    roster = read_roster(write_download(system, people, desk.folder)[1])
    grades = graded(desk.grade(write_download("gradescope", people, desk.folder)[0]))
    assert exported(desk, roster, grades) == {"1": "10", "2": "20"}


def test_a_mistyped_number_gives_nobody_elses_row(desk):
    roster = desk.roster("Student,ID,SIS User ID,Lab (1)\nPoints Possible,,,20\nAl Bo,1,0044121,\n")
    intake = desk.grade(FILES | {"submission_metadata.yml": METADATA}, roster)
    assert exported(desk, roster, graded(intake)) == {}


@pytest.mark.parametrize("files", [FILES, {"export/submission_1/src/a.ipynb": notebook()}])
def test_folders_without_metadata_are_not_students(desk, files):
    intake = desk.grade(files)
    assert not intake.students
    assert ["submission_metadata.yml" in a.detail for a in intake.arrivals] == [True] * len(files)


@pytest.mark.parametrize("text", ["", "a: [", "- a", b"\xff\x00\xfe"])
def test_damaged_metadata(desk, text):
    with pytest.raises(UserError, match="submission_metadata.yml is damaged"):
        desk.grade(FILES | {"submission_metadata.yml": text})


def test_oversized_metadata_is_not_parsed(desk):
    source = desk.path()
    (source / "submission_1").mkdir(parents=True)
    (source / "submission_1" / "a.ipynb").write_bytes(notebook())
    with (source / "submission_metadata.yml").open("wb") as stream:
        stream.truncate(gradescope.MAX_NOTEBOOK + 1)
    with pytest.raises(UserError, match="larger than"):
        desk.grade(source)


def test_a_students_own_metadata_names_nobody(desk):
    intake = desk.grade({"al_1_11_a.zip": zipped(FILES | {"submission_metadata.yml": METADATA})})
    assert (intake.system, graded(intake)) == ("canvas", {"1": 1})
