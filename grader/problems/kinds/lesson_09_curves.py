"""Precision-recall curves."""

from fractions import Fraction
from random import Random

from grader import problems as p
from grader.problems import scored
from grader.problems.claims import Claim, any_of
from grader.problems.outcomes import AT_OR_ABOVE, counts_at
from reference_impl import Counts


def _corners(rng: Random) -> tuple[list[int], list[int]]:
    """Recall and precision at four thresholds, in tenths."""
    return [*sorted(rng.sample(range(1, 10), 3)), 10], sorted(rng.sample(range(1, 11), 4))[::-1]


def _points(recalls: list[int], precisions: list[int]) -> list[list[float]]:
    return [[x / 10, y / 10] for x, y in zip(recalls, precisions, strict=True)]


def _steps(points: list[list[float]], thresholds: list[float]) -> p.Plot:
    """Each flat step ends at its threshold's point."""
    starts = [0, *(recall for recall, _ in points)]
    path = [
        at for start, (x, y) in zip(starts, points, strict=False) for at in ([start, y], [x, y])
    ]
    labels = [label for threshold in thresholds for label in ("", str(threshold))]
    return p.Plot("recall", "precision", [p.Line(path, labels=labels)])


_DOTS = "Each dot of its precision-recall curve lies on the grid, and is marked with its threshold."


@p.kind(9, "PR curves", p.Style.READ)
def false_alarms_from_a_pr_curve(rng: Random) -> p.Problem | None:
    story, (recalls, precisions) = rng.choice(p.STORIES), _corners(rng)
    tenths = list(zip(recalls, precisions, strict=True))
    flags_are_whole = [n for n in range(30, 250, 10) if not any(n * x % y for x, y in tenths)]
    if not flags_are_whole:
        return None
    positives, thresholds = rng.choice(flags_are_whole), scored.falling_scores(rng, 4, 10)
    points, chosen = _points(recalls, precisions), rng.randrange(3)
    (recall, precision), threshold = points[chosen], thresholds[chosen]
    tp = round(recall * positives)
    flagged = round(tp / precision)
    return p.Problem(
        story=f"A model looks for {story.positive} {story.cases}, of which a test set has "
        f"{positives}. {_DOTS}",
        exhibits=[_steps(points, thresholds)],
        question=f"How many false alarms does it raise at a threshold of {threshold}?",
        form=p.COUNT,
        answer=flagged - tp,
        slips=[
            p.Slip("counted every flag", flagged, "Some of those flags are right."),
            p.Slip("counted the misses", positives - tp, "A false alarm is a flagged negative."),
            p.Slip("took precision as a share of the positives", round(positives * (1 - precision)),
                   "Precision is a share of the flags, so first find how many there are."),
            p.Slip("took precision as a share of the finds", round(tp * (1 - precision)),
                   "Precision is a share of all the flags, right and wrong."),
        ],
        solution=[
            f"At the dot marked {threshold}, recall is {recall} and precision is {precision}.",
            f"Recall is a share of the positives, so TP = {recall} × {positives} = {tp}.",
            f"Precision is TP over the flags, so there are {tp} / {precision} = {flagged} flags.",
            f"The rest of them are false alarms: {flagged} − {tp} = {flagged - tp}.",
        ],
        givens={
            "points": points, "thresholds": thresholds, "threshold": threshold,
            "positives": positives,
        },
    )  # fmt: skip


@p.kind(9, "average precision", p.Style.READ)
def average_precision_from_a_curve(rng: Random) -> p.Problem:
    story, points = rng.choice(p.STORIES), _points(*_corners(rng))
    recalls, heights = ([point[axis] for point in points] for axis in (0, 1))
    gains = [after - before for before, after in zip([0, *recalls], recalls, strict=False)]
    steps = list(zip(gains, heights, strict=True))
    ap = sum(gain * height for gain, height in steps)
    sloping = p.right("trapezoid_area", [0, *recalls], [heights[0], *heights])
    return p.Problem(
        story=f"A model that looks for {story.positive} {story.cases} gives only four different "
        f"scores. {_DOTS}",
        exhibits=[_steps(points, scored.falling_scores(rng, 4, 10))],
        question="What is its average precision?",
        form=p.NUMBER,
        answer=ap,
        slips=[
            p.Slip("gave every step the same weight", sum(heights) / 4,
                   "A step counts by its width: the recall that its threshold gains."),
            p.Slip("used trapezoids", sloping, "AP uses flat steps, with no slopes between dots."),
            p.Slip("weighted by recall, not its gain", sum(x * y for x, y in points),
                   "A step starts where the one before it ended, not at a recall of 0."),
            p.Slip("left out the first step", ap - gains[0] * heights[0],
                   "The first step runs from a recall of 0 to the first dot."),
        ],
        solution=[
            "Each step is as wide as the recall that it gains, and as high as its precision.",
            f"The widths are {scored.listed(gains)}, and the heights {scored.listed(heights)}.",
            f"AP = {' + '.join(f'{gain:g} × {height:g}' for gain, height in steps)} {p.shown(ap)}.",
        ],
        givens={"points": points},
    )  # fmt: skip


def _has_those_points(
    y_true: list[int], scores: list[float], thresholds: list[float], tps: list[int], positives: int
) -> p.Finding | None:
    for threshold, tp in zip(thresholds, tps, strict=True):
        if (counts := counts_at(y_true, scores, threshold)).tp != tp:
            says = f"With your labels, precision at {threshold} {p.shown(counts.precision)}."
            return p.Finding("missed a precision", says, "First count the cases that are flagged.")
    if sum(y_true) != positives:
        recall = tps[0] / sum(y_true)
        says = f"Both precisions are right, but recall at {thresholds[0]} {p.shown(recall)}."
        nudge = "Recall also counts the positives that are not flagged."
        return p.Finding("missed the recall", says, nudge)
    return None


@p.kind(9, "PR curves", p.Style.CONSTRUCT, judge=_has_those_points)
def labels_for_points_of_a_pr_curve(rng: Random) -> p.Problem | None:
    story, positives = rng.choice(p.STORIES), rng.randint(4, 7)
    ranked = scored.ranked_labels(rng, positives, 12 - positives)
    falling, few, many = scored.falling_scores(rng, 12), rng.randint(3, 5), rng.randint(7, 9)
    early, late, high, low = (
        sum(ranked[:few]),
        sum(ranked[:many]),
        falling[few - 1],
        falling[many - 1],
    )
    if not (0 < early < few and early < late < positives):
        return None
    y_true, scores = scored.shuffled(rng, ranked, falling)
    recall = Fraction(early, positives)
    only_flagged = [y * (score >= low) for y, score in zip(y_true, scores, strict=True)]
    return p.Problem(
        story=f"{scored.opening(story, 12)} {AT_OR_ABOVE} At a threshold of {high}, "
        f"precision is {Fraction(early, few)} and recall is {recall}. At {low}, precision is "
        f"{Fraction(late, many)}.",
        exhibits=[p.cases(score=scores)],
        question="Give true labels for cases 1 to 12 that fit those figures.",
        form=p.Form("labels", 12),
        answer=y_true,
        slips=[
            p.Slip("missed a precision", [int(score >= high) for score in scores]),
            p.Slip("missed the recall", only_flagged),
        ],
        solution=[
            f"A threshold of {high} flags {few} cases, so its precision makes TP = {early}.",
            f"That is {recall} of the positives, so there are {positives} in all.",
            f"A threshold of {low} flags {many}, so TP = {late} there. Of the {many - few} newly "
            f"flagged cases, make any {late - early} positive.",
            f"Of the cases below {low}, make any {positives - late} positive.",
        ],
        givens={
            "scores": scores, "thresholds": [high, low], "tps": [early, late],
            "positives": positives,
        },
    )  # fmt: skip


@p.kind(9, "PR curves", p.Style.WHAT_MOVES)
def what_copies_and_thresholds_move(rng: Random) -> p.Problem:
    story, label, amount = rng.choice(p.STORIES), rng.randrange(2), rng.randint(2, 5)
    before = [rng.randint(12, 30), rng.randint(8, 20), rng.randint(6, 11), rng.randint(40, 80)]
    change, after = rng.choice(["copy", "copy", "lower", "raise"]), list(before)
    flagged, cleared = (0, 2) if label else (1, 3)
    name, is_copied = story.positive if label else story.negative, change == "copy"
    if is_copied:
        after[flagged], after[cleared] = before[flagged] * amount, before[cleared] * amount
        event = f"Now every {name} {story.case} is counted {amount} times, with the same score."
    else:
        moved = amount if change == "lower" else -amount
        after[flagged], after[cleared] = before[flagged] + moved, before[cleared] - moved
        event = (
            f"Now the threshold is {'lowered' if moved > 0 else 'raised'}. That changes the "
            f"prediction for just {amount} {story.cases}, and each of them is really {name}."
        )
    claims = scored.rates_that_move(Counts(*before), Counts(*after), "Work out the new counts.")
    every_threshold = "It sums up every threshold, so it does not depend on the one in use."
    for option, slip, applies, why in [
        ("ROC AUC", "AUC", False, "Each ROC axis is a share of one class, whatever its size."),
        ("Average precision", "AP", is_copied, "It is made of precisions, which mix the classes."),
    ]:
        reason = why if is_copied else every_threshold
        claims.append(Claim(option, applies, f"misjudged {slip}", reason))
    tp, fp, fn, tn = before
    return p.Problem(
        story=f"{story.opening(sum(before))} The matrix is for one threshold. {event}",
        exhibits=[p.matrix(tp, fp, fn, tn, story.positive, story.negative)],
        question="Which of these change?",
        **any_of(rng.sample(claims, len(claims))),
        givens={"counts": before, "change": change, "label": label, "amount": amount},
    )
