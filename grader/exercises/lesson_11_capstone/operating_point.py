"""Choosing a model and a threshold, judged by what the choice costs on simulated new cases."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.exercises import Case, Exercise, Finding, Mistake
from reference_impl import (
    Counts,
    average_precision_score,
    roc_auc_score,
    threshold_counts,
)

ALLOWANCE = 1.25  # times what the plain method pays on the new cases
_GIVEN, _NEW = 160, 2400
_BY_COST = "Compare the models by cost, each at its own cheapest threshold."

Scores = dict[str, np.ndarray]


def _all_candidates(scores: np.ndarray) -> np.ndarray:
    return np.append(np.unique(scores), np.inf)


def _cost(y_true: np.ndarray, scores: np.ndarray, thresholds: Any, *costs: float) -> np.ndarray:
    return threshold_counts(y_true, scores, thresholds)[1].cost(*costs)


@dataclass(frozen=True)
class Choice:
    """The plain method, unless one of its steps is replaced. The first of equals wins."""

    loss: Callable[..., Any] = Counts.cost
    candidates: Callable[[np.ndarray], np.ndarray] = _all_candidates
    models: Callable[[np.ndarray, Scores], list[str]] = lambda y_true, scores: list(scores)

    def ranked(self, y_true: np.ndarray, scores: Scores, *costs: float) -> list[Any]:
        """(loss, model, threshold) for every candidate, best first."""
        options = []
        for name in self.models(y_true, scores):
            thresholds, counts = threshold_counts(
                y_true, scores[name], self.candidates(scores[name])
            )
            losses = self.loss(counts, *costs).tolist()
            options += [(loss, name, at) for loss, at in zip(losses, thresholds, strict=True)]
        return sorted(options, key=lambda option: option[0])

    def __call__(self, y_true: np.ndarray, scores: Scores, *costs: float) -> tuple[str, float]:
        return self.ranked(y_true, scores, *costs)[0][1:]


@dataclass(frozen=True)
class NewCases:
    y_true: np.ndarray
    scores: Scores
    limit: float


def _evidence(rng: np.random.Generator, kind: str, label: int, size: int) -> np.ndarray:
    """One class's log odds. Evenly spread quantiles keep a small sample true to its population."""
    quantiles = (np.arange(size) + rng.uniform(0.2, 0.8, size)) / size
    noise, side = np.log(quantiles / (1 - quantiles)), 2 * label - 1
    if kind == "all-round":  # the best AUC
        noise += side * 1.5
    elif kind == ("sure of some positives" if label else "sure of some negatives"):
        sure = np.arange(size) % 5 < 3
        noise = np.where(sure, side * 6 + noise, noise)
    return rng.permutation(noise)


def _case(
    rng: np.random.Generator, kinds: list[str], share: float, costs: tuple[int, int], step: float
) -> Case:
    names = [str(name) for name in rng.permutation(["ash", "elm", "oak"])]
    shifts = rng.choice([-1, 1], len(kinds)) * rng.uniform(0.9, 1.2, len(kinds))

    def sample(size: int) -> tuple[np.ndarray, Scores]:
        y_true, scores = (rng.permutation(size) < share * size).astype(int), {}
        for name, kind, shift in zip(names, kinds, shifts, strict=False):
            evidence = np.empty(size)
            for label in (0, 1):
                evidence[y_true == label] = _evidence(rng, kind, label, np.sum(y_true == label))
            squashed = 1 / (1 + np.exp(-evidence / 4 - shift))
            scores[name] = (np.round(squashed / step) * step).round(2)
        return y_true, scores

    (y_true, scores), (new_true, new_scores) = sample(_GIVEN), sample(_NEW)
    # The limit covers every way of breaking a tie, so the plain method cannot be unlucky.
    ranked = Choice().ranked(y_true, scores, *costs)
    paid = max(
        _cost(new_true, new_scores[name], [threshold], *costs)[0]
        for loss, name, threshold in ranked
        if loss == ranked[0][0]
    )
    return Case((y_true, scores, *costs), NewCases(new_true, new_scores, ALLOWANCE * paid))


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    positives, negatives = "sure of some positives", "sure of some negatives"
    yield _case(rng, ["guessing", "all-round"], 0.25, (10, 37), 0.02)
    yield _case(rng, ["all-round", positives, negatives], 0.25, (41, 10), 0.02)
    yield _case(rng, ["all-round", positives, negatives], 0.5, (7, 150), 0.02)
    yield _case(rng, [negatives, "all-round"], 0.5, (9, 200), 0.02)
    yield _case(rng, ["all-round", "guessing"], 0.5, (29, 31), 0.2)  # coarse, so >= matters
    yield _case(rng, ["guessing", "all-round"], 0.25, (10, 29), 0.2)
    yield _nobody_case(rng)


def _nobody_case(rng: np.random.Generator) -> Case:
    """Two useless models, whose every score is shared by one positive and three negatives."""
    y_true = np.tile([1, 0, 0, 0], _GIVEN // 4)
    scores = {name: np.repeat(rng.integers(1, 6, _GIVEN // 4) / 10, 4) for name in ("ash", "elm")}
    limit = ALLOWANCE * 2 * y_true.sum()
    return Case((y_true, scores, 45, 2), NewCases(y_true, scores, limit))


def _judge(value: Any, case: Case) -> Finding | None:
    (name, threshold), new, costs = value, case.unseen, case.args[2:]
    if name not in new.scores or np.isnan(threshold):
        return Finding(
            "gave no model and threshold",
            "Your function does not return one of the models' names and a threshold.",
            "The name is a key of `model_scores`, and the threshold is a number.",
        )
    thresholds = np.append(threshold, _all_candidates(new.scores[name]))
    paid = _cost(new.y_true, new.scores[name], thresholds, *costs)
    if paid[0] <= new.limit:
        return None
    says = (
        f"On new cases, `{name}` at {threshold:.4g} costs {paid[0] / len(new.y_true):.3g} a case. "
        f"The limit, {ALLOWANCE - 1:.0%} above the plain method's cost, "
        f"is {new.limit / len(new.y_true):.3g}"
    )
    if paid.min() > new.limit:
        return Finding(
            "chose a costly model",
            f"{says}, and no threshold brings that model within it.",
            f"{_BY_COST} Is the name that you return the one that you saved with the best cost?",
        )
    if 1 < threshold < np.inf:
        return Finding(
            "gave a threshold above every score",
            f"Your threshold is {threshold:.4g}, but none of these scores is above 1.",
            "Is that number a cost, or a position in your list of candidates? "
            "Return the threshold itself.",
        )
    side = "higher" if thresholds[paid.argmin()] > threshold else "lower"
    return Finding(
        "chose a costly threshold",
        f"{says}, which that model meets at a {side} threshold.",
        "Print the cost that your code finds for each candidate. Is flagging nobody among them, "
        "and does the threshold that you return belong to the model that you return?",
    )


def _best_by(metric: Callable[..., Any]) -> Choice:
    return Choice(models=lambda y, scores: [max(scores, key=lambda name: metric(y, scores[name]))])


def _strictly_above(y_true: np.ndarray, scores: Scores, *costs: float) -> tuple[str, float]:
    name, threshold = Choice(candidates=lambda s: np.unique(s) + 1e-9)(y_true, scores, *costs)
    return name, round(threshold, 6)


def _last_candidate(candidates: Callable[[np.ndarray], np.ndarray], which: str) -> Mistake:
    return Mistake(
        "kept the last candidate",
        f"Your function always returns the last model, with {which} as the threshold.",
        "Is the lowest cost updated when you find a lower one? "
        "Do you return the saved choice, or the variables of your loops?",
        lambda y, scores, *_: (list(scores)[-1], candidates([*scores.values()][-1])[-1]),
    )


def _by_formula(y_true: np.ndarray, scores: Scores, cost_fp: float, cost_fn: float) -> Any:
    threshold = np.array([cost_fp / (cost_fp + cost_fn)])
    return Choice(candidates=lambda _: threshold)(y_true, scores, cost_fp, cost_fn)


_USE_COSTS = "The two kinds of mistake have prices. Use them."
_AVERAGE = "That sums up every threshold, and you will use only one. " + _BY_COST

CHOOSE_OPERATING_POINT = Exercise(
    "choose_operating_point",
    lambda y_true, model_scores, cost_fp, cost_fn: Choice()(y_true, model_scores, cost_fp, cost_fn),
    _cases,
    judge=_judge,
    hints=[
        "Use two loops: one over `model_scores.items()`, and inside it one over that model's "
        "candidate thresholds.",
        "The candidates are `np.append(np.unique(scores), np.inf)`, and `total_cost` prices each.",
        "Keep the lowest cost so far, with the name and the threshold that earned it. "
        "Set it up once, before both loops.",
    ],
    mistakes=[
        Mistake("kept the threshold at 0.5", "Your function compares the models only at 0.5.",
                "Each model has its own cheapest threshold.",
                Choice(candidates=lambda _: np.array([0.5]))),
        Mistake("ignored the costs", "Your function makes the choice with the best accuracy.",
                _USE_COSTS, Choice(lambda counts, *_: counts.fp + counts.fn)),
        Mistake("ignored the costs", "Your function picks the score with the best accuracy.",
                _USE_COSTS, Choice(lambda counts, *_: counts.fp + counts.fn, np.unique)),
        Mistake("maximised F1", "Your function makes the choice with the best F1.",
                _USE_COSTS, Choice(lambda counts, *_: -counts.f1)),
        Mistake("swapped the costs",
                "Your function charges `cost_fn` for a false alarm and `cost_fp` for a miss.",
                "Check the order of the costs, and of the labels and the predictions.",
                Choice(lambda counts, cost_fp, cost_fn: counts.cost(cost_fn, cost_fp))),
        Mistake("used the lesson's prices",
                "Your function chooses as if a false alarm always cost 10 and a miss 200.",
                "The prices are arguments, and change from call to call.",
                Choice(lambda counts, *_: counts.cost(10, 200))),
        _last_candidate(_all_candidates, "`np.inf`"),
        _last_candidate(np.unique, "its highest score"),
        Mistake("returned the last model's name",
                "Your function returns the best threshold of all with the last model's name.",
                "After a loop, its variable holds the last item. Save the name with the threshold.",
                lambda y, scores, *costs: (list(scores)[-1], Choice()(y, scores, *costs)[1])),
        Mistake("returned the cost", "Your function returns the lowest cost, not its threshold.",
                "Keep both while you search, and return the threshold.",
                lambda *args: Choice().ranked(*args)[0][1::-1]),
        Mistake("tried only the first model", "Your function always chooses the first model.",
                "Is your `return` inside the loop over models?",
                Choice(models=lambda _, scores: list(scores)[:1])),
        Mistake("kept only the last model", "Your function always chooses the last model.",
                "Is the best cost reset for each model? Which name do you return?",
                Choice(models=lambda _, scores: list(scores)[-1:])),
        Mistake("chose the model by AUC", "Your function chooses the model with the best ROC AUC.",
                _AVERAGE, _best_by(roc_auc_score)),
        Mistake("chose the model by average precision",
                "Your function chooses the model with the best average precision.",
                _AVERAGE, _best_by(average_precision_score)),
        Mistake("never tried flagging nobody",
                "Your function always flags someone, even when flagging nobody costs far less.",
                "`np.inf` is a candidate too.", Choice(candidates=np.unique)),
        Mistake("used > for >=",
                "Your function chooses as if a score at the threshold were not flagged.",
                "A score that equals the threshold is flagged.", _strictly_above),
        Mistake("assumed calibrated scores",
                "Your function always uses the threshold cost_fp / (cost_fp + cost_fn).",
                "That suits true probabilities only, and these scores are not.", _by_formula),
        Mistake("picked the worst", "Your function makes the most expensive choice.",
                "Check the direction of your comparison.",
                Choice(lambda counts, *costs: -counts.cost(*costs))),
        Mistake("reversed the pair", "Your function returns the threshold before the name.",
                "The name comes first.", lambda *args: Choice()(*args)[::-1]),
    ],
)  # fmt: skip
