"""F1 and F-beta."""

from random import Random

from grader import problems as p
from grader.problems import changes
from grader.problems import outcomes as o
from reference_impl import Counts

_HARMONIC = "F1 is the harmonic mean, which leans towards the smaller number."


def _lopsided_counts(rng: Random) -> Counts:
    """Precision and recall are far apart, so it matters how they are combined."""
    fp, fn = rng.sample([rng.randint(2, 7), rng.randint(14, 30)], 2)
    return Counts(rng.randint(8, 28), fp, fn, rng.randint(38, 80))


@p.kind(4, "F1", p.Style.WORK_OUT)
def f1_from_a_matrix(rng: Random) -> p.Problem:
    story, counts = rng.choice(p.STORIES), _lopsided_counts(rng)
    twice = "In the formula from the counts, TP is doubled both on top and underneath."
    reasons = {"took the plain mean": _HARMONIC, "counted TP once": twice, "left out the 2": twice}
    return p.Problem(
        story=story.opening(sum(counts)),
        exhibits=[o.matrix_of(counts, story)],
        question="What is its F1?",
        form=p.METRIC,
        answer=counts.f1,
        slips=[
            *o.slips_on("f1", counts, reasons),
            p.Slip("computed accuracy", counts.accuracy, "F1 ignores the true negatives."),
        ],
        solution=[f"The table has {o.listed(counts)}. F1 does not use TN.", o.F1.working(counts)],
        givens=counts._asdict(),
    )


@p.kind(4, "F1", p.Style.WORK_OUT)
def f1_from_precision_and_recall(rng: Random) -> p.Problem:
    story = rng.choice(p.STORIES)
    precision, recall = (percent / 100 for percent in rng.sample(range(8, 100), 2))
    reasons = {
        "took the plain mean": _HARMONIC,
        "left out the 2": "The mean of two equal numbers should be that number. Is yours?",
        "took the smaller number": "F1 leans towards the smaller number, but uses both.",
    }
    f1 = p.right("harmonic_mean", precision, recall)
    return p.Problem(
        story=f"{story.opening(rng.randrange(1000, 9001, 500))} Its precision is {precision} and "
        f"its recall is {recall}.",
        exhibits=[],
        question="What is its F1?",
        form=p.METRIC,
        answer=f1,
        slips=p.slips_of("harmonic_mean", [precision, recall], reasons),
        solution=[
            f"F1 = 2PR / (P + R) = 2 × {precision} × {recall} / ({precision} + {recall}) = "
            f"{2 * precision * recall:.4g} / {precision + recall:.3g} {p.shown(f1)}.",
            f"That is nearer to the smaller number than the plain mean, "
            f"{(precision + recall) / 2:.3g}, would be.",
        ],
        givens={"precision": precision, "recall": recall},
    )


def _fbeta_working(counts: Counts, beta: float) -> list[str]:
    weight = beta * beta
    top = f"{1 + weight:g} × TP"
    formula = f"{top} / ({top} + {weight:g} × FN + FP)"
    return [
        f"The misses are multiplied by beta squared, {weight:g}, and TP by 1 + {weight:g}.",
        o.Measure(f"F{beta:g}", formula, lambda c: c.fbeta(beta)).working(counts),
    ]


_FBETA_REASONS = {
    "ignored beta": "That is F1, which gives the two kinds of mistake an equal say.",
    "did not square beta": "The formula has beta squared, both on top and underneath.",
}


@p.kind(4, "F-beta", p.Style.WORK_OUT)
def fbeta_from_counts(rng: Random) -> p.Problem:
    story, counts, beta = rng.choice(p.STORIES), _lopsided_counts(rng), rng.choice([0.5, 2, 3])
    reasons = {
        **_FBETA_REASONS,
        "reversed the weighting": "Beta squared multiplies the misses, not the false alarms.",
    }
    return p.Problem(
        story=f"{story.opening(sum(counts))} It has {o.listed(counts)}.",
        exhibits=[],
        question=f"What is its F{beta:g}, the F-beta score with a beta of {beta:g}?",
        form=p.METRIC,
        answer=counts.fbeta(beta),
        slips=o.slips_on("fbeta", counts, reasons, beta),
        solution=_fbeta_working(counts, beta),
        givens={**counts._asdict(), "beta": beta},
    )


@p.kind(4, "F-beta", p.Style.CHOOSE)
def f_score_for_the_stakes(rng: Random) -> p.Problem:
    stakes, counts = rng.choice(p.STAKES), _lopsided_counts(rng)
    beta = 2 if stakes.misses_are_worse else 0.5
    worse, lean = ("miss", "recall") if stakes.misses_are_worse else ("false alarm", "precision")
    reasons = {
        **_FBETA_REASONS,
        "reversed the weighting": "A beta above 1 leans towards avoiding misses, and one below 1 "
        "towards avoiding false alarms. In the formula, beta squared multiplies the misses.",
    }
    return p.Problem(
        story=f"{stakes.story.opening(sum(counts))} {stakes.reason}",
        exhibits=[o.matrix_of(counts, stakes.story)],
        question="Choose whichever of F0.5, F1 and F2 suits this best, and give just its value.",
        form=p.METRIC,
        answer=counts.fbeta(beta),
        slips=o.slips_on("fbeta", counts, reasons, beta),
        solution=[
            f"A {worse} is the worse mistake here, so lean towards {lean}, with F{beta:g}.",
            *_fbeta_working(counts, beta),
        ],
        givens={**counts._asdict(), "worse": worse},
    )


_MISTAKES_EXCHANGED = changes.Change(
    "FP and FN exchanged",
    "Then the values of FP and FN are exchanged, while TP and TN stay as they are.",
    lambda c, k: c._replace(fp=c.fn, fn=c.fp),
)
_MORE_FLAGS = changes.Change(
    "k more flags in each class",
    "Then it is made more eager: it flags {k} more {cases} that are {positive}, and as many more "
    "that are {negative}.",
    lambda c, k: Counts(c.tp + k, c.fp + k, c.fn - k, c.tn - k),
    range(3, 11),
)


@p.kind(4, "F1", p.Style.WHAT_MOVES)
def what_f1_does_not_see(rng: Random) -> p.Problem | None:
    options = [changes.MORE_TRUE_NEGATIVES, changes.OTHER_CLASS_POSITIVE, _MISTAKES_EXCHANGED]
    measures = [o.F1, o.ACCURACY, o.PRECISION, o.RECALL, o.SPECIFICITY]
    return changes.what_moves(rng, [*options, _MORE_FLAGS], measures)


def _has_that_f1(
    value: list[int], cases: int, mistakes: int, f1: float, higher: str
) -> p.Finding | None:
    counts = Counts(*value)
    if finding := o.unmet_totals(counts, cases, mistakes):
        return finding
    if abs(counts.f1 - f1) > 1e-9:
        says = f"Your counts have F1 = {o.F1.sum_for(counts)}."
        return p.Finding("missed the F1", says, "FP + FN is known, so F1 fixes TP.")
    if not (counts.fp < counts.fn if higher == "precision" else counts.fn < counts.fp):
        says = (
            f"Yours have precision {p.shown(counts.precision)} and recall {p.shown(counts.recall)}."
        )
        nudge = "False alarms pull precision down, and misses pull recall down."
        return p.Finding("did not lean the right way", says, nudge)
    return None


# Each TP and number of mistakes for which F1 is a multiple of 0.05, or of 0.04.
_ROUND_F1 = [
    (tp, mistakes)
    for tp in range(4, 46)
    for mistakes in range(6, 41)
    if mistakes < 3 * tp and any(2 * tp * parts % (2 * tp + mistakes) == 0 for parts in (20, 25))
]


@p.kind(4, "F1", p.Style.CONSTRUCT, judge=_has_that_f1)
def counts_with_an_f1(rng: Random) -> p.Problem:
    story, (tp, mistakes) = rng.choice(p.STORIES), rng.choice(_ROUND_F1)
    cases, (higher, lower) = rng.randint(140, 300), rng.sample(["precision", "recall"], 2)
    fp = mistakes // 3 if higher == "precision" else mistakes - mistakes // 3
    fn, tn = mistakes - fp, cases - mistakes - tp
    f1 = round(Counts(tp, fp, fn, tn).f1, 2)
    fewer = "false alarms than misses" if higher == "precision" else "misses than false alarms"
    return p.Problem(
        story=f"{story.opening(cases)} It makes {mistakes} mistakes. Its F1 is exactly {f1}, and "
        f"its {higher} is higher than its {lower}.",
        exhibits=[],
        question=f"Give four counts that fit, {o.IN_ORDER}.",
        form=o.FOUR_COUNTS,
        answer=[tp, fp, fn, tn],
        slips=[
            p.Slip("missed the F1", [2 * tp, fp, fn, tn - tp]),
            p.Slip("did not lean the right way", [tp, fn, fp, tn]),
        ],
        solution=[
            f"F1 = 2 TP / (2 TP + {mistakes}) = {f1}, so the {mistakes} mistakes are {1 - f1:.2g} "
            f"of the denominator. That is then {2 * tp + mistakes}, which makes TP = {tp}.",
            f"For {higher} to be higher there must be fewer {fewer}: say FP = {fp} and FN = {fn}.",
            f"The rest are true negatives: TN = {cases} − {mistakes} − {tp} = {tn}.",
        ],
        givens={"cases": cases, "mistakes": mistakes, "f1": f1, "higher": higher},
    )
