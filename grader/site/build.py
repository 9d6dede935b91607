"""The `site` command: JupyterLab, the lessons, the course's wheel and a front page."""

import json
import tempfile
from pathlib import Path

from grader.classroom.folder import digest
from grader.site import lite, place
from grader.site.course import Course, course_for
from grader.site.pages import own_pages
from grader.site.python import python_files

_STAMP = "site_copy"  # work.mjs reads it, to tell a learner that a lesson has changed


def build(out: Path, class_path: Path | None = None) -> Course:
    place.refuse_unfit(out, class_path)
    course = course_for(class_path)
    with tempfile.TemporaryDirectory() as scratch:
        place.put(_assembled(course, Path(scratch)), out)
    return course


def _assembled(course: Course, scratch: Path) -> Path:
    site, contents = scratch / "site", scratch / "contents"
    _write_all(contents, {path: _for_the_tab(path, data) for path, data in course.files.items()})
    lite.build_lite(contents, site, scratch / "lite")
    _write_all(site, {course.wheel_name: course.wheel})
    _write_all(site, python_files(course.wheel, lite.extension(lite.KERNEL)))
    _write_all(site, own_pages(course, (site / "lab/index.html").read_text(encoding="utf-8")))
    (site / ".nojekyll").touch()  # or GitHub Pages leaves out names that start with _
    return site


def _for_the_tab(path: str, content: bytes) -> bytes:
    if not path.endswith(".ipynb"):
        return content
    notebook = json.loads(content)
    notebook["metadata"][_STAMP] = digest([cell["source"] for cell in notebook["cells"]])[:12]
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _write_all(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
