"""Folds, out-of-fold scores and leaks."""

from random import Random

from grader import problems as p
from grader.problems import scored
from grader.problems.claims import Claim, any_of

_FOLDS = range(3)
# What the rows are, and where several of them can come from.
_SOURCES = [
    ("scans", "patient"), ("photographs of leaves", "plant"), ("payments", "customer"),
    ("comments", "author"), ("recordings", "speaker"), ("welds", "pipe"), ("reviews", "shopper"),
]  # fmt: skip


def _is_such_a_deal(
    folds: list[int], y_true: list[int], pairs: list[list[int]]
) -> p.Finding | None:
    if max(folds) not in _FOLDS:
        return p.Finding("used another fold", "The folds are 0, 1 and 2.", "Number them from 0.")
    for label, name in [(1, "positives"), (0, "negatives")]:
        dealt = [fold for fold, y in zip(folds, y_true, strict=True) if y == label]
        if max(counts := [dealt.count(fold) for fold in _FOLDS]) - min(counts) > 1:
            says = f"Your folds 0, 1 and 2 have {scored.listed(counts)} {name}."
            return p.Finding("spread a class unevenly", says, "Deal one class at a time.")
    for first, second in pairs:
        if folds[first - 1] != folds[second - 1]:
            says = f"Cases {first} and {second} are in different folds."
            nudge = "A model could then be fitted on one, and recognise the other."
            return p.Finding("parted rows that belong together", says, nudge)
    return None


def _deal(y_true: list[int], order: list[int]) -> list[int]:
    """Like cards: the positives in that order, and then the negatives."""
    by_class = sorted(order, key=lambda row: -y_true[row])
    return [by_class.index(row) % len(_FOLDS) for row in range(len(y_true))]


@p.kind(13, "cross-validation", p.Style.CONSTRUCT, judge=_is_such_a_deal)
def stratified_folds_by_hand(rng: Random) -> p.Problem | None:
    (cases, source), positives = rng.choice(_SOURCES), rng.choice([4, 5])
    y_true, rows = rng.sample([1] * positives + [0] * (12 - positives), 12), list(range(12))
    folds = _deal(y_true, rng.sample(rows, 12))
    members = [[row + 1 for row in rows if folds[row] == fold] for fold in _FOLDS]
    pairs = sorted(sorted(rng.sample(fold, 2)) for fold in rng.sample(members, 2))
    in_turn, by_class = [row % 3 for row in rows], _deal(y_true, rows)
    findings = [_is_such_a_deal(deal, y_true, pairs) for deal in (in_turn, by_class)]
    if not (findings[0] and findings[1]):
        return None
    (a, b), (c, d) = pairs
    each = [sum(y_true[case - 1] for case in fold) for fold in members]
    return p.Problem(
        story=f"You will cross-validate a model on 12 {cases}, with folds 0, 1 and 2. Cases {a} "
        f"and {b} come from one {source}, and cases {c} and {d} from another. The rest are "
        "unrelated.",
        exhibits=[p.cases(truth=y_true)],
        question=f"Give each case's fold. Keep each {source}'s cases together, and stratify: no "
        "fold may have two more positives than another, or two more negatives.",
        form=p.Form("counts", 12),
        answer=folds,
        slips=[p.Slip(findings[0].name, in_turn), p.Slip(findings[1].name, by_class)],
        solution=[
            f"Share the {positives} positives as {scored.listed(each)}, and the {12 - positives} "
            f"negatives as {scored.listed([4 - count for count in each])}.",
            f"Place the pairs first: cases {a} and {b} in fold {folds[a - 1]}, and cases {c} and "
            f"{d} in fold {folds[c - 1]}.",
            f"Then fill the other places, class by class. One way is {scored.listed(folds)}.",
        ],
        givens={"y_true": y_true, "pairs": pairs},
    )


@p.kind(13, "cross-validation", p.Style.READ)
def out_of_fold_scores_from_three_models(rng: Random) -> p.Problem:
    story, folds = rng.choice(p.STORIES), rng.sample([*_FOLDS, *_FOLDS], 6)
    middles = [rng.randint(15, 85) for _ in folds]
    by_case = [rng.sample(range(middle - 9, middle + 10, 3), 3) for middle in middles]
    by_model = [[case[held_out] / 100 for case in by_case] for held_out in _FOLDS]
    fitted_on = [[fold for fold in _FOLDS if fold != held_out] for held_out in _FOLDS]
    order = rng.sample(_FOLDS, 3)
    rows = {
        f"fitted on folds {scored.listed(fitted_on[k])}": [f"{s:.2f}" for s in by_model[k]]
        for k in order
    }
    answer = [by_model[fold][case] for case, fold in enumerate(folds)]
    never_saw = "Each case takes the score of the one model that never saw it."
    return p.Problem(
        story=f"You cross-validate a model that looks for {story.positive} {story.cases}, on six "
        "cases in three folds. The table shows the score that each round's model gives every case.",
        exhibits=[p.cases(fold=folds, **rows)],
        question="What are the out-of-fold scores of cases 1 to 6, in that order?",
        form=p.Form("numbers", 6),
        answer=answer,
        slips=[
            p.Slip("averaged the three models", [sum(case) / 300 for case in by_case], never_saw),
            p.Slip("took the models in the table's order",
                   [by_model[order[fold]][case] for case, fold in enumerate(folds)], never_saw),
            p.Slip("lost the order of the rows",
                   [answer[case] for case in sorted(range(6), key=folds.__getitem__)],
                   "Put each score back in its case's place, so that it lines up with the label."),
        ],
        solution=[
            never_saw,
            *(
                f"Fold {k} is cases {scored.listed([c + 1 for c in range(6) if folds[c] == k])}, "
                f"so they are scored by the model fitted on folds {scored.listed(fitted_on[k])}."
                for k in _FOLDS
            ),
            f"In the order of the cases, that gives {scored.listed(answer)}.",
        ],
        givens={"folds": folds, "models": [[fitted_on[k], by_model[k]] for k in order]},
    )  # fmt: skip


# For each step: a way that leaks and a way that does not, each with its reason.
_STEPS = {
    "features": (
        ("Kept the 20 features that best match the labels of the whole table.",
         "The test labels helped to choose the features."),
        ("Kept the 20 features that best match the labels of the training rows.",
         "The test rows had no say in which features were kept."),
    ),
    "gaps": (
        ("Filled each column's gaps with its median, and then split the rows.",
         "A median is learned from data, and the test rows helped to set it."),
        ("Filled the gaps in the test rows with the medians of the training rows.",
         "The test rows are only given what was learned from the training rows."),
    ),
    "scaling": (
        ("Fitted a scaler to the whole table, and then a model to the training rows.",
         "A scaler learns from data too, and this one saw the test rows."),
        ("Fitted a pipeline of a scaler and a model, after splitting the rows.",
         "Both steps of the pipeline learn from the training rows alone."),
    ),
    "threshold": (
        ("Took the threshold at which the mistakes on the test rows cost least.",
         "The rows that measure the threshold also chose it."),
        ("Took the threshold that costs least on the training rows' out-of-fold scores.",
         "Out-of-fold scores come from the training rows alone."),
    ),
    "copies": (
        ("Copied the positives until the classes were equal, and then split the rows.",
         "A test case can have copies among the training rows."),
        ("Split the rows, and then copied training positives until the classes were equal.",
         "Every copy stays on the training side."),
    ),
    "model": (
        ("Fitted ten models to the training rows, and kept the one with the best test AUC.",
         "The test rows chose the model, so its luck there is in the figure."),
        ("Cross-validated ten models within the training rows, and kept the best.",
         "The choice was made before the test rows were opened."),
    ),
    "timing": (
        ("Added a feature that is only filled in once the true label is known.",
         "That is not known when the model has to decide, and no split can cure it."),
        ("Added a feature to the whole table that is recorded as each case arrives.",
         "The model will have that feature in real use too."),
    ),
    "columns": (
        ("Dropped the columns whose removal raised the accuracy on the test rows.",
         "The test labels helped to choose the features."),
        ("Changed a column of the whole table from minutes to seconds, before the split.",
         "A fixed rule learns nothing from the rows, so nothing can leak through it."),
    ),
}  # fmt: skip


@p.kind(13, "leakage", p.Style.CHOOSE)
def which_steps_leak(rng: Random) -> p.Problem:
    story, claims = rng.choice(p.STORIES), []
    steps = {step: rng.random() < 0.5 for step in rng.sample(list(_STEPS), 5)}
    for step, leaks in steps.items():
        option, why = _STEPS[step][not leaks]
        claims.append(Claim(option, leaks, "missed a leak" if leaks else "blamed a safe step", why))
    return p.Problem(
        story=f"Five teams each build a model to find {story.positive} {story.cases}. Each splits "
        "its table into training rows and test rows, and reports its results on the test rows. "
        "Here is one step from each team's notes. Everything else was done properly.",
        exhibits=[],
        question="Which of these steps are leaks?",
        **any_of(claims),
        givens={"steps": list(map(list, steps.items()))},
    )
