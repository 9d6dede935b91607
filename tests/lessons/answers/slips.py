"""One short answer for each kind of slip, after the words that its message must hold."""

SLIPS = [
    ("`np.array(y_pred)` works something out", """
def false_positives(y_true, y_pred):
    y_true = np.array(y_true)
    np.array(y_pred)
    return np.sum((y_true == 0) & (y_pred == 1))
"""),
    ("`np.insert(cuts, 0, np.inf)` works something out", """
def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
    cuts = np.unique(scores)
    np.insert(cuts, 0, np.inf)
    rows = np.array(counts_at_thresholds(y_true, scores, cuts), dtype=float)
    return cuts[np.argmin(rows[:, 1] * cost_fp + rows[:, 2] * cost_fn)]
"""),
    ("Store what it returns", """
def error_rate(y_true, y_pred):
    accuracy(y_true, y_pred)
    return 1 - share
"""),
    ("`pair.sort()` makes its change in place", """
def majority_baseline_accuracy(y_true):
    pair = [np.mean(y_true), 1 - np.mean(y_true)]
    pair = pair.sort()
    return pair[1]
"""),
    ("`np.fill_diagonal(table, -1)` makes its change in place", """
def most_confused_pair(matrix):
    table = np.array(matrix)
    table = np.fill_diagonal(table, -1)
    return divmod(table.argmax(), len(table))
"""),
    ("`except ZeroDivisionError` is never reached", """
def precision(y_true, y_pred):
    flagged = np.array(y_true)[np.array(y_pred) == 1]
    try:
        return flagged.sum() / len(flagged)
    except ZeroDivisionError:
        return 0.0
"""),
    ("compares a whole tuple", """
def harmonic_mean(a, b):
    return 0.0 if (a, b) == 0 else 2 * a * b / (a + b)
"""),
    ("The comma after `1 - accuracy(y_true, y_pred)`", """
def error_rate(y_true, y_pred):
    return 1 - accuracy(y_true, y_pred),
"""),
    ("`zip` walks through", """
def true_positives(y_true, y_pred):
    return sum(1 for t in y_true for p in y_pred if t == 1 and p == 1)
"""),
    ("only once", """
def accuracy(y_true, y_pred):
    pairs = zip(y_true, y_pred)
    ones = sum(1 for t, p in pairs if t and p)
    zeros = sum(1 for t, p in pairs if not t and not p)
    return (ones + zeros) / len(y_true)
"""),
    ("to be an axis", """
def majority_baseline_accuracy(y_true):
    ones = np.count_nonzero(y_true)
    return np.max(ones, len(y_true) - ones) / len(y_true)
"""),
    ("packed into one argument", """
def roc_auc(y_true, scores):
    curve = roc_points(y_true, scores)
    return trapezoid_area(curve)
"""),
    ("only the dict's keys", """
def accuracy(y_true, y_pred):
    tally = {"right": np.sum(np.equal(y_true, y_pred))}
    for name, count in tally:
        share = count / len(y_true)
    return share
"""),
    ("`rows.append(counts)` comes after the loop", """
def counts_at_thresholds(y_true, scores, thresholds):
    rows = []
    for cut in thresholds:
        counts = count_outcomes(y_true, apply_threshold(scores, cut))
    rows.append(counts)
    return rows
"""),
    ("is still there", """
def error_rate(y_true, y_pred):
    raise NotImplementedError()
    return 1 - accuracy(y_true, y_pred)
"""),
    ("`tp` is right on ordinary inputs. `fp`, `fn` and `tn` are still missing", """
def one_vs_rest_counts(matrix):
    return np.diag(matrix), ..., ..., ...
"""),
    ("does not combine them yet", """
def f1(y_true, y_pred):
    return [recall(y_true, y_pred), precision(y_true, y_pred)]
"""),
    ("the right one is among them", """
def majority_baseline_accuracy(y_true):
    return np.mean(y_true), np.mean(np.equal(y_true, 0))
"""),
    ("two slips. One is in `len(x) - 2`", """
def trapezoid_area(x, y):
    return sum((x[i + 1] - x[i]) * (y[i] + y[i + 1]) for i in range(len(x) - 2))
"""),
    ("`count_outcomes(y_pred, y_true)` has its first two", """
def specificity(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_pred, y_true)
    return tn / tn + fp if tn else 0.0
"""),
    ("leaves out the resamples that hold only one class", """
def bootstrap_interval(y_true, y_pred, metric, n_resamples=1000, level=0.95, seed=0):
    t, p = np.array(y_true), np.array(y_pred)
    draws = np.random.default_rng(seed).integers(len(t), size=(n_resamples, len(t)))
    values = [metric(t[rows], p[rows]) for rows in draws if t[rows].any()]
    return np.quantile(values, [0.5 - level / 2, 0.5 + level / 2])
"""),
    ("The epsilon in `tp / (tp + fn + 1e-09)`", """
def threshold_for_recall(y_true, scores, target):
    for cut in np.unique(scores)[::-1]:
        tp, fp, fn, tn = count_outcomes(y_true, np.array(scores) >= cut)
        if tp / (tp + fn + 1e-9) >= target:
            return cut
"""),
    ("There is a second thing. `round(", """
def specificity(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    return round(tn / (tn + fn + 1e-6), 2)
"""),
    ("`longer = np.append(values, more)`", """
def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
    scores.append(np.inf)
    return min(scores)
"""),
]  # fmt: skip
