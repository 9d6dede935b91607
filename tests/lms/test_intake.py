import time
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from grader.classroom.lms.times import parse_time
from tests.lms.helpers import graded, notebook, zipped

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
    assert (intake.system, graded(intake), intake.problems) == (system, {student: "a"}, [])


def test_dated_file_names_are_not_canvas_ids(desk):
    intake = desk.grade({"alice_2026_10_05.ipynb": A, "bob_2026_10_05.ipynb": B})
    assert not intake.submissions
    assert ["in no student's folder" in p.message for p in intake.problems] == [True, True]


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
    assert [(s.student.id, s.lesson, s.late) for s in intake.submissions] == [
        ("1", "01_counts", True),
        ("2", "02_roc", False),
        ("6", None, False),
    ]
    messages = {p.student and p.student.id: p.message for p in intake.problems}
    assert set(messages) == {None, "2", "3", "4"}
    assert "Anonymous" in messages[None] and "pdf_3_31_lab.pdf" in messages["3"]
    assert "lab-1.ipynb" in messages["2"] and "settled/2/" in messages["2"]
    assert len(intake.files) == 7
    assert graded(desk.grade({"2/lab.ipynb": B})) == {"2": "b"}


def test_the_latest_attempt_counts_for_each_lesson(desk):
    intake = desk.grade(
        {
            "1-9 - Mara Quill - Oct 5, 2026 115 PM/a.ipynb": A,
            "1-9 - Mara Quill - Oct 5, 2026 115 PM/b.ipynb": notebook("02_roc"),
            "1-9 - Mara Quill - Oct 5, 2026 941 PM/a.ipynb": B,
            "1-9 - Mara Quill - Oct 5, 2026 1115 AM/a.ipynb": "{",
            "index.html": "",
        }
    )
    chosen = {s.lesson: (s.submitted_at.hour, s.read()) for s in intake.submissions}
    assert chosen == {"01_counts": (21, B), "02_roc": (13, notebook("02_roc"))}
    assert (len(intake.files), intake.problems) == (4, [])


@pytest.mark.parametrize("name", ["lab.ipynb", "lab.zip"])
def test_no_silent_fallback_from_an_unreadable_attempt(desk, name):
    intake = desk.grade({f"{FIRST}.txt": RECEIPT, f"{FIRST}_a.ipynb": A, f"{SECOND}_{name}": "{"})
    assert graded(intake) == {}
    assert f"later attempt {SECOND}_{name}" in intake.problems[-1].message


def test_a_later_pdf_is_noted(desk):
    intake = desk.grade({f"{FIRST}.txt": RECEIPT, f"{FIRST}_a.ipynb": A, f"{SECOND}_a.pdf": "%"})
    assert graded(intake) == {"m_quill": "a"}
    assert [p.blocking for p in intake.problems] == [False]


def test_blackboard_receipt_gives_the_name_and_zone(desk):
    (only,) = desk.grade({f"{FIRST}.txt": RECEIPT, f"{FIRST}_a.ipynb": A}).submissions
    assert str(only.student) == "Mara Quill (m_quill)"
    assert only.submitted_at == datetime(2026, 10, 5, 18, 3, 22, tzinfo=UTC)


def test_an_unclear_blackboard_username_is_not_guessed(desk):
    intake = desk.grade({f"{FIRST}_a.ipynb": A})
    assert not intake.submissions and "receipt" in intake.problems[0].message


def test_attempts_with_unread_times_are_not_ordered(desk):
    intake = desk.grade(
        {
            "1-9 - Ana Ruiz - 5 de octubre de 2026 1403/a.ipynb": A,
            "1-9 - Ana Ruiz - 6 de octubre de 2026 1403/a.ipynb": B,
        }
    )
    assert not intake.submissions
    assert [p.blocking for p in intake.problems] == [True, False]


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
        assert (graded(intake), intake.problems) == (expected, [])


def test_names_without_the_utf8_flag(desk):
    data = zipped({"XXXXXX/a.ipynb": A}).replace(b"XXXXXX", "李伟".encode())
    assert desk.grade(data).submissions[0].student.name == "李伟"


def test_nbgrader_timestamp(desk):
    files = {"al/01_counts/a.ipynb": A, "al/01_counts/timestamp.txt": "2026-10-05 14:03:22.5 UTC"}
    (only,) = desk.grade(files, timezone=ZoneInfo("Asia/Tokyo")).submissions
    assert only.submitted_at == datetime(2026, 10, 5, 14, 3, 22, 500_000, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("Monday, 5 October 2026, 2:03 PM", "2026-10-05 19:03"),
        ("Saturday, 5 December 2026, 2:03 PM", "2026-12-05 20:03"),
        ("Sunday, November 1, 2026 1:30:00 AM CST", "2026-11-01 07:30"),
        ("Sunday, November 1, 2026 1:30:00 AM CDT", "2026-11-01 06:30"),
        ("Monday, 05 October 2026 14:03:22 o'clock BST", "2026-10-05 13:03"),
        ("2026-10-05 14:03:22 -0400", "2026-10-05 18:03"),
        ("25/10/2026 14:03", "2026-10-25 19:03"),
        *((text, None) for text in ("05/10/2026 14:03", "5 October 2026", "14:03", "-", "")),
    ],
)
def test_times(text, utc):
    moment = parse_time(text, ZoneInfo("America/Chicago"))
    assert (moment and f"{moment.astimezone(UTC):%Y-%m-%d %H:%M}") == utc


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be set on Windows")
def test_this_computers_zone_follows_daylight_saving(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        hours = [parse_time(f"2026-{m}-05 12:00", None).astimezone(UTC).hour for m in ("01", "07")]
    time.tzset()
    assert hours == [17, 16]
