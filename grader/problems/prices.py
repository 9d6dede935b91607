"""Invented prices for the two mistakes, in the stories where money is a fair measure."""

from dataclasses import dataclass
from random import Random

from grader.problems.stories import STORIES, Story

# For each kind of case: what a false alarm is and may cost, then the same for a miss.
_MISTAKES = {
    "emails": ("Losing a genuine email", range(5, 13), "Letting spam through", range(1, 4)),
    "tiles": ("Scrapping a sound tile", range(2, 7), "Selling a cracked tile", range(12, 25)),
    "payments": (
        "Holding up an honest payment", range(10, 45, 5), "Missing a fraud", range(60, 130, 10),
    ),
    "welds": ("Redoing a sound weld", range(30, 90, 10), "Missing a fault", range(120, 320, 20)),
    "tickets": (
        "Rushing a routine ticket", range(5, 16), "Delaying an urgent ticket", range(25, 65, 5),
    ),
    "downloads": (
        "Blocking a safe download", range(4, 11), "Allowing a malicious download", range(20, 55, 5),
    ),
    "days": (
        "Covering a market stall on a dry day", range(10, 35, 5),
        "Leaving a market stall uncovered on a wet day", range(50, 130, 10),
    ),
    "reviews": ("Removing a genuine review", range(8, 16), "Keeping a fake review", range(2, 6)),
}  # fmt: skip


@dataclass(frozen=True)
class Prices:
    story: Story
    fp: int
    fn: int
    in_words: str

    def total(self, fp: int, fn: int) -> int:
        return self.fp * fp + self.fn * fn

    def working(self, fp: int, fn: int) -> str:
        return f"{fp} × £{self.fp} + {fn} × £{self.fn} = £{self.total(fp, fn):,}"

    @property
    def givens(self) -> dict[str, int]:
        return {"cost_fp": self.fp, "cost_fn": self.fn}


def draw_prices(rng: Random) -> Prices:
    story = rng.choice([story for story in STORIES if story.cases in _MISTAKES])
    false_alarm, fp_prices, miss, fn_prices = _MISTAKES[story.cases]
    fp, fn = rng.choice(fp_prices), rng.choice(fn_prices)
    sentences = rng.sample([f"{false_alarm} costs £{fp}.", f"{miss} costs £{fn}."], 2)
    return Prices(story, fp, fn, " ".join(sentences))
