"""Faulty functions for the largest gap between groups."""

from collections.abc import Iterator
from random import Random
from typing import Any

from grader import problems as p
from grader.problems import hunting, scored


def _largest_gap(groups: list[tuple[int, int]]) -> float:
    recalls = [tp / (tp + fn) for tp, fn in groups if tp + fn]
    return max(recalls) - min(recalls)


def _suspect(flaw: str, keeps: str, recall: str = "tp / (tp + fn)") -> hunting.Suspect:
    source = f"""
        def largest_gap(groups):
            recalls = []
            for tp, fn in groups:
                if {keeps}:
                    recalls.append({recall})
            if len(recalls) < 2:
                return 0.0
            return max(recalls) - min(recalls)
    """
    return hunting.Suspect(source, _largest_gap, flaw)


_SUSPECTS = {
    "drops a recall of 0": _suspect(
        "It leaves out a group in which every positive is missed: the one that is served worst.",
        "tp > 0",
    ),
    "drops a recall of 1": _suspect(
        "It leaves out a group with no misses, even if that group has positives.", "fn > 0"
    ),
    "counts an empty group": _suspect(
        "A group with no positives gets a recall of 0, which makes a gap out of nothing.",
        "tp + fn >= 0",
        "tp / max(tp + fn, 1)",
    ),
    "drops a group of one": _suspect(
        "It leaves out a group that has just one positive, whose recall is 0 or 1.", "tp + fn > 1"
    ),
}


def _groups(counts: list[int]) -> list[tuple[int, int]]:
    return list(zip(counts[::2], counts[1::2], strict=True))


def _exposes_it(counts: list[int], bug: str, found: int, missed: int) -> p.Finding | None:
    totals = {
        "the total TP": (sum(counts[::2]), found),
        "the total FN": (sum(counts[1::2]), missed),
    }
    return hunting.unmet(totals) or _SUSPECTS[bug].judge(_groups(counts))


@p.kind(14, "groups", p.Style.HUNT, judge=_exposes_it)
def bug_in_the_largest_gap(rng: Random) -> p.Problem | None:
    story, bug = rng.choice(p.STORIES), rng.choice(list(_SUSPECTS))
    found, missed = rng.randint(20, 79), rng.randint(10, 39)
    givens: dict[str, Any] = {"bug": bug, "found": found, "missed": missed}

    def candidates() -> Iterator[list[int]]:
        tp, fn = found // 2, missed // 3
        for last_tp, last_fn in [(5, 2), (0, 3), (4, 0), (0, 0), (0, 1)]:
            yield [tp, fn, found - tp - last_tp, missed - fn - last_fn, last_tp, last_fn]

    if not (both := hunting.answer_and_slip(candidates(), _exposes_it, givens)):
        return None
    (answer, slip), suspect = both, _SUSPECTS[bug]
    return p.Problem(
        story=f"A colleague wrote this to audit {story.model}. It takes `(tp, fn)` for each group. "
        "It should return the highest recall minus the lowest, leaving out any group with no real "
        "positives. It is right on most inputs.",
        exhibits=[suspect.listing],
        question=f"Share {found} true positives and {missed} false negatives among three groups, "
        "so that its result is wrong. Give TP and FN for the first group, then the second, then "
        "the third.",
        form=p.Form("counts", 6),
        answer=answer,
        slips=[slip],
        solution=[
            suspect.flaw,
            f"Try the groups {scored.listed(list(map(str, _groups(answer))))}.",
            f"On that input, {suspect.comparison(_groups(answer))}.",
        ],
        givens=givens,
    )
