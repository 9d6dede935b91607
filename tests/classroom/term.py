"""Plays an instructor in this process, with the real commands and the real judge."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path
from unittest import mock

from grader.classroom import lms, records
from grader.classroom.lms.samples import Person, write_download
from grader.classroom.opening import open_class
from grader.classroom.output.publish import current_decision
from tests.in_process import invoke, scratch_folder
from tests.support import LESSON, SANDBOX_OPTION, Notebook, edit_master, hand_in, read_csv

L3, L4 = LESSON, "04_f_scores"
ESSAY = "clinic_to_screening"


class Killed(BaseException):
    pass


@contextmanager
def killed_at(step):
    """Stop the command just before its `step`-th change to a file or to the gradebook."""
    from sqlalchemy.orm import Session

    steps = iter(range(10**6))

    def guarded(real):
        def change(*args):
            if next(steps) >= step:
                raise Killed
            return real(*args)

        return change

    with (
        mock.patch.object(Path, "replace", guarded(Path.replace)),
        mock.patch.object(Session, "commit", guarded(Session.commit)),
    ):
        try:
            yield
        except Killed:
            return


def person(name, *notebooks, at=datetime(2026, 10, 5, 12), **more):
    files = {
        f"lab{n}.ipynb": notebook if isinstance(notebook, bytes) else notebook.encode()
        for n, notebook in enumerate(notebooks)
    }
    return Person(name, f"{name}son", files, at, **more)


@cache
def _new_class(known_to_nbgrader):
    """A class to copy. Entering a lesson in its gradebook is the slow part of a first `grade`."""
    course = scratch_folder() / "class"
    with open_class(course) as folder:
        for lesson in set(folder.lessons) - {L3, L4}:  # fewer to read in each command
            for copy in ("solutions", "lessons", "records/handouts"):
                shutil.rmtree(course / copy / lesson, ignore_errors=True)
    if known_to_nbgrader:
        released = shutil.copytree(course, course.with_name("released"))
        invoke("release", *known_to_nbgrader, "--class", released)
        shutil.copy(released / "gradebook.db", course)
    return course


class Term:
    def __init__(self, top, settings="", known_to_nbgrader=(L3, L4)):
        self.top, self.course, self.count = top, top / "class", 0
        if not self.course.exists():
            shutil.copytree(_new_class(known_to_nbgrader), self.course)
            self.set(settings)

    def set(self, settings):
        text = f'timezone = "UTC"\n{settings}'
        (self.course / "metrics-course.toml").write_text(text, encoding="utf-8")

    def run(self, *arguments, fails=False):
        return invoke(*arguments, "--class", self.course, fails=fails)

    def grade(self, *arguments, **options):
        return self.run("grade", *arguments, *SANDBOX_OPTION, **options)

    def place(self):
        self.count += 1
        return self.top / "downloads" / str(self.count)

    def download(self, system, *people, week=3, **options):
        options = {"title": f"Lesson {week}", "maximum": 16, **options}
        return write_download(system, people, self.place(), assignment=week, **options)

    def folder(self, name="week", **notebooks):
        return hand_in(self.place() / name, notebooks)

    def settle(self, student, notebook):
        return self.grade(hand_in(self.place() / "settled", {student: notebook}))

    def export(self, roster, *options, lessons=("3",), **more):
        """The uploaded points by first name. What was printed is in `self.said`."""
        out = self.top / f"upload{roster.suffix}"
        out.unlink(missing_ok=True)
        named = [word for lesson in lessons for word in ("--lesson", lesson)]
        self.said = self.run("export", roster, *named, "--out", out, *options, **more)
        if not out.exists() or "Wrote 0 grades" in self.said:
            return {}
        upload = lms.read_roster(out)
        points = (float(row[upload.columns[0].index]) for row in upload.rows)
        return {s.name.split()[0]: p for s, p in zip(upload.students, points, strict=True)}

    def decision(self):
        with open_class(self.course) as folder:
            return current_decision(folder, records.load_facts(folder))

    def id_of(self, name):
        return next(s.id for s in self.decision().students if str(s).startswith(name))

    def automatic(self, lesson=L3):
        """The automatic points of each student, by first name. None where the grade waits."""
        works = self.decision().by_lesson.get(lesson, [])
        return {str(w.student).split()[0]: w.grade(auto_only=True).points for w in works}

    def mark(self, student, points, cell=ESSAY, lesson=L3, comment=None, extra=None):
        """As the formgrader saves it."""
        from nbgrader.api import Gradebook

        with Gradebook(f"sqlite:///{self.course}/gradebook.db", "metrics-course") as book:
            grade = book.find_grade(cell, lesson, lesson, student)
            grade.manual_score, grade.extra_credit, grade.needs_manual_grade = points, extra, False
            if comment:
                book.find_comment(cell, lesson, lesson, student).manual_comment = comment
            book.db.commit()

    def in_gradebook(self, query):
        with closing(sqlite3.connect(self.course / "gradebook.db")) as database:
            return database.execute(query).fetchall()

    def edit(self, change, lesson=L3):
        edit_master(self.course, change, lesson)

    def table(self, name):
        return read_csv(self.course / "results" / f"{name}.csv")

    def page(self, student, lesson=L3):
        path = self.course / "results/feedback" / student / f"{lesson}.html"
        return " ".join(path.read_text(encoding="utf-8").split())


def set_points(cell_id, points):
    def change(cells):
        next(c for c in cells if c["id"] == cell_id)["metadata"]["nbgrader"]["points"] = points

    return change


def drop_recap(cells):
    cells[:] = [cell for cell in cells if not "".join(cell["source"]).startswith("## Recap")]


def reword_question(cells):
    question = next(cell for cell in cells if cell["id"].endswith("-question"))
    question["source"] = "In short:\n\n" + "".join(question["source"])


def begun(lesson=L4):
    """One answer right, and the rest blank."""
    solved, notebook = Notebook(lesson), Notebook(lesson, solved=False)
    first = next(cell["id"] for cell in solved.cells if cell["id"].endswith("-answer"))
    return notebook.set(first, solved.source(first))
