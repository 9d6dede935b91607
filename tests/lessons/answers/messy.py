"""Wrong answers with Python slips, or two slips at once, after words that the card must hold."""

MESSY = [
    (
        "never uses its arguments",
        """
def mcc(y_true, y_pred):
    return 0.0
""",
    ),
    (
        "`d >= 0`",
        """
def mcc(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    d = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    if d >= 0:
        return 0.0
    return (tp * tn - fp * fn) / d**0.5
""",
    ),
    (
        "only the last value is compared",
        """
def mcc(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    if tp + fp or tp + fn or tn + fp or tn + fn == 0:
        return 0.0
    return (tp * tn - fp * fn) / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5
""",
    ),
    (
        "`*` is missing",
        """
def mcc(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    return (tp * tn - fp * fn) / ((tp + fp)(tp + fn)(tn + fp)(tn + fn)) ** 0.5
""",
    ),
    (
        "`np.sqrt`",
        """
def mcc(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    return (tp * tn - fp * fn) / sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
""",
    ),
    (
        "`tp - fp`",
        """
def mcc(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    product = (tp - fp) * (tp + fn) * (tn + fp) * (tn + fn)
    if product == 0:
        return 0.0
    return (tp * tn - fp * fn) / product**0.5
""",
    ),
    (
        "by their first item",
        """
def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
    cuts = list(np.unique(scores)) + [np.inf]
    rows = counts_at_thresholds(y_true, scores, cuts)
    pairs = [(t, cost_fp * r[1] + cost_fn * r[2]) for t, r in zip(cuts, rows)]
    return min(pairs)[0]
""",
    ),
    (
        "dict's keys",
        """
def best_f1_threshold(y_true, scores):
    d = {}
    for t in np.unique(scores):
        tp, fp, fn, tn = count_outcomes(y_true, apply_threshold(scores, t))
        d[t] = 2 * tp / (2 * tp + fp + fn)
    return max(d)
""",
    ),
    (
        "is given the scores",
        """
def best_f1_threshold(y_true, scores):
    values = []
    for t in np.unique(scores):
        tp, fp, fn, tn = count_outcomes(y_true, scores)
        values.append(2 * tp / (2 * tp + fp + fn))
    return np.unique(scores)[np.argmax(values)]
""",
    ),
    (
        "own brackets",
        """
def true_positives(y_true, y_pred):
    return np.sum(np.asarray(y_true) == 1 & np.asarray(y_pred) == 1)
""",
    ),
    (
        "does not keep it",
        """
def false_positives(y_true, y_pred):
    n = 0
    for i in range(len(y_true)):
        if y_true[i] == 0 and y_pred[i] == 1:
            n + 1
    return n
""",
    ),
    (
        "counts the false negatives",
        """
def false_positives(y_true, y_pred):
    n = 0
    for t, p in zip(y_true, y_pred):
        if t == 1 and p == 0:
            n += 1
        return n
""",
    ),
    (
        "number with text",
        """
def true_positives(y_true, y_pred):
    return sum(1 for t, p in zip(y_true, y_pred) if t == "1" and p == "1")
""",
    ),
    (
        "returns text",
        """
def accuracy(y_true, y_pred):
    correct = sum(a == b for a, b in zip(y_true, y_pred))
    return f"{correct / len(y_true) * 100:.1f}%"
""",
    ),
    (
        "starts again",
        """
def count_positives(y_true):
    for y in y_true:
        count = 0
        count += y
    return count
""",
    ),
    (
        "comma is missing",
        """
def binary_confusion_matrix(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    return [[tn, fp] [fn, tp]]
""",
    ),
    (
        "prediction in the rows",
        """
def confusion_matrix(y_true, y_pred, labels=None):
    if labels is None:
        labels = sorted(set(y_true) | set(y_pred))
    m = [[0] * len(labels)] * len(labels)
    for a, b in zip(y_true, y_pred):
        m[labels.index(b)][labels.index(a)] += 1
    return m
""",
    ),
    (
        "total of its column",
        """
def normalize_rows(matrix):
    m = np.array(matrix)
    return np.round(m / m.sum(axis=0) * 100, 1)
""",
    ),
    (
        "`~` on integers",
        """
def precision(y_true, y_pred):
    t, p = np.array(y_true), np.array(y_pred)
    tp, fp = np.sum(t & p), np.sum(~t * p)
    return tp / (tp + fp) if tp + fp else 0.0
""",
    ),
    (
        "which is precision",
        """
def recall(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    return round(100 * tp / (tp + fp), 2)
""",
    ),
    (
        "prints, but returns nothing",
        """
def recall(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    if tp + fn == 0:
        return 0.0
    print(tp / (tp + fn))
""",
    ),
    (
        "also goes wrong on plain lists",
        """
def recall(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    return tp / np.sum(y_true == 1)
""",
    ),
    (
        "not in the order",
        """
def npv(y_true, y_pred):
    tn, fp, fn, tp = count_outcomes(y_true, y_pred)
    return tn / (tn + fn) if tn + fn else 0
""",
    ),
    (
        "Did you mean `tp`",
        """
def precision(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    return TP / (TP + FP)
""",
    ),
    (
        "only item 3",
        """
def f1(y_true, y_pred):
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return p, r, 2 * p * r / (p + r + 1e-12)
""",
    ),
    (
        "not a power",
        """
def fbeta(y_true, y_pred, beta):
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return (1 + beta^2) * p * r / (beta^2 * p + r)
""",
    ),
    (
        "`fp`, `fn` and `tn` are",
        """
def one_vs_rest_counts(matrix):
    m = np.array(matrix)
    tp = np.diag(m)
    fp, fn = m.sum(1), m.sum(0)
    return tp, fp, fn, m.sum() - tp
""",
    ),
    (
        "The epsilon in `tp / (np.sum(y_pred == c) + 1e-08)`",
        """
def macro_f1(y_true, y_pred):
    y_true, y_pred, f = np.array(y_true), np.array(y_pred), []
    for c in np.unique(y_true):
        tp = np.sum((y_true == c) & (y_pred == c))
        p, r = tp / (np.sum(y_pred == c) + 1e-8), tp / (np.sum(y_true == c) + 1e-8)
        f.append(2 * p * r / (p + r + 1e-8))
    return np.mean(f)
""",
    ),
    (
        "several names",
        """
def roc_points(y_true, scores):
    fpr = tpr = [0]
    for t in np.unique(scores)[::-1]:
        tp, fp, fn, tn = count_outcomes(y_true, np.array(scores) >= t)
        fpr.append(fp / (fp + tn))
        tpr.append(tp / (tp + fn))
    return fpr, tpr
""",
    ),
    (
        "fixed grid",
        """
def roc_points(y_true, scores):
    fpr, tpr = [], []
    for t in np.linspace(0, 1, 1001):
        tp, fp, fn, tn = count_outcomes(y_true, np.array(scores) >= t)
        fpr.append(fp / (fp + tn))
        tpr.append(tp / (tp + fn))
    return fpr, tpr
""",
    ),
    (
        "fixed grid",
        """
def roc_points(y_true, scores):
    fpr, tpr = [0], [0]
    for t in [1, 0.8, 0.6, 0.4, 0.2, 0]:
        tp, fp, fn, tn = count_outcomes(y_true, np.array(scores) >= t)
        fpr.append(fp / (fp + tn))
        tpr.append(tp / (tp + fn))
    return fpr, tpr
""",
    ),
    (
        "lacks its first point",
        """
def roc_points(y_true, scores):
    fpr, tpr = [], []
    for t in sorted(set(scores), reverse=True):
        tp, fp, fn, tn = count_outcomes(y_true, np.array(scores) >= t)
        fpr.append(fp / (fp + tn))
        tpr.append(tp / (tp + fn))
    return tpr, fpr
""",
    ),
    (
        "fixed grid",
        """
def roc_auc(y_true, scores):
    fpr, tpr = [], []
    for i in range(101):
        t = i / 100
        tp, fp, fn, tn = count_outcomes(y_true, np.array(scores) >= t)
        fpr.append(fp / (fp + tn))
        tpr.append(tp / (tp + fn))
    return trapezoid_area(fpr, tpr)
""",
    ),
    (
        "not the rank",
        """
def roc_auc(y_true, scores):
    y = np.array(y_true)
    ranks = np.argsort(scores) + 1
    p, n = y.sum(), len(y) - y.sum()
    return (ranks[y == 1].sum() - p * (p + 1) / 2) / (p * n)
""",
    ),
    (
        "eleven fixed levels",
        """
def average_precision(y_true, scores):
    p, r = map(np.array, pr_points(y_true, scores))
    return np.mean([p[r >= t].max() for t in np.linspace(0, 1, 11)])
""",
    ),
    (
        "leaves out the last case",
        """
def true_negatives(y_true, y_pred):
    i = n = 0
    while i < len(y_true) - 1:
        if y_true[i] == 0 and y_pred[i] == 0:
            n =+ 1
        i += 1
    return n
""",
    ),
    (
        "`0.0` on every input",
        """
def precision(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    return tp / (tp + fp) if tp + fp == 0 else 0.0
""",
    ),
    (
        "does not combine them yet",
        """
def recall(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    return tp, tp + fn
""",
    ),
    (
        "divides before",
        """
def harmonic_mean(a, b):
    return 2 / 1 / a + 1 / b
""",
    ),
    (
        "`.append` changes",
        """
def apply_threshold(scores, threshold):
    out = []
    for s in scores:
        out = out.append(int(s >= threshold))
    return out
""",
    ),
    (
        "may not beat",
        """
def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
    best, best_t = 0, None
    for t in np.append(np.unique(scores), np.inf):
        tp, fp, fn, tn = count_outcomes(y_true, apply_threshold(scores, t))
        if cost_fp * fp + cost_fn * fn < best:
            best, best_t = cost_fp * fp + cost_fn * fn, t
    return best_t
""",
    ),
    (
        "comes after the loop",
        """
def roc_points(y_true, scores):
    fpr, tpr = [0], [0]
    for t in np.unique(scores)[::-1]:
        tp, fp, fn, tn = count_outcomes(y_true, np.array(scores) >= t)
    fpr.append(fp / (fp + tn))
    tpr.append(tp / (tp + fn))
    return fpr, tpr
""",
    ),
]
