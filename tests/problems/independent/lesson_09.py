"""Lesson 9's answers, worked out without our code."""

from fractions import Fraction


def point(y_true, scores, threshold):
    """Recall and precision."""
    flagged = [y for y, s in zip(y_true, scores, strict=True) if s >= threshold]
    return Fraction(sum(flagged), sum(y_true) or 1), Fraction(sum(flagged), len(flagged))


def area(points):
    total = before = 0
    for recall, precision in points:
        total, before = total + (recall - before) * precision, recall
    return total


def average_precision_from_cases(y_true, scores):
    return area(point(y_true, scores, threshold) for threshold in sorted(set(scores))[::-1])


def precision_at_k_with_a_tie(y_true, scores, k):
    return point(y_true, scores, sorted(scores)[-k])[1]


def false_alarms_from_a_pr_curve(points, thresholds, threshold, positives):
    recall, precision = (Fraction(str(value)) for value in points[thresholds.index(threshold)])
    return recall * positives * (1 - precision) / precision


def average_precision_from_a_curve(points):
    """The mean height of ten thin strips."""
    return sum(next(y for x, y in points if x > (strip + 0.5) / 10) for strip in range(10)) / 10


def labels_for_points_of_a_pr_curve(answer, scores, thresholds, tps, positives):
    high, low = (point(answer, scores, threshold) for threshold in thresholds)
    few, many = (sum(score >= threshold for score in scores) for threshold in thresholds)
    wanted = Fraction(tps[0], positives), Fraction(tps[0], few), Fraction(tps[1], many)
    return (*high, low[1]) == wanted


def what_copies_and_thresholds_move(options, counts, change, label, amount):
    """Makes cases with those counts at a threshold of 3, and measures before and after."""

    def measure(tally, threshold):
        def count(y, low, high=9):
            return sum(n for (truth, s), n in tally.items() if truth == y and low <= s <= high)

        def precision(at):
            return Fraction(count(1, at), count(1, at) + count(0, at))

        positives, negatives = count(1, 0), count(0, 0)
        won = sum(count(1, s, s) * (count(0, 0, s - 1) + count(0, 0, s)) for s in range(1, 5))
        return {
            "Recall": Fraction(count(1, threshold), positives),
            "The false positive rate": Fraction(count(0, threshold), negatives),
            "Precision": precision(threshold),
            "ROC AUC": Fraction(won, 2 * positives * negatives),
            "Average precision": sum(count(1, s, s) * precision(s) for s in range(1, 5))
            / positives,
        }

    tp, fp, fn, tn = counts
    tally = {(1, 4): tp, (0, 4): fp, (1, 1): fn, (0, 1): tn}
    for far, near in [(4, 3), (1, 2)]:  # some of the named class lie just each side of it
        tally[label, far] -= amount
        tally[label, near] = amount
    copied = {(y, s): n * (amount if y == label else 1) for (y, s), n in tally.items()}
    after = measure(*{"copy": (copied, 3), "lower": (tally, 2), "raise": (tally, 4)}[change])
    return [option for option in options if measure(tally, 3)[option] != after[option]]


def bug_in_average_precision(answer, bug, y_true, fixed):
    """Each bug is written here as the right calculation on spoilt scores, or its effect."""
    if any(answer[case - 1] != s for case, s in fixed) or min(answer) < 0 or max(answer) > 1:
        return False
    exact = [Fraction(str(score)) for score in answer]
    if bug == "splits ties":
        order = sorted(range(6), key=lambda row: (exact[row], y_true[row]))
        got = average_precision_from_cases(y_true, [order.index(row) for row in range(6)])
    elif bug == "uses a grid":
        got = average_precision_from_cases(y_true, [min(s * 100 // 1, 100) for s in exact])
    else:
        thresholds = {score for y, score in zip(y_true, exact, strict=True) if y}
        got = sum(point(y_true, exact, threshold)[1] for threshold in thresholds) / len(thresholds)
    return got != average_precision_from_cases(y_true, exact)
