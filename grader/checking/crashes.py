"""Plain words for the exceptions that beginners meet most."""

import re

from grader.checking.calling import Outcome
from grader.exercises import Finding

# Patterns for "Type: message" and for the line that raised it; then name, cause and nudge.
_ADVICE = [
    ("truth value of an array", r"[=!<>]=?\s*[\w.]+\s*[&|]\s*[\w.]+\s*[=!<>]",
     "left out brackets round comparisons", "`&` and `|` are worked out before `==`.",
     "Put each comparison in its own brackets."),
    ("truth value of an array", r"\b(and|or|not)\b", "used and/or on arrays",
     "`and`, `or` and `not` need one True or False, and here they get a whole array.",
     "To combine arrays position by position, use `&`, `|` and `~`."),
    ("truth value of an array", "", "used an array as a condition",
     "It uses a whole array where Python needs one True or False.",
     "Compare one element at a time, or use `np.where`, `.any()` or `.all()`."),
    ("has no attribute '(trapz|trapezoid)'", "", "used NumPy's trapezoid function",
     "NumPy calls that function `trapz` in old versions and `trapezoid` in new ones.",
     "Write the sum yourself, and it will work everywhere."),
    ("'numpy.ndarray' object has no attribute '(count|index|append)'", "",
     "used a list method on an array", "It uses a list method on a NumPy array.",
     "Inputs may be lists or arrays. Convert them first, with `np.asarray` or `list`."),
    ("'list' object has no attribute|not supported between instances of .*'list'"
     "|unsupported operand.*'list'|list indices must|bad operand type.*'list'", "",
     "used a list as an array", "It uses a plain list as if it were a NumPy array.",
     "`np.asarray` turns a list into an array."),
    ("UnboundLocalError", r"\b(\w+)\b.*=.*\b\1\(", "hid a function behind a variable",
     "It gives a variable the same name as a function that it calls.",
     "Inside your function that name now means the variable. Call the variable something else."),
    ("Field elements must be|Cannot interpret .* as a data type", "", "left out the outer brackets",
     "NumPy takes your second argument to be a data type.",
     "Rows, or the sizes of a shape, go together inside one more pair of brackets."),
    ("cannot reshape array", "", "reshaped the wrong number of values",
     "The array does not have as many values as the new shape needs.",
     "Print its length. `np.bincount` stops at the largest value unless it gets `minlength`."),
    ("Target is multiclass but average", "", "left out average",
     "scikit-learn is given several classes, but not told how to combine them.",
     "Look at the `average` option."),
    ("is not a valid label", "", "named no valid positive class",
     "scikit-learn cannot find the positive class among the labels.",
     "Look at the `pos_label` option, which is 1 unless you say otherwise."),
    ("y should be a 1d array", "", "passed a table as scores",
     "scikit-learn is given a table where it wants one score for each case.",
     "Which column holds the scores of the positive class?"),
    ("string indices must be integers", "", "indexed text by name",
     "It looks a name up in a piece of text, as if the text were a dict.",
     "Print what you are indexing. Is there an option that gives you a dict?"),
    ("inconsistent numbers of samples", "", "passed inputs of different lengths",
     "scikit-learn is given two inputs of different lengths.",
     "Print their shapes. `table[k]` is a row, and `table[:, k]` is a column."),
    ("neither increasing nor decreasing", "", "called auc on labels",
     "scikit-learn's `auc` is given something that is not a curve.",
     "`auc` takes the points of a curve. Another function starts from labels and scores."),
    ("KeyError", "", "used a missing key", "It looks up a key that the dict does not have.",
     "Print the dict's keys, and compare their spelling and type with the one you ask for."),
    ("UnboundLocalError", "", "used a variable before setting it",
     "It uses a variable before any line has given it a value.",
     "Set it before the loop or the `if`, so that it exists on every path."),
    ("NameError", "", "used an undefined name", "It uses a name that Python does not know.",
     "Check the spelling, and that the cell which defines the name has been run."),
    (r"missing \d+ required|positional argument|unexpected keyword", "",
     "got the arguments wrong", "A function is called with arguments that it does not take.",
     "Keep your `def` line as given. In a call, an option may need its name: `option=value`."),
    ("not callable", "", "called something that is not a function",
     "It puts round brackets after something that is not a function.",
     "Has a variable taken a function's name? Or is a `*` missing before a bracket?"),
    ("unsupported operand.*'(function|builtin_function_or_method|method)'", "",
     "did not call a function", "It does arithmetic on a function, not on the function's result.",
     "Call it, with brackets and any arguments."),
    ("NoneType", "", "used a missing result", "It uses a value that is `None`.",
     "It may be an optional argument, a helper with no `return`, or a call like `.sort()`."),
    ("bitwise_xor|for \\^", "", "used ^ for a power", "In Python `^` is not a power.",
     "Powers are written `**`."),
    ("boolean (subtract|negative)", "", "subtracted booleans",
     "It subtracts boolean arrays, which NumPy refuses to do.",
     "Compare with `==`, or convert with `.astype(int)` first."),
    ("Cannot cast ufunc", "", "stored fractions in an integer array",
     "It tries to store fractions in an array of integers.",
     "`/=` works in place. Make a new array instead."),
    ("ZeroDivisionError", "", "divided by zero", "A denominator is zero for this input.",
     "Print the counts in it. If they are right, what does the exercise say about 0/0?"),
    ("IndexError: .*out of (bounds|range)", "", "indexed past the end",
     "It asks for a position that does not exist.",
     "Positions run from 0 to one less than the length, and a label is not always a position."),
    ("could not be broadcast", "", "combined arrays of different shapes",
     "It combines arrays whose shapes do not match.", "Print the `.shape` of each one."),
    ("values to unpack", "", "unpacked the wrong number of values",
     "It unpacks a different number of values from the number there are.",
     "Print what is being unpacked. A table gives its rows, and `zip` pairs up two sequences."),
    ("RecursionError", "", "called itself for ever", "It keeps calling itself.",
     "Did you mean to call another function?"),
    ("MemoryError", "", "ran out of memory", "It asks for more memory than it is allowed.",
     "Look for a list that grows without end, or a very large array."),
    ("EOFError|StdinNotImplementedError", "", "waited for input", "It waits for someone to type.",
     "Use the function's arguments, not `input()`."),
    ("ModuleNotFoundError", "", "imported a missing module",
     "It imports something that is not installed.", "NumPy is all that you need."),
    ("SyntaxError|IndentationError|TabError", "", "had a syntax error",
     "Python cannot read the cell.", "Check the brackets, colons and indentation near that line."),
]  # fmt: skip


def report(outcome: Outcome) -> str:
    """What Python said, and where."""
    where = f" at `{outcome.line}`" if outcome.line else ""
    message = f": {outcome.message.splitlines()[0].rstrip('. ')}" if outcome.message.strip() else ""
    return f"Your code stops{where} with {outcome.error}{message}."


def explain(outcome: Outcome) -> Finding:
    for error, line, name, cause, nudge in _ADVICE:
        if re.search(error, f"{outcome.error}: {outcome.message}") and re.search(
            line, outcome.line
        ):
            return Finding(name, f"{cause} {report(outcome)}", nudge)
    return Finding("", report(outcome), "Run it yourself in a new cell to see the whole traceback.")
