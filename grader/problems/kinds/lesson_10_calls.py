"""Reading scikit-learn's calls. Nothing here imports it."""

from random import Random

from grader import problems as p
from grader.problems import scored
from grader.problems.per_class import OTHER, share, value

_TOPIC = "scikit-learn calls"


@p.kind(10, _TOPIC, p.Style.READ)
def metric_from_a_flattened_matrix(rng: Random) -> p.Problem:
    story, metric = rng.choice(p.STORIES), rng.choice(list(OTHER))
    flat = [rng.randint(12, 60), *rng.sample(range(3, 20), 2), rng.randint(12, 60)]
    cells, order = [flat[:2], flat[2:]], sorted([story.positive, story.negative])
    label = order.index(story.positive)
    top, bottom = share(cells, metric, label)
    names = ["TN", "FP", "FN", "TP"] if label else ["TP", "FN", "FP", "TN"]
    sorting = "scikit-learn sorts the labels, whichever you think of as positive."
    call = "metrics.confusion_matrix(y_true, y_pred).ravel()"
    layout = "Rows are the truth, and `ravel` reads row by row."
    return p.Problem(
        story=f"{story.opening(sum(flat))} The labels in `y_true` and `y_pred` are the words "
        f'`"{story.positive}"` and `"{story.negative}"`.',
        exhibits=[p.Listing(f">>> {call}\narray({flat})")],
        question=f"What is the {metric} of the class “{story.positive}”?",
        form=p.METRIC,
        answer=top / bottom,
        slips=[
            p.Slip("took the other class", value(cells, metric, 1 - label), sorting),
            p.Slip(f"computed {OTHER[metric]}", value(cells, OTHER[metric], label), layout),
            p.Slip("mixed up the order of the counts", value(cells, OTHER[metric], 1 - label),
                   f"{sorting} {layout}"),
        ],
        solution=[
            f"Sorted as words, “{order[0]}” comes before “{order[1]}”. {layout}",
            f"So {scored.listed([f'{name} = {n}' for name, n in zip(names, flat, strict=True)])}.",
            f"{metric.title()} = TP / (TP + {'FN' if metric == 'recall' else 'FP'}) = "
            f"{top}/{bottom} {p.shown(top / bottom)}.",
        ],
        givens={"flat": flat, "classes": [story.positive, story.negative], "metric": metric},
    )  # fmt: skip


@p.kind(10, _TOPIC, p.Style.WORK_OUT)
def what_a_careless_call_returns(rng: Random) -> p.Problem | None:
    story, named = rng.choice(p.STORIES), rng.choice(list(OTHER))
    tp, fp, fn = rng.randint(1, 7), *rng.sample(range(1, 5), 2)
    if (tn := 14 - tp - fp - fn) < 1:
        return None
    y_true, y_pred = p.labels_for(tp, fp, fn, tn, rng)
    cells, is_swapped, label = [[tn, fp], [fn, tp]], rng.random() < 0.5, rng.randrange(2)
    # With the arguments in order, the trap is that the default is not the story's positive class.
    coded = rng.randrange(2) if is_swapped else 1 - label
    metric = OTHER[named] if is_swapped else named
    arguments = ("y_pred, y_true" if is_swapped else "y_true, y_pred") + ", pos_label=0" * (
        1 - label
    )
    top, bottom = share(cells, metric, label)
    which = "`pos_label` alone says which class is scored, and its default is 1."
    order = "Whatever comes first is taken as the truth, and a swap trades precision for recall."
    return p.Problem(
        story=f"A model looks for {story.positive} {story.cases}. In this data, {coded} means "
        f"{story.positive} and {1 - coded} means {story.negative}. `y_true` holds the truth, and "
        "`y_pred` the predictions.",
        exhibits=[
            p.cases(truth=y_true, prediction=y_pred),
            p.Listing(f"metrics.{named}_score({arguments})"),
        ],
        question="What does the call return?",
        form=p.METRIC,
        answer=top / bottom,
        slips=[
            p.Slip("scored the other class", value(cells, metric, 1 - label), which),
            p.Slip(f"computed {OTHER[metric]}", value(cells, OTHER[metric], label), order),
            p.Slip(f"computed the other class's {OTHER[metric]}",
                   value(cells, OTHER[metric], 1 - label), f"{which} {order}"),
        ],
        solution=[
            f"{which} So the call scores the class {label}.",
            f"The arguments are {'swapped' if is_swapped else 'in the right order'}, so it "
            f"returns that class's {metric}.",
            f"{bottom} cases are {'really' if metric == 'recall' else 'predicted'} {label}, and "
            f"the model gets {top} of them right: {top}/{bottom} {p.shown(top / bottom)}.",
        ],
        givens={"y_true": y_true, "y_pred": y_pred, "call": f"{named}_score({arguments})"},
    )  # fmt: skip


@p.kind(10, _TOPIC, p.Style.WHAT_MOVES)
def auc_when_given_decisions(rng: Random) -> p.Problem:
    story, threshold = rng.choice(p.STORIES), rng.randint(3, 7) / 10
    positives, negatives = rng.choice([10, 20, 25, 40]), rng.choice([50, 60, 80, 100])
    fn, fp = rng.randint(2, positives * 3 // 5), rng.randint(3, negatives * 2 // 5)
    tp, tn, pairs = positives - fn, negatives - fp, positives * negatives
    after, highest_possible = (tp / positives + tn / negatives) / 2, 1 - fp * fn / pairs
    before = round(after + (highest_possible - after) * rng.uniform(0.2, 0.6), 2)
    return p.Problem(
        story=f"{story.opening(positives + negatives)} Its AUC is {before:.2f}, and the matrix is "
        f"for a threshold of {threshold}. A colleague changes the call that measures the AUC to "
        "the one below. In `y_true`, 1 is positive.",
        exhibits=[
            p.matrix(tp, fp, fn, tn, story.positive, story.negative),
            p.Listing(f"metrics.roc_auc_score(y_true, scores >= {threshold})"),
        ],
        question="What does the call return now?",
        form=p.METRIC,
        answer=after,
        slips=[
            p.Slip("kept the AUC of the scores", before, "The call now sees only True and False."),
            p.Slip("computed accuracy", (tp + tn) / (positives + negatives),
                   "AUC gives each class the same say, whatever its size."),
            p.Slip("gave ties no credit", tp * tn / pairs,
                   "Two cases with the same decision are tied, and a tie is worth half."),
        ],
        solution=[
            "Decisions make a ROC curve with one bend, and its area is the balanced accuracy.",
            f"At {threshold}, recall is {tp}/{positives} and specificity is {tn}/{negatives}.",
            f"Their mean is ({tp}/{positives} + {tn}/{negatives}) / 2 {p.shown(after)}.",
        ],
        givens={"cells": [[tn, fp], [fn, tp]], "auc": before},
    )  # fmt: skip
