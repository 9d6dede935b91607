"""Precision, recall and their relatives."""

from random import Random

from grader import problems as p
from reference_impl import binary_counts


@p.kind(3, "precision", p.Style.WORK_OUT)
def precision_from_a_matrix(rng: Random) -> p.Problem:
    story = rng.choice(p.STORIES)
    tp, fp, fn, tn = rng.randint(8, 30), *rng.sample(range(2, 16), 2), rng.randint(25, 70)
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
        story=story.opening(12),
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
