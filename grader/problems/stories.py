"""Invented settings. In each two-class one, positives can well be 5% to 60% of the cases."""

from dataclasses import dataclass, replace


def _tried(model: str, count: int, cases: str) -> str:
    return f"{model[0].upper()}{model[1:]} is tried on {count:,} {cases}"


@dataclass(frozen=True)
class Story:
    model: str  # "a spam filter"
    case: str
    cases: str
    positive: str  # completes "the email is ..."
    negative: str

    def opening(self, count: int) -> str:
        """The model is its subject, so the next sentence can start with "It"."""
        tried = _tried(self.model, count, self.cases)
        return f"{tried}, with “{self.positive}” as the positive class."

    def with_classes_swapped(self) -> "Story":
        return replace(self, positive=self.negative, negative=self.positive)


STORIES = [
    Story("a spam filter", "email", "emails", "spam", "genuine"),
    Story("a rapid test at a clinic", "patient", "patients", "infected", "healthy"),
    Story("a camera on a production line", "tile", "tiles", "cracked", "sound"),
    Story("a bank's checker of disputed payments", "payment", "payments", "fraudulent", "honest"),
    Story("a forum's moderation model", "comment", "comments", "abusive", "harmless"),
    Story("a gardening app", "leaf", "leaves", "diseased", "healthy"),
    Story("a mushroom identifier", "mushroom", "mushrooms", "poisonous", "edible"),
    Story("a help desk's sorter", "ticket", "tickets", "urgent", "routine"),
    Story("an ultrasound scanner", "weld", "welds", "faulty", "sound"),
    Story("a weather model", "day", "days", "wet", "dry"),
    Story("a shop's review checker", "review", "reviews", "fake", "genuine"),
    Story("a sorter at a recycling plant", "bottle", "bottles", "contaminated", "clean"),
    Story("a virus scanner", "download", "downloads", "malicious", "safe"),
    Story("an airline's delay model", "flight", "flights", "late", "on time"),
    Story("a fruit grader", "apple", "apples", "bruised", "unmarked"),
    Story("a library's search engine", "article", "articles", "relevant", "irrelevant"),
]


@dataclass(frozen=True)
class Stakes:
    """A story in which one mistake is plainly the worse. The reason names no outcome or metric."""

    story: Story
    misses_are_worse: bool
    reason: str


_WHY_MISSES_ARE_WORSE = {
    "patient": "An infected patient who is sent home may become very ill, while a healthy one "
    "who is flagged only needs a second test.",
    "payment": "Paying out on a fraud costs the bank dearly, while a second look at an honest "
    "payment takes a clerk a few minutes.",
    "mushroom": "Throwing away an edible mushroom is a pity, but eating a poisonous one can "
    "mean a night in hospital.",
    "ticket": "Seeing a routine ticket early does little harm, but an urgent one that is left "
    "waiting can lose a customer.",
    "weld": "A faulty weld that is passed can burst a pipe, while a sound one that is flagged "
    "is only inspected again.",
    "download": "Holding back a safe download is a small nuisance, but one malicious file can "
    "ruin a computer.",
}
_WHY_FALSE_ALARMS_ARE_WORSE = {
    "email": "It deletes what it flags, and losing a genuine email does far more harm than "
    "seeing some spam.",
    "tile": "A cracked tile that gets through is caught at packing anyway, but a flagged tile "
    "is crushed, and sound ones are valuable.",
    "comment": "Abuse that slips through is soon reported by readers, but a flag bans the "
    "author, and people who are banned unfairly never return.",
    "review": "Accusing a real customer of lying does the shop far more harm than leaving up "
    "one more fake review.",
    "apple": "Flagged apples are pulped, at a great loss if they were unmarked. A bruised one "
    "that gets through is simply picked out by the packers.",
    "article": "Readers give up when they are shown irrelevant articles, and hardly notice if "
    "a few relevant ones are left out.",
}
STAKES = [
    Stakes(story, story.case in _WHY_MISSES_ARE_WORSE, reason)
    for story in STORIES
    if (reason := (_WHY_MISSES_ARE_WORSE | _WHY_FALSE_ALARMS_ARE_WORSE).get(story.case))
]


@dataclass(frozen=True)
class Sorter:
    """A setting with more than two classes. Any of them can well be the largest."""

    model: str
    cases: str
    classes: tuple[str, ...]  # in alphabetical order

    def opening(self, count: int) -> str:
        return f"{_tried(self.model, count, self.cases)}."


SORTERS = [
    Sorter("an app that names trees", "leaves", ("ash", "beech", "elm", "oak")),
    Sorter("a birdsong recogniser", "recordings", ("finch", "robin", "thrush", "wren")),
    Sorter("a sorter at a recycling plant", "items", ("glass", "metal", "paper", "plastic")),
    Sorter("a model that files news", "articles", ("arts", "money", "science", "sport")),
    Sorter("a traffic camera", "vehicles", ("bus", "car", "lorry", "van")),
    Sorter("a wildlife camera", "photos", ("badger", "deer", "fox", "hare")),
    Sorter("a model that tags music", "songs", ("folk", "jazz", "pop", "rock")),
    Sorter("a fitness watch", "workouts", ("cycle", "run", "swim", "walk")),
    Sorter("a shop's message router", "messages", ("billing", "delivery", "login", "returns")),
    Sorter("a model that maps land", "aerial photos", ("crops", "forest", "marsh", "town")),
]
