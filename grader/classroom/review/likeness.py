"""Which written answers are alike. It sets their order and gives hints, and changes no grade."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

_WORD = r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+"  # Chinese and Japanese have no spaces
_BLOCK = 4000  # answers compared at once, which bounds the memory
_NEAR_COPY = 0.6  # cosine of their sets of three-word phrases
_FEWEST_PHRASES = 10  # short answers agree by chance


@dataclass(frozen=True)
class NearCopies:
    of_model: set[int]
    of_others: dict[int, tuple[int, int]]  # how many others, and the nearest


def _counts(texts: Sequence[str], words: int, signed: bool) -> np.ndarray:
    vectoriser = HashingVectorizer(
        n_features=1024,
        token_pattern=_WORD,
        ngram_range=(words, words),
        alternate_sign=signed,
        norm=None,
        dtype=np.float32,
    )
    return vectoriser.transform(texts)


def alike_together(texts: Sequence[str], model: str) -> list[int]:
    """Positions in `texts`, from the one most like the model, each followed by its nearest."""
    if not texts:
        return []
    weights = TfidfTransformer(sublinear_tf=True).fit_transform(_counts([*texts, model], 1, False))
    vectors = weights.toarray()
    by_likeness = np.argsort(-(vectors[:-1] @ vectors[-1]), kind="stable")
    blocks = (by_likeness[start : start + _BLOCK] for start in range(0, len(texts), _BLOCK))
    return [int(block[n]) for block in blocks for n in _chain(vectors[block])]


def _chain(vectors: np.ndarray) -> list[int]:
    likeness, order = vectors @ vectors.T, [0]
    used = np.zeros(len(vectors), dtype=bool)
    for _ in range(len(vectors) - 1):
        used[order[-1]] = True
        order.append(int(np.argmax(np.where(used, -1, likeness[order[-1]]))))
    return order


def near_copies(texts: Sequence[str], model: str) -> NearCopies:
    phrases = _counts([*texts, model], 3, True).toarray()  # type: ignore[attr-defined]
    size = np.square(phrases).sum(axis=1, keepdims=True)
    vectors = np.where(size >= _FEWEST_PHRASES, phrases / np.sqrt(np.maximum(size, 1)), 0)
    answers, found = vectors[:-1].astype(np.float32), {}
    for start in range(0, len(texts), 500):
        for index, row in enumerate(answers[start : start + 500] @ answers.T, start):
            row[index] = 0
            if count := int((row >= _NEAR_COPY).sum()):
                found[index] = count, int(row.argmax())
    return NearCopies(set(np.flatnonzero(answers @ vectors[-1] >= _NEAR_COPY).tolist()), found)
