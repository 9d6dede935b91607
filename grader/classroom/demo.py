"""The `demo` command: a simulated class, as a Canvas download, graded."""

from pathlib import Path

from grader.classroom import records
from grader.classroom.grade import Summary, grade
from grader.classroom.handout import versions
from grader.classroom.lms.samples import write_download
from grader.classroom.opening import open_class
from grader.classroom.simulate import simulated_class
from grader.errors import UserError
from grader.lesson_names import pick_lesson
from grader.running.launch import why_no_sandbox


def demo(class_path: Path, size: int) -> tuple[Summary, Path]:
    """Returns the summary and the simulated roster."""
    with open_class(class_path) as folder:
        download_folder = folder.root / "simulated-download"
        if records.load_facts(folder).students and not download_folder.exists():
            raise UserError(f"{class_path} holds a real class. Name a new folder with --class.")
        assignment = versions.assignment(folder, pick_lesson("03", folder.lessons))
        people = simulated_class(assignment, size)
        download, roster = write_download("canvas", people, download_folder, title="Lesson 3")
    # These notebooks are our own, so a system with no sandbox can run them.
    summary = grade(download, class_path, roster=roster, sandbox=not why_no_sandbox())
    return summary, class_path / roster.relative_to(folder.root)
