"""Has the last release of format 1 teach a simulated term, and stores the folders that it wrote.

    git worktree add ../format-1 f70f444    # and install it, in an environment of its own
    ../format-1/.venv/bin/python scripts/make_format_1_fixture.py ../format-1

The records name each download by its absolute path, so the term is played in /srv/term. Every name
and answer is made up. tests/classroom/test_stored_formats.py reads the archive.
"""

import contextlib
import importlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

COMMIT = "f70f444"
TERM = Path("/srv/term")
ARCHIVE = Path(__file__).resolve().parents[1] / "tests/stored/format-1.tar.xz"
L3, L4 = "03_precision_recall", "04_f_scores"
ESSAYS = {L3: "clinic_to_screening", L4: "same_f1_two_filters"}
WRONG = {L3: "precision", L4: "f1"}
DUE = datetime(2026, 10, 5, 23, 59)
NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jon", "Kim", "Lee"]
SETTINGS = f"""timezone = "America/New_York"
late_percent_per_day = 10
[due]
{L3} = {DUE.isoformat()}
"""

Files = dict[str, bytes]


class Course:
    """One class of the old release, with its downloads, in a folder named after its LMS."""

    def __init__(self, system: str, settings: str) -> None:
        self.old = importlib.import_module("tests.support")
        self.system, self.home = system, TERM / system
        self.home.mkdir()
        self.root = self.old.with_settings(self.home / "class", settings)
        self.old.cli("release", "3", "4", "--class", self.root)

    def notebook(self, who: str, lesson: str = L3, wrong: bool = False, essay: str = "") -> bytes:
        notebook = self.old.Notebook(lesson, course=self.root)
        notebook.set(ESSAYS[lesson], essay or f"{who} says that it depends on the base rate.")
        return (notebook.answer(WRONG[lesson], "return 0.5") if wrong else notebook).encode()

    def download(self, name: str, lab: int, sent: dict[str, Files], **when: Any) -> None:
        """`when` gives some students the hours after the due date at which they sent theirs."""
        samples = importlib.import_module("grader.classroom.lms.samples")
        due = DUE + timedelta(weeks=lab - 3)
        hours = {who: when.get(who, -5) for who in NAMES}
        people = [
            samples.Person(who, "Quill", sent.get(who, {}), due + timedelta(hours=h), h > 0)
            for who, h in hours.items()
        ]
        # Canvas numbers each upload after all those before it.
        number = lab * 10 + name.endswith("again") if self.system == "canvas" else lab
        options = {"title": f"Lab {lab}", "assignment": number}
        paths = samples.write_download(self.system, people, self.home, **options)
        download, roster = (path.rename(path.with_stem(name)) for path in paths)
        self.old.grade(download, self.root, "--roster", roster)

    def by_hand(self, name: str, who: str, notebook: bytes) -> None:
        self.old.grade(self.old.hand_in(self.home / name, {self.id(who): notebook}), self.root)

    def id(self, who: str) -> str:
        students = json.loads((self.root / "records/students.json").read_bytes())["data"]
        return next(student["id"] for student in students if who in student["name"])

    def gradebook(self) -> Any:
        return importlib.import_module("nbgrader.api").Gradebook(
            f"sqlite:///{self.root}/gradebook.db"
        )

    def mark(self, who: str, lesson: str, points: float, cell: str = "", extra: Any = None) -> None:
        """As the formgrader saves a mark."""
        student = self.id(who)
        with self.gradebook() as book:
            grade = book.find_grade(cell or ESSAYS[lesson], lesson, lesson, student)
            grade.manual_score, grade.extra_credit, grade.needs_manual_grade = points, extra, False
            book.db.commit()

    def comment(self, who: str, lesson: str, cell: str, text: str) -> None:
        student = self.id(who)
        with self.gradebook() as book:
            book.find_comment(cell, lesson, lesson, student).manual_comment = text
            book.db.commit()

    def finish(self) -> None:
        """Export from a copy, so that the class keeps marks which no command has seen."""
        copy = shutil.copytree(self.root, self.home / "copy")
        for lab in "34":
            [roster] = [path for path in self.home.glob(f"week{lab}.*") if path.suffix != ".zip"]
            out = roster.with_stem(f"upload{lab}")
            self.old.cli("export", roster, "--lesson", lab, "--out", out, "--class", copy)
        shutil.rmtree(copy)


def add_own_exercise(course: Course, checkout: Path) -> None:
    guide = (checkout / "docs/exercises.md").read_text(encoding="utf-8")
    declaration, answer, test = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    (course.root / "exercises/miss_rate.py").write_text(declaration, encoding="utf-8")
    (course.root / "solutions" / L3 / "cases.txt").write_text("7")
    cell = course.old.nbgrader_cell
    cells = [cell("miss", answer), cell("miss_rate", test, points=2)]
    cells.append(cell("data", "assert open('cases.txt').read() == '7'", points=1))
    course.old.edit_master(course.root, lambda master: master.extend(cells))
    course.old.cli("release", "3", "4", "--class", course.root)


def play_canvas(checkout: Path) -> None:
    course = Course("canvas", SETTINGS)
    add_own_exercise(course, checkout)
    work = course.notebook
    sent = {who: {"hw.ipynb": work(who, wrong=who in "Bob Cat Dan Fay")} for who in NAMES}
    for who in ("Eve", "Gus"):  # two notebooks each
        sent[who]["draft.ipynb"] = work(who, wrong=True)
    sent |= {"Hal": {"hw.ipynb": work("Hal")[:900]}, "Jon": {}, "Kim": {"hw.pdf": b"%PDF-1.4"}}
    course.download("week3", 3, sent, Ida=30)
    for who, points in {"Ann": 3, "Bob": 2, "Cat": 1, "Dan": 2.5, "Fay": 2, "Lee": 3}.items():
        course.mark(who, L3, points, extra=2 if who == "Ann" else None)
    course.mark("Bob", L3, 1.5, "precision", extra=0.25)
    course.comment("Bob", L3, "precision-answer", "Nearly: count the flagged ones.")

    again = {"Cat": work("Cat", essay="On second thoughts."), "Dan": work("Dan"), "Lee": b"{"}
    course.download("week3-again", 3, {who: {"hw.ipynb": again[who]} for who in again})
    course.by_hand("settled", "Eve", sent["Eve"]["draft.ipynb"])
    course.by_hand("by-email", "Fay", work("Fay"))

    sent = {who: {"f.ipynb": work(who, L4, who == "Bob")} for who in ("Ann", "Bob", "Cat", "Jon")}
    sent["Bob"]["corrected.ipynb"] = work("Bob")  # which does not count
    sent["Jon"]["missed.ipynb"] = work("Jon")  # which does
    sent |= {who: {"f.ipynb": work(who, L4)} for who in ("Dan", "Eve")}
    course.download("week4", 4, sent)
    for who, points in {"Eve": 1, "Ida": 3, "Jon": 2}.items():
        course.mark(who, L3, points)
    for who, points in {"Ann": 3, "Bob": 1, "Cat": 7, "Jon": 2}.items():  # 7 is out of range
        course.mark(who, L4, points)
    course.comment("Ann", L4, ESSAYS[L4], "Well argued.")
    course.finish()


def play_with_times(system: str) -> None:
    course = Course(system, SETTINGS)
    work, names = course.notebook, NAMES[:8]
    sent = {who: {"hw.ipynb": work(who, wrong=who in "Fay Gus")} for who in names}
    for who in ("Eve", "Hal"):
        sent[who]["draft.ipynb"] = work(who, wrong=True)
    course.download("week3", 3, sent, Bob=30, Cat=50, Dan=50, Eve=2, Fay=2, Hal=30)
    extension = f'[extension_days]\n{L3} = {{ "{course.id("Cat")}" = 2 }}\n'
    course.old.with_settings(course.root, SETTINGS + extension)
    course.download("week3-again", 3, {"Gus": {"hw.ipynb": work("Gus")}}, Gus=3)
    course.by_hand("settled", "Eve", sent["Eve"]["draft.ipynb"])
    course.by_hand("by-email", "Fay", work("Fay"))
    course.download("week4", 4, {who: {"f.ipynb": work(who, L4)} for who in names[:2]}, Bob=30)

    dan = course.id("Dan")
    with course.gradebook() as book:  # set in nbgrader alone
        book.find_submission(L3, dan).extension = timedelta(days=1)
        book.find_assignment(L4).duedate = DUE + timedelta(weeks=1, hours=4)
        book.db.commit()
    for lesson, marked in {L3: names[:7], L4: names[:2]}.items():
        for who in marked:
            course.mark(who, lesson, 2)
    course.finish()


def leave_out_what_tests_do_not_need(root: Path) -> None:
    shutil.rmtree(root / "results")
    for lesson in [*root.glob("solutions/*"), *root.glob("lessons/*")]:
        if lesson.name not in (L3, L4):
            shutil.rmtree(lesson)
    for cache in root.rglob("__pycache__"):
        shutil.rmtree(cache)
    with zipfile.ZipFile(root / "handout.zip") as archive:
        names = [name for name in archive.namelist() if name.endswith(".whl")]
    rewrite_uncompressed(root / "handout.zip", without=names)


def rewrite_uncompressed(path: Path, without: list[str]) -> None:
    """So that xz can see how alike the notebooks are."""
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name not in without}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def store(checkout: Path) -> None:
    for root in TERM.glob("*/class"):
        leave_out_what_tests_do_not_need(root)
    for path in TERM.glob("*/*.zip"):
        rewrite_uncompressed(path, without=[])
    private = [str(path).encode() for path in (checkout, Path(sys.prefix), ARCHIVE.parent, "/tmp/")]
    with tarfile.open(ARCHIVE, "w:xz", preset=9) as archive:
        for path in sorted(path for path in TERM.rglob("*") if path.is_file()):
            assert not any(text in path.read_bytes() for text in private), path
            entry = tarfile.TarInfo(path.relative_to(TERM).as_posix())
            entry.size = path.stat().st_size
            with path.open("rb") as stream:
                archive.addfile(entry, stream)


def main(checkout: Path) -> None:
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=checkout, text=True)
    sys.path.insert(0, str(checkout))
    installed = subprocess.check_output(
        [sys.executable, "-I", "-c", "import grader; print(grader.__file__)"], text=True
    )
    if not head.startswith(COMMIT) or not Path(installed.strip()).is_relative_to(checkout):
        sys.exit(f"Name a checkout of {COMMIT}, and use the Python that it is installed in.")
    TERM.mkdir()
    try:
        with contextlib.chdir(TERM):  # `python -m grader` must not find today's package
            play_canvas(checkout)
            for system in ("blackboard", "brightspace", "moodle"):
                play_with_times(system)
        store(checkout)
    finally:
        shutil.rmtree(TERM)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
