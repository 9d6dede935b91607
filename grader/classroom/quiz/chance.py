"""Whether wrong answers fit another login's versions better than chance allows."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase, digits

import numpy as np

from grader.checking.result import Status
from grader.classroom.judging.results import Judged
from grader.classroom.quiz.key import Edition, Question
from grader.classroom.quiz.scoring import value_of
from grader.problems.model import TOLERANCE

FALSE_ALARMS = 0.05  # the most that an honest class should expect, whatever its size
FEWEST_FITS = 3


@dataclass(frozen=True)
class Fit:
    login: str
    answers: int


class Candidates:
    """Logins, with the version that each has of each question."""

    def __init__(self, edition: Edition, logins: Iterable[str]) -> None:
        self.logins = sorted(logins)
        versions = [edition.versions(login) for login in self.logins]
        self.versions = np.array(versions, dtype=int).reshape(-1, len(edition.questions))


class WrongAnswers:
    """For each of one student's wrong answers, the versions for which it would be right."""

    def __init__(self, edition: Edition, judged: Judged) -> None:
        self.fits: dict[int, np.ndarray] = {}
        for n, (question, item) in enumerate(zip(edition.questions, judged.items, strict=True)):
            if item.result.status is Status.WRONG and item.drawn and not question.has_judge:
                with suppress(ValueError):  # it has several answers, all wrong
                    value = value_of(edition, item.drawn.problem, item.answer)
                    if (fits := _fitting(question, value)).any():
                        self.fits[n] = fits

    def could_tell(self, class_size: int, candidates: int = 1) -> bool:
        """Whether even a login that fitted them all would be beyond chance."""
        chance = math.prod(fits.mean() for fits in self.fits.values())
        return len(self.fits) >= FEWEST_FITS and chance * class_size * candidates < FALSE_ALARMS

    def best_fit(self, candidates: Candidates, class_size: int) -> Fit | None:
        """Versions are dealt by a hash, so the chance of each fit is known exactly."""
        if not (candidates.logins and self.could_tell(class_size, len(candidates.logins))):
            return None
        matches = np.array([fits[candidates.versions[:, n]] for n, fits in self.fits.items()])
        shares = np.array([fits.mean() for fits in self.fits.values()])
        best = int((surprises := -np.log(shares) @ matches).argmax())
        allowed = FALSE_ALARMS / class_size / len(candidates.logins)
        if (count := int(matches[:, best].sum())) < FEWEST_FITS:
            return None
        is_beyond_chance = math.exp(-surprises[best]) < allowed and (
            _chance_of(surprises[best], shares) < allowed
        )
        return Fit(candidates.logins[best], count) if is_beyond_chance else None


def _chance_of(surprise: float, shares: Iterable[float]) -> float:
    """That a login taken at random fits at least so surprisingly."""
    chances = {0.0: 1.0}
    for share in shares:
        after = {total: chance * (1 - share) for total, chance in chances.items()}
        for total, chance in chances.items():
            more = math.ceil((total - math.log(share)) * 100) / 100  # up, so never too small
            after[more] = after.get(more, 0) + chance * share
        chances = after
    return sum(chance for total, chance in chances.items() if total >= surprise - 1e-9)


def _fitting(question: Question, value: object) -> np.ndarray:
    if (answers := _answers(question)) is None:
        return np.zeros(len(question.pool), dtype=bool)
    if isinstance(value, str):
        return answers == value
    return (abs(answers - np.array(value)) < TOLERANCE).reshape(len(answers), -1).all(axis=1)


@lru_cache(maxsize=256)
def _answers(question: Question) -> np.ndarray | None:
    """None if its versions take answers of different forms."""
    is_uniform = len({problem.form for problem in question.pool}) == 1
    return np.array([problem.answer for problem in question.pool]) if is_uniform else None


def one_slip_away(login: str) -> Iterator[str]:
    """With one character left out, added or changed, or two exchanged."""
    keys: Sequence[str] = ["", *ascii_lowercase, *digits, *"._-"]
    for at in range(len(login) + 1):
        head, tail = login[:at], login[at:]
        yield from (head + key + rest for key in keys for rest in (tail, tail[1:]))
        yield head + tail[1:2] + tail[:1] + tail[2:]
