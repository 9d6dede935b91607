import csv
import io
import json
import zipfile

from grader.classroom.facts import Content
from grader.classroom.lms import collect, fill_column, read_roster


def notebook(lesson="01_counts", note=""):
    return json.dumps({"lesson": lesson, "note": note}).encode()


def lesson_of(content, sha256):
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

    def grade(self, source, roster=None, teams=None):
        if isinstance(source, dict):
            source = zipped(source)
        if isinstance(source, bytes):
            data, source = source, self.path(".zip")
            source.write_bytes(data)
        intake = collect(
            source, lesson_of=lesson_of, roster=roster, teams=teams, known=self.students
        )
        self.students = intake.students
        self.opened.append(intake)
        return intake


def graded(intake):
    """Each student's note, from a download that gives them one."""
    pairs = {
        (arrival.student, json.loads(intake.contents[arrival.sha256]())["note"])
        for arrival in intake.arrivals
        if arrival.student and arrival.lesson
    }
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)


def problems(intake):
    return [a for a in intake.arrivals if not a.student or a.content != Content.ANSWERS]


def student_of(intake, arrival):
    return next(student for student in intake.students if student.id == arrival.student)


def exported(desk, roster, fractions):
    """The uploaded points out of 20, by the last character of each row's id."""
    out = desk.path()
    points = {name: 20 * fraction for name, fraction in fractions.items()}
    if not fill_column(roster, roster.columns[0], points, desk.students, out=out).written:
        return {}
    upload = read_roster(out)
    texts = (row[upload.columns[0].index] for row in upload.rows)
    return {s.lms_id[-1]: text for s, text in zip(upload.students, texts, strict=True)}


def cells(path, encoding="utf-8-sig", delimiter=","):
    with path.open(encoding=encoding, newline="") as stream:
        return list(csv.reader(stream, delimiter=delimiter))
