"""ROC curves."""

from itertools import pairwise, product
from math import dist
from random import Random

from grader import problems as p
from grader.problems import scored
from grader.problems.outcomes import AT_OR_ABOVE, counts_at

_AXES = ("false positive rate", "true positive rate")


@p.kind(8, "ROC curves", p.Style.WORK_OUT)
def roc_point_at_a_threshold(rng: Random) -> p.Problem | None:
    story, positives = rng.choice(p.STORIES), rng.choice([4, 5, 7, 8])
    ranked = scored.ranked_labels(rng, positives, 12 - positives)
    y_true, scores = scored.shuffled(rng, ranked, falling := scored.falling_scores(rng, 12))
    threshold = falling[rng.randint(3, 8)]
    tp, fp, fn, tn = counts_at(y_true, scores, threshold)
    if not (tp and fp and fn and tn):
        return None
    fpr, tpr = fp / (fp + tn), tp / positives
    above = counts_at(y_true, scores, threshold + 0.01)
    return p.Problem(
        story=f"{scored.opening(story, 12)} {AT_OR_ABOVE}",
        exhibits=[p.cases(truth=y_true, score=scores)],
        question=f"Which point of the ROC curve belongs to a threshold of {threshold}? "
        "Give how far across it is, and then how far up.",
        form=p.Form("numbers", 2),
        answer=[fpr, tpr],
        slips=[
            p.Slip("swapped the two rates", [tpr, fpr], "FPR goes across, and TPR goes up."),
            p.Slip("left out the score at the threshold",
                   [above.fp / (fp + tn), above.tp / positives], AT_OR_ABOVE),
            p.Slip("used specificity for FPR", [1 - fpr, tpr],
                   "FPR counts the negatives that are flagged, not those that are cleared."),
            p.Slip("divided FP by the flagged cases", [fp / (tp + fp), tpr],
                   "FPR is a share of the real negatives."),
            p.Slip("divided by all cases", [fp / 12, tp / 12], "Each rate is about one class."),
        ],
        solution=[
            f"It flags every score of {threshold} or more: {tp + fp} {story.cases}.",
            f"Across is FPR, the share of negatives flagged: {fp}/{fp + tn} {p.shown(fpr)}.",
            f"Up is TPR, the share of positives flagged: {tp}/{positives} {p.shown(tpr)}.",
        ],
        givens={"y_true": y_true, "scores": scores, "threshold": threshold},
    )  # fmt: skip


def _bends(rng: Random) -> list[list[float]]:
    """Three points of a ROC curve, on the grid and above the diagonal."""
    while True:
        across, up = sorted(rng.sample(range(1, 9), 3)), sorted(rng.sample(range(2, 11), 3))
        if all(y > x for x, y in zip(across, up, strict=True)):
            return [[x / 10, y / 10] for x, y in zip(across, up, strict=True)]


def _whole(bends: list[list[float]]) -> list[list[float]]:
    return [[0, 0], *bends, [1, 1]]


def _axes_of(bends: list[list[float]]) -> list[list[float]]:
    return [list(axis) for axis in zip(*_whole(bends), strict=True)]


def _curve(bends: list[list[float]], labels: list[str], name: str = "") -> p.Line:
    return p.Line(_whole(bends), name, ["", *labels, ""])


@p.kind(8, "AUC", p.Style.READ)
def auc_from_a_roc_curve(rng: Random) -> p.Problem:
    story, bends = rng.choice(p.STORIES), _bends(rng)
    count = rng.randrange(200, 1000, 100)
    x, y = _axes_of(bends)
    both_sides = "A strip's top slopes, so use the mean of its two heights."
    reasons = {
        "used the left heights": both_sides,
        "used the right heights": both_sides,
        "did not halve": "A strip's height is the mean of its two sides, not their sum.",
        "skipped the last strip": "The area runs all the way to a false positive rate of 1.",
    }
    auc = p.right("trapezoid_area", x, y)
    strips = [(x1 - x0, y0, y1) for (x0, y0), (x1, y1) in pairwise(_whole(bends))]
    areas = [width * (left + right) / 2 for width, left, right in strips]
    return p.Problem(
        story=f"{story.opening(count)} This is its ROC curve. Every dot lies on the grid.",
        exhibits=[p.Plot(*_AXES, [p.Line(_whole(bends))], has_diagonal=True)],
        question="What is its AUC?",
        form=p.METRIC,
        answer=auc,
        slips=[
            *p.slips_of("trapezoid_area", [x, y], reasons),
            p.Slip("stopped at the diagonal", auc - 0.5, "The area goes down to the bottom edge."),
        ],
        solution=[
            "Cut the area into upright strips, one between each dot and the next.",
            *(
                f"Width {width:.1f}, heights {left:g} and {right:g}: "
                f"{width:.1f} × {(left + right) / 2:g} {p.shown(area)}."
                for (width, left, right), area in zip(strips, areas, strict=True)
            ),
            f"AUC = {scored.added(areas)} {p.shown(auc)}.",
        ],
        givens={"points": _whole(bends), "count": count},
    )


@p.kind(8, "ROC curves", p.Style.READ)
def mistakes_from_a_roc_curve(rng: Random) -> p.Problem | None:
    story, bends, thresholds = rng.choice(p.STORIES), _bends(rng), scored.falling_scores(rng, 3, 10)
    positives, negatives = rng.randrange(40, 100, 10), rng.randrange(120, 420, 20)
    (fpr, tpr), threshold = rng.choice(list(zip(bends, thresholds, strict=True)))
    fp, tp = round(fpr * negatives), round(tpr * positives)
    if not (fn := positives - tp):
        return None
    return p.Problem(
        story=f"{story.opening(positives + negatives)} There are {positives} positives and "
        f"{negatives} negatives. The number by each dot of its ROC curve is the threshold.",
        exhibits=[p.Plot(*_AXES, [_curve(bends, list(map(str, thresholds)))], has_diagonal=True)],
        question=f"How many {story.cases} does it get wrong at a threshold of {threshold}?",
        form=p.COUNT,
        answer=fp + fn,
        slips=[
            p.Slip("counted only the false alarms", fp, "A missed positive is a mistake too."),
            p.Slip("counted only the misses", fn, "A flagged negative is a mistake too."),
            p.Slip("took TPR for the share missed", fp + tp, "TPR is the share that is found."),
            p.Slip("took FPR as a share of all cases", round(fpr * (positives + negatives)) + fn,
                   "FPR is a share of the negatives alone."),
            p.Slip("swapped the two rates", round(tpr * negatives + (1 - fpr) * positives),
                   "FPR is read across, and TPR up."),
        ],
        solution=[
            f"The dot marked {threshold} is at an FPR of {fpr} and a TPR of {tpr}.",
            f"FPR is a share of the negatives, so FP = {fpr} × {negatives} = {fp}.",
            f"TPR is a share of the positives, so TP = {tpr} × {positives} = {tp}, and FN = {fn}.",
            f"The mistakes are FP + FN = {fp} + {fn} = {fp + fn}.",
        ],
        givens={
            "points": bends, "thresholds": thresholds, "threshold": threshold,
            "positives": positives, "negatives": negatives,
        },
    )  # fmt: skip


@p.kind(8, "ROC curves", p.Style.CHOOSE)
def model_within_a_false_alarm_limit(rng: Random) -> p.Problem | None:
    story, negatives = rng.choice(p.STORIES), rng.randrange(200, 900, 100)
    limit = rng.choice([0.15, 0.25, 0.35, 0.45, 0.55, 0.65])  # between grid lines: no close calls
    curves = {"A": _bends(rng), "B": _bends(rng)}
    is_crowded = any(dist(*pair) < 0.14 for pair in product(*curves.values()))
    if is_crowded or not all(bends[0][0] < limit < bends[-1][0] for bends in curves.values()):
        return None
    thresholds = {name: scored.falling_scores(rng, 3, 10) for name in curves}
    dots = {
        f"Model {name} at {threshold}": (name, fpr, tpr)
        for name in curves
        for threshold, (fpr, tpr) in zip(thresholds[name], curves[name], strict=True)
    }
    allowed = {option: tpr for option, (_, fpr, tpr) in dots.items() if fpr < limit}
    best = max(allowed, key=allowed.__getitem__)
    aucs = {name: p.right("trapezoid_area", *_axes_of(bends)) for name, bends in curves.items()}
    lower, higher = sorted(aucs, key=aucs.__getitem__)
    is_tied = list(allowed.values()).count(allowed[best]) > 1 or aucs[higher] - aucs[lower] < 0.015
    # Left to chance, the larger AUC would nearly always win.
    if is_tied or (dots[best][0] == higher and rng.random() < 0.85):
        return None
    too_many = ("went over the limit", "Turn the limit into an FPR, and look only left of it.")
    too_few = ("settled for fewer positives", "Another dot within the limit is higher. AUC cannot "
               "tell you which, since it sums up the whole curve.")  # fmt: skip
    wrong = {option: too_few if option in allowed else too_many for option in dots}
    del wrong[best]
    lines = [
        _curve(bends, [f"{name} {t}" for t in thresholds[name]], f"{name} (AUC {aucs[name]:.2f})")
        for name, bends in curves.items()
    ]
    most = round(limit * negatives)
    return p.Problem(
        story=f"Two models look for {story.positive} {story.cases}. They are tried on the same "
        f"{story.cases}, of which {negatives} are {story.negative}. Each dot of their ROC curves "
        f"is marked with its model and threshold. You can accept at most {most} false alarms.",
        exhibits=[p.Plot(*_AXES, lines)],
        question="Which of these finds the most positives within that limit?",
        **p.one_of(rng, best, wrong),
        solution=[
            f"The limit is a false positive rate of {most}/{negatives} = {limit}.",
            f"Of the dots to the left of that, the highest has a TPR of {allowed[best]:g}: {best}.",
            "The AUCs play no part, since they include parts of the curves that you cannot use.",
        ],
        givens={"curves": curves, "thresholds": thresholds, "negatives": negatives, "most": most},
    )
