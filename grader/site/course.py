"""What a site offers: the public course, or what a class last released."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from explore.figures.prepared import draw_ahead
from grader import folders
from grader.classroom.folder import ClassFolder
from grader.classroom.handout import release
from grader.classroom.opening import open_class


@dataclass(frozen=True)
class Course:
    lessons: list[str]
    with_solutions: bool
    is_class: bool
    wheel_name: str
    wheel: bytes
    files: dict[str, bytes]  # what the learner can open, by path


def course_for(class_path: Path | None) -> Course:
    if class_path is None:
        return _course(None, folders.lessons_in(folders.SHIPPED / "lessons"), with_solutions=True)
    with open_class(class_path, create=False) as folder:
        return _course(folder, *release.last_released(folder))


def _course(folder: ClassFolder | None, lessons: Sequence[str], with_solutions: bool) -> Course:
    masters = (folder.root if folder else folders.SHIPPED) / "solutions"
    figures = draw_ahead([folders.notebook_path(masters, lesson) for lesson in lessons])
    name, wheel, files = release.for_students(folder, lessons, with_solutions, figures)
    return Course(list(lessons), with_solutions, bool(folder), name, wheel, files)
