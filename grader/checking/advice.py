"""Keeps only the advice that fits the code that was written.

Behaviour picks a mistake, but many programs behave alike, so a nudge may guess at several causes.
Each sentence that speaks of a construct is shown only to an answer that has one. This holds for
every nudge, an instructor's included, and never changes a verdict or a mistake's name.
"""

import re

from grader.checking.written import Written

BY_HAND = "Work this input out by hand, then print each step of your code."

# What a sentence speaks of, and the features of which the code then needs at least one.
_PRESUMPTIONS = [
    (r"`return` (inside|at the first)", {"return in loop"}),
    (r"loop inside another|outer loop", {"nested loops"}),
    (r"loop or slice", {"loop", "comprehension", "slice"}),
    (r"loop's threshold|loop reach|`for i in", {"loop", "comprehension"}),
    (r"\bloops?\b(?! or slice|'s threshold| reach)|indentation", {"loop"}),
    (r"total (really )?grow|total (set|being)|box set|value that you start", {"loop"}),
    (r"you (update|store)|updated|best so far|saved choice", {"loop"}),
    (r"being reset|set back to 0", {"assignment in loop"}),
    (r"comprehension", {"comprehension"}),
    (r"(your|the) `if`|test that guards", {"if"}),
    (r"your `else`", {"else"}),
    (r"by a `not`", {"not", "~", "else"}),
    (r"With `&`", {"&"}),
    (r"`and` between", {"and"}),
    (r"`a or b", {"or", "and"}),
    (r"`~` means", {"~"}),
    (r"not `is`", {"is"}),
    (r"`//`", {"//", "int()", "astype()", "dtype()", "zeros_like()"}),
    (r"`len`", {"len()"}),
    (r"`abs`", {"abs()"}),
    (r"`np\.where(\(\.\.\.\))?` (returns|lists|with)", {"where()", "nonzero()"}),
    (r"`np\.divide`", {"divide()"}),
    (r"`np\.diff`", {"diff()"}),
    (r"`np\.searchsorted`", {"searchsorted()"}),
    (r"`np\.percentile`", {"percentile()", "quantile()"}),
    (r"`np\.unique` (sorts|drops)", {"unique()", "pr_points()"}),
    (r"`np\.sort`.* lowest first", {"sort()", "sorted()", "argsort()", "unique()"}),
    (r"`(np\.)?argm(ax|in)`", {"argmax()", "argmin()"}),
    (r"`set`", {"set", "set()"}),
    (r"`Counter`", {"Counter()", "dict", "dict()"}),
    (r"`zip` visits", {"zip()"}),
    (r"`ravel`", {"ravel()", "flatten()"}),
    (r"`count_outcomes`", {"count_outcomes()"}),
    (r"`per_class_scores` returns", {"per_class_scores()"}),
    (r"does `pr_points`", {"pr_points()"}),
    (r"your `roc_auc`", {"roc_auc()"}),
    (r"`\+ \[np\.inf\]`", {"inf()"}),
]
_SENTENCE_END = re.compile(r"(?<=[.?])\s+(?=[A-Z`(])")


def fitted(nudge: str, code: Written) -> str:
    """`nudge` without the sentences that presume something which `code` lacks."""
    return " ".join(part for part in _SENTENCE_END.split(nudge) if _fits(part, code))


def _fits(sentence: str, code: Written) -> bool:
    return all(needs & code.has for words, needs in _PRESUMPTIONS if re.search(words, sentence))
