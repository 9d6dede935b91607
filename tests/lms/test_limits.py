import os
import tracemalloc
import zipfile

import pytest

from grader.classroom.lms import archive
from grader.errors import UserError
from tests.lms.helpers import graded, notebook, problems, zipped

GOOD = notebook(note="fine")


def with_password(data):
    data = bytearray(data)
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth > 1 else {"a.ipynb": GOOD})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ipynb", notebook(note="x" * 2000), "is larger than"),
        ("a.zip", b"PK no zip", "damaged zip"),
        ("a.zip", with_password(zipped({"a.ipynb": GOOD})), "password"),
        (
            "a.zip",
            zipped({"a.ipynb": GOOD}, zipfile.ZIP_STORED).replace(b"fine", b"FINE"),
            "damaged",
        ),
        ("a.zip", zipped({"a.ipynb": GOOD}, zipfile.ZIP_BZIP2), "compression"),
        ("a.zip", zipped({f"{n}.txt": "" for n in range(11)}), "more than 10 files"),
        ("a.zip", zipped({f"{n}.txt": " " * 900 for n in range(9)}), "unpacks to"),
        ("a.zip", zipped({"../../a.ipynb": GOOD}), "leads out"),
        ("a.zip", zipped({}), "No notebook"),
        ("a.zip", nested(4), "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_students_bad_file_is_their_problem_alone(desk, monkeypatch, name, content, cause):
    monkeypatch.setattr(archive, "MAX_NOTEBOOK", 1000)
    monkeypatch.setattr(archive, "MAX_STUDENT_FILES", 10)
    monkeypatch.setattr(archive, "MAX_STUDENT_TOTAL", 5000)
    intake = desk.grade({f"bad_1_11_{name}": content, "good_2_21_a.zip": nested(3)})
    assert graded(intake) == {"2": "fine"}
    (problem,) = problems(intake)
    assert problem.student == "1" and cause in problem.detail and not problem.sha256


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MAX_FILES", "more than 2 files"), ("MAX_TOTAL", "unpacks"), ("RATIO_APPLIES_FROM", "times")],
)
def test_a_download_over_a_limit_is_refused(desk, monkeypatch, limit, cause):
    monkeypatch.setattr(archive, limit, 2)
    with pytest.raises(UserError, match=cause):
        desk.grade({f"s{n}/a.ipynb": notebook(note=" " * 500_000) for n in range(3)})


@pytest.mark.parametrize(
    ("data", "cause"),
    [(GOOD, "not a zip"), (zipped({"a/a.ipynb": GOOD})[:-9], "damaged"), (zipped({}), "holds no")],
    ids=["notebook", "cut short", "empty"],
)
def test_what_is_no_download(desk, data, cause):
    with pytest.raises(UserError, match=cause):
        desk.grade(data)


def test_a_missing_source(desk):
    with pytest.raises(UserError, match="Cannot read"):
        desk.grade(desk.path())


def test_paths_that_climb_name_no_student(desk):
    intake = desk.grade({"../a.ipynb": GOOD, "al/../bo/a.ipynb": GOOD, "/cy/a.ipynb": GOOD})
    assert graded(intake) == {"cy": "fine"}
    assert [p.student for p in problems(intake)] == ["", ""]


@pytest.mark.skipif(os.name == "nt", reason="links need special rights")
def test_links_are_not_followed_out_of_the_folder(desk):
    outside, source = desk.path(), desk.path()
    for folder in (outside, source / "al", source / "bo"):
        folder.mkdir(parents=True)
    (outside / "a.ipynb").write_bytes(GOOD)
    (source / "al" / "a.ipynb").symlink_to(outside / "a.ipynb")
    (source / "bo" / "loop.ipynb").symlink_to("loop.ipynb")
    (source / "cy").symlink_to(outside)
    intake = desk.grade(source)
    assert not intake.contents
    assert [p.student for p in problems(intake)] == ["al", "bo", "cy"]


@pytest.mark.parametrize("inner", [True, False])
def test_contents_are_not_kept_in_memory(desk, inner):
    big = notebook(note="x" * 200_000)
    name, content = ("a.zip", zipped({"a.ipynb": big})) if inner else ("a.ipynb", big)
    data = zipped({f"s{n}/{name}": content for n in range(100)})
    tracemalloc.start()
    intake = desk.grade(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * len(big)
    assert sum(intake.contents[a.sha256]() == big for a in intake.arrivals) == 100
