"""The site's own pages: the front page, and the bar that is added to JupyterLab's."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from explore.palette import OUTCOME_COLOURS
from grader.classroom.folder import digest
from grader.lessons import Lesson, parse_lesson
from grader.site.course import Course
from grader.site.python import STATIC

_ASSETS = ("front.css", "front.mjs", "bar.css", "bar.mjs", "kernel.mjs", "work.mjs", "zip.mjs")
_OPENED_IN_LAB = (".ipynb", ".md")
_PAGES = (*_OPENED_IN_LAB, ".html", ".pdf")
# Where a lesson's opening turns from its story to its plan.
_HOUSEKEEPING = re.compile(r"\s(?:By the end of this lesson|In this lesson|It takes about)")
# Made-up payments for the front page's slider, from the lowest score to the highest. 1 is fraud.
_PAYMENTS = [0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 1, 1]

_templates = Environment(
    loader=PackageLoader("grader.site"), autoescape=True, undefined=StrictUndefined
)


@dataclass(frozen=True)
class Link:
    address: str
    title: str
    number: str = ""
    opening: Markup = Markup()


def own_pages(course: Course, lab_page: str) -> dict[str, bytes]:
    """By path in the site. `lab_page` is JupyterLite's lab/index.html."""
    assets = {name: (STATIC / name).read_bytes() for name in _ASSETS}
    folder = f"page-{digest(assets)[:8]}"  # a new name whenever a cached copy would be stale
    front = _templates.get_template("front.html").render(
        assets=folder,
        course=course,
        lessons=[_lesson_link(course, lesson) for lesson in course.lessons],
        reference=_reference_links(course),
        payments=_PAYMENTS,
        colours=OUTCOME_COLOURS,
    )
    bar = _templates.get_template("bar.html").render(assets=folder)
    pages = {"index.html": front, "lab/index.html": lab_page.replace("</body>", f"{bar}</body>")}
    return {path: page.encode() for path, page in pages.items()} | {
        f"{folder}/{name}": content for name, content in assets.items()
    }


def _address(path: str) -> str:
    return ("lab/index.html?path=" if path.endswith(_OPENED_IN_LAB) else "files/") + quote(path)


def _lesson_link(course: Course, name: str) -> Link:
    path = f"{name}/{name}.ipynb"
    text = _text(parse_lesson(name, course.files[path]))
    number, title = re.findall(r"^(?:(\d+)\. +)?(.+)", _heading(text) or name)[0]
    return Link(_address(path), title, number, _first_paragraph(text))


def _reference_links(course: Course) -> list[Link]:
    paths = [p for p in course.files if p.startswith("reference/") and p.endswith(_PAGES)]
    return [Link(_address(path), _title(path, course.files[path])) for path in paths]


def _title(path: str, content: bytes) -> str:
    name = PurePosixPath(path)
    plain = re.sub(r"[-_]", " ", name.stem).capitalize()
    if name.suffix == ".ipynb":
        return _heading(_text(parse_lesson(name.stem, content))) or plain
    if name.suffix == ".md":
        return _heading(content.decode(errors="replace")) or plain
    return f"{plain} ({name.suffix[1:].upper()})"


def _text(lesson: Lesson) -> str:
    return next((cell.source for cell in lesson.cells if not cell.is_code), "")


def _heading(text: str) -> str:
    return next(iter(re.findall(r"(?m)^# +(.+)", text)), "")


def _first_paragraph(text: str) -> Markup:
    """Without links, as it goes inside one."""
    markdown = MarkdownIt("zero").enable(["emphasis", "backticks", "escape"])
    paragraphs = (part for part in text.split("\n\n") if part.strip() and part[0] != "#")
    plain = re.sub(r"!?\[([^]]*)]\([^)]*\)", r"\1", next(paragraphs, ""))
    return Markup(markdown.renderInline(_HOUSEKEEPING.split(plain)[0]))
