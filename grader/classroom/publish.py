"""Writes results/: the spreadsheets, a page for each student and the instructor's report."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.checking import render
from grader.classroom import report, spreadsheets, standing
from grader.classroom.folder import TEMPLATES, ClassFolder, write_file


def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["looks"] = render.LOOKS
    environment.filters["details"] = lambda result: Markup(render.details_html(result))
    environment.filters["points"] = lambda value: "–" if value is None else f"{round(value, 2):g}"
    environment.filters["percent"] = "{:.0%}".format
    return environment


def publish(folder: ClassFolder) -> standing.Standing:
    now, templates = standing.read(folder), _templates()
    write_file(folder.results / "scores.csv", spreadsheets.as_csv(spreadsheets.score_rows(now)))
    write_file(folder.results / "grades.csv", spreadsheets.as_csv(spreadsheets.grade_rows(now)))
    feedback = templates.get_template("feedback.html")
    for work in now.works:
        page = folder.feedback_page(work.student.id, work.record.lesson)
        write_file(page, feedback.render(work=work))
    lessons = [report.summarise(now, lesson) for lesson in now.lessons]
    names = {student.id: str(student) for student in now.students}
    text = templates.get_template("report.html").render(standing=now, lessons=lessons, names=names)
    write_file(folder.results / "report.html", text)
    return now
