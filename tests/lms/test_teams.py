import zipfile

import pytest

from grader.classroom.lms import (
    Student,
    is_worksheet_of,
    read_groups,
    read_roster,
    with_roster,
    write_feedback_zip,
)
from grader.classroom.lms.samples import Person, write_download
from grader.errors import UserError
from tests.lms.helpers import exported, graded, notebook, problems

ENGLISH = (
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade)\n"
)
GERMAN = (
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,"
    "Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)\n"
)
ROWS = (
    "Participant 51,Mara Quill,mq@example.edu,s,Heron,,20,Yes,5 October 2026 14:03,-\n"
    "Participant 52,Tobi Oko,to@example.edu,s,Heron,,20,Yes,-,-\n"
    "Participant 58,Ilse Heron,ih@example.edu,s,Default group,,20,Yes,-,-\n"
)
WORK = notebook(note=1)
HERON = {"Heron_58_assignsubmission_file/a.ipynb": WORK}
BOTH = {"Mara_Quill": 1, "Tobi_Oko": 1}


@pytest.mark.parametrize("header", [ENGLISH, GERMAN])
@pytest.mark.parametrize(
    ("group", "folder"),
    [
        ("Heron", "Heron_58_assignsubmission_file/"),
        ("Team_1: Heron", "Team 1 Heron_58_assignsubmission_file_/"),
        ("Standardgruppe", "Standardgruppe_assignsubmission_file/"),
        ("Heron", "Heron-Mara Quill_51_assignsubmission_file_"),
    ],
)
def test_a_teams_folder_is_each_members(desk, header, group, folder):
    roster = desk.roster(header + ROWS.replace(",Heron,", f",{group},"))
    intake = desk.grade({f"{folder}a.ipynb": WORK}, roster)
    assert [(a.student, a.team, a.sent_at, a.feedback_name) for a in intake.arrivals] == [
        (member, group, "2026-10-05T14:03:00", folder) for member in BOTH
    ]
    assert (len(intake.students), intake.notes) == (3, [])
    assert is_worksheet_of(roster, intake.arrivals)
    if header == ENGLISH:
        assert exported(desk, roster, graded(intake)) == {"1": "20", "2": "20"}


def test_each_members_copy_arrives_once(desk):
    folders = [f"Heron-{name}_assignsubmission_file_/" for name in ("Mara Quill_51", "Tobi Oko_52")]
    files = {f"{folder}a.ipynb": WORK for folder in folders}
    intake = desk.grade(files, desk.roster(ENGLISH + ROWS))
    assert [(a.student, a.feedback_name) for a in intake.arrivals] == [
        *zip(BOTH, folders, strict=True)
    ]


@pytest.mark.parametrize("folders", [["Team Heron_58"], ["Heron_58", "Heron_59"]])
def test_an_unclear_group_is_nobodys(desk, folders):
    files = {f"{folder}_assignsubmission_file/a.ipynb": WORK for folder in folders}
    intake = desk.grade(files, desk.roster(ENGLISH + ROWS))
    assert not graded(intake) and len(problems(intake)) == len(folders)


def test_a_phantom_gets_no_row_and_goes_with_the_worksheet(desk):
    roster, before = desk.roster(ENGLISH + ROWS), desk.grade(HERON)
    assert graded(before) == {"Heron": 1} and is_worksheet_of(roster, before.arrivals)
    for use in (
        lambda: with_roster(desk.students, roster),
        lambda: exported(desk, roster, {"Heron": 1}),
        lambda: desk.grade({"mq@example.edu/a.ipynb": WORK}, roster),
    ):
        with pytest.raises(UserError, match="again with this worksheet as --roster"):
            use()
    after = desk.grade(HERON, roster)
    assert (graded(after), after.digest) == (BOTH, before.digest)
    assert [s.id for s in after.students] == [*BOTH, "Ilse_Heron"]


def test_a_phantom_is_not_the_participant_of_another_assignment(desk):
    roster = desk.roster("Identifier,Full name,Grade,Maximum grade\nParticipant 58,Al Bo,,20\n")
    intake = desk.grade(HERON)
    assert is_worksheet_of(roster, intake.arrivals) is False
    assert [s.name for s in with_roster(desk.students, roster)] == ["Heron", "Al Bo"]
    with pytest.raises(UserError, match="worksheet as --roster"):
        exported(desk, roster, {"Heron": 1})
    assert graded(desk.grade({"Al Bo_58_assignsubmission_file/a.ipynb": WORK})) == {"Al_Bo": 1}
    assert graded(desk.grade(HERON)) == {"Heron": 1}


def test_a_group_named_with_its_number_is_not_an_anonymous_participant(desk):
    roster = desk.roster("Identifier,Full name,Grade\nParticipant 3,Al Bo,\n")
    assert not graded(desk.grade({"Group 3_3_assignsubmission_file/a.ipynb": WORK}, roster))


def test_a_group_named_after_its_member_is_no_phantom(desk):
    roster = desk.roster(ENGLISH + ROWS.replace(",Heron,", ",Mara Quill,"))
    known = desk.grade({"Mara Quill_7_assignsubmission_file/a.ipynb": WORK}).students
    assert [s.id for s in with_roster(known, roster)] == [*BOTH, "Ilse_Heron"]


@pytest.mark.parametrize("files", [HERON, {"heron/a.ipynb": WORK}, {"Heron/src/a.ipynb": WORK}])
def test_the_instructors_own_teams(desk, files):
    members = desk.grade({"al/a.ipynb": WORK, "bo/a.ipynb": WORK}).students
    desk.grade({"Heron/a.ipynb": WORK})
    intake = desk.grade(files, teams={"Heron": members})
    assert [(a.student, a.team) for a in intake.arrivals] == [("al", "Heron"), ("bo", "Heron")]
    assert {a.time_missing for a in intake.arrivals} == {files == HERON}
    assert intake.students == members


def test_a_member_may_also_have_a_folder_of_their_own(desk):
    roster = desk.roster("Student,ID,Lab (1)\nMara Quill,1,\nTobi Oko,2,\n")
    files = {"Heron/a.ipynb": WORK, "1/a.ipynb": WORK}
    intake = desk.grade(files, roster, {"Heron": with_roster([], roster)})
    assert [(a.student, a.team) for a in intake.arrivals] == [
        ("1", ""),
        ("1", "Heron"),
        ("2", "Heron"),
    ]
    assert len(intake.students) == 2


def test_the_instructors_list_overrules_the_worksheet(desk):
    intake = desk.grade(HERON, desk.roster(ENGLISH + ROWS), {"Heron": [Student("al")]})
    assert [(a.student, a.sent_at) for a in intake.arrivals] == [("al", "2026-10-05T14:03:00")]


def test_simulated_teams(desk):
    people = [
        Person("Mara", "Quill", team="Team_Heron"),
        Person("Tobi", "Oko", {"a.ipynb": WORK}, team="Team_Heron"),
        Person("Ilse", "Brandt", {"a.ipynb": notebook(note=0.5)}),
    ]
    source, path = write_download("moodle", people, desk.folder)
    intake = desk.grade(source, read_roster(path))
    assert graded(intake) == BOTH | {"Ilse_Brandt": 0.5}
    assert {a.team for a in intake.arrivals} == {"Team_Heron", "Default group"}


def test_which_assignment_a_worksheet_is_of(desk):
    people = [Person("Mara", "Quill", {"a.ipynb": WORK})]
    (source, own), (_, other) = (
        write_download("moodle", people, desk.folder, assignment=n) for n in (1, 2)
    )
    arrivals = desk.grade(source).arrivals
    assert is_worksheet_of(read_roster(own), arrivals) is True
    assert is_worksheet_of(read_roster(other), arrivals) is False
    assert is_worksheet_of(read_roster(own), desk.grade({"al/a.ipynb": WORK}).arrivals) is None


@pytest.mark.parametrize("same", [True, False])
def test_a_team_gets_one_page_or_none(desk, same):
    pages, out = [desk.path(), desk.path()], desk.path()
    pages[0].write_bytes(b"20")
    pages[1].write_bytes(b"20" if same else b"18")
    folder = "Heron_58_assignsubmission_file/"
    result = write_feedback_zip("moodle", [(folder, "01_a", page) for page in pages], out)
    assert (result.written, result.left_out) == ((1, []) if same else (0, pages))
    with zipfile.ZipFile(out) as archive:
        assert len(archive.namelist()) == result.written


def groups(desk, text):
    path = desk.path(".csv")
    path.write_bytes(text.encode("cp1252"))
    return read_groups(path)


@pytest.mark.parametrize(
    ("text", "members"),
    [
        (
            "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
            '"Quill, Mara",1,S1,mq,A,Heron,7,\nTobi,2,S2,to,A,Heron,7,\nIlse,3,S3,ib,A,,,\n',
            ["1", "2"],
        ),
        ("Name;E-mail;Team\nMara;m@example.edu;Heron\nJosé;; heron\n", ["m@example.edu", "José"]),
        ("Week 3\n\nGroup,Last name,First name\nHeron,Quill,Mara\n", ["Mara Quill"]),
        ("team,student\nHeron,al\nteam,student\nHeron.,al\n", ["al"]),
    ],
)
def test_lists_of_groups(desk, text, members):
    assert groups(desk, text) == {"Heron": members}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Heron,al\n", "no header"),
        ("team,id\n,al\n", "nobody in a group"),
        ("team,id\nHeron,\n", "Line 2 .* no member"),
        ("team,id\nHeron,al\nWren,AL\n", "Lines 2 and 3 .* two groups"),
    ],
)
def test_a_bad_list_names_the_cause(desk, text, cause):
    with pytest.raises(UserError, match=cause):
        groups(desk, text)
