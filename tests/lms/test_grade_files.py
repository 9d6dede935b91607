import pytest

from grader.classroom.lms import fill_column, find_column, maximum_of, read_roster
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


def fill(desk, roster, points, column=None):
    out = desk.path()
    (target,) = roster.columns if column is None else [find_column(roster, column)]
    return fill_column(roster, target, points, roster.students, out=out), out


def test_only_new_grades_are_uploaded(desk):
    filled, out = fill(desk, desk.roster(CANVAS), {"1": 13.33, "2": 1, "99": 1}, "lab 1")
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
    assert cells(fill(desk, desk.roster(CANVAS), {"1": 500}, column)[1])[-1][-1] == "500"


@pytest.mark.parametrize("column", ["Lab", "Quiz", "Current Score", ""])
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
    out = fill(desk, roster, {student.id: 6.25})[1]
    assert (
        out.read_bytes()
        == (
            "ID;Vollständiger Name;E-Mail-Adresse;Bewertung;Zuletzt geändert (Bewertung)\n"
            "Teilnehmer/in7;Zoë Núñez;zn@example.edu;6,25;-\n"
        ).encode()
    )
    assert maximum_of(roster, roster.columns[0]) == 12.5


def test_locked_grades_stay_and_points_are_written_as_given(desk):
    roster = desk.roster(
        "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\n"
        "Participant 1,A,,6.66667,Yes\nParticipant 2,B,1.00,6.66667,No\n"
    )
    filled, out = fill(desk, roster, {"A": 6.66667, "B": 2})
    assert [row[2] for row in cells(out)] == ["Grade", "6.66667"]
    assert list(filled.protected.values()) == ["locked"]
    with pytest.raises(UserError, match="Moodle would skip it"):
        fill(desk, roster, {"A": 6.67})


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
        (CANVAS + "\x81\x8d", "latin-1", "CSV UTF-8"),
        ("姓,学号,Lab [总分: 10 分数] |5\n", "utf-8", "Blackboard's language to English"),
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
        "Username,Lab [Total Pts: 20 Pass or fail] |4\nmq,\n",
        "Nome do usuário,Lab [Total de pontos: 10 Porcentagem] |4\nmq,\n",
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
        fill_column(
            roster, roster.columns[0], {}, [], out=desk.folder / "sub" / ".." / roster.path.name
        )
    assert read_roster(roster.path) == roster


def test_a_failed_write_leaves_nothing_behind(desk):
    roster, out = desk.roster(CANVAS), desk.path()
    out.mkdir()
    with pytest.raises(UserError, match="Cannot write"):
        fill_column(roster, roster.columns[0], {}, [], out=out)
    assert set(desk.folder.iterdir()) == {roster.path, out}


@pytest.mark.parametrize("points", [-0.1, float("inf"), float("nan")])
def test_grades_are_points(desk, points):
    with pytest.raises(ValueError, match="number of points"):
        fill(desk, desk.roster(CANVAS), {"1": points}, "71")


@pytest.mark.parametrize(
    ("text", "name", "key"),
    [
        (CANVAS, "Lab 1", "canvas:71"),
        (BLACKBOARD, "Lab", "blackboard:4"),
        ("Username,Lab A Points Grade <Numeric MaxPoints:5>\nmq,\n", "Lab A", "brightspace:lab a"),
        ("Identifier,Grade\nParticipant 10,\nParticipant 9,\n", "Grade", "moodle:9"),
    ],
)
def test_a_columns_name_and_key(desk, text, name, key):
    column = desk.roster(text).columns[0]
    assert (column.name, column.key) == (name, key)


def test_excels_plain_csv_goes_back_as_utf8(desk):
    roster = desk.roster(CANVAS.replace("Zoë", "José"), "cp1252")
    assert roster.students[2].name == "José Núñez"
    out = fill(desk, roster, {"3": 5}, "71")[1]
    assert out.read_bytes().endswith('"Núñez, José",3,zn,A,5\n'.encode())


@pytest.mark.parametrize(
    ("header", "yes", "no"),
    [
        (
            "Identifier,Full name,Status,Grade,Maximum grade,Marking workflow state,"
            "Grade can be changed,Last modified (submission),Online text,Last modified (grade),"
            "Feedback comments",
            "Yes",
            "No",
        ),
        (
            "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertungsworkflow-Status,"
            "Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Texteingabe online,"
            "Zuletzt geändert (Bewertung),Feedback als Kommentar",
            "Ja",
            "Nein",
        ),
        (
            "Identificador,Nome completo,Status,Nota,Nota máxima,Fluxo,Nota pode ser alterada,"
            "Última modificação (envio),Texto online,Última modificação (nota),Comentários",
            "Sim",
            "Não",
        ),
    ],
)
def test_moodle_gets_back_no_comments_and_no_locked_rows(desk, header, yes, no):
    rows = f"P 1,A,s,,20,w,{yes},-,essay,then,Good\nP 2,B,s,,20,w,{no},-,essay,then,Good\n"
    filled, out = fill(desk, desk.roster(f"{header}\n{rows}"), {"A": 1, "B": 2})
    titles = header.split(",")
    assert cells(out) == [[titles[i] for i in (0, 1, 3, 9)], ["P 1", "A", "1", "then"]]
    assert {student.id: why for student, why in filled.protected.items()} == {"B": "locked"}


def test_translated_blackboard(desk):
    identity = '"Nome","Sobrenome","Nome do usuário"'
    lab = '"Lab [Total de pontos: 10 Pontuação] |551902"'
    others = '"Soma [Total de pontos: até 10 Pontuação] |1","Obs [Total de pontos: 0 Texto] |2"'
    roster = desk.roster(
        f'{identity},"Último acesso",{others},{lab}\n"Mara","Quill","mq","ontem","","",""\n'
    )
    filled, out = fill(desk, roster, {"mq": 7})
    assert (roster.students[0].name, filled.maximum) == ("Mara Quill", 10)
    assert out.read_text(encoding="utf-8") == f'{identity},{lab}\n"Mara","Quill","mq","7"\n'
