"""A student's page: their grade, explained in the lesson's own words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from grader.checking.result import Status
from grader.classroom.deciding.decision import Decision, Work
from grader.classroom.deciding.hand_ins import grouped
from grader.classroom.deciding.scores import Score
from grader.classroom.folder import digest
from grader.classroom.output import rich_text
from grader.classroom.output.lesson_words import ExerciseWords, LessonWords
from grader.classroom.output.outcomes import Outcome, outcome_of
from grader.classroom.output.templating import template

SECTIONS_TO_REVISIT = 3
_ANSWER = "<!-- answer -->"  # where feedback-card.html leaves room for it


@dataclass(frozen=True)
class Card:
    """All that is said about one answer. Many students share one, so it leaves the answer out."""

    before: str
    after: str
    link: Markup
    section: str
    lost: float
    is_settled: bool  # with full points, so the answer is folded away


@dataclass(frozen=True)
class Revisit:
    section: str
    lost: float
    links: Markup


class FeedbackPages:
    """The pages of one lesson. Once it has been exported, they are on the terms of that upload."""

    def __init__(self, decision: Decision, words: LessonWords, titles: Mapping[str, str]) -> None:
        self.decision, self.words, self.titles = decision, words, titles
        upload = decision.last_upload(words.name)
        self.auto_only = bool(upload and upload.auto_only)
        self.uploads = [upload for upload in decision.columns if words.name in upload.lessons]
        self._cards: dict[tuple, Card] = {}
        named = [words.name, *(lesson for upload in self.uploads for lesson in upload.lessons)]
        self._shared = digest(words, self.auto_only, self.uploads, [*map(titles.get, named)])

    def basis(self, work: Work) -> str:
        """A digest of all that the work's page is made from."""
        who, decision = work.student.id, self.decision
        sums = [decision.grade(who, upload) for upload in self.uploads]
        sent = [bool(decision.work(who, name)) for one in self.uploads for name in one.lessons]
        return digest(self._shared, work.digest, sums, sent)

    def page(self, work: Work) -> str:
        cards = [self._card(score) for score in work.scores]
        answers = map(self._answer, work.scores, cards)
        body = (card.before + text + card.after for card, text in zip(cards, answers, strict=True))
        unmarked = (score for score in work.scores if score.counts and score.points is None)
        return template("feedback.html").render(
            work=work,
            grade=work.grade(self.auto_only),
            auto_only=self.auto_only,
            decision=self.decision,
            uploads=self.uploads,
            titles=self.titles,
            unmarked=sum(score.item.max_points for score in unmarked),
            revisit=_to_revisit(cards),
            cards=Markup("".join(body)),
        )

    def _card(self, score: Score) -> Card:
        item = score.item
        key = (repr(item.result), item.points, item.was_handed_out, bool(item.answer))
        marking = _marking(score) if score.marks else ()
        version = item.drawn and item.drawn.version
        whole = (*key, bool(item.pictures), score.comment, version, *marking)
        if whole not in self._cards:
            self._cards[whole] = self._new_card(score)
        return self._cards[whole]

    def _new_card(self, score: Score) -> Card:
        item, outcome = score.item, outcome_of(score)
        words = self.words.exercises[item.name]
        is_counted = score.counts and (item.is_automatic or not self.auto_only)
        is_settled = outcome is Outcome.FULL and item.is_automatic and not score.comment
        has_lost = is_counted and outcome not in (Outcome.FULL, Outcome.OPEN)
        anchor = f"exercise-{list(self.words.exercises).index(item.name) + 1}"
        text = template("feedback-card.html").render(
            score=score,
            words=words,
            anchor=anchor,
            outcome=outcome,
            question=_question(words, item.result.mistake),
            is_counted=is_counted,
            is_settled=is_settled,
            has_lost=has_lost,
            shows_diagnosis=_shows_diagnosis(score),
        )
        before, _, after = text.partition(_ANSWER)
        lost = item.max_points - (score.points or 0) if has_lost else 0
        link = Markup('<a href="#{}">{}</a>').format(anchor, words.heading)
        return Card(before, after, link, item.section, lost, is_settled)

    def _answer(self, score: Score, card: Card) -> str:
        item = score.item
        if not card.after:
            return ""
        if not self.words.exercises[item.name].is_code:
            return str(rich_text.markdown(item.answer, item.pictures))
        # Colouring is the slowest part of a page, and a folded answer is seldom read.
        show = rich_text.plain if card.is_settled or item.drawn else rich_text.code
        return str(show(item.answer)) + str(rich_text.markdown("", item.pictures))


def _marking(score: Score) -> tuple[Any, ...]:
    return score.manual, score.extra_credit, score.doubt, *score.rubric_lines


def _shows_diagnosis(score: Score) -> bool:
    """Once a person has scored what the grader could not, the grader has nothing to add."""
    was_judged = score.item.is_automatic and score.item.points is not None
    return was_judged or score.status is not Status.MARKED


def _question(words: ExerciseWords, mistake: str) -> Markup:
    """With the option that was wrongly chosen pointed out."""
    question = rich_text.markdown(words.question)
    if not (chosen := re.fullmatch(r"chose \((\w)\)", mistake)):
        return question
    option = rf"(?i)<li>(\s*(?:<p>)?)(?=(?:<strong>)?\(?{chosen[1]}[.)])"
    marked = r'<li class="chosen">\1<span class="tag">Your choice</span> '
    return Markup(re.sub(option, marked, str(question), count=1))


def _to_revisit(cards: Sequence[Card]) -> list[Revisit]:
    """The sections where most was lost. Of equals the earlier leads, as the later builds on it."""
    by_section = grouped((card for card in cards if card.lost > 0), lambda card: card.section)
    sections = [
        Revisit(name, sum(c.lost for c in found), Markup("; ").join(c.link for c in found))
        for name, found in by_section.items()
    ]
    return sorted(sections, key=lambda section: -section.lost)[:SECTIONS_TO_REVISIT]
