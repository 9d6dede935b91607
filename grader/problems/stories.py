"""Invented settings for two-class problems. In each, positives can well be 5% to 60% of cases."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Story:
    model: str  # "a spam filter"
    case: str
    cases: str
    positive: str  # completes "the email is ..."
    negative: str

    def opening(self, count: int) -> str:
        tried = f"{self.model[0].upper()}{self.model[1:]} is tried on {count:,} {self.cases}."
        return f"{tried} The positive class is “{self.positive}”."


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
