"""Which claims about a change are true, worked out on lists of cases without our code."""

from collections import Counter
from fractions import Fraction

TP, FP, FN, TN = (1, 1), (0, 1), (1, 0), (0, 0)  # truth, then prediction


def metrics(cases):
    tp, fp, fn, tn = map(Counter(cases).__getitem__, [TP, FP, FN, TN])
    precision, recall = Fraction(tp, tp + fp), Fraction(tp, tp + fn)
    specificity = Fraction(tn, tn + fp)
    return {
        "Precision": precision,
        "Recall": recall,
        "Specificity": specificity,
        "The false positive rate": 1 - specificity,
        "NPV": Fraction(tn, tn + fn),
        "Accuracy": Fraction(tp + tn, len(cases)),
        "Balanced accuracy": (recall + specificity) / 2,
        "F1": 2 / (1 / precision + 1 / recall) if tp else 0,
    }


def true_claims(options, cases_before, cases_after):
    before, after = metrics(cases_before), metrics(cases_after)
    true = {f"{name} rises." for name in before if after[name] > before[name]}
    true |= {f"{name} falls." for name in before if after[name] < before[name]}
    true |= {f"{name} stays the same." for name in before if after[name] == before[name]}
    return true & set(options)


def after_a_change(options, tp, fp, fn, tn, change, k):
    positives, negatives = [TP] * tp + [FN] * fn, [FP] * fp + [TN] * tn
    cases = positives + negatives
    changed = {
        "negatives times k": lambda: positives + negatives * k,
        "positives times k": lambda: positives * k + negatives,
        "k more true negatives": lambda: cases + [TN] * k,
        "other class positive": lambda: [(1 - truth, 1 - said) for truth, said in cases],
        "FP and FN exchanged": lambda: [(said, truth) for truth, said in cases],
        "k more flags in each class": lambda: positives[:-k] + negatives[:-k] + [TP, FP] * k,
    }
    return true_claims(options, cases, changed[change]())


what_moves_with_prevalence = what_f1_does_not_see = after_a_change
what_moves_with_the_class_sizes = after_a_change


def what_moves_with_the_threshold(options, y_true, scores, old, new):
    def cases(threshold):
        return [(t, int(score >= threshold)) for t, score in zip(y_true, scores, strict=True)]

    return true_claims(options, cases(old), cases(new))
