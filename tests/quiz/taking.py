"""Simulated students, who take a quiz with the notebook's own script and no kernel."""

import json
import re
from dataclasses import replace
from functools import cache
from random import Random
from types import SimpleNamespace

from grader.classroom.quiz.student import QuizInNotebook, login_of
from grader.problems.drawing import as_typed


@cache
def _script(edition):
    packed = re.search(r'QuizInNotebook\("[^"]+", "([^"]+)"', _setup_of(edition))[1]
    return QuizInNotebook(edition.quiz, packed, None)


def _setup_of(edition):
    return json.loads(edition.notebook)["cells"][1]["source"]


def problems_of(edition, login):
    versions = edition.versions(login_of(login))
    return [question.pool[n] for question, n in zip(edition.questions, versions, strict=True)]


def right_answers(edition, login):
    return [as_typed(problem.answer) for problem in problems_of(edition, login)]


def honest_answers(edition, login, rng: Random):
    """From nearly all right to nearly all wrong: a slip, a guess or a blank."""
    skill, answers = rng.uniform(0.1, 1), []
    for question, problem in zip(edition.questions, problems_of(edition, login), strict=True):
        guess = replace(problem, answer=rng.choice(question.pool).answer)
        given = problem if rng.random() < skill else rng.choice([*problem.slips, guess, guess])
        answers.append("" if rng.random() < 0.03 else as_typed(given.answer))
    return answers


class Taken:
    """A copy of the notebook, open in an editor."""

    def __init__(self, edition, login=None, answers=()):
        self.edition, self.notebook = edition, json.loads(edition.notebook)
        self.cells = self.notebook["cells"]
        self.restart()
        if login is not None:
            self.log_in(login)
        for number, typed in enumerate(answers, start=1):
            self.answer(number, typed)

    def cell(self, role):
        return next(cell for cell in self.cells if cell.get("id") == f"{self.edition.id}-{role}")

    def restart(self, shell=None):
        """Run All, in a new kernel unless its `shell` is given."""
        self.kernel = object.__new__(QuizInNotebook)
        vars(self.kernel).update(vars(_script(self.edition)), given={}, shown={})
        if shell:
            self.kernel.install(shell)
        for cell in self.cells:
            self.run(cell)
        return self

    def run(self, cell):
        def display(data, raw, display_id=False):
            cell["outputs"].append(output := {"output_type": "display_data", "metadata": {}})
            output["data"] = data
            return SimpleNamespace(update=lambda data, raw: output.update(data=data))

        if magic := re.match(r"(%%?)(\w+)(.*)\n?((?s:.*))", cell["source"]):
            cell["outputs"], self.kernel.display = [], display
            getattr(self.kernel, magic[2])(*magic.groups()[2 : 2 + len(magic[1])])
        return self

    def type_in(self, role, source, run=True):
        self.cell(role)["source"] = source
        return self.run(self.cell(role)) if run else self

    def log_in(self, login, run=True):
        return self.type_in("login", f"%%login\nLogin: {login}", run)

    def answer(self, number, typed, run=True):
        return self.type_in(f"answer-{number}", f"%%answer {number}\nAnswer: {typed}", run)

    def add(self, after, source, kind="code"):
        cell = {"cell_type": kind, "metadata": {}, "source": source, "outputs": []}
        self.cells.insert(self.cells.index(self.cell(after)) + 1, cell)
        return self

    def delete(self, *roles):
        for role in roles:
            self.cells.remove(self.cell(role))
        return self

    def clear_outputs(self):
        for cell in self.cells:
            cell["outputs"] = []
        return self

    def told(self, role):
        return re.sub("<[^>]+>", "", self.cell(role)["outputs"][0]["data"]["text/html"])

    def encode(self):
        return json.dumps(self.notebook).encode()
