"""Slips that can be recognised in the source of any answer, and the words for each."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from grader.checking import python_rewrites, rewrites


class Proof(Enum):
    """What the repair must do before a slip is named."""

    ANY_EFFECT = auto()  # nobody means this pattern, so it is a slip if it affects a result
    A_CURE = auto()  # it must leave the answer right, or leave only a known mistake
    LAST_RESORT = auto()  # as A_CURE, and only if the behaviour matches no known mistake


@dataclass(frozen=True)
class Slip:
    rewrite: Callable[..., list[str]]
    proof: Proof
    name: str
    says: str  # {} is the student's own code
    nudge: str
    is_slight: bool = False  # beside another mistake, it explains little of what is seen


_SLIPS = [
    Slip(rewrites.unbracketed_comparisons, Proof.ANY_EFFECT, "left out brackets round comparisons",
         "In `{}`, `&` and `|` are worked out before `==` or any other comparison.",
         "Put each comparison in its own brackets."),
    Slip(rewrites.missing_comma, Proof.ANY_EFFECT, "left out a comma between rows",
         "In `{}` a comma is missing, so Python takes one row as an index into the other.",
         "Put a comma between the rows."),
    Slip(rewrites.missing_times, Proof.ANY_EFFECT, "left out a *",
         "In `{}` a `*` is missing, so Python tries to call a number as if it were a function.",
         "Python needs a `*` for every multiplication, even before a bracket."),
    Slip(rewrites.quoted_label, Proof.ANY_EFFECT, "compared labels with text",
         "`{}` compares a number with text, and those are never equal.", "Leave the quotes off."),
    Slip(rewrites.caret, Proof.ANY_EFFECT, "used ^ for a power",
         "In Python, `^` is not a power.", "Powers are written `**`."),
    Slip(rewrites.tilde, Proof.ANY_EFFECT, "used ~ on integers",
         "`{}` uses `~` on integers, where `~0` is -1 and `~1` is -2.",
         "It means 'not' only for boolean arrays. Compare with `== 0` instead."),
    Slip(rewrites.shared_list, Proof.ANY_EFFECT, "gave one list two names",
         "`{}` makes one list or array with several names, so a change to one changes them all.",
         "Make each on a line of its own."),
    Slip(rewrites.repeated_row, Proof.ANY_EFFECT, "repeated one row",
         "`{}` repeats one and the same row, so a change to it shows in every row.",
         "Make each row separately, or use `np.zeros`."),
    Slip(rewrites.equals_plus, Proof.ANY_EFFECT, "wrote =+ for +=",
         "`{}` sets the variable afresh each time, so it never grows.", "`=+` is not `+=`."),
    Slip(rewrites.identity_test, Proof.ANY_EFFECT, "compared with is",
         "`{}` asks whether two things are the same object, not whether they are equal.",
         "Compare values with `==` or `!=`."),
    Slip(rewrites.length_of_mask, Proof.ANY_EFFECT, "took the length of a mask",
         "`{}` counts every entry, `False` as well as `True`.", "`np.sum` counts each `True`."),
    Slip(rewrites.discarded_result, Proof.ANY_EFFECT, "threw a result away",
         "The line `{}` works something out, but does not keep it.", "Store the result with `=`."),
    Slip(python_rewrites.discarded_call, Proof.ANY_EFFECT, "threw a result away",
         "The line `{}` works something out, but does not keep it.",
         "The names inside that function stay inside it. Store what it returns with `=`."),
    Slip(python_rewrites.stored_none, Proof.ANY_EFFECT, "kept the None of an in-place change",
         "`{}` makes its change in place, and gives back `None`.",
         "Give the list or array a name first, then make that call on a line of its own."),
    Slip(python_rewrites.uncaught_division, Proof.ANY_EFFECT, "expected NumPy to raise on 0/0",
         "`{}` is never reached: NumPy numbers give `nan` for 0/0, and raise no error.",
         "Look at the denominator before you divide."),
    Slip(python_rewrites.tuple_compared, Proof.ANY_EFFECT, "compared a tuple with a number",
         "`{}` compares a whole tuple with one number, and those are never equal.",
         "Compare one number at a time."),
    Slip(python_rewrites.trailing_comma, Proof.ANY_EFFECT, "left a comma at the end of a line",
         "The comma after `{}` wraps that value in a tuple.", "Take the comma away."),
    Slip(python_rewrites.spent_iterator, Proof.A_CURE, "treated an iterator as a list",
         "`{}` is not a list: it hands out its values one at a time, and only once.",
         "`list(...)` keeps them, so that you can use them again."),
    Slip(python_rewrites.keys_for_items, Proof.ANY_EFFECT, "looped over a dict without items",
         "`{}` gets only the dict's keys, without their values.", "`.items()` gives both."),
    Slip(python_rewrites.leftover_raise, Proof.ANY_EFFECT, "left the raise line in",
         "The line `{}` is still there, and stops your function before it returns.",
         "Delete that line, and run the cell again."),
    Slip(python_rewrites.packed_arguments, Proof.ANY_EFFECT, "passed several values as one",
         "`{}` hands over several values packed into one argument.",
         "Unpack them into names first, and pass each one separately."),
    Slip(python_rewrites.second_value_as_axis, Proof.A_CURE, "gave NumPy a value as an axis",
         "In `{}`, NumPy takes the second argument to be an axis, not another value.",
         "Put the values together in one list."),
    Slip(python_rewrites.left_out_of_loop, Proof.A_CURE, "appended after the loop",
         "`{}` comes after the loop, so it runs only once.",
         "Check how far that line is indented."),
    Slip(python_rewrites.nested_for_zip, Proof.A_CURE, "nested two loops in place of zip",
         "`{}` pairs every item of one sequence with every item of the other.",
         "`zip` walks through the two side by side."),
    Slip(rewrites.early_return, Proof.ANY_EFFECT, "returned inside the loop",
         "`{}` is inside the loop, so the function ends in the first round.",
         "Check how far that line is indented."),
    Slip(rewrites.scores_as_predictions, Proof.ANY_EFFECT, "used scores as predictions",
         "`{}` is given the scores, where it needs predictions of 0 and 1.",
         "Apply the threshold to the scores first."),
    Slip(rewrites.threshold_grid, Proof.ANY_EFFECT, "used a grid of thresholds",
         "Your thresholds come from a fixed grid, `{}`.",
         "A grid can miss scores, or step over two at once. Take the thresholds from the scores."),
    Slip(rewrites.best_key, Proof.A_CURE, "compared a dict's keys",
         "`{}` compares the dict's keys, and never looks at their values.",
         "The `key=` option says what to compare by."),
    Slip(rewrites.best_pair, Proof.A_CURE, "compared pairs by the wrong item",
         "`{}` compares the pairs by their first item.",
         "Put what you want to compare by first, or name it with `key=`."),
    Slip(rewrites.unbeatable_start, Proof.A_CURE, "started from a value that cannot be beaten",
         "The search starts from `{}`, which even the best candidate may not beat.",
         "Start from a value that every candidate beats."),
    Slip(rewrites.shared_comparison, Proof.A_CURE, "shared one comparison between two values",
         "In `{}`, only the last value is compared. Any other counts as true unless it is 0.",
         "Give each value a comparison of its own."),
    Slip(rewrites.reset_in_loop, Proof.A_CURE, "started again inside the loop",
         "`{}` is inside the loop, so every round starts again from nothing.",
         "Should that line run once, or every time?"),
    Slip(rewrites.unpacking_order, Proof.A_CURE, "unpacked in the wrong order",
         "In `{}`, the names are not in the order in which the values come.",
         "Python hands the values out by position, whatever you call them."),
    Slip(rewrites.swapped_labels, Proof.A_CURE, "swapped the arguments",
         "`{}` has its first two arguments the wrong way round.", "The truth comes first."),
    Slip(rewrites.unsorted_set, Proof.A_CURE, "relied on the order of a set",
         "`{}` takes its order from a set, which is not sorted.", "`sorted` puts a set in order."),
    Slip(rewrites.positions_as_ranks, Proof.LAST_RESORT, "took positions for ranks",
         "`{}` gives the positions of the sorted values, not the rank of each value.",
         "Try it on `[0.3, 0.1, 0.2]`, whose ranks are 2, 0 and 1."),
    Slip(rewrites.unbracketed_fraction, Proof.LAST_RESORT, "left out the brackets",
         "In `{}`, Python divides before it adds or subtracts.",
         "Brackets keep a numerator or a denominator together."),
    Slip(rewrites.strict_threshold, Proof.LAST_RESORT, "used > for >=",
         "`{}` leaves out a score that equals the threshold.",
         "A score at the threshold is flagged."),
    Slip(rewrites.percentage, Proof.LAST_RESORT, "returned a percentage",
         "`{}` makes a percentage.", "Keep it as a fraction. Formatting is the caller's job."),
    Slip(rewrites.rounding, Proof.LAST_RESORT, "rounded the result",
         "`{}` rounds a value that should stay exact.", "Round only when you print.",
         is_slight=True),
    Slip(rewrites.epsilon, Proof.A_CURE, "added an epsilon",
         "The epsilon in `{}` makes every result off by a tiny amount.",
         "Keep the division exact. If the denominator can be 0, look at it before you divide.",
         is_slight=True),
    Slip(rewrites.floor_division, Proof.LAST_RESORT, "cut off the fraction",
         "`{}` throws the fractional part away.", "`/` keeps it."),
]  # fmt: skip
SLIPS = {slip.rewrite.__name__: slip for slip in _SLIPS}
