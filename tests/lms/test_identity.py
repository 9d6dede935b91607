import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.lms import Student, find_students, read_roster, with_roster
from grader.classroom.lms.ids import safe_id, with_unique_ids
from grader.classroom.lms.samples import Person, write_download
from tests.lms.helpers import exported, graded, notebook, problems


def namesakes(desk, system, assignment=1, second=True):
    people = [
        Person("Mara", "Quill", {"a.ipynb": notebook(note=0.5)}),
        Person("Mara", "Quill", {"a.ipynb": notebook(note=1)} if second else {}),
    ]
    source, roster = write_download(system, people, desk.folder, assignment=assignment)
    return source, read_roster(roster)


@settings(derandomize=True)
@given(st.lists(st.text(max_size=100) | st.sampled_from(["a", "A", "CON", "nul.x", "a.", "-a"])))
def test_ids_are_safe_and_distinct(names):
    people = with_unique_ids([Student(safe_id(name)) for name in names])
    assert len({person.id.lower() for person in people}) == len(names)
    for person in people:
        assert re.fullmatch(r"\w[\w.-]*", person.id, re.ASCII) and not person.id.endswith(".")
        assert person.id.split(".")[0].lower() not in ("con", "nul")


def test_safe_folder_names_are_kept_and_clashes_told_apart(desk):
    names = ["a.b-C_1", "Mara Quill", "Mara_Quill", "ALI", "ali", "李伟", "王伟"]
    files = {f"{name}/x.ipynb": notebook(note=name) for name in names}
    ids = graded(desk.grade(files))
    assert len({name.lower() for name in ids}) == len(names)
    assert (ids["a.b-C_1"], ids["Mara_Quill"], ids["ALI"]) == ("a.b-C_1", "Mara_Quill", "ALI")
    assert graded(desk.grade(files)) == ids
    assert ids[next(iter(graded(desk.grade({"ali/x.ipynb": notebook()}))))] == "ali"


def test_macos_spelling_of_accents_is_the_same_person(desk):
    for form in ("NFC", "NFD"):
        desk.grade({unicodedata.normalize(form, "Zoë/x.ipynb"): notebook()})
    assert len(desk.students) == 1


@pytest.mark.parametrize("system", ["canvas", "moodle", "blackboard"])
@pytest.mark.parametrize("give_roster", [True, False])
def test_namesakes_get_their_own_grades(desk, system, give_roster):
    source, roster = namesakes(desk, system)
    grades = graded(desk.grade(source, roster if give_roster else None))
    assert exported(desk, roster, grades) == {"1": "10", "2": "20"}


@pytest.mark.parametrize("both", [True, False])
def test_moodle_namesakes_wait_for_the_worksheets(desk, both):
    first, second = namesakes(desk, "moodle", 1, both), namesakes(desk, "moodle", 2)
    ids = graded(desk.grade(first[0]))
    for roster in (None, second[1]):
        held = desk.grade(second[0], roster)
        assert not graded(held) and len(held.contents) == 2
        assert ["oldest first" in p.detail for p in problems(held)] == [True, True]
    desk.grade(*first)
    assert ids.items() <= graded(desk.grade(*second)).items()
    assert len(desk.students) == 2


@pytest.mark.parametrize("second", [True, False])
def test_brightspace_namesakes_are_exported_once_tied_to_a_row(desk, second):
    source, roster = namesakes(desk, "brightspace", second=second)
    intake = desk.grade(source, roster)
    assert "'200001=s0001' or '200001=s0002'" in intake.notes[0]
    assert exported(desk, roster, graded(intake)) == {}

    assert list(graded(desk.grade({"200001=s0001/a.ipynb": notebook()}, roster))) == ["200001"]
    expected = {"1": "10", "2": "20"} if second else {"1": "10"}
    assert exported(desk, roster, graded(intake)) == expected
    source, roster = namesakes(desk, "brightspace", 2, second)
    again = desk.grade(source, roster)
    assert (graded(again), again.notes) == (graded(intake), [])


def test_a_tie_to_nobody_is_listed(desk):
    intake = desk.grade({"who=what/a.ipynb": notebook()})
    assert not graded(intake) and "before the =" in intake.arrivals[0].detail


@pytest.mark.parametrize("names", [True, False])
def test_brightspace_username_in_the_folder_name(desk, names):
    columns, values = ("First Name,Last Name,", "Ilse,Brandt,") if names else ("", "")
    roster = desk.roster(
        f"Username,{columns}Lab Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\n"
        f"#ib1,{values},#\n#ib2,{values},#\n"
    )
    files = {"7-8 - ib2 Ilse Brandt - Oct 5, 2026 0741 PM/a.ipynb": notebook(note=1)}
    assert exported(desk, roster, graded(desk.grade(files))) == {"2": "20"}


@pytest.mark.parametrize("folder", ["40001", "S0001", "s0000001", "Quill, Mara", "mara_quill"])
@pytest.mark.parametrize("give_roster", [True, False])
def test_plain_folders_find_their_row(desk, folder, give_roster):
    people = [Person("Mara", "Quill"), Person("Tobi", "Okonkwo")]
    roster = read_roster(write_download("canvas", people, desk.folder)[1])
    intake = desk.grade({f"{folder}/x.ipynb": notebook(note=1)}, roster if give_roster else None)
    assert exported(desk, roster, graded(intake)) == {"1": "20"}


def test_a_folder_with_a_shared_name_is_not_guessed(desk):
    intake = desk.grade({"Mara Quill/x.ipynb": notebook()}, namesakes(desk, "canvas")[1])
    assert not graded(intake) and "40001" in intake.arrivals[0].detail


def test_word_order_tells_moodle_names_apart(desk):
    desk.grade({"Li Wei_1_assignsubmission_file/a.ipynb": notebook()})
    later = desk.grade({"Wei Li_2_assignsubmission_file/a.ipynb": notebook()})
    assert list(graded(later)) == ["Wei_Li"]


def test_two_moodle_downloads_in_one_folder(desk):
    files = {
        f"week {n}/Mara Quill_{n}_assignsubmission_file/a.ipynb": notebook(f"0{n}") for n in (1, 2)
    }
    assert [a.student for a in desk.grade(files).arrivals] == ["Mara_Quill"] * 2


def test_anonymous_moodle_marking(desk):
    roster = desk.roster("Identifier,Grade,Maximum grade\nParticipant 1,,20\nParticipant 2,,20\n")
    files = {f"Participant_{n}_assignsubmission_file/a": notebook(note=n / 2) for n in (1, 2)}
    assert exported(desk, roster, graded(desk.grade(files))) == {"1": "10", "2": "20"}


def test_a_moodle_group_number_is_not_taken_for_a_person(desk):
    roster = desk.roster("Identifier,Full name,Grade\nParticipant 58,Mara Quill,\n")
    intake = desk.grade({"Team Heron_58_assignsubmission_file/a.ipynb": notebook()}, roster)
    assert not graded(intake) and "group work" in intake.arrivals[0].detail


def test_a_worksheet_parts_namesakes_who_came_in_separate_downloads(desk):
    source, roster = namesakes(desk, "moodle")
    for number in (100001, 100002):
        merged = desk.grade({f"Mara Quill_{number}_assignsubmission_file/a": notebook(note=1)})
    assert exported(desk, roster, graded(merged)) == {}
    assert exported(desk, roster, graded(desk.grade(source, roster))) == {"1": "10", "2": "20"}


@pytest.mark.parametrize("email_known", [True, False])
def test_a_namesake_does_not_inherit_a_folder(desk, email_known):
    alone = desk.roster(
        "Identifier,Full name,Email address,Grade\nParticipant 9,Mara Quill,s0002@example.edu,\n"
    )
    desk.grade({"Mara_Quill/a.ipynb": notebook()}, alone if email_known else None)
    later = graded(desk.grade(*namesakes(desk, "moodle", second=False)))
    assert "Mara_Quill" not in later and len(later) == email_known


@pytest.mark.parametrize("give_roster", [True, False])
@pytest.mark.parametrize(
    "name",
    [
        "N0123456 - Mara Quill- 5 October, 2026 203 PM - a.ipynb",
        "N0123456 - Mara Quill - Oct 5, 2026 203 PM/a.ipynb",
        "MQ2 - Mara Quill - Oct 5, 2026 203 PM - a - 2026.ipynb",
        "N0123456 Mara Quill - Oct 5, 2026 203 PM/a.ipynb",
        "N0123456 - Mara - Oct 5, 2026 203 PM/a.ipynb",
    ],
)
def test_brightspace_number_or_username_tells_namesakes_apart(desk, name, give_roster):
    roster = desk.roster(
        "OrgDefinedId,Username,First Name,Last Name,Lab Points Grade <Numeric MaxPoints:20>\n"
        "#N0000001,#mq1,Mara,Quill,\n#N0123456,#mq2,Mara,Quill,\n"
    )
    files = {f"152711-35176 - {name}": notebook(note=1)}
    intake = desk.grade(files, roster if give_roster else None)
    assert intake.arrivals[0].sent_at == "2026-10-05T14:03:00"
    assert exported(desk, roster, graded(intake)) == {"2": "20"}


@pytest.mark.parametrize("rest", ["/a.ipynb", " - a.ipynb", " - a - 2026.ipynb"])
@pytest.mark.parametrize("name", ["Cher - Oct 5, 2026", "Cher- 5 October, 2026"])
def test_a_one_word_brightspace_name(desk, name, rest):
    intake = desk.grade({f"1-9 - {name} 203 PM{rest}": notebook()})
    assert [student.name for student in intake.students] == ["Cher"]
    assert intake.arrivals[0].sent_at == "2026-10-05T14:03:00"


@pytest.mark.parametrize("system", ["canvas", "moodle", "blackboard", "brightspace"])
def test_a_grade_file_alone_brings_the_class_up_to_date(desk, system):
    people = [Person("Mara", "Quill", {"a.ipynb": notebook()}), Person("Tobi", "Okonkwo")]
    source, path = write_download(system, people, desk.folder)
    (before,), roster = desk.grade(source).students, read_roster(path)
    mara, tobi = with_roster([before], roster)
    assert (mara.id, mara.name, tobi.name) == (before.id, "Mara Quill", "Tobi Okonkwo")
    assert set(roster.students[0].keys) <= set(mara.keys)
    assert with_roster([mara, tobi], roster) == [mara, tobi]


@pytest.mark.parametrize("system", ["moodle", "brightspace"])
@pytest.mark.parametrize("both", [True, False])
def test_a_grade_file_ties_no_namesake(desk, system, both):
    known = desk.grade(namesakes(desk, system, second=both)[0]).students
    assert with_roster(known, namesakes(desk, system, 2)[1]) == known


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((text, "1") for text in ("1", "MQ", "Mara@Example.edu", "#s01", "mara quill")),
        *(("Quill, Mara", "1"), ("quill mara", "1"), ("Li Wei", "ali"), ("Li, Wei", "ALI")),
        *(("ali", "ali"), ("ALI", "ALI"), ("2", "2")),
        *((text, None) for text in ("Ali", "Tobi Oko", "Mara", "nobody", "", ",")),
    ],
)
def test_what_an_instructor_types(typed, meant):
    students = [
        Student("1", "Mara Quill", "mara@example.edu", keys=("number:s01", "username:mq")),
        Student("2", "Tobi Oko"),
        Student("3", "Tobi Oko", keys=("number:2",)),
        Student("ali", "Li Wei"),
        Student("ALI", "Wei Li"),
    ]
    found = {text: student.id for text, student in find_students([typed], students).items()}
    assert found == ({typed: meant} if meant else {})
