"""Test sets that were sampled unevenly."""

from random import Random

from grader import problems as p

_TOPIC = "sample weights"
_STANDS_FOR = "A case that was kept stands for those that were left out, so it counts for more."
# Nobody needs to sample in order to learn whether it rained, or a flight was late.
_STORIES = [story for story in p.STORIES if story.cases not in ("days", "flights")]


@p.kind(14, _TOPIC, p.Style.WORK_OUT)
def precision_from_an_uneven_sample(rng: Random) -> p.Problem:
    story, per_positive, per_negative = rng.choice(_STORIES), rng.randint(2, 3), rng.randint(5, 12)
    tp, fp, fn, tn = (
        rng.randint(15, 45),
        rng.randint(3, 14),
        rng.randint(3, 14),
        rng.randint(30, 70),
    )
    y_true, y_pred = p.labels_for(tp, fp, fn, tn)
    args = [y_true, y_pred, [per_positive if y else per_negative for y in y_true]]
    reasons = {
        "ignored the weights": "That is the sample's precision, and the sample is uneven.",
        "divided by the weights": _STANDS_FOR,
        "weighted only the negatives": "Some positives were left out too.",
        "computed weighted recall": "Precision is a share of the cases that are flagged.",
    }
    finds, alarms = tp * per_positive, fp * per_negative
    return p.Problem(
        story=f"To test {story.model}, you keep 1 in {per_positive} of the {story.positive} "
        f"{story.cases} and 1 in {per_negative} of the {story.negative} ones, at random. The "
        f"positive class is “{story.positive}”. The matrix counts the {story.cases} that you kept.",
        exhibits=[p.matrix(tp, fp, fn, tn, story.positive, story.negative)],
        question=f"Estimate its precision on all the {story.cases}.",
        form=p.METRIC,
        answer=(precision := p.right("weighted_precision", *args)),
        slips=p.slips_of("weighted_precision", args, reasons),
        solution=[
            f"Each positive has a weight of {per_positive}, and each negative of {per_negative}.",
            f"True positives are positives: TP = {tp} × {per_positive} = {finds}. False alarms are "
            f"negatives: FP = {fp} × {per_negative} = {alarms}.",
            f"Precision = {finds} / ({finds} + {alarms}) {p.shown(precision)}.",
        ],
        givens={"counts": [tp, fp, fn, tn], "one_in": [per_negative, per_positive]},
    )


@p.kind(14, _TOPIC, p.Style.WORK_OUT)
def recall_from_an_audit(rng: Random) -> p.Problem:
    story, per_flag, per_rest = (
        rng.choice(_STORIES),
        rng.randint(2, 4),
        rng.choice([10, 15, 20, 25]),
    )
    flagged, cleared = rng.randrange(60, 110, 10), rng.randrange(40, 90, 10)
    tp, fn = rng.randint(20, 55), rng.randint(2, 9)
    finds, misses = tp * per_flag, fn * per_rest
    return p.Problem(
        story=f"You audit {story.model}, which flags {story.positive} {story.cases}. Of those that "
        f"it flagged, you check 1 in {per_flag} at random, and {tp} of those {flagged} are "
        f"{story.positive}. Of the unflagged, you check 1 in {per_rest} at random, and {fn} of "
        f"those {cleared} are {story.positive}.",
        exhibits=[],
        question=f"Estimate its recall on all the {story.cases}.",
        form=p.METRIC,
        answer=(recall := finds / (finds + misses)),
        slips=[
            p.Slip("ignored the weights", tp / (tp + fn),
                   "Finds were far likelier to be checked than misses were."),
            p.Slip("weighted only the misses", tp / (tp + misses),
                   "Some of the flagged cases went unchecked too."),
            p.Slip("divided by the weights", tp / per_flag / (tp / per_flag + fn / per_rest),
                   _STANDS_FOR),
            p.Slip("computed precision", tp / flagged, "Recall is a share of the real positives."),
        ],
        solution=[
            f"Each flagged case that was checked stands for {per_flag}, so "
            f"TP = {tp} × {per_flag} = {finds}.",
            f"Each of the others stands for {per_rest}, so FN = {fn} × {per_rest} = {misses}.",
            f"Recall = {finds} / ({finds} + {misses}) {p.shown(recall)}.",
        ],
        givens={
            "positives": [tp, fn], "checked": [flagged, cleared], "one_in": [per_flag, per_rest],
        },
    )  # fmt: skip
