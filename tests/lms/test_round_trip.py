import json
import zipfile
from dataclasses import asdict

import pytest

from grader.classroom.lms import SYSTEMS, Student, fill_column, read_roster, write_feedback_zip
from grader.classroom.lms.samples import Person, write_download
from grader.errors import UserError
from tests.lms.helpers import cells, graded, notebook, problems, student_of

NAMES = [("Mara", "Quill"), ("Zoë", "Núñez"), ("伟", "李"), ("Siobhán", "O'Neil-Park")]
pytestmark = pytest.mark.parametrize("system", SYSTEMS)


def download(desk, system, assignment=1):
    people = [
        Person(*name, {"Copy of lab (1).ipynb": notebook(note=n / 4)})
        for n, name in enumerate(NAMES, start=1)
    ]
    people.append(Person("Absent", "Adams"))
    source, roster = write_download(system, people, desk.folder, assignment=assignment)
    return source, read_roster(roster)


def absentees(intake):
    return [student for student in intake.students if student.id not in graded(intake)]


@pytest.mark.parametrize("with_roster", [True, False])
@pytest.mark.parametrize("unpacked", [True, False])
def test_each_grade_reaches_its_own_row(desk, system, with_roster, unpacked):
    source, roster = download(desk, system)
    if unpacked:
        with zipfile.ZipFile(source) as archive:
            source = desk.path()
            archive.extractall(source / "Lab 1")
    intake = desk.grade(source, roster if with_roster else None)
    assert (intake.system, problems(intake), intake.notes) == (system, [], [])
    assert [s.name for s in absentees(intake)] == ["Absent Adams"] * with_roster

    stored = [Student(**json.loads(json.dumps(asdict(s)))) for s in intake.students]
    assert stored == intake.students
    out = desk.path()
    points = {name: 20 * fraction for name, fraction in graded(intake).items()}
    filled = fill_column(roster, roster.columns[0], points, stored, out=out)
    assert [s.name for s in filled.no_grade] == ["Absent Adams"]
    assert not filled.not_in_roster

    upload = read_roster(out)
    column = upload.columns[0]
    assert (column.title, column.key) == (roster.columns[0].title, roster.columns[0].key)
    assert filled.maximum == 20
    assert [s.keys for s in upload.students] == [s.keys for s in roster.students[:4]]
    assert [row[column.index] for row in upload.rows] == ["5", "10", "15", "20"]
    assert out.read_bytes()[:3] == roster.path.read_bytes()[:3]
    if system == "canvas":
        assert cells(out)[1] == ["    Points Possible", "", "", "", "", "20.00"]


@pytest.mark.parametrize("rosters", [(False, True), (True, False), (False, False), (True, True)])
@pytest.mark.parametrize("second", [1, 2])
@pytest.mark.parametrize("remember", [True, False])
def test_ids_hold_across_downloads(desk, system, rosters, second, remember):
    results = []
    for assignment, given in zip((1, second), rosters, strict=True):
        source, roster = download(desk, system, assignment)
        results.append(graded(desk.grade(source, roster if given else None)))
        assert len(desk.students) <= 5
        if not remember:
            desk.students = []
    assert results[0] == results[1]
    assert len(results[0]) == 4


def test_a_folder_named_with_an_id_is_that_student(desk, system):
    source, roster = download(desk, system)
    before = desk.grade(source, roster)
    for arrival in before.arrivals:
        # The file keeps the name it had in the download.
        intake = desk.grade({f"fix/{arrival.student}/{arrival.origin}": notebook()})
        assert intake.system == "plain"
        assert list(graded(intake)) == [arrival.student]
        assert len(intake.students) == 5


def test_a_late_comer_keeps_the_id_they_had_while_missing(desk, system):
    source, roster = download(desk, system)
    absent = absentees(desk.grade(source, roster))[0]
    people = [*(Person(*name) for name in NAMES), Person("Absent", "Adams", {"a": notebook()})]
    source, _ = write_download(system, people, desk.path(), assignment=2)
    assert list(graded(desk.grade(source))) == [absent.id]


def test_times(desk, system):
    seconds = 22 if system == "blackboard" else 0
    expected = "" if system == "canvas" else f"2026-10-05T14:03:{seconds:02}"
    arrivals = desk.grade(*download(desk, system)).arrivals
    assert {(a.sent_at, a.time_missing) for a in arrivals} == {(expected, False)}


def test_feedback_zip(desk, system):
    intake = desk.grade(*download(desk, system))
    mara = next(a for a in intake.arrivals if student_of(intake, a).name == "Mara Quill")
    page, out = desk.path(".html"), desk.path(".zip")
    page.write_text("Well done", encoding="utf-8")
    result = write_feedback_zip(
        system, [(mara.feedback_name, "01_a", page), ("x/", "b", page)], out
    )
    prefix = {
        "canvas": "quillmara_40001_10000100_",
        "moodle": "Mara Quill_100001_assignsubmission_file/",
        "blackboard": "s0001/",
        "brightspace": "200001-88001 - Mara Quill - Oct 5, 2026 203 PM/",
    }[system]
    with zipfile.ZipFile(out) as archive:
        assert archive.read(f"{prefix}01_a-feedback.html") == b"Well done"
    assert result.uploadable == (system != "blackboard")
    assert result.left_out == [page] * result.uploadable
    assert ("grades first" in result.instructions) == (system == "moodle")


def test_another_systems_roster_is_refused(desk, system):
    _, roster = download(desk, SYSTEMS[SYSTEMS.index(system) - 1])
    with pytest.raises(UserError, match=f"is from {system.title()}"):
        desk.grade(download(desk, system)[0], roster)
