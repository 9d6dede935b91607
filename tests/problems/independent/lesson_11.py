"""Lesson 11's answers, worked out without our code."""

from fractions import Fraction


def cheapest_of_four_operating_points(options, points, cost_fp, cost_fn):
    costs = [fp * cost_fp + fn * cost_fn for fp, fn in points]
    return [option for option in options if costs["ABCD".index(option[-1])] == min(costs)]


def cost_to_report(validation, test, size, cost_fp, cost_fn):
    (chosen,) = cheapest_of_four_operating_points("ABC", validation, cost_fp, cost_fn)
    fp, fn = test["ABC".index(chosen)]
    return Fraction(fp * cost_fp + fn * cost_fn, size)


def saving_over_flagging_nothing(tp, fp, fn, tn, cost_fp, cost_fn):
    """Only the flagged cases differ from the baseline."""
    return Fraction(tp * cost_fn - fp * cost_fp, tp + fp + fn + tn)


def cost_on_a_resample(y_true, y_pred, rows, cost_fp, cost_fn):
    costs = [(y != p) * (cost_fn if y else cost_fp) for y, p in zip(y_true, y_pred, strict=True)]
    return Fraction(sum(costs[row] for row in rows), len(rows))


def resample_with_precision_and_recall(answer, y_true, y_pred, tp, fp, fn):
    if max(answer) > 7 or not (found := sum(y_true[row] and y_pred[row] for row in answer)):
        return False
    got = [Fraction(found, sum(column[row] for row in answer)) for column in (y_pred, y_true)]
    return got == [Fraction(tp, tp + fp), Fraction(tp, tp + fn)]


def interval_from_quantiles(shares, costs, level):
    from_middle = [abs(Fraction(str(share)) - Fraction(1, 2)) for share in shares]
    return [cost for cost, far in zip(costs, from_middle, strict=True) if far * 200 == level]


def rivals_that_are_really_better(options, measure, hundredths):
    def is_better(difference):
        return difference < 0 if measure in ("cost", "error rate") else difference > 0

    return [option for option in options if all(map(is_better, hundredths[option.strip("`")]))]
