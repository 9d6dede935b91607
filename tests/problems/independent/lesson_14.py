"""Lesson 14's answers, worked out without our code."""

from fractions import Fraction


def precision_from_an_uneven_sample(counts, one_in):
    flagged = [1] * counts[0] + [0] * counts[1]
    everyone = [label for label in flagged for _ in range(one_in[label])]
    return Fraction(sum(everyone), len(everyone))


def recall_from_an_audit(positives, checked, one_in):
    """The share that is positive, times the size of the part from which it was drawn."""
    parts = zip(positives, checked, one_in, strict=True)
    found, missed = (Fraction(count, n) * (n * rate) for count, n, rate in parts)
    return found / (found + missed)


def gap(groups):
    recalls = [Fraction(tp, tp + fn) for tp, fn in groups if tp or fn]
    return max((a - b for a in recalls for b in recalls), default=0)


def largest_gap_between_regions(counts):
    return gap([(tp, fn) for tp, _, fn, _ in counts])


def precision_in_the_other_region(counts, percent):
    """By odds: the prior odds times the likelihood ratio."""
    tp, fp, fn, tn = counts
    odds = Fraction(percent, 100 - percent) * Fraction(tp, tp + fn) / Fraction(fp, fp + tn)
    return odds / (1 + odds)


def region_that_fools_an_audit(answer, first, size, percent):
    tp, fp, fn, tn = answer
    return (
        sum(answer) == size
        and Fraction(fp + fn, size) == Fraction(first[1] + first[2], sum(first))
        and Fraction(tp, tp + fn or 1) == Fraction(percent, 100)
    )


def model_that_keeps_a_fairness_promise(options, models, promised):
    def odds(tp, fp, fn, tn):
        pairs = {"recall": (tp, fn), "false positive rate": (fp, tn), "precision": (tp, fp)}
        return Fraction(*pairs[promised])

    return [o for o in options if len({odds(*region) for region in models[o[-1]]}) == 1]


def bug_in_the_largest_gap(answer, bug, found, missed):
    """Each bug is written here as the right calculation on spoilt groups."""
    groups = [answer[:2], answer[2:4], answer[4:]]
    spoilt = {
        "drops a recall of 0": [group for group in groups if group[0]],
        "drops a recall of 1": [group for group in groups if group[1]],
        "counts an empty group": [group if any(group) else [0, 1] for group in groups],
        "drops a group of one": [group for group in groups if sum(group) != 1],
    }
    totals = [sum(column) for column in zip(*groups, strict=True)]
    return totals == [found, missed] and gap(spoilt[bug]) != gap(groups)
