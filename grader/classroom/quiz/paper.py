"""A quiz on paper, and its key. Versions that have been drawn are kept, and only added to."""

from itertools import islice

from grader import class_files
from grader.classroom import records
from grader.classroom.folder import ClassFolder, write_file
from grader.classroom.output.templating import template
from grader.classroom.quiz import kinds, pools
from grader.classroom.quiz.key import Edition, Question
from grader.classroom.quiz.notebook import in_points
from grader.errors import UserError
from grader.problems import storing
from grader.problems.model import TOLERANCE, Problem

Paper = list[Problem]  # a version of each question


def versions(folder: ClassFolder, edition: Edition, count: int) -> list[Paper]:
    """All that there are, which is at least `count`."""
    papers = _kept(folder, edition)
    if len(papers) >= count:
        return papers
    columns = [
        _more(folder, edition, question, [paper[n] for paper in papers], count - len(papers))
        for n, question in enumerate(edition.questions)
    ]
    return papers + [list(row) for row in zip(*columns, strict=True)]


def write(folder: ClassFolder, edition: Edition, papers: list[Paper], count: int) -> None:
    """The key has every version ever drawn, since any of them may have been printed."""
    new = papers[len(_kept(folder, edition)) :]
    records.append(folder, _log(edition), [list(map(storing.to_json, paper)) for paper in new])
    total = sum(question.points for question in edition.questions)
    slips = [
        list(dict.fromkeys(slip.name for problem in column for slip in problem.slips))
        for column in zip(*papers, strict=True)
    ]
    shared = {"edition": edition, "total": total, "slips": slips, "tolerance": TOLERANCE}
    for name, shown in {"paper.html": papers[:count], "key.html": papers}.items():
        page = template(f"quiz-{name}")
        text = page.render(shared, papers=shown, in_points=in_points)
        write_file(folder.root / "quizzes" / edition.quiz / name, text)


def _log(edition: Edition) -> str:
    return f"quizzes/{edition.quiz}/paper-{edition.id}"


def _kept(folder: ClassFolder, edition: Edition) -> list[Paper]:
    return [list(map(storing.from_json, one)) for one in records.entries(folder, _log(edition))]


def _more(
    folder: ClassFolder, edition: Edition, question: Question, used: list[Problem], count: int
) -> list[Problem]:
    declared = kinds.shipped().get(question.kind) or kinds.available(folder).get(question.kind)
    if not declared:
        raise UserError(f"There is no longer a kind called {question.kind}, to draw versions of.")
    seed, label = class_files.read_seed(folder.root), f"{edition.quiz} {question.name}"
    new = list(islice(pools.for_paper(declared, seed, label, [*question.pool, *used]), count))
    if not (every := new + used):
        raise UserError(f"{question.kind} has too few versions to keep any for paper alone.")
    return [every[n % len(every)] for n in range(count)]  # a small kind comes round again
