"""Decides which cells run, and at which points each test is judged."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.lessons import Cell
from grader.running.align import Assignment, Part, Placed
from grader.running.mentions import BEYOND_NAMES, PROSE, mentions
from grader.running.saved import SavedCell
from grader.running.session import Mode
from grader.running.written import just_below

# A word in the code, and what the warm process should have imported by then.
_LIBRARIES = {
    "explore": "explore.widgets",
    "figures": "explore.figures",
    "matplotlib": "matplotlib.pyplot",
    "pandas": "pandas",
    "sklearn": "sklearn.metrics",
}


@dataclass(frozen=True)
class Run:
    source: str
    item: Placed | None = None  # None when the code is the lesson's
    set_up: Cell | None = None  # the master's cell, if nothing can be graded when this fails
    mode: Mode = Mode.STATEMENTS


@dataclass(frozen=True)
class Judge:
    test: Part


Step = Run | Judge


def plan(placed: Sequence[Placed], assignment: Assignment) -> list[Step]:
    """The quick and forgiving way: it skips demonstrations, and puts back what was deleted."""
    parts = assignment.parts
    first_answer = next((i for i, part in enumerate(parts) if part.master.is_answer), 0)
    opening = [part for part in parts[:first_answer] if part.master.is_supplied]
    steps: list[Step] = [run for part in opening for run in _supply(part)]
    written = {name for item in placed if item.is_students_code for name in item.cell.defines}
    needed = _needed_cells(placed, written)
    test_of = {assignment.answer_of(part.master): part for part in parts if part.checks}
    due: Part | None = None  # the test of the answer just above, wherever it has been moved
    has_run_own_code = False
    below_written = {item for p in parts if p.is_written for item in just_below(p, placed)}
    for item in placed:
        part = item.part
        if due and part:
            steps += [Judge(due)] if part is not due and not part.master.is_answer else []
            due = None
        if item.is_students_code or item in needed or _is_only_a_stub(item, written):
            is_for_a_marker = (part is not None and part.is_written) or item in below_written
            mode = Mode.DRAWING if is_for_a_marker else Mode.STATEMENTS
            steps.append(Run(item.cell.source, item, mode=mode))
            has_run_own_code = True
        if part is None:
            continue
        if part.master.is_supplied and (part not in opening or has_run_own_code):
            steps += _supply(part)
        if part.master.is_test:
            steps.append(Judge(part))
        if not item.is_spare:
            due = test_of.get(part.master)
    return [*steps, Judge(due)] if due else steps


def faithful_plan(saved: Sequence[SavedCell], placed: Sequence[Placed]) -> list[Step]:
    """Every code cell as it was saved, as Run All would run it, less the lesson's own drawing."""
    untouched = {item.cell for item in placed if item.part and not item.is_changed}
    tests = {item.cell: item.part for item in placed if item.part and item.part.master.is_test}
    steps: list[Step] = []
    for cell in (cell for cell in saved if cell.kind == "code"):
        source = _without_drawing(cell.source) if cell in untouched else cell.source
        steps.append(Run(source, Placed(cell), mode=Mode.WHOLE))
        steps += [Judge(tests[cell])] if cell in tests else []
    return steps


def _without_drawing(source: str) -> str:
    """A figure takes as long as a whole notebook. Its arguments are still worked out."""
    return re.sub(r"(?m)^figures\.\w+\(", "(lambda *args, **kwargs: None)(", source)


def may_differ(saved: Sequence[SavedCell], placed: Sequence[Placed], steps: Sequence[Step]) -> bool:
    """Whether `steps` could end otherwise than Run All on the saved cells."""
    own = [item.cell.source for item in placed if item.is_students_code]
    if any(BEYOND_NAMES.search(source) or goes_on_after_a_check(source) for source in own):
        return True
    ran = {step.item for step in steps if isinstance(step, Run)}
    left_out = {
        item.cell
        for item in placed
        if item not in ran and item.part and not (item.part.master.is_supplied or item.is_changed)
    }
    theirs = [cell.source.strip() for cell in saved if cell.kind == "code" and cell not in left_out]
    ours = [step.source.strip() for step in steps if isinstance(step, Run)]
    return ours[len(ours) - len(theirs) :] != theirs  # running the set-up once more is harmless


def goes_on_after_a_check(source: str) -> bool:
    """In a kernel, a check that fails keeps the rest of its cell from running."""
    after = source.partition("check(")[2].splitlines()[1:]
    return any(re.match(r"(?!check\()[\w%]", line) for line in after)


def _is_only_a_stub(item: Placed, written: set[str]) -> bool:
    """An answer cell that is untouched, and has not been answered in another cell either."""
    part = item.part
    is_answer = part is not None and part.master.is_answer and item.cell.kind == "code"
    return is_answer and part is not None and not part.released.defines & written


def _supply(part: Part) -> list[Run]:
    """Today's code, for the tests. Then the hand-out's, so that answers get what they had."""
    today = Run(part.master.source, set_up=part.master)
    is_edited = part.handed_out and part.released.source.strip() != part.master.source.strip()
    return [today, Run(part.released.source)] if is_edited else [today]


def _needed_cells(placed: Sequence[Placed], written: set[str]) -> set[Placed]:
    """The lesson's untouched demonstrations run only if other code uses a name from them."""
    wanted: set[str] = set()
    needed: set[Placed] = set()
    optional = []
    supplied = (item.part.master for item in placed if item.part and item.part.master.is_supplied)
    imported = {pair for cell in supplied for pair in cell.imports}
    for item in placed:
        part = item.part
        if item.is_students_code:
            wanted |= mentions(item.cell.source)
        if part is None or not part.master.is_code or part.master.is_answer:
            continue
        is_superseded_stub = part.first_role.is_answer and part.released.defines & written
        if part.master.grade_id:
            wanted |= mentions(part.master.source) | mentions(part.released.source)
        elif part.first_role.is_supplied:  # dropped since, but the student's code had it
            needed.add(item)
            wanted |= mentions(item.cell.source)
        elif not item.is_changed and not is_superseded_stub:
            imported_again = {name for name, _ in part.released.imports & imported} - written
            optional.append((item, part.released.defines - imported_again))
    while more := [item for item, names in optional if item not in needed and names & wanted]:
        needed.update(more)
        wanted.update(*(mentions(item.cell.source) for item in more))
    return needed


def libraries_for(steps: Sequence[Step]) -> Iterator[str]:
    yield from ("explore.datasets", "reference_impl", "numpy.random", "numpy.ma", "cloudpickle")
    code = "\n".join(step.source for step in steps if isinstance(step, Run))
    imports = " ".join(
        re.findall(r"\b(?:from|import) +(?:[\w. ]*\([^)]*\)|.*)", PROSE.sub("", code))
    )
    yield from (module for word, module in _LIBRARIES.items() if word in imports)
    if "figures." in code:  # importing it loads no matplotlib, which would slow every later fork
        yield "explore.figures._look"
