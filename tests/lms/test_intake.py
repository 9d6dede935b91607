import time
from datetime import UTC
from zoneinfo import ZoneInfo

import pytest

from grader.classroom.facts import Content
from grader.classroom.lms import localize, parse_time
from tests.lms.helpers import graded, notebook, problems, zipped

A, B = notebook(note="a"), notebook(note="b")
FIRST, SECOND = (f"Lab_2_m_quill_attempt_2026-10-0{day}-14-03-22" for day in (5, 6))
RECEIPT = "Name: Mara Quill (m_quill)\r\nDate Submitted: Monday, October 5, 2026 2:03:22 PM EDT\r\n"


@pytest.mark.parametrize(
    ("path", "system", "student"),
    [
        ("quillmara_40117_9921034_01_counts.ipynb", "canvas", "40117"),
        ("submissions/núñez_zoë_late_40388_9921802_lab (3).ipynb", "canvas", "40388"),
        ("Mara Quill_731204_assignsubmission_file_/sub/lab.ipynb", "moodle", "Mara_Quill"),
        ("Mara Quill_731204_assignsubmission_file_lab.ipynb", "moodle", "Mara_Quill"),
        ("Lab 2_MQuill_attempt_2026-10-05-14-03-22_lab_1_2_.ipynb", "blackboard", "mquill"),
        (
            "204502-88310 - Tobi Oko - Oct 5, 2026 941 PM - lab - 2026.ipynb",
            "brightspace",
            "204502",
        ),
        ("Lab 1/quillmara_40117_9921034_lab.ipynb", "canvas", "40117"),
        ("alice/lab_40117_20261005_final.ipynb", "plain", "alice"),
        ("alice/x.ipynb", "plain", "alice"),
        ("alice\\x.ipynb", "plain", "alice"),
        ("alice/01_counts/x.ipynb", "plain", "alice"),
        ("term/class/alice/x.ipynb", "plain", "alice"),
        ("class/alice/01_counts/x.ipynb", "plain", "alice"),
        ("alice/lab_2_2026_final.ipynb", "plain", "alice"),
        *((f"alice/{n}", "plain", "alice") for n in ("x.ipynb.txt", "x.json", "x.IPYNB", "x")),
    ],
)
def test_names(desk, path, system, student):
    intake = desk.grade({path: A})
    assert (intake.system, graded(intake), problems(intake)) == (system, {student: "a"}, [])


def test_dated_file_names_are_not_canvas_ids(desk):
    intake = desk.grade({"alice_2026_10_05.ipynb": A, "bob_2026_10_05.ipynb": B})
    assert not graded(intake)
    assert ["in no student's folder" in p.detail for p in problems(intake)] == [True, True]


def test_canvas_download(desk):
    intake = desk.grade(
        {
            "same_LATE_1_11_lab.ipynb": A,
            "same_LATE_1_12_lab-1.ipynb": A,
            "differ_2_21_lab.ipynb": A,
            "differ_2_22_lab-1.ipynb": B,
            "differ_2_23_other.ipynb": notebook("02_roc"),
            "pdf_3_31_lab.pdf": "%PDF",
            "text_4_text.html": "<p>",
            "LATE_anon_p3Zt8_51_lab.ipynb": A,
            "broken_6_61_lab.ipynb": "{",
            "broken_6_62_data.json": "{}",
        }
    )
    assert [(a.student, a.content, a.lesson, a.upload_number) for a in intake.arrivals] == [
        ("", Content.ANSWERS, "01_counts", 51),
        ("1", Content.ANSWERS, "01_counts", 11),
        ("1", Content.ANSWERS, "01_counts", 12),
        ("2", Content.ANSWERS, "01_counts", 21),
        ("2", Content.ANSWERS, "01_counts", 22),
        ("2", Content.ANSWERS, "02_roc", 23),
        ("3", Content.NO_NOTEBOOK, "", 31),
        ("4", Content.NO_NOTEBOOK, "", 0),
        ("6", Content.UNREADABLE, "", 61),
    ]
    for arrival in intake.arrivals:
        assert arrival.flagged_late == arrival.time_missing == (arrival.student in ("", "1"))
    details = {a.student: a.detail for a in intake.arrivals if a.detail}
    assert set(details) == {"", "3", "4"} and "Anonymous" in details[""]
    assert details["3"] == "No notebook was handed in: found pdf_3_31_lab.pdf."
    assert intake.contents[intake.arrivals[-1].sha256]() == b"{"
    assert graded(desk.grade({"2/lab.ipynb": B})) == {"2": "b"}


def test_every_attempt_arrives_with_its_time(desk):
    intake = desk.grade(
        {
            "1-9 - Mara Quill - Oct 5, 2026 115 PM/a.ipynb": A,
            "1-9 - Mara Quill - Oct 5, 2026 115 PM/b.ipynb": notebook("02_roc"),
            "1-9 - Mara Quill - Oct 5, 2026 941 PM/a.ipynb": B,
            "1-9 - Mara Quill - Oct 5, 2026 1115 AM/a.ipynb": "{",
            "index.html": "",
        }
    )
    assert {(a.sent_at[11:16], a.lesson, intake.contents[a.sha256]()) for a in intake.arrivals} == {
        ("13:15", "01_counts", A),
        ("13:15", "02_roc", notebook("02_roc")),
        ("21:41", "01_counts", B),
        ("11:15", "", b"{"),
    }
    assert {(a.assignment, a.detail) for a in intake.arrivals} == {("9", "")}


@pytest.mark.parametrize(
    ("name", "content", "detail"),
    [
        ("_lab.ipynb", Content.UNREADABLE, ""),
        ("_lab.zip", Content.UNREADABLE, "This file is a damaged zip."),
        ("_a.pdf", Content.NO_NOTEBOOK, f"No notebook was handed in: found {SECOND}_a.pdf."),
        (".txt", Content.NO_NOTEBOOK, "No notebook was handed in: found only text or a comment."),
    ],
)
def test_a_later_attempt_with_no_usable_notebook(desk, name, content, detail):
    files = {f"{FIRST}.txt": RECEIPT, f"{FIRST}_a.ipynb": A, SECOND + name: "{"}
    first, second = desk.grade(files).arrivals
    assert (first.content, second.content, second.detail) == (Content.ANSWERS, content, detail)
    assert (second.student, second.sent_at) == ("m_quill", "2026-10-06T14:03:22")


def test_one_arrival_for_each_cause(desk):
    intake = desk.grade({"a_1_11_a.zip": zipped({"../a.ipynb": A, "../b.ipynb": B})})
    assert [a.detail for a in intake.arrivals] == [
        "This file has a path that leads out of its folder."
    ]


def test_blackboard_receipt_gives_the_name_and_zone(desk):
    intake = desk.grade({f"{FIRST}.txt": RECEIPT, f"{FIRST}_a.ipynb": A})
    (only,) = intake.arrivals
    assert str(intake.students[0]) == "Mara Quill (m_quill)"
    assert (only.sent_at, only.assignment) == ("2026-10-05T14:03:22-04:00", "Lab_2")


def test_an_unclear_blackboard_username_is_not_guessed(desk):
    intake = desk.grade({f"{FIRST}_a.ipynb": A})
    assert not graded(intake) and "receipt" in intake.arrivals[0].detail


def test_unread_times_are_missing(desk):
    intake = desk.grade(
        {
            "1-9 - Ana Ruiz - 5 de octubre de 2026 1403/a.ipynb": A,
            "1-9 - Ana Ruiz - 6 de octubre de 2026 1403/a.ipynb": B,
        }
    )
    assert [(a.sent_at, a.time_missing) for a in intake.arrivals] == [("", True)] * 2
    assert ["2 notebook(s)" in note for note in intake.notes] == [True]


def test_zips_in_zips_and_clutter(desk):
    work = zipped(
        {
            "lab/a.ipynb": A,
            "lab/.ipynb_checkpoints/a-checkpoint.ipynb": B,
            "__MACOSX/lab/._a.ipynb": "\0",
            "lab/.venv/lib/b.ipynb": B,
        }
    )
    lms = zipped({"quill_1_11_work.zip": work, "oko_2_21_b.ipynb": B, ".DS_Store": ""})
    for files, expected in [
        ({"download.zip": lms, "grades.csv": ""}, {"1": "a", "2": "b"}),
        ({"class/al.zip": work, "class/bo.zip": work}, {"al": "a", "bo": "a"}),
        ({"cy/work.zip": work}, {"cy": "a"}),
    ]:
        intake = desk.grade(files)
        assert (graded(intake), problems(intake)) == (expected, [])


def test_names_without_the_utf8_flag(desk):
    data = zipped({"XXXXXX/a.ipynb": A}).replace(b"XXXXXX", "李伟".encode())
    assert desk.grade(data).students[0].name == "李伟"


@pytest.mark.parametrize("notebook_at", ["a.ipynb", "sub/a.ipynb"])
@pytest.mark.parametrize(
    ("stamp", "sent_at", "missing"),
    [
        ("2026-10-05 14:03:22.5 UTC", "2026-10-05T14:03:22.500000+00:00", False),
        ("2026-10-05 14:03", "2026-10-05T14:03:00", False),
        ("Monday", "", True),
        ("", "", True),
        (None, "", False),
    ],
)
def test_nbgrader_timestamp(desk, notebook_at, stamp, sent_at, missing):
    files = {} if stamp is None else {"al/01_counts/timestamp.txt": stamp}
    (only,) = desk.grade(files | {f"al/01_counts/{notebook_at}": A}).arrivals
    assert (only.sent_at, only.time_missing, only.feedback_name) == (sent_at, missing, "al/")


@pytest.mark.parametrize(
    ("number", "time", "missing", "other"),
    [
        (7, "5 October 2026 14:03", False, False),
        (7, "5. Oktober 2026 14:03", True, False),
        (7, "-", True, False),
        (8, "5 October 2026 14:03", True, True),
    ],
)
def test_moodle_times_come_from_the_assignments_own_worksheet(desk, number, time, missing, other):
    files = {"Mara Quill_7_assignsubmission_file/a.ipynb": A}
    assert desk.grade(files).arrivals[0].time_missing
    header = "Identifier,Full name,Grade,Last modified (submission)\n"
    intake = desk.grade(files, desk.roster(f"{header}Participant {number},Mara Quill,,{time}\n"))
    (only,) = intake.arrivals
    assert (only.student, only.time_missing, not only.sent_at) == ("Mara_Quill", missing, missing)
    assert any("another assignment's" in note for note in intake.notes) == other


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Monday, 5 October 2026, 2:03 PM", "2026-10-05T14:03"),
        ("Sunday, November 1, 2026 1:30:00 AM CST", "2026-11-01T01:30"),
        ("Sunday, November 1, 2026 1:30:00 AM CDT", "2026-11-01T01:30-05:00"),
        ("Monday, 05 October 2026 14:03:22 o'clock BST", "2026-10-05T14:03+01:00"),
        ("2026-10-05 14:03:22 -0400", "2026-10-05T14:03-04:00"),
        ("25/10/2026 14:03", "2026-10-25T14:03"),
        *((text, None) for text in ("05/10/2026 14:03", "5 October 2026", "14:03", "-", "")),
        ("2026-10-05 14:03 +9900", None),
    ],
)
def test_times(text, expected):
    moment = parse_time(text)
    assert (moment and moment.isoformat(timespec="minutes")) == expected


@pytest.mark.parametrize(
    ("text", "hour"),
    [("2026-10-05 14:03", 19), ("2026-12-05 14:03 CST", 20), ("2026-10-05 14:03 UTC", 14)],
)
def test_only_a_clock_time_is_read_in_the_zone(text, hour):
    assert localize(parse_time(text), ZoneInfo("America/Chicago")).astimezone(UTC).hour == hour


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be set on Windows")
def test_this_computers_zone_follows_daylight_saving(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        hours = [
            localize(parse_time(f"2026-{m}-05 12:00"), None).astimezone(UTC).hour
            for m in ("01", "07")
        ]
    time.tzset()
    assert hours == [17, 16]
