"""Average precision and precision at k, from a list of cases."""

from random import Random

from grader import problems as p
from grader.problems import scored
from grader.problems.outcomes import AT_OR_ABOVE, counts_at

_TOGETHER = "No threshold can part equal scores, so tied cases are flagged together."


@p.kind(9, "average precision", p.Style.WORK_OUT)
def average_precision_from_cases(rng: Random) -> p.Problem | None:
    story, y_true = rng.choice(p.STORIES), scored.ranked_labels(rng, 4, 5)
    scores, tie = scored.falling_scores(rng, 9), rng.randrange(6)
    if y_true[tie : tie + 2] != [1, 0]:
        return None
    scores[tie + 1] = scores[tie]
    reasons = {
        "split tied scores": _TOGETHER,
        "averaged every precision": "Note the precision only where a positive is found.",
        "did not divide by the positives": "AP is the mean of your notes, not their sum.",
        "divided by all cases": "There is one note for each positive, so divide by their number.",
    }
    thresholds = scored.of_class(1, y_true, scores)
    counts = [counts_at(y_true, scores, threshold) for threshold in thresholds]
    notes = [f"{count.tp}/{count.tp + count.fp}" for count in counts]
    ap = p.right("average_precision", y_true, scores)
    return p.Problem(
        story=f"{scored.opening(story, 9)} The cases are in order of score.",
        exhibits=[p.cases(truth=y_true, score=scores)],
        question="What is its average precision?",
        form=p.NUMBER,
        answer=ap,
        slips=p.slips_of("average_precision", [y_true, scores], reasons),
        solution=[
            f"Positives are found at thresholds of {scored.listed(thresholds)}. The one at "
            f"{scores[tie]} is tied with a negative, which is flagged along with it.",
            f"The precisions at those thresholds are {scored.listed(notes)}.",
            f"AP is their mean: ({' + '.join(notes)}) / 4 {p.shown(ap)}.",
        ],
        givens={"y_true": y_true, "scores": scores},
    )


@p.kind(9, "precision at k", p.Style.WORK_OUT)
def precision_at_k_with_a_tie(rng: Random) -> p.Problem | None:
    story, positives, k = rng.choice(p.STORIES), rng.randint(4, 8), rng.randint(4, 8)
    ranked = scored.ranked_labels(rng, positives, 12 - positives)
    falling, extra = scored.falling_scores(rng, 12), rng.randint(1, 2)
    falling[k : k + extra] = [threshold := falling[k - 1]] * extra
    earlier_tie = rng.randrange(k - 2)
    falling[earlier_tie + 1] = falling[earlier_tie]
    y_true, scores = scored.shuffled(rng, ranked, falling)
    tp, flagged = sum(ranked[: k + extra]), k + extra
    is_commonest = 3 * tp == 2 * flagged  # left to chance, a guess of 2/3 would often pass
    if tp > k or (is_commonest and rng.random() < 0.6):
        return None
    reasons = {
        "split tied scores": _TOGETHER,
        "divided by k despite ties": "Precision is a share of all the cases that are flagged.",
        "counted distinct scores": "k counts cases, so a repeated score counts each time.",
        "computed recall at k": "Precision is a share of the flags, not of the real positives.",
    }
    return p.Problem(
        story=f"{scored.opening(story, 12)} As in the lesson, the k-th highest score, counting "
        f"repeats, is the threshold. {AT_OR_ABOVE}",
        exhibits=[p.cases(truth=y_true, score=scores)],
        question=f"What is its precision at k = {k}?",
        form=p.METRIC,
        answer=p.right("precision_at_k", y_true, scores, k),
        slips=p.slips_of("precision_at_k", [y_true, scores, k], reasons),
        solution=[
            f"Counting repeats, the {k}th highest score is {threshold}. That is the threshold.",
            f"Because of the tie there, it flags {flagged} {story.cases}, with TP = {tp}.",
            f"Precision at {k} = {tp}/{flagged} {p.shown(tp / flagged)}.",
        ],
        givens={"y_true": y_true, "scores": scores, "k": k},
    )
