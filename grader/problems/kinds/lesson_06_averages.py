"""Macro, weighted and micro F1."""

from random import Random
from statistics import fmean

from grader import problems as p
from grader.problems import classes as k
from grader.problems import outcomes as o
from reference_impl import Counts

_ONE_VOTE = "Macro F1 gives each class one vote, however small it is."
_BY_SUPPORT = "Weighted F1 gives each class as many votes as it has real cases."


def _uneven_matrix(rng: Random) -> k.Matrix:
    """A small class that does badly and a large one that does well, so that the averages differ."""
    mistakes = range(rng.randint(2, 10) + 1)
    return k.some_matrix(rng, [range(1, 6), range(4, 13), range(12, 31)], mistakes)


def _each_class(matrix: k.Matrix) -> list[Counts]:
    return [k.against_the_rest(matrix, place) for place in range(len(matrix))]


def _macro_and_weighted(each: list[Counts]) -> tuple[float, float]:
    scores = [counts.f1 for counts in each]
    return fmean(scores), fmean(scores, [counts.tp + counts.fn for counts in each])


@p.kind(6, "averages", p.Style.WORK_OUT)
def macro_f1_from_a_matrix(rng: Random) -> p.Problem | None:
    (sorter, classes), matrix = k.some_classes(rng, 3), _uneven_matrix(rng)
    each = _each_class(matrix)
    macro, weighted = _macro_and_weighted(each)
    accuracy = sum(counts.tp for counts in each) / k.total(matrix)
    precision, recall = (fmean(map(measure.of, each)) for measure in (o.PRECISION, o.RECALL))
    rival = 2 * precision * recall / (precision + recall)
    if rival - macro < 0.02 or abs(weighted - accuracy) < 0.02:
        return None
    return p.Problem(
        story=sorter.opening(k.total(matrix)),
        exhibits=[k.class_grid(matrix, classes)],
        question="What is its macro F1, as this course and scikit-learn define it?",
        form=p.METRIC,
        answer=macro,
        slips=[
            p.Slip("computed weighted F1", weighted, _ONE_VOTE),
            p.Slip("computed accuracy", accuracy, f"That is also micro F1. {_ONE_VOTE}"),
            p.Slip(
                "averaged before taking F1",
                rival,
                "That is the rival formula. Take each class's F1 first, and the mean afterwards.",
            ),
        ],
        solution=[
            *(
                f"“{name}” has TP = {c.tp}, FP = {c.fp} and FN = {c.fn}, so its F1 is "
                f"{o.F1.sum_for(c)}."
                for name, c in zip(classes, each, strict=True)
            ),
            f"Macro F1 is their plain mean: ({k.added([round(c.f1, 3) for c in each])}) / 3 "
            f"{p.shown(macro)}.",
        ],
        givens={"matrix": matrix},
    )


@p.kind(6, "averages", p.Style.WORK_OUT)
def micro_f1_from_counts(rng: Random) -> p.Problem | None:
    (sorter, classes), matrix = k.some_classes(rng, 3), _uneven_matrix(rng)
    each = _each_class(matrix)
    pooled = Counts(*map(sum, zip(*each, strict=True)))
    macro, weighted = _macro_and_weighted(each)
    if abs(weighted - pooled.f1) < 0.02:
        return None
    pool = "Micro F1 forgets the classes' scores. Add up their counts, and work out F1 once."
    rows = [[name, *counts] for name, counts in zip(classes, each, strict=True)]
    return p.Problem(
        story=f"{sorter.opening(k.total(matrix))} Each class takes a turn against the rest.",
        exhibits=[p.Grid([["", "TP", "FP", "FN", "TN"], *rows])],
        question="What is its micro F1?",
        form=p.METRIC,
        answer=pooled.f1,
        slips=[
            p.Slip("computed macro F1", macro, pool),
            p.Slip("computed weighted F1", weighted, pool),
            p.Slip("included true negatives", pooled.accuracy, "No F1 uses TN, pooled or not."),
            p.Slip(
                "counted TP once",
                pooled.tp / (pooled.tp + pooled.fp + pooled.fn),
                "In F1, TP is doubled both on top and underneath.",
            ),
        ],
        solution=[
            f"Pool the counts: TP = {pooled.tp}, FP = {pooled.fp} and FN = {pooled.fn}.",
            o.F1.working(pooled),
            f"That is also the accuracy: {pooled.tp} of the {k.total(matrix)} are right.",
        ],
        givens={"counts": [list(counts) for counts in each]},
    )


_WISHES = {
    "equal": [
        "Its makers care just as much about the rarest class as about the commonest.",
        "Doing badly on a small class is to count as heavily as doing badly on a large one.",
        "Every class matters equally, however few real cases it has.",
    ],
    "by size": [
        "Its makers care about each class in proportion to how often it really occurs.",
        "A class with twice as many real cases is to have twice the say.",
        "The more real cases a class has, the more it matters, in exact proportion.",
    ],
}


@p.kind(6, "averages", p.Style.CHOOSE)
def average_for_the_stakes(rng: Random) -> p.Problem | None:
    sorter, classes = k.some_classes(rng, 3)
    mistakes = range(1, rng.randint(4, 16))
    matrix = k.some_matrix(rng, [range(2, 8), range(8, 25), range(30, 70)], mistakes)
    say, (report, rows) = rng.choice(list(_WISHES)), k.report(matrix, classes)
    scores, supports = [row[2] for row in rows], [round(row[3]) for row in rows]
    macro, weighted, cases = fmean(scores), fmean(scores, supports), sum(supports)
    products = [f"{n} × {score}" for n, score in zip(supports, scores, strict=True)]
    macro_sum = f"({k.added(scores)}) / 3 {p.shown(macro)}"
    weighted_sum = f"({k.added(products)}) / {cases} {p.shown(weighted)}"
    if say == "equal":
        answer, slip = macro, p.Slip("computed weighted F1", weighted, _BY_SUPPORT)
        steps = [f"{_ONE_VOTE} It is {macro_sum}.", f"Weighted F1 would be {weighted_sum}."]
    else:
        answer, slip = weighted, p.Slip("computed macro F1", macro, _ONE_VOTE)
        steps = [f"{_BY_SUPPORT} It is {weighted_sum}.", f"Macro F1 would be {macro_sum}."]
    return p.Problem(
        story=f"{sorter.opening(cases)} {rng.choice(_WISHES[say])} Here is the top of its report.",
        exhibits=[p.Listing("\n".join(report[:5]))],
        question="Choose the average of the classes' F1 that suits this, and give just its value.",
        form=p.METRIC,
        answer=answer,
        slips=[
            slip,
            p.Slip(
                "favoured small classes",
                fmean(scores, [1 / support for support in supports]),
                "No average in this lesson gives a small class more say than a large one.",
            ),
        ],
        solution=steps,
        givens={"f1_scores": scores, "supports": supports, "say": say},
    )
