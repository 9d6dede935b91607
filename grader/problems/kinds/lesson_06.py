"""One class against the rest, and the classification report."""

from random import Random

from grader import problems as p
from grader.problems import classes as k
from grader.problems import outcomes as o
from grader.problems.hunting import Suspect, answer_and_slip, unmet

_TOPIC = "one against the rest"


@p.kind(6, _TOPIC, p.Style.WORK_OUT)
def counts_of_one_class(rng: Random) -> p.Problem:
    sorter, classes = k.some_classes(rng, 3)
    matrix, asked = k.some_matrix(rng, [range(8, 30)] * 3, range(1, 9)), rng.randrange(3)
    tp, fp, fn, tn = k.against_the_rest(matrix, asked)
    name, cases = classes[asked], k.total(matrix)
    reasons = {
        "swapped FP and FN": "False alarms were called this class, so they lie in its column.",
        "took TN from the diagonal": "A mix-up between two other classes is no mistake about "
        "this one, so it is a true negative too.",
        "took TP off twice": "TP lies in both the row and the column. Take it off only once.",
        "left the mistakes in TN": "Each case has one outcome, so the four add up to the total.",
    }
    slips = p.slips_of("one_vs_rest_counts", [matrix], reasons)
    return p.Problem(
        story=sorter.opening(cases),
        exhibits=[k.class_grid(matrix, classes)],
        question=f"Let “{name}” be positive, against the rest. Give its counts, {o.IN_ORDER}.",
        form=o.FOUR_COUNTS,
        answer=[tp, fp, fn, tn],
        slips=[
            p.Slip(slip.name, counts, slip.why)
            for slip in slips
            if min(counts := k.column(slip.answer, asked)) >= 0
        ],
        solution=[
            f"TP is the cell of “{name}” on the diagonal: {tp}.",
            f"FP is the rest of its column: {fp}. FN is the rest of its row: {fn}.",
            f"TN is every other cell, right or wrong: {cases} − {tp} − {fp} − {fn} = {tn}.",
        ],
        givens={"matrix": matrix, "place": asked},
    )


@p.kind(6, _TOPIC, p.Style.READ)
def predictions_from_a_report(rng: Random) -> p.Problem | None:
    sorter, classes = k.some_classes(rng, 3)
    matrix, asked = k.some_matrix(rng, [range(8, 26)] * 3, range(7)), rng.randrange(3)
    counts = k.against_the_rest(matrix, asked)
    report, rows = k.report(matrix, classes)
    precision, recall, _, support = rows[asked]
    tp, called = counts.tp, counts.tp + counts.fp
    estimates = [tp / precision, recall * support / precision]
    if any(abs(estimate - called) > 0.4 for estimate in estimates):
        return None  # the report's rounding would leave the answer in doubt
    return p.Problem(
        story=f"{sorter.opening(k.total(matrix))} Here is its classification report.",
        exhibits=[p.Listing("\n".join(report))],
        question=f"How many {sorter.cases} did it call “{classes[asked]}”, rightly or wrongly? "
        "The report is rounded, so give the nearest whole number.",
        form=p.COUNT,
        answer=called,
        slips=[
            p.Slip("gave the support", round(support), "Support counts real cases, not calls."),
            p.Slip("stopped at TP", tp, "Those are the right calls. There are wrong ones too."),
            p.Slip(
                "swapped precision and recall",
                round(precision * support / recall),
                "Recall is a share of the support, and precision is a share of the calls.",
            ),
            p.Slip(
                "divided the support by precision",
                round(support / precision),
                "Precision is the share of calls that are right, and not every real case is found.",
            ),
        ],
        solution=[
            f"Recall is TP / support, so TP is about {recall} × {support:g}, which rounds to {tp}.",
            f"Precision is TP / calls, so the calls are about {tp} / {precision}, which rounds to "
            f"{called}.",
        ],
        givens={"rows": rows, "place": asked},
    )


def _f1_of_class(matrix: k.Matrix, place: int) -> float:
    return k.against_the_rest(matrix, place).f1


def _macro_f1(matrix: k.Matrix) -> float:
    return sum(_f1_of_class(matrix, place) for place in range(3)) / 3


def _skips_a_class(keeps: str, flaw: str) -> Suspect:
    source = f"""
        def macro_f1(matrix):
            scores = []
            for c in range(len(matrix)):
                if {keeps}:
                    scores.append(f1_of_class(matrix, c))
            return sum(scores) / len(scores)
        """
    return Suspect(source, _macro_f1, flaw, {"f1_of_class": _f1_of_class})


_SUSPECTS = {
    "skips a class with no real cases": _skips_a_class(
        "sum(matrix[c]) > 0",
        "It leaves out a class whose row is empty. A class that is only predicted counts too.",
    ),
    "skips a class that is never predicted": _skips_a_class(
        "sum(row[c] for row in matrix) > 0",
        "It leaves out a class whose column is empty. A class that is never predicted counts too.",
    ),
    "skips a class that is never right": _skips_a_class(
        "matrix[c][c] > 0",
        "It leaves out a class with nothing on the diagonal, whose F1 should pull the mean down.",
    ),
    "skips a class that is never missed": _skips_a_class(
        "sum(matrix[c]) > matrix[c][c]",
        "It leaves out a class with no misses, though every class should have its vote.",
    ),
}


def _as_matrix(value: list[int]) -> k.Matrix:
    return [value[:3], value[3:6], value[6:]]


def _macro_fails(value: list[int], bug: str, cases: int, right: int) -> p.Finding | None:
    matrix = _as_matrix(value)
    present = sum(any(matrix[c]) or any(k.column(matrix, c)) for c in range(3))
    conditions = {
        "the number of cases": (sum(value), cases),
        "the sum of the diagonal": (sum(value[::4]), right),
        "the number of classes that appear": (present, 3),
    }
    return unmet(conditions) or _SUSPECTS[bug].judge(matrix)


@p.kind(6, "averages", p.Style.HUNT, judge=_macro_fails)
def bug_in_macro_f1(rng: Random) -> p.Problem | None:
    (sorter, classes), bug = k.some_classes(rng, 3), rng.choice(list(_SUSPECTS))
    right, wrong = rng.randint(30, 150), rng.randint(8, 35)
    givens = {"bug": bug, "cases": right + wrong, "right": right}
    third, half = right // 3, right // 2
    candidates = [
        [third, wrong - 2, 0, 0, third, 1, 1, 0, right - 2 * third],  # no class is special
        [half, 0, wrong - 1, 1, right - half, 0, 0, 0, 0],  # the last class has no real cases
        [half, 1, 0, 1, right - half, 0, wrong - 2, 0, 0],  # the last class is never predicted
    ]
    if not (found := answer_and_slip(candidates, _macro_fails, givens)):
        return None
    matrix = _as_matrix(found[0])
    scores = (f"{_f1_of_class(matrix, place):.3f}" for place in range(3))
    return p.Problem(
        story=f"{sorter.opening(right + wrong)} The classes are {classes[0]}, {classes[1]} and "
        f"{classes[2]}, and it gets {right} right. This function takes a confusion matrix, whose "
        "rows are the truth. Its helper, `f1_of_class`, is right.",
        exhibits=[_SUSPECTS[bug].listing],
        question="Give a matrix that fits the story, one row after another, on which the function "
        "does not return the macro F1. Each class must appear in the truth, the predictions "
        "or both.",
        form=p.Form("counts", 9),
        answer=found[0],
        slips=[found[1]],
        solution=[
            _SUSPECTS[bug].flaw,
            f"The story needs {right} on the diagonal and {wrong} off it. One choice is {matrix}.",
            f"The classes' F1 are about {', '.join(scores)}.",
            f"On that input, {_SUSPECTS[bug].comparison(matrix)}.",
        ],
        givens=givens,
    )
