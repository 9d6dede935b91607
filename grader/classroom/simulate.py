"""Simulated students, for `demo` and the benchmarks. Every name and answer here is made up."""

import copy
import json
import random
import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from grader.classroom.lms.samples import Person
from grader.exercises import Question, registry
from grader.running.align import Assignment, Part

_FIRST = "Amara Bao Chloé Dmitri Elif Farid Greta Hiro Inés Jonas Kavya Luis Mei Noor Oisín Priya"
_LAST = "Abara Brandt Castillo Duarte Eriksen Fofana Gupta Haddad Ito Jovanović Kim López Müller"
_SWAP = {"fp": "fn", "fn": "fp", "y_true": "y_pred", "y_pred": "y_true"}
_LAST_RETURN = r"(?s)(.*\n    )return ([^\n]+)$"

# What goes wrong in a model answer's body, commonest first: a pattern and what replaces it.
_SLIPS = [
    (r"\b(fp|fn)\b(?!.* = )", lambda found: _SWAP[found[0]]),
    (r"    if .* == 0:\n        return 0.0\n", ""),
    (r" >= ", " > "),
    (r"(?s)    if [^\n]* == 0:\n        return 0.0\n(.* / \(.*)\)$", r"\1 + 1e-7)"),
    (r" & ", " and "),
    (r"\b(y_true|y_pred)\b", lambda found: _SWAP[found[0]]),
    (_LAST_RETURN, r"\1return np.round(\2, 2)"),
    (_LAST_RETURN, r"\1print(\2)"),
    (_LAST_RETURN, r"\1return 100 * (\2)"),
]
_SCRATCH = [
    "print(np.mean([1, 0, {n}]))",
    "# trying things out\nexample = np.arange({n})\nexample[example > 2].sum()",
    "total = 0\nfor i in range({n}):\n    total += i\ntotl",
]
_REMARKS = [
    "I think the claim is **too simple**.",
    "One number cannot settle this.",
    r"Precision is $\frac{TP}{TP + FP}$, so it matters who is flagged.",
    "I tried it in the explorer first.",
    "It would be wise to collect more data.",
    "The lesson's example shows something similar.",
]


def simulated_notebook(assignment: Assignment, rng: random.Random, error_rate: float) -> bytes:
    """The lesson with each answer right, or with probability `error_rate` wrong or left blank."""
    cells = []
    for part in assignment.parts:
        cell = copy.deepcopy(part.released.raw)
        if part.master.is_answer:
            slips = rng.random() < error_rate
            cell["source"] = _wrong(part, rng) if slips else _right(part, rng)
        cells.append(cell)
    scratch = rng.choice(_SCRATCH).format(n=rng.randrange(3, 10_000))
    extra = {"cell_type": "code", "id": f"{rng.getrandbits(32):08x}", "metadata": {}}
    cells.insert(
        rng.randrange(2, len(cells)),
        extra | {"source": scratch, "outputs": [], "execution_count": None},
    )
    document = {"cells": cells, "metadata": assignment.released.metadata}
    return json.dumps(document | {"nbformat": 4, "nbformat_minor": 5}, indent=1).encode()


def _right(part: Part, rng: random.Random) -> str:
    """A written answer is some of the model's sentences, a few words short, among remarks."""
    model = part.master.model_answer
    if part.master.is_code or rng.random() < 0.08:
        return model
    sentences = re.split(r"(?<=\.)\s+", " ".join(model.split()))
    chosen = rng.sample(sentences, rng.randint(1, len(sentences)))
    loosely = [" ".join(word for word in s.split() if rng.random() < 0.8) for s in chosen]
    return " ".join([*rng.sample(_REMARKS, 2), *loosely])


def _wrong(part: Part, rng: random.Random) -> str:
    if rng.random() < 0.15 or not part.master.is_code:
        return part.released.source
    name = part.master.grade_id.removesuffix("-answer")
    item = registry.load().items.get(name)
    if isinstance(item, Question) and item.known_wrong:
        return f"{name} = {_favouring_first(list(item.known_wrong), rng)!r}"
    head, quotes, body = part.master.model_answer.rpartition('"""')
    changed = [new for pattern, by in _SLIPS if (new := re.sub(pattern, by, body)) != body]  # type: ignore[call-overload]
    return head + quotes + _favouring_first(changed, rng) if changed else part.released.source


def _favouring_first(options: list[str], rng: random.Random) -> str:
    return rng.choices(options, [0.55**rank for rank in range(len(options))])[0]


def simulated_class(assignment: Assignment, size: int) -> Iterator[Person]:
    """Mostly ordinary work, with one absentee and one broken upload in any class of ten or more."""
    rng = random.Random(size)
    names = [(first, last) for first in _FIRST.split() for last in _LAST.split()]
    rng.shuffle(names)
    for index in range(size):
        content = simulated_notebook(assignment, rng, rng.choice([0, 0.15, 0.3, 0.6]))
        if index == 4:
            content = content[: len(content) // 2]
        files = {} if index == 9 else {f"{assignment.master.name}.ipynb": content}
        time = datetime(2026, 10, 5, 23) - timedelta(minutes=rng.randrange(4000))
        yield Person(*names[index % len(names)], files, time, late=index % 11 == 7)
