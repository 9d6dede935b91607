"""Decides which cells run, and at which points each test is judged."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from grader.lessons import Cell
from grader.running.align import Assignment, Part, Placed

_PROSE = re.compile(r'""".*?"""|#[^\n]*', re.DOTALL)
_MOST_COPIES = 3  # of one test
# A word in the code, and what the warm process should have imported by then.
_LIBRARIES = {
    "figures": "explore.figures",
    "explore": "explore.widgets",
    "matplotlib": "matplotlib.pyplot",
    "pandas": "pandas",
    "sklearn": "sklearn.metrics",
}


@dataclass(frozen=True)
class Run:
    source: str
    item: Placed | None = None  # None when the code is the lesson's
    set_up: Cell | None = None  # the master's cell, if nothing can be graded when this fails


@dataclass(frozen=True)
class Judge:
    test: Part
    answers: Mapping[str, str] = field(default_factory=dict)  # in place of the lesson's names


Step = Run | Judge


def plan(placed: Sequence[Placed], assignment: Assignment) -> list[Step]:
    parts = assignment.parts
    first_answer = next((i for i, part in enumerate(parts) if part.master.is_answer), 0)
    opening = [part for part in parts[:first_answer] if part.master.is_supplied]
    steps: list[Step] = [run for part in opening for run in _supply(part)]
    written = {name for item in placed if item.is_students_code for name in item.cell.defines}
    needed = _needed_cells(placed, written)
    tests_of = {
        assignment.master.answer_cell(check.name): part
        for part in parts
        if part.master.is_test
        for check in part.master.checks
    }
    own_checks = _own_checks(placed, parts)
    due: Part | None = None
    for item in placed:
        part = item.part
        if due and part:  # in the lesson, a check sits right after its answer
            steps += [Judge(due)] if part is not due and not part.master.is_answer else []
            due = None
        is_stub = part and part.master.is_answer and not part.released.defines & written
        if item.is_students_code or item in needed or (is_stub and item.cell.kind == "code"):
            steps.append(Run(item.cell.source, item))
        # What passes the student's own last call of `check` passes here too.
        steps += [Judge(test, item.cell.checks) for test in own_checks.get(item, [])]
        if part is None:
            continue
        if part.master.is_supplied and (part not in opening or item.is_changed):
            steps += _supply(part)
        if part.master.is_test and steps.count(Judge(part)) <= _MOST_COPIES:
            steps.append(Judge(part))
        if not item.is_spare:
            due = tests_of.get(part.master)
    return [*steps, Judge(due)] if due else steps


def _own_checks(placed: Sequence[Placed], parts: Sequence[Part]) -> dict[Placed, list[Part]]:
    last = {name: item for item in placed if item.is_students_code for name in item.cell.checks}
    tests = defaultdict(list)
    for part in parts:
        if (
            part.master.is_test
            and len(checks := part.master.checks) == 1
            and checks[0].name in last
        ):
            tests[last[checks[0].name]].append(part)
    return tests


def _supply(part: Part) -> list[Run]:
    """Today's code, for the tests. Then the hand-out's, so that answers get what they had."""
    today = Run(part.master.source, set_up=part.master)
    is_edited = part.handed_out and part.released.source.strip() != part.master.source.strip()
    return [today, Run(part.released.source)] if is_edited else [today]


def _words(source: str) -> set[str]:
    return set(re.findall(r"\w+", _PROSE.sub("", source)))


def _needed_cells(placed: Sequence[Placed], written: set[str]) -> set[Placed]:
    """The lesson's untouched demonstrations run only if other code uses a name from them."""
    wanted: set[str] = set()
    needed: set[Placed] = set()
    optional = []
    for item in placed:
        part = item.part
        if item.is_students_code:
            wanted |= _words(item.cell.source)
        if part is None or not part.master.is_code or part.master.is_answer:
            continue
        is_superseded_stub = part.first_role.is_answer and part.released.defines & written
        if part.master.grade_id:
            wanted |= _words(part.master.source) | _words(part.released.source)
        elif part.first_role.is_supplied:  # dropped since, but the student's code had it
            needed.add(item)
            wanted |= _words(item.cell.source)
        elif not item.is_changed and not is_superseded_stub:
            optional.append((item, part.released.defines))
    while more := [item for item, names in optional if item not in needed and names & wanted]:
        needed.update(more)
        wanted.update(*(_words(item.cell.source) for item in more))
    return needed


def libraries_for(steps: Sequence[Step]) -> Iterator[str]:
    yield from ("explore.datasets", "reference_impl", "numpy.random", "numpy.ma", "cloudpickle")
    code = "\n".join(step.source for step in steps if isinstance(step, Run))
    imports = " ".join(
        re.findall(r"\b(?:from|import) +(?:[\w. ]*\([^)]*\)|.*)", _PROSE.sub("", code))
    )
    yield from (module for word, module in _LIBRARIES.items() if word in imports)
