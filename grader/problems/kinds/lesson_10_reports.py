"""scikit-learn's reports and averages. Nothing here imports it."""

from random import Random

from grader import problems as p
from grader.problems import scored
from grader.problems.classes import class_grid, labels_of
from grader.problems.per_class import OTHER, share, value
from reference_impl import classification_report

_TOPIC = "scikit-learn reports"

# What is sorted, and its classes in their everyday order.
_SCALES = [
    ("days", "their weather", ["sunny", "cloudy", "rainy", "stormy"]),
    ("tickets", "urgency", ["low", "medium", "high", "critical"]),
    ("parcels", "size", ["tiny", "small", "medium", "large"]),
    ("photographs", "season", ["spring", "summer", "autumn", "winter"]),
    ("reviews", "their verdict", ["poor", "fair", "good", "excellent"]),
    ("bananas", "ripeness", ["green", "yellow", "spotted", "brown"]),
    ("sauces", "heat", ["mild", "warm", "hot", "fiery"]),
    ("roads", "their traffic", ["empty", "light", "busy", "jammed"]),
]


def _row(rng: Random, label: int, size: int) -> list[int]:
    """How the `size` real cases of one of four classes are predicted."""
    found = rng.randint(size // 2, size - 1)
    nearness = [0 if other == label else 4 ** -abs(other - label) for other in range(4)]
    wrong = rng.choices(range(4), nearness, k=size - found)
    return [found if column == label else wrong.count(column) for column in range(4)]


@p.kind(10, _TOPIC, p.Style.READ)
def score_from_a_misnamed_report(rng: Random) -> p.Problem | None:
    (cases, by, classes), metric = rng.choice(_SCALES), rng.choice(list(OTHER))
    cells = [_row(rng, label, rng.randint(12, 45)) for label in range(4)]
    order, label = sorted(classes), rng.randrange(4)
    wanted, place = classes[label], order.index(classes[label])
    if place == label:
        return None
    names, printed = [name.title() for name in classes], round(value(cells, metric, label), 2)
    y_true, y_pred = ([classes[k] for k in side] for side in labels_of(cells))
    report = classification_report(y_true, y_pred, target_names=names)
    call = f"names = {names}\nmetrics.classification_report(y_true, y_pred, target_names=names)"
    labels = scored.listed([f'`"{name}"`' for name in classes])
    return p.Problem(
        story=f"A model sorts {cases} by {by}. The labels in the data are {labels}.",
        exhibits=[p.Listing(call.replace("'", '"')), p.Listing(report)],
        question=f'What is the model\'s {metric} for the {cases} labelled `"{wanted}"`?',
        form=p.METRIC,
        answer=printed,
        slips=[
            p.Slip("trusted the row's name",
                   round(value(cells, metric, classes.index(order[label])), 2),
                   "With no `labels`, the names are handed out to the labels in sorted order."),
            p.Slip(f"read {OTHER[metric]}", round(value(cells, OTHER[metric], label), 2),
                   "That is the right row, but look again at the heading of the column."),
        ],
        solution=[
            f"The call has no `labels`, so the rows are in sorted order: {scored.listed(order)}.",
            f"So “{wanted}” is row {place + 1}, which was wrongly named {names[place]}.",
            f"The {metric} in that row is {printed:.2f}.",
        ],
        givens={"classes": classes, "cells": cells, "wanted": wanted, "metric": metric},
    )  # fmt: skip


@p.kind(10, _TOPIC, p.Style.WORK_OUT)
def macro_recall_with_an_absent_class(rng: Random) -> p.Problem | None:
    (cases, by, classes), absent = rng.choice(_SCALES), rng.randrange(4)
    cells = [_row(rng, label, rng.choice([4, 5, 8, 10, 20])) for label in range(4)]
    cells[absent] = [0] * 4
    if not any(row[absent] for row in cells):
        return None
    shares = [share(cells, "recall", label) for label in range(4) if label != absent]
    total, terms = sum(a / b for a, b in shares), [f"{a}/{b}" for a, b in shares]
    # For each value of `zero_division`: the result, its slip, and what becomes of the 0/0.
    ways = {
        "0": (total / 4, "counted 0/0 as 0", "counts as 0"),
        "1": ((total + 1) / 4, "counted 0/0 as 1", "counts as 1"),
        "np.nan": (total / 3, "left out the 0/0", "is left out of the mean"),
    }
    setting = rng.choice(list(ways))
    (answer, _, fate), averaged = ways.pop(setting), terms + [setting] * (setting != "np.nan")
    why = "Look again at what `zero_division` puts in the place of 0/0."
    call = f'metrics.recall_score(y_true, y_pred, average="macro", zero_division={setting})'
    return p.Problem(
        story=f"A model sorts {cases} by {by}. The matrix counts its predictions on a small test.",
        exhibits=[class_grid(cells, classes), p.Listing(call)],
        question="What does the call return?",
        form=p.METRIC,
        answer=answer,
        slips=[
            *(p.Slip(slip, result, why) for result, slip, _ in ways.values()),
            p.Slip("gave each case one vote", sum(a for a, _ in shares) / sum(map(sum, cells)),
                   "In a macro average each class has the same say, however small it is."),
        ],
        solution=[
            f"The classes that have real cases have recalls of {scored.listed(terms)}.",
            f"“{classes[absent]}” is predicted but never occurs, so its recall is 0/0. With "
            f"`zero_division={setting}`, it {fate}.",
            f"The macro recall is ({' + '.join(averaged)}) / {len(averaged)} {p.shown(answer)}.",
        ],
        givens={"cells": cells, "zero_division": setting},
    )  # fmt: skip
