"""Lesson 6's answers, worked out without our code."""

from collections import Counter
from fractions import Fraction
from statistics import mean


def counts_of_one_class(matrix, place):
    seen = Counter()
    for truth, row in enumerate(matrix):
        for said, count in enumerate(row):
            seen[truth == place, said == place] += count
    return [seen[True, True], seen[False, True], seen[True, False], seen[False, False]]


def predictions_from_a_report(rows, place):
    """The only number of calls that would be printed as this precision and recall."""
    precision, recall, _, support = rows[place]
    found = [tp for tp in range(1, int(support) + 1) if round(tp / support, 2) == recall]
    (calls,) = {n for tp in found for n in range(tp, 4 * tp) if round(tp / n, 2) == precision}
    return calls


def f1_of_each_class(matrix):
    columns = list(zip(*matrix, strict=True))
    return [Fraction(2 * row[c], sum(row) + sum(columns[c])) for c, row in enumerate(matrix)]


def macro_f1_from_a_matrix(matrix):
    return mean(f1_of_each_class(matrix))


def micro_f1_from_counts(counts):
    return Fraction(sum(row[0] for row in counts), sum(counts[0]))  # accuracy


def average_for_the_stakes(f1_scores, supports, say):
    votes = {"equal": [1, 1, 1], "by size": supports}[say]
    return sum(score * n for score, n in zip(f1_scores, votes, strict=True)) / sum(votes)


def bug_in_macro_f1(answer, bug, cases, right):
    matrix = [answer[start : start + 3] for start in (0, 3, 6)]
    counts = [counts_of_one_class(matrix, place) for place in range(3)]
    fits = (sum(answer), sum(row[0] for row in counts)) == (cases, right)
    if not fits or any(tn == cases for *_, tn in counts):
        return False
    is_kept = {
        "skips a class with no real cases": [tp + fn for tp, _, fn, _ in counts],
        "skips a class that is never predicted": [tp + fp for tp, fp, _, _ in counts],
        "skips a class that is never right": [tp for tp, *_ in counts],
        "skips a class that is never missed": [fn for _, _, fn, _ in counts],
    }[bug]
    scores = f1_of_each_class(matrix)
    return mean(scores) != mean(s for s, kept in zip(scores, is_kept, strict=True) if kept)
