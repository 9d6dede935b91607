"""AUC as a share of pairs."""

from fractions import Fraction
from random import Random

from grader import problems as p
from grader.problems import scored
from grader.problems.outcomes import AT_OR_ABOVE, counts_at

_HALF = "A tie between a positive and a negative is worth half a point."


@p.kind(8, "AUC", p.Style.WORK_OUT)
def auc_from_pairs(rng: Random) -> p.Problem | None:
    story, positives = rng.choice(p.STORIES), rng.choice([4, 5])
    ranked = scored.ranked_labels(rng, positives, 9 - positives)
    falling, tie = scored.falling_scores(rng, 9), rng.randrange(8)
    if ranked[tie] == ranked[tie + 1]:
        return None
    falling[tie + 1] = falling[tie]
    y_true, scores = scored.shuffled(rng, ranked, falling)
    reasons = {
        "gave ties no credit": _HALF,
        "gave ties full credit": _HALF,
        "computed 1 - AUC": "A pair is won when the positive has the higher score.",
        "turned the scores into labels": "AUC has no threshold. Compare the scores themselves.",
    }
    won, auc = scored.points_won(y_true, scores), p.right("auc_by_pairs", y_true, scores)
    if auc < 0.5:
        return None
    return p.Problem(
        story=scored.opening(story, 9),
        exhibits=[p.cases(truth=y_true, score=scores)],
        question="What is its ROC AUC?",
        form=p.METRIC,
        answer=auc,
        slips=p.slips_of("auc_by_pairs", [y_true, scores], reasons),
        solution=[
            f"The positives score {scored.listed(scored.of_class(1, y_true, scores))}. "
            f"The negatives score {scored.listed(scored.of_class(0, y_true, scores))}.",
            "A positive wins a point for each negative below it, and half for the tie at "
            f"{falling[tie]}. In turn they win {scored.added(won)} = {sum(won):g}.",
            f"There are {positives} × {9 - positives} = 20 pairs, so "
            f"AUC = {sum(won):g}/20 {p.shown(auc)}.",
        ],
        givens={"y_true": y_true, "scores": scores},
    )


@p.kind(8, "AUC", p.Style.WORK_OUT)
def auc_of_one_class_against_the_rest(rng: Random) -> p.Problem | None:
    story, chosen = rng.choice(p.STORIES), rng.randrange(3)
    y_true = rng.sample([0, 0, 0, 1, 1, 1, 2, 2, 2], 9)
    table = [[rng.randint(1, 7) + 2 * (k == y) for k in range(3)] for y in y_true]
    columns = [[row[k] / 10 for row in table] for k in range(3)]
    is_chosen, scores = [int(y == chosen) for y in y_true], columns[chosen]
    won, auc = scored.points_won(is_chosen, scores), p.right("auc_by_pairs", is_chosen, scores)
    if auc < 0.5:
        return None
    own_scores = [columns[y][case] for case, y in enumerate(y_true)]
    reasons = {
        "gave ties no credit": _HALF,
        "computed 1 - AUC": f"Class {chosen} is the positive one, and the rest are negative.",
    }
    return p.Problem(
        story=f"A model sorts {story.cases} into classes 0, 1 and 2. It gives each {story.case} "
        "a score for each class. The three need not add up to 1.",
        exhibits=[p.cases(truth=y_true, **{f"score_for_{k}": columns[k] for k in range(3)})],
        question=f"What is the AUC of class {chosen} against the rest?",
        form=p.METRIC,
        answer=auc,
        slips=[
            *p.slips_of("auc_by_pairs", [is_chosen, scores], reasons),
            p.Slip("took each case's score for its own class",
                   p.right("auc_by_pairs", is_chosen, own_scores),
                   f"Every case is ranked by its score for class {chosen}, whatever its truth."),
        ],
        solution=[
            f"Use only the scores for class {chosen}. Its own cases are the positives, with "
            f"{scored.listed(scored.of_class(1, is_chosen, scores))}. The rest have "
            f"{scored.listed(scored.of_class(0, is_chosen, scores))}.",
            f"With half a point for a tie, the positives win {scored.added(won)} = {sum(won):g}.",
            f"There are 3 × 6 = 18 pairs, so AUC = {sum(won):g}/18 {p.shown(auc)}.",
        ],
        givens={"y_true": y_true, "columns": columns, "chosen": chosen},
    )  # fmt: skip


@p.kind(8, "AUC", p.Style.WHAT_MOVES)
def auc_after_one_score_moves(rng: Random) -> p.Problem | None:
    story = rng.choice(p.STORIES)
    positives, negatives = rng.choice([(5, 5), (4, 10), (5, 8), (8, 5), (5, 10), (10, 10), (5, 20)])
    ranked, pairs = scored.ranked_labels(rng, positives, negatives), positives * negatives
    start, end = rng.sample(range(len(ranked)), 2)
    label, rises = ranked[start], end < start
    passed = ranked[end:start] if rises else ranked[start + 1 : end + 1]
    own, other = passed.count(label), passed.count(1 - label)
    won = round(sum(scored.points_won(ranked, range(len(ranked), 0, -1))))
    if min(own, other) < 2 or won <= pairs / 2:
        return None
    sign = 1 if rises == bool(label) else -1
    auc, after = won / pairs, (won + sign * other) / pairs
    mover, rival = ("positive", "negative") if label else ("negative", "positive")
    return p.Problem(
        story=f"{story.opening(len(ranked))} There are {positives} positives and {negatives} "
        f"negatives, and the AUC is {auc}. Then one {mover}'s score is corrected. It "
        f"{'rises' if rises else 'falls'} past {passed.count(1)} positives and {passed.count(0)} "
        "negatives. No scores are tied, before or after.",
        exhibits=[],
        question="What is the AUC now?",
        form=p.METRIC,
        answer=after,
        slips=[
            p.Slip("left the AUC as it was", auc, "The order has changed, and AUC is about order."),
            p.Slip("moved the AUC the wrong way", (won - sign * other) / pairs,
                   "A pair is won when its positive is above its negative."),
            p.Slip("counted pairs within one class", (won + sign * len(passed)) / pairs,
                   f"A pair is one case from each class, so passing a {mover} changes nothing."),
            p.Slip("divided by the number of cases", auc + sign * other / len(ranked),
                   "AUC is a share of the pairs."),
        ],
        solution=[
            f"There are {positives} × {negatives} = {pairs} pairs, and {auc} × {pairs} = {won} "
            "of them were won.",
            f"Passing other {mover}s changes no pair. Each of the {other} {rival}s is a pair that "
            f"turns into a {'win' if sign > 0 else 'loss'}.",
            f"So AUC = ({won} {'+' if sign > 0 else '−'} {other})/{pairs} {p.shown(after)}.",
        ],
        givens={
            "positives": positives, "negatives": negatives, "auc": auc, "label": label,
            "rises": rises, "passed": [passed.count(0), passed.count(1)],
        },
    )  # fmt: skip


def _has_that_auc_and_recall(
    scores: list[float], y_true: list[int], won: int, threshold: float, tp: int
) -> p.Finding | None:
    got, counts = (
        sum(scored.points_won(y_true, scores)),
        counts_at(y_true, scores, threshold),
    )
    if got != won:
        says = f"Your scores win {got:g} of the 20 pairs, so their AUC {p.shown(got / 20)}."
        return p.Finding("missed the AUC", says, "Settle the order first, and the numbers after.")
    if counts.tp != tp:
        says = f"The AUC is right, but recall at {threshold} {p.shown(counts.recall)}."
        return p.Finding("missed the recall", says, "Any scores in the same order keep that AUC.")
    return None


@p.kind(8, "AUC", p.Style.CONSTRUCT, judge=_has_that_auc_and_recall)
def scores_with_an_auc_and_a_recall(rng: Random) -> p.Problem | None:
    story, positives = rng.choice(p.STORIES), rng.choice([4, 5])
    ranked = scored.ranked_labels(rng, positives, 9 - positives)
    y_true, scores = scored.shuffled(rng, ranked, scored.falling_scores(rng, 9))
    each, threshold = scored.points_won(y_true, scores), rng.randint(2, 8) / 10
    won, tp = round(sum(each)), counts_at(y_true, scores, threshold).tp
    if not (11 <= won <= 18 and 0 < tp < positives):
        return None
    return p.Problem(
        story=f"{scored.opening(story, 9)} {AT_OR_ABOVE}",
        exhibits=[p.cases(truth=y_true)],
        question=f"Give each case a score, so that the AUC is exactly {won / 20}, and recall at a "
        f"threshold of {threshold} is {Fraction(tp, positives)}.",
        form=p.Form("numbers", 9),
        answer=scores,
        slips=[
            p.Slip("missed the AUC", y_true),
            p.Slip("missed the recall", [round(score / 10, 3) for score in scores]),
        ],
        solution=[
            f"There are {positives} × {9 - positives} = 20 pairs, so {won} must be won. One way is "
            f"for the positives to beat {scored.listed(each)} of the negatives.",
            f"From the highest score down, the labels then run {scored.listed(ranked)}.",
            f"Only the order matters to AUC. So pick numbers in that order, with {tp} of the "
            f"positives at {threshold} or above.",
            f"For cases 1 to 9, that could be {scored.listed(scores)}.",
        ],
        givens={"y_true": y_true, "won": won, "threshold": threshold, "tp": tp},
    )
