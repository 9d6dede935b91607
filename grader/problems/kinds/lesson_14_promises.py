"""Which kind of equality a promise asks for. All the figures are invented."""

from random import Random

from grader import problems as p
from reference_impl import Counts

# Who uses the model, the positives, the negatives, and what a flag brings.
_OFFERS = [
    ("a health plan", "members in poor health", "members in good health", "a nurse's call"),
    ("a college", "students who are struggling", "students who are coping", "an offer of tutoring"),
    ("a water company", "homes with a leak", "homes with no leak", "an engineer's visit"),
    ("a council", "homes with damp", "dry homes", "an inspection"),
    ("an eye clinic", "patients with early disease", "patients with healthy eyes", "a second test"),
    ("a farming advice service", "farms with blight", "farms with no blight", "an adviser's visit"),
]
# What can be made equal, as its top and bottom in one region.
_EQUALITIES = {
    "recall": lambda c: (c.tp, c.tp + c.fn),
    "false positive rate": lambda c: (c.fp, c.fp + c.tn),
    "precision": lambda c: (c.tp, c.tp + c.fp),
    "share flagged": lambda c: (c.tp + c.fp, sum(c)),
}


def _equal_in(pair: list[Counts]) -> list[str]:
    shares = {name: [share(c) for c in pair] for name, share in _EQUALITIES.items()}
    return [name for name, ((a, b), (c, d)) in shares.items() if a * d == b * c]


def _equal_only_in(rng: Random, equality: str, sizes: list[list[int]]) -> list[Counts]:
    """Counts for two regions. The second has a whole multiple of each class of the first."""
    (positives, negatives), (more_positives, more_negatives) = sizes
    while True:
        tp, fp = rng.randint(positives // 2, positives - 1), rng.randint(3, negatives // 4)
        other_tp = rng.randint(more_positives // 3, more_positives - 1)
        other_fp = rng.randint(3, more_negatives // 4)
        if equality == "recall":
            other_tp = tp * more_positives // positives
        elif equality == "false positive rate":
            other_fp = fp * more_negatives // negatives
        elif equality == "precision":
            other_fp = other_tp * fp // tp
        else:
            other_fp = (tp + fp) * sum(sizes[1]) // sum(sizes[0]) - other_tp
        pair = [
            Counts(tp, fp, positives - tp, negatives - fp),
            Counts(other_tp, other_fp, more_positives - other_tp, more_negatives - other_fp),
        ]
        if 0 < other_fp < more_negatives / 3 and _equal_in(pair) == [equality]:
            return pair


@p.kind(14, "groups", p.Style.CHOOSE)
def model_that_keeps_a_fairness_promise(rng: Random) -> p.Problem:
    (who, needy, others, offer), regions = (
        rng.choice(_OFFERS),
        rng.sample(["north", "south", "east", "west"], 2),
    )
    positives, negatives = rng.choice([10, 20]), rng.choice([40, 60, 80])
    more, other = rng.sample([2, 3, 4], 2)
    sizes = [[positives, negatives], [positives * more, negatives * other]]
    promises = {
        "recall": f"{needy} have the same chance of {offer} in both regions",
        "false positive rate": f"{others} have the same chance of {offer} in both regions",
        "precision": "a flag is right equally often in both regions",
    }
    promised, equalities = rng.choice(list(promises)), rng.sample(list(_EQUALITIES), 4)
    models = {
        name: _equal_only_in(rng, e, sizes) for name, e in zip("ABCD", equalities, strict=True)
    }
    heading = ["", *(f"{region} {count}" for region in regions for count in ("TP", "FP"))]
    rows = [[f"Model {name}", a.tp, a.fp, b.tp, b.fp] for name, (a, b) in models.items()]
    shares = {n: ["{}/{}".format(*_EQUALITIES[promised](c)) for c in models[n]] for n in models}
    best, why = (
        equalities.index(promised),
        "Ask whom the promise is about: that is the denominator.",
    )
    return p.Problem(
        story=f"{who.capitalize()} wants to flag {needy}, for {offer}. Its test set has "
        f"{sizes[0][0]} positives and {sizes[0][1]} negatives from the {regions[0]} region, and "
        f"{sizes[1][0]} positives and {sizes[1][1]} negatives from the {regions[1]} region. It "
        f"promises that {promises[promised]}.",
        exhibits=[p.Grid([heading, *rows])],
        question="Which model keeps that promise exactly, on this test set?",
        form=p.Form("letter", 4),
        options=[f"Model {name}" for name in models],
        answer="abcd"[best],
        slips=[
            p.Slip(f"matched the {equality}", letter, why)
            for letter, equality in zip("abcd", equalities, strict=True)
            if equality != promised
        ],
        solution=[
            f"That is a promise of equal {promised}.",
            *(f"Model {name} has {a} and {b}." for name, (a, b) in shares.items()),
            f"Only Model {'ABCD'[best]}'s are equal.",
        ],
        givens={
            "models": {name: list(map(list, pair)) for name, pair in models.items()},
            "promised": promised,
        },
    )
