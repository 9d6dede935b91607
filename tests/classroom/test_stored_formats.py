"""What an earlier release stored must still open."""

import json

import pytest

from grader.checking.result import Status
from grader.classroom import records
from grader.classroom.folder import ClassFolder, write_file
from grader.errors import UserError

FORMAT_1 = {
    "graded/ann/03.json": {
        "student": "ann", "lesson": "03", "sha256": "ab", "origin": "a.ipynb", "system": "canvas",
        "feedback_name": "ann_1_2_", "submitted_at": "", "late": False, "channel": "canvas:03",
        "came_by_lms": True, "is_main": True, "is_blank": False, "replaces": [["cd", "canvas:03"]],
        "lesson_digest": "1", "grader_digest": "2",
        "items": [{
            "result": {
                "exercise": "precision", "status": "wrong", "says": "s", "nudge": "n",
                "mistake": "m", "example": [{"caption": "Yours", "rows": [["", "1.0"]]}],
                "printed": "", "notes": [],
            },
            "points": 0, "max_points": 2, "is_automatic": True, "section": "Two questions",
            "answer_id": "precision-answer", "answer": "def precision(): ...",
        }],
    },
    "students.json": [{"id": "ann", "name": "A", "email": "", "lms_id": "1", "keys": ["canvas:1"]}],
    "cases.json": [{
        "student": "bob", "lesson": "03", "origin": "b.ipynb", "message": "Empty.", "source": "z",
        "withholds_grade": True, "unreadable": True, "settled": False,
    }],
}  # fmt: skip


def store(root, version):
    for name, data in FORMAT_1.items():
        write_file(root / "records" / name, json.dumps({"format": version, "data": data}))
    return ClassFolder(root)


def test_format_1_opens(tmp_path):
    folder = store(tmp_path, 1)
    [item] = records.load_records(folder)["ann", "03"].items
    assert item.result.status is Status.WRONG and item.result.example[0].rows == [["", "1.0"]]
    assert records.load_students(folder)[0].values("canvas") == ["1"]
    assert records.load_cases(folder)[0].withholds_grade


def test_a_newer_format_is_refused(tmp_path):
    with pytest.raises(UserError, match="newer"):
        records.load_records(store(tmp_path, records.FORMAT + 1))
