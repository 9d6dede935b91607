"""A feedback page for each student, and the instructor's report."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.checking import render
from grader.classroom.deciding.standing import Standing, Work
from grader.classroom.folder import TEMPLATES, ClassFolder, write_file
from grader.classroom.output import report, wording


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"looks": render.LOOKS, "command": wording.command}
    environment.filters["details"] = lambda result: Markup(render.details_html(result))
    environment.filters["prose"] = lambda text: Markup(render.inline(text))
    environment.filters["points"] = wording.points
    environment.filters["percent"] = "{:.0%}".format
    return environment


def write(folder: ClassFolder, standing: Standing) -> None:
    pages = {folder.feedback_page(w.student.id, w.lesson): w for w in standing.works if w.judged}
    for outdated in set(folder.results.glob("feedback/*/*.html")) - pages.keys():
        outdated.unlink()
    for path, work in pages.items():
        write_file(path, feedback(standing, work))
    text = (
        _templates()
        .get_template("report.html")
        .render(
            folder=folder,
            standing=standing,
            notices=wording.notices(standing, standing.by_lesson),
            lessons=[report.summarise(standing, lesson) for lesson in standing.by_lesson],
        )
    )
    write_file(folder.results / "report.html", text)


def feedback(standing: Standing, work: Work) -> str:
    """Once a lesson has been exported, its page is on the terms of that upload."""
    upload = standing.last_upload(work.lesson)
    auto_only = bool(upload and upload.auto_only)
    return (
        _templates()
        .get_template("feedback.html")
        .render(
            work=work,
            grade=work.grade(auto_only),
            auto_only=auto_only,
            standing=standing,
            uploads=[upload for upload in standing.columns if work.lesson in upload.lessons],
        )
    )
