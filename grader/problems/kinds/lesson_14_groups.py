"""One model, several groups. The groups are regions, and all the figures are invented."""

from fractions import Fraction
from random import Random

from grader import problems as p
from grader.problems import scored
from reference_impl import Counts

_TOPIC = "groups"
_REGIONS = ["north", "south", "east", "west", "central"]
_HEADING = ["region", "TP", "FP", "FN", "TN"]


@p.kind(14, _TOPIC, p.Style.READ)
def largest_gap_between_regions(rng: Random) -> p.Problem | None:
    story, groups = rng.choice(p.STORIES), []
    for positives in rng.sample([8, 10, 12, 16, 20, 25, 30, 40], 4):
        tp = rng.randint(positives // 5 + 1, positives - 1)
        groups.append(Counts(tp, rng.randint(2, 15), positives - tp, rng.randint(30, 70)))
    table = rng.sample([*groups, Counts(0, rng.randint(1, 4), 0, rng.randint(8, 20))], 5)
    named = {name: row for name, row in zip(_REGIONS, table, strict=True) if row.tp}
    (empty,) = set(_REGIONS) - set(named)
    worst, *_, best = sorted(named, key=lambda name: named[name].recall)
    high, low = named[best].recall, named[worst].recall
    if high - low < 0.15:
        return None
    overall = sum(row.tp for row in groups) / sum(row.tp + row.fn for row in groups)
    precisions = [row.precision for row in groups]
    recalls = {name: f"{row.tp}/{row.tp + row.fn}" for name, row in named.items()}
    return p.Problem(
        story=f"{story.opening(sum(map(sum, table)))} You split the results by region.",
        exhibits=[p.Grid([_HEADING, *([n, *row] for n, row in zip(_REGIONS, table, strict=True))])],
        question="What is the largest gap in recall, among the regions where it can be measured?",
        form=p.METRIC,
        answer=high - low,
        slips=[
            p.Slip("counted a group with no positives", high,
                   "The model missed nobody there, so a 0 would make a gap out of nothing."),
            p.Slip("measured from the overall recall", overall - low,
                   "The gap runs from the best group to the worst."),
            p.Slip("took a ratio", low / high, "The gap is a difference."),
            p.Slip("computed precision by group", max(precisions) - min(precisions),
                   "Recall is TP / (TP + FN)."),
        ],
        solution=[
            f"The {empty} region has no real positives, so leave it out.",
            f"The others' recalls are {scored.listed([f'{r} ({n})' for n, r in recalls.items()])}.",
            f"Best minus worst: {recalls[best]} − {recalls[worst]} {p.shown(high - low)}.",
        ],
        givens={"counts": list(map(list, table))},
    )  # fmt: skip


@p.kind(14, _TOPIC, p.Style.WHAT_MOVES)
def precision_in_the_other_region(rng: Random) -> p.Problem | None:
    story, (here, there) = rng.choice(p.STORIES), rng.sample(_REGIONS, 2)
    positives, percent = rng.randrange(20, 120, 20), rng.randrange(5, 55, 5)
    recall, fpr = rng.randint(12, 19) / 20, rng.randint(1, 7) / 20
    negatives = rng.randrange(100, 320, 20)
    tp, fp, share = round(recall * positives), round(fpr * negatives), percent / 100
    finds, alarms, before = recall * percent, fpr * (100 - percent), tp / (tp + fp)
    precision = finds / (finds + alarms)
    return p.Problem(
        story=f"The matrix shows how {story.model} does in the {here} region. The positive class "
        f"is “{story.positive}”. In the {there} region it has the same recall and the same false "
        f"positive rate, but {percent}% of {story.cases} there are {story.positive}.",
        exhibits=[p.matrix(tp, fp, positives - tp, negatives - fp, story.positive, story.negative)],
        question=f"What is its precision in the {there} region?",
        form=p.METRIC,
        answer=precision,
        slips=[
            p.Slip("kept the same precision", before, "Precision also depends on the prevalence."),
            p.Slip("left out the prevalence", recall / (recall + fpr),
                   "The two rates are shares of classes of different sizes."),
            p.Slip("took FPR as a share of all cases", recall * share / (recall * share + fpr),
                   "Only the negatives can be false alarms."),
        ],
        solution=[
            f"Recall is {tp}/{positives} = {recall}, and FPR is {fp}/{negatives} = {fpr}.",
            f"In every 100 cases from the {there} region, TP = {recall} × {percent} = {finds:g} "
            f"and FP = {fpr} × {100 - percent} = {alarms:g}.",
            f"Precision = {finds:g} / ({finds:g} + {alarms:g}) {p.shown(precision)}. In the {here} "
            f"region, precision {p.shown(before)}. The prevalence alone makes the difference.",
        ],
        givens={"counts": [tp, fp, positives - tp, negatives - fp], "percent": percent},
    )  # fmt: skip


def _fools_the_audit(
    counts: list[int], first: list[int], size: int, percent: int
) -> p.Finding | None:
    tp, fp, fn, tn = counts
    if sum(counts) != size:
        says = f"Your counts do not add up to {size}."
        return p.Finding(
            "missed the group's size", says, "Every case has one of the four outcomes."
        )
    if Fraction(tp + tn, size) != Fraction(first[0] + first[3], sum(first)):
        says = f"Your region's accuracy {p.shown((tp + tn) / size)}, which is not the same."
        return p.Finding("missed the accuracy", says, "The accuracy fixes FP + FN, so start there.")
    if not tp or 100 * tp != percent * (tp + fn):
        says = f"The accuracy is right, but your region's recall {p.shown(Counts(*counts).recall)}."
        return p.Finding(
            "missed the recall", says, "Choose TP and FN first. The rest is FP and TN."
        )
    return None


@p.kind(14, _TOPIC, p.Style.CONSTRUCT, judge=_fools_the_audit)
def region_that_fools_an_audit(rng: Random) -> p.Problem | None:
    story, (here, there) = rng.choice(p.STORIES), rng.sample(_REGIONS, 2)
    wrong, missed, found = rng.randrange(10, 30, 5), rng.randint(2, 5), rng.randint(18, 35)
    first = [found, wrong - missed, missed, 100 - found - wrong]
    size, percent = rng.choice([40, 60, 80, 120, 140, 160, 200]), rng.choice([10, 20, 25, 30, 40])
    recall, mistakes = Fraction(percent, 100), size * wrong // 100
    tp, fn = recall.numerator, recall.denominator - recall.numerator
    if fn > mistakes:
        return None
    answer = [tp, mistakes - fn, fn, size - mistakes - tp]
    return p.Problem(
        story=f"An audit says that {story.model} serves two regions equally well, because it is "
        f"equally accurate in both. Here is the {here} region. The {there} region has {size} "
        f"{story.cases}.",
        exhibits=[p.Grid([_HEADING, [here, *first]])],
        question=f"Give TP, FP, FN and TN for the {there} region, in that order, so that its "
        f"accuracy is exactly the same, but its recall is only {percent / 100}.",
        form=p.Form("counts", 4),
        answer=answer,
        slips=[
            p.Slip("missed the group's size", first),
            p.Slip("missed the accuracy", [tp, mistakes, fn, size - mistakes - tp - fn]),
            p.Slip("missed the recall", [tp, mistakes, 0, size - mistakes - tp]),
        ],
        solution=[
            f"The {here} region has {wrong} mistakes in 100 cases. For the same accuracy, the "
            f"{there} region needs {mistakes} in {size}.",
            f"One way to get a recall of {percent / 100} is TP = {tp} and FN = {fn}.",
            f"Then FP = {mistakes} − {fn} = {answer[1]}, and the other {answer[3]} cases are TN. "
            "With few positives, accuracy hardly notices that most of them are missed.",
        ],
        givens={"first": first, "size": size, "percent": percent},
    )
