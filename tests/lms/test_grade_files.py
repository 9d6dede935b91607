import pytest

from grader.classroom.lms import fill_column, read_roster
from grader.errors import UserError
from tests.lms.helpers import cells

CANVAS = """Student,ID,SIS Login ID,Section,Lab 1 (71),Lab 10 (72),Current Score
,,,,Manual Posting,,
    Points Possible,,,,20.00,"1,000.00",(read only)
"Quill, Mara",1,mq,A,3.50,900,90
"Okonkwo, Tobi",2,to,A,EX,800,80
"Núñez, Zoë",3,zn,A,12,700,70
"""
BLACKBOARD = (
    '"Last Name","First Name","Username","Weighted Total [Total Pts: up to 0 Percentage] |1",'
    '"Total [Total Pts: up to 20 Score] |2","Notes [Total Pts: 0 Text] |3",'
    '"Lab [Total Pts: 20 Score] |4"\r\n"Quill","Mara","mq","","","x","Needs Grading"\r\n'
)
GERMAN_MOODLE = (
    "ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;"
    "Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)\n"
    "Teilnehmer/in7;Zoë Núñez;zn@example.edu;Abgegeben;;12,50;-;-\n"
)


def fill(desk, roster, grades, column=None):
    out = desk.path()
    return fill_column(roster, grades, roster.students, column=column, out=out), out


def test_only_new_grades_are_uploaded(desk):
    filled, out = fill(desk, desk.roster(CANVAS), {"1": 2 / 3, "2": 1, "99": 1}, "lab 1")
    assert out.read_bytes() == (
        b"Student,ID,SIS Login ID,Section,Lab 1 (71)\n"
        b'    Points Possible,,,,20.00\n"Quill, Mara",1,mq,A,13.33\n'
    )
    assert {s.id: old for s, old in filled.replaced.items()} == {"1": "3.50"}
    assert {s.id: why for s, why in filled.protected.items()} == {"2": "excused"}
    assert [s.id for s in filled.no_grade] == ["3"]
    assert [s.id for s in filled.not_in_roster] == ["99"]


@pytest.mark.parametrize("column", ["Lab 10", "72", "LAB 10 (72)", "10"])
def test_ways_to_name_a_column(desk, column):
    assert cells(fill(desk, desk.roster(CANVAS), {"1": 0.5}, column)[1])[-1][-1] == "500"


@pytest.mark.parametrize("column", [None, "Lab", "Quiz", "Current Score", ""])
def test_an_unclear_column_lists_the_choices(desk, column):
    with pytest.raises(UserError, match=r"--column:\n  Lab 1 \(71\)\n  Lab 10 \(72\)$"):
        fill(desk, desk.roster(CANVAS), {}, column)


@pytest.mark.parametrize(("encoding", "separator"), [("utf-8-sig", ","), ("utf-16", "\t")])
def test_blackboard_keeps_its_form_and_skips_totals(desk, encoding, separator):
    roster = desk.roster(BLACKBOARD.replace(",", separator), encoding)
    expected = '"Last Name","First Name","Username","Lab [Total Pts: 20 Score] |4"\r\n'
    expected += '"Quill","Mara","mq","0"\r\n'
    out = fill(desk, roster, {"mq": 0})[1]
    assert out.read_bytes() == expected.replace(",", separator).encode(encoding)


def test_translated_moodle_with_decimal_commas(desk):
    roster = desk.roster(GERMAN_MOODLE)
    (student,) = roster.students
    assert (student.name, student.email, student.lms_id) == ("Zoë Núñez", "zn@example.edu", "7")
    out = fill(desk, roster, {student.id: 0.5})[1]
    assert out.read_bytes() == GERMAN_MOODLE.replace(";;", ";6,25;").encode()


def test_locked_grades_stay_and_rounding_stays_within_the_maximum(desk):
    roster = desk.roster(
        "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\n"
        "Participant 1,A,,6.66667,Yes\nParticipant 2,B,1.00,6.66667,No\n"
    )
    filled, out = fill(desk, roster, {"A": 1, "B": 1})
    assert [row[2] for row in cells(out)] == ["Grade", "6.66667"]
    assert list(filled.protected.values()) == ["locked"]


@pytest.mark.parametrize(
    "text",
    [
        "Grades, autumn\n\n" + CANVAS,
        "\ufeff" + CANVAS.replace("\n", "\r\n,,,\r\n"),
        CANVAS.replace("\n", "\r"),
        CANVAS.replace("\n", ",,\n"),
        CANVAS.replace("Student,ID,SIS Login ID", " STUDENT ,id,sis login id"),
        CANVAS + '"Quill, Mara",1,mq,A,3.50,900,90',
    ],
)
def test_files_as_people_save_them(desk, text):
    roster, reference = desk.roster(text), desk.roster(CANVAS)
    assert (roster.students, roster.columns) == (reference.students, reference.columns)
    assert [column.maximum for column in roster.columns] == [20, 1000]


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        (CANVAS, "cp1252", "CSV UTF-8"),
        ("PK\x03\x04", "utf-8", "workbook"),
        ("", "utf-8", "no header"),
        ("name,mark\nal,3\n", "utf-8", "no header"),
        (CANVAS.splitlines()[0], "utf-8", "no students"),
        ("Username,End-of-Line Indicator\n#mq,#\nTotal,\n", "utf-8", "Line 3 .* end in '#'"),
        (CANVAS.replace(",2,", ",4.01E+04,"), "utf-8", "Line 5 .* no valid 'ID'"),
        (CANVAS.replace(",2,", ",1,"), "utf-8", "Lines 4 and 5"),
        (CANVAS.replace("3.50", "3,50"), "utf-8", "Line 4 .* more cells"),
        (CANVAS.replace(",zn", ',"zn'), "utf-8", "Line 6 .* never closed"),
    ],
)
def test_a_bad_file_names_the_cause(desk, text, encoding, cause):
    with pytest.raises(UserError, match=cause):
        desk.roster(text, encoding)


@pytest.mark.parametrize(
    "text",
    [
        "Student,ID,Section,Lab (1)\nMara,1,A,\n",
        'Student,ID,Section,Lab (1)\nPoints Possible,,,"1,000"\nMara,1,A,\n',
        "Username,Lab [Total Pts: 20 Percentage] |4\nmq,\n",
        "Username,Lab Points Grade,End-of-Line Indicator\nmq,,#\n",
    ],
)
def test_no_maximum_is_assumed(desk, text):
    with pytest.raises(UserError, match="no clear maximum"):
        fill(desk, desk.roster(text), {})


def test_the_roster_is_never_overwritten(desk):
    roster = desk.roster(CANVAS)
    (desk.folder / "sub").mkdir()
    with pytest.raises(UserError, match="overwrite"):
        fill_column(roster, {}, [], column="71", out=desk.folder / "sub" / ".." / roster.path.name)
    assert read_roster(roster.path) == roster


def test_a_failed_write_leaves_nothing_behind(desk):
    roster, out = desk.roster(CANVAS), desk.path()
    out.mkdir()
    with pytest.raises(UserError, match="Cannot write"):
        fill_column(roster, {}, [], column="71", out=out)
    assert set(desk.folder.iterdir()) == {roster.path, out}


@pytest.mark.parametrize("fraction", [-0.1, 1.5, float("nan")])
def test_grades_are_fractions(desk, fraction):
    with pytest.raises(ValueError, match="fraction"):
        fill(desk, desk.roster(CANVAS), {"1": fraction}, "71")
