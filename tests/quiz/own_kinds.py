"""A class's own kinds, one of each form, so that these tests do not follow the course's."""

from grader import problems as p


def _share(rng):
    part, whole = rng.randint(3, 97), rng.randint(100, 130)
    return p.Problem(
        story=f"It flags {whole}, of which {part} are <b>spam</b>.",
        exhibits=[p.matrix(part, whole - part, 3, 4, "spam", "genuine")],
        question="What share is spam?",
        form=p.METRIC,
        answer=part / whole,
        slips=[p.Slip("took the rest", 1 - part / whole, "That is the other share.")],
        solution=[f"Divide {part} by {whole}."],
        givens={"part": part, "whole": whole},
    )


@p.kind(1, "shares", p.Style.WORK_OUT)
def share(rng):
    return _share(rng)


@p.kind(1, "counts", p.Style.READ)
def total(rng):
    a, b = rng.randint(1, 400), rng.randint(1, 400)
    plot = p.Plot("x", "y", [p.Line([(0, 0), (1, 1)], "model")])
    slips = [p.Slip("left one out", a)]
    return p.Problem(f"{a}, {b}", [plot], "Add.", p.COUNT, a + b, slips, [f"{a} + {b}"], {"a": a})


@p.kind(2, "choosing", p.Style.CHOOSE)
def largest(rng):
    *wrong, best = sorted(rng.sample(range(100), 3))
    options = p.one_of(rng, str(best), {str(n): ("took a smaller one", "") for n in wrong})
    givens = {"numbers": [*wrong, best]}
    return p.Problem("", [p.Listing("max")], "Which?", solution=["Max."], givens=givens, **options)


def _has_ones(labels, ones, tag):
    return None if sum(labels) == ones else p.Finding("miscounted", "Count again.", "")


@p.kind(2, "labels", p.Style.CONSTRUCT, judge=_has_ones)
def some_ones(rng):
    ones, tag = rng.randint(1, 2), rng.randint(1, 999)
    answer, slips = [1] * ones + [0] * (3 - ones), [p.Slip("miscounted", [0, 0, 0])]
    question, givens = f"Give {ones} ones.", {"ones": ones, "tag": tag}
    return p.Problem(f"{tag}", [], question, p.Form("labels", 3), answer, slips, ["Count."], givens)
