"""Balanced accuracy, Cohen's kappa and MCC."""

from random import Random

from grader import problems as p
from grader.problems import changes
from grader.problems import outcomes as o
from reference_impl import Counts


@p.kind(5, "balanced accuracy", p.Style.WORK_OUT)
def balanced_accuracy_from_a_story(rng: Random) -> p.Problem:
    story = rng.choice(p.STORIES)
    positives, negatives = rng.randrange(20, 51, 5), rng.randrange(150, 351, 50)
    tp, fp = rng.randint(positives // 4, positives - 2), rng.randint(5, negatives // 4)
    counts = o.with_flags(tp, fp, positives, negatives)
    reasons = {
        "computed plain accuracy": "That gives every case one vote. Give every class one instead.",
        "averaged precision and recall": "The second mark is on the negatives: specificity.",
        "used the false positive rate": "The mark on the negatives is the share that is cleared.",
    }
    return p.Problem(
        story=f"{story.opening(sum(counts))} It flags {tp} of the {positives} that are "
        f"{story.positive}, and {fp} of the others.",
        exhibits=[],
        question="What is its balanced accuracy?",
        form=p.METRIC,
        answer=counts.balanced_accuracy,
        slips=o.slips_on("balanced_accuracy", counts, reasons),
        solution=[
            f"Recall is {tp}/{positives} {p.shown(counts.recall)}.",
            f"Of the {negatives} negatives, {negatives} − {fp} = {counts.tn} are cleared, so "
            f"specificity is {counts.tn}/{negatives} {p.shown(counts.specificity)}.",
            f"Balanced accuracy = (recall + specificity) / 2 {p.shown(counts.balanced_accuracy)}.",
        ],
        givens={"cases": sum(counts), "positives": positives, "tp": tp, "fp": fp},
    )


@p.kind(5, "kappa", p.Style.WORK_OUT)
def kappa_from_a_matrix(rng: Random) -> p.Problem | None:
    story, cases = rng.choice(p.STORIES), rng.randrange(60, 401, 20)
    real, said = (twentieths / 20 for twentieths in rng.sample(range(2, 10), 2))
    positives, flagged = round(real * cases), round(said * cases)
    tp = rng.randint(2, min(positives, flagged) - 1)
    counts = o.with_flags(tp, flagged - tp, positives, cases - positives)
    if counts.kappa < 0.15:
        return None
    chance = real * said + (1 - real) * (1 - said)
    two_shares = "Chance depends on the shares of both the labels and the predictions."
    reasons = {
        "computed plain accuracy": "Kappa asks how far accuracy is above luck.",
        "fixed chance at a half": two_shares,
        "used the majority baseline": two_shares,
        "left the negatives out of chance": "Luck is also right when both say negative.",
        "did not rescale": "That is the lead over luck. Divide by the largest that it could be.",
    }
    return p.Problem(
        story=story.opening(cases),
        exhibits=[o.matrix_of(counts, story)],
        question="What is its Cohen's kappa?",
        form=p.METRIC,
        answer=counts.kappa,
        slips=o.slips_on("cohen_kappa", counts, reasons),
        solution=[
            f"Accuracy is ({tp} + {counts.tn}) / {cases} {p.shown(counts.accuracy)}.",
            f"The share that is positive is {positives}/{cases} = {real} of the labels, and "
            f"{flagged}/{cases} = {said} of the predictions.",
            f"Chance = {real} × {said} + {1 - real:.2g} × {1 - said:.2g} = {chance:.4g}.",
            f"Kappa = (accuracy − chance) / (1 − chance) ≈ {round(counts.accuracy - chance, 4)} / "
            f"{1 - chance:.4g} {p.shown(counts.kappa)}.",
        ],
        givens=counts._asdict(),
    )


@p.kind(5, "MCC", p.Style.WORK_OUT)
def mcc_from_a_matrix(rng: Random) -> p.Problem | None:
    story, (fp, fn) = rng.choice(p.STORIES), rng.sample(range(1, 10), 2)
    counts = Counts(tp := rng.randint(3, 12), fp, fn, tn := rng.randint(10, 28))
    totals = [tp + fp, tp + fn, tn + fp, tn + fn]
    top, product = tp * tn - fp * fn, totals[0] * totals[1] * totals[2] * totals[3]
    is_safe_to_round = product >= 100**2
    if counts.mcc < 0.1 or not is_safe_to_round or not o.is_believable(counts):
        return None
    reasons = {
        "left out the square root": "The product of the four totals goes under a square root.",
        "added the mistakes": "The diagonals compete: subtract the product of the mistakes.",
        "added along the diagonals": "Multiply along each diagonal before you subtract.",
    }
    return p.Problem(
        story=story.opening(sum(counts)),
        exhibits=[o.matrix_of(counts, story)],
        question="What is its MCC? You may round the square root to a whole number.",
        form=p.METRIC,
        answer=counts.mcc,
        slips=o.slips_on("mcc", counts, reasons),
        solution=[
            f"Multiply along each diagonal, and subtract: {tp} × {tn} − {fp} × {fn} = {top}.",
            f"Multiply the totals of the columns and rows: {' × '.join(map(str, totals))} = "
            f"{product:,}. Its square root is about {product**0.5:.0f}.",
            f"MCC = {top} / √{product:,} {p.shown(counts.mcc)}.",
        ],
        givens=counts._asdict(),
    )


@p.kind(5, "balanced accuracy", p.Style.WHAT_MOVES)
def what_moves_with_the_class_sizes(rng: Random) -> p.Problem | None:
    options = [
        changes.MORE_NEGATIVES,
        changes.MORE_POSITIVES,
        changes.MORE_TRUE_NEGATIVES,
        changes.OTHER_CLASS_POSITIVE,
    ]
    measures = [o.BALANCED_ACCURACY, o.ACCURACY, o.F1, o.RECALL, o.SPECIFICITY]
    return changes.what_moves(rng, options, measures)


def _fools_f1(
    value: list[int], positives: int, negatives: int, least_tn: int, least_f1: float
) -> p.Finding | None:
    counts = Counts(*value)
    if finding := o.unmet_class_sizes(counts, positives, negatives):
        return finding
    if counts.tn < least_tn:
        says = f"Your TN is {counts.tn}, and it must be at least {least_tn}."
        return p.Finding("cleared too few negatives", says, "Start from TN, which fixes FP.")
    if counts.mcc > 0:
        says = f"Your counts have MCC {p.shown(counts.mcc)}, as TP × TN is more than FP × FN."
        return p.Finding("left MCC above 0", says, "Which counts can make the mistakes win?")
    if counts.f1 < least_f1:
        says = f"Your counts have F1 = {o.F1.sum_for(counts)}."
        return p.Finding("let F1 fall too far", says, "Use no more misses than MCC needs.")
    return None


@p.kind(5, "MCC", p.Style.CONSTRUCT, judge=_fools_f1)
def counts_that_fool_f1(rng: Random) -> p.Problem:
    story = rng.choice(p.STORIES).with_classes_swapped()
    positives, negatives, tn = rng.randint(90, 290), rng.randint(16, 40), rng.randint(2, 4)
    fn, fp = -(-positives * tn // negatives), negatives - tn  # FN is rounded up
    answer = Counts(positives - fn, fp, fn, tn)
    least_f1 = int(answer.f1 * 100 - 1) / 100
    return p.Problem(
        story=f"{story.opening(sum(answer))} In truth, {positives} are "
        f"{story.positive}, and {negatives} are {story.negative}.",
        exhibits=[],
        question=f"Give four counts, {o.IN_ORDER}, for which TN is at least {tn} and F1 is at "
        f"least {least_f1}, yet MCC is 0 or less.",
        form=o.FOUR_COUNTS,
        answer=list(answer),
        slips=[
            p.Slip("cleared too few negatives", [positives, negatives, 0, 0]),
            p.Slip("left MCC above 0", [positives, fp, 0, tn]),
            p.Slip("let F1 fall too far", [0, fp, positives, tn]),
        ],
        solution=[
            f"MCC is 0 or less when TP × TN is at most FP × FN. So keep TN at {tn}, and FP = {fp}.",
            f"Then ({positives} − FN) × {tn} must be at most {fp} × FN, so FN is at least "
            f"{positives} × {tn} / {negatives}. Take FN = {fn}, and TP = {answer.tp}.",
            f"F1 = {o.F1.sum_for(answer)}, for a model that is no better than guessing.",
        ],
        givens={
            "positives": positives,
            "negatives": negatives,
            "least_tn": tn,
            "least_f1": least_f1,
        },
    )
