"""Precision, recall and their relatives."""

from random import Random

from grader import problems as p
from grader.problems import outcomes as o
from grader.problems import scored
from grader.problems.hunting import Suspect
from reference_impl import Counts, binary_counts


@p.kind(3, "precision", p.Style.WORK_OUT)
def precision_from_a_matrix(rng: Random) -> p.Problem:
    story = rng.choice(p.STORIES)
    tp, fp, fn, tn = rng.randint(8, 30), *rng.sample(range(2, 16), 2), rng.randint(30, 70)
    labels = p.labels_for(tp, fp, fn, tn)
    reasons = {
        "computed recall": "Precision is about the cases that were flagged: a column, not a row.",
        "divided by all cases": "Precision ignores every case that was not flagged.",
        "counted the false alarms": "That is the share of flags that are wrong.",
        "computed specificity": "Look again at which class is the positive one.",
    }
    return p.Problem(
        story=story.opening(tp + fp + fn + tn),
        exhibits=[p.matrix(tp, fp, fn, tn, story.positive, story.negative)],
        question="What is its precision?",
        form=p.METRIC,
        answer=(precision := p.right("precision", *labels)),
        slips=p.slips_of("precision", labels, reasons),
        solution=[
            f"It flagged {fp} + {tp} = {tp + fp} {story.cases}, and {tp} are {story.positive}.",
            f"Precision = TP / (TP + FP) = {tp}/{tp + fp} {p.shown(precision)}.",
        ],
        givens={"tp": tp, "fp": fp, "fn": fn, "tn": tn},
    )


def _has_those_counts(y_pred: list[int], y_true: list[int], tp: int, fp: int) -> p.Finding | None:
    got = binary_counts(y_true, y_pred)
    if (got.tp, got.fp) == (tp, fp):
        return None
    says = (
        f"Your predictions have TP = {got.tp}, FP = {got.fp} and FN = {got.fn}, so precision "
        f"{p.shown(got.precision)} and recall {p.shown(got.recall)}."
    )
    if got.tp != tp:
        return p.Finding("missed the recall", says, "Recall alone fixes TP, so start there.")
    return p.Finding("missed the precision", says, "TP is right. How many flags must there be?")


@p.kind(3, "precision", p.Style.CONSTRUCT, judge=_has_those_counts)
def predictions_with_precision_and_recall(rng: Random) -> p.Problem:
    story = rng.choice(p.STORIES)
    tp, (fp, fn) = rng.randint(2, 4), rng.sample(range(1, 4), 2)
    y_true, y_pred = p.labels_for(tp, fp, fn, 12 - tp - fp - fn, rng)
    precision, recall = round(tp / (tp + fp), 2), round(tp / (tp + fn), 2)
    return p.Problem(
        story=scored.opening(story, 12),
        exhibits=[p.cases(truth=y_true)],
        question=f"Give predictions with precision {precision} and recall {recall}, to two places.",
        form=p.Form("labels", 12),
        answer=y_pred,
        slips=[p.Slip("missed the recall", y_true)],
        solution=[
            f"There are {tp + fn} positives, so a recall of {recall} means finding {tp} of them.",
            f"For a precision of {precision}, those {tp} must be among {tp + fp} flags.",
            f"So flag any {tp} of the positives, and any {fp} of the negatives.",
        ],
        givens={"y_true": y_true, "tp": tp, "fp": fp},
    )


@p.kind(3, "recall", p.Style.WORK_OUT)
def recall_from_a_story(rng: Random) -> p.Problem:
    story, counts = rng.choice(p.STORIES), o.some_counts(rng)
    tp, fp, fn, _ = counts
    reasons = {
        "computed precision": "Recall is about the cases that really are positive, flagged or not.",
        "counted the misses": "That is the false negative rate: the share that is not found.",
        "computed specificity": "Look again at which class is the positive one.",
    }
    return p.Problem(
        story=f"{story.opening(sum(counts))} It flags {tp + fp} {story.cases}, of which {fp} turn "
        f"out to be {story.negative}. Of those that it does not flag, {fn} are {story.positive}.",
        exhibits=[],
        question="What is its recall?",
        form=p.METRIC,
        answer=counts.recall,
        slips=[
            *o.slips_on("recall", counts, reasons),
            p.Slip(
                "counted every flag as a find",
                (tp + fp) / (tp + fp + fn),
                "Some of the flags are false alarms, which play no part in recall.",
            ),
        ],
        solution=[
            f"The right flags are TP = {tp + fp} − {fp} = {tp}, and the misses are FN = {fn}.",
            o.RECALL.working(counts),
        ],
        givens={"cases": sum(counts), "flagged": tp + fp, "fp": fp, "fn": fn},
    )


@p.kind(3, "recall", p.Style.WORK_OUT)
def specificity_from_a_matrix(rng: Random) -> p.Problem | None:
    story, counts = rng.choice(p.STORIES), o.some_counts(rng)
    counts = counts._replace(tn=rng.randint(15, 50))
    if not o.is_believable(counts):
        return None
    reasons = {
        "computed NPV": "Specificity is about the real negatives: a row, not a column.",
        "computed recall": "Specificity is recall for the negatives, so it uses the other row.",
        "computed the false positive rate": "That is the share of negatives that are flagged.",
        "computed precision": "Specificity is about the real negatives, flagged or not.",
    }
    return p.Problem(
        story=story.opening(sum(counts)),
        exhibits=[o.matrix_of(counts, story)],
        question="What is its specificity?",
        form=p.METRIC,
        answer=counts.specificity,
        slips=o.slips_on("specificity", counts, reasons),
        solution=[
            f"The top row holds the {counts.tn + counts.fp} {story.cases} that are really "
            f"{story.negative}, and {counts.tn} of them are cleared.",
            o.SPECIFICITY.working(counts),
        ],
        givens=counts._asdict(),
    )


def _guards_fail(value: list[int], bug: str, cases: int, mistakes: int) -> p.Finding | None:
    return o.unmet_totals(Counts(*value), cases, mistakes) or _SUSPECTS[bug].judge(*value)


@p.kind(3, "precision", p.Style.HUNT, judge=_guards_fail)
def bug_in_a_ratio(rng: Random) -> p.Problem | None:
    return o.hunt_in_counts(rng, _SUSPECTS, _guards_fail)


_SUSPECTS = {
    "precision is 1 with no flags": Suspect(
        """
        def precision(tp, fp, fn, tn):
            flagged = tp + fp
            wrong_share = fp / flagged if flagged > 0 else 0.0
            return 1 - wrong_share
        """,
        o.from_counts(o.PRECISION.of),
        "If nothing is flagged, the 0 that stands for 0/0 is taken from 1, and looks perfect.",
    ),
    "precision guards each count": Suspect(
        """
        def precision(tp, fp, fn, tn):
            if tp == 0 or fp == 0:
                return 0.0
            return tp / (tp + fp)
        """,
        o.from_counts(o.PRECISION.of),
        "The guard is too wide. With some right flags and no false alarms, there is no 0/0.",
    ),
    "specificity guards the flags": Suspect(
        """
        def specificity(tp, fp, fn, tn):
            if tp + fp == 0:
                return 0.0
            return tn / (tn + fp)
        """,
        o.from_counts(o.SPECIFICITY.of),
        "The guard is precision's. It fires when nothing is flagged, and not when there are no "
        "real negatives.",
    ),
    "false positive rate guards TN": Suspect(
        """
        def false_positive_rate(tp, fp, fn, tn):
            if tn == 0:
                return 0.0
            return fp / (fp + tn)
        """,
        o.from_counts(o.FPR.of),
        "The guard looks at only part of the denominator. It fires if every negative is flagged.",
    ),
    "false positive rate is 1 with no negatives": Suspect(
        """
        def false_positive_rate(tp, fp, fn, tn):
            negatives = tn + fp
            specificity = tn / negatives if negatives > 0 else 0.0
            return 1 - specificity
        """,
        o.from_counts(o.FPR.of),
        "This rate and specificity add up to 1 only if there are some real negatives.",
    ),
    "NPV guards the product": Suspect(
        """
        def npv(tp, fp, fn, tn):
            if tn * fn == 0:
                return 0.0
            return tn / (tn + fn)
        """,
        o.from_counts(o.NPV.of),
        "The guard multiplies where the denominator adds, so it also fires if there are no misses.",
    ),
}
