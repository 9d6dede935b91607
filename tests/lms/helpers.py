import csv
import io
import json
import zipfile
from datetime import UTC

from grader.classroom.lms import collect, read_roster


def notebook(lesson="01_counts", note=""):
    return json.dumps({"lesson": lesson, "note": note}).encode()


def lesson_of(content, path):
    try:
        return json.loads(content).get("lesson")
    except ValueError:
        return None


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


class Desk:
    """Writes downloads and grade files, and remembers the class between them."""

    def __init__(self, folder):
        self.folder, self.count, self.students, self.opened = folder, 0, [], []

    def path(self, suffix=""):
        self.count += 1
        return self.folder / f"file{self.count}{suffix}"

    def roster(self, text, encoding="utf-8"):
        path = self.path(".csv")
        path.write_bytes(text.encode(encoding))
        return read_roster(path)

    def grade(self, source, roster=None, timezone=UTC):
        if isinstance(source, dict):
            source = zipped(source)
        if isinstance(source, bytes):
            data, source = source, self.path(".zip")
            source.write_bytes(data)
        intake = collect(
            source, lesson_of=lesson_of, roster=roster, timezone=timezone, known=self.students
        )
        self.students = intake.students
        self.opened.append(intake)
        return intake


def graded(intake):
    return {s.student.id: json.loads(s.read())["note"] for s in intake.submissions if s.lesson}


def cells(path, encoding="utf-8-sig", delimiter=","):
    with path.open(encoding=encoding, newline="") as stream:
        return list(csv.reader(stream, delimiter=delimiter))
