"""Plain words for the exceptions that beginners meet most."""

import difflib
import re

from grader.checking import syntax_slips
from grader.checking.calling import Outcome
from grader.checking.written import Written
from grader.exercises import Finding

# Patterns for "Type: message" and for the line that raised it; then name, cause and nudge.
_ADVICE = [
    ("truth value of an array", r"[=!<>]=\s*[\w.]+\s*[&|]",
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
    ("'numpy.ndarray' object has no attribute '(append|insert)'", "",
     "used a list method on an array", "It uses a list method on a NumPy array, which cannot grow.",
     "`longer = np.append(values, more)` makes a new array, from a list or an array."),
    ("'numpy.ndarray' object has no attribute '(count|index|remove|pop)'", "",
     "used a list method on an array", "It uses a list method on a NumPy array.",
     "Inputs may be lists or arrays. `list(...)` makes a list of either."),
    ("list indices must be integers or slices, not tuple", r"\[\s*\[[^][]*\]\s*\[",
     "left out a comma between rows", "Python takes one row as an index into the other.",
     "Put a comma between the rows."),
    ("(tuple|list) indices must be integers.*not str", "", "indexed a sequence by name",
     "It looks a name up in a tuple or list, as if that were a dict.",
     "Its items go by position. Print it, or unpack it into names."),
    ("cannot be interpreted as an integer", r"np\.(max|min|sum|mean)\([^][()]*,[^=]*$",
     "gave NumPy a value as an axis", "NumPy takes the second argument there to be an axis.",
     "Put the values together in one list."),
    ("indices must be integers.*not .*(float|str)|only integers, slices|used as indices must be"
     "|slice indices must|cannot be interpreted as an integer", "", "used no whole number",
     "Python needs a whole number there, as a position or a size, and gets something else.",
     "Print the value that you give it."),
    ("'ellipsis'", "", "left a gap", "There is still a `...` in it.", "Fill that part in."),
    ("NotImplementedError", "", "left a gap", "It reaches `raise NotImplementedError()`.",
     "Finish that part, and delete the line."),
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
     "Give it a first value on a line that always runs."),
    ("NameError", "", "used an undefined name", "It uses a name that Python does not know.",
     "Check the spelling, and that a line which has already run gives the name a value."),
    (r"missing \d+ required", r"\w\(", "left out an argument",
     "A function is called with fewer arguments than it needs.",
     "Compare the call with that function's `def` line. A tuple counts as one argument."),
    (r"missing \d+ required|positional argument|unexpected keyword", "",
     "got the arguments wrong", "A function is called with arguments that it does not take.",
     "Keep your `def` line as given. In a call, an option may need its name: `option=value`."),
    ("not callable", "", "called something that is not a function",
     "It puts round brackets after something that is not a function.",
     "Has a variable taken a function's name? Indexing needs `[ ]`, and multiplying needs `*`."),
    ("'(function|builtin_function_or_method|method|numpy._ArrayFunctionDispatcher)' object is not "
     "subscriptable", "", "called with square brackets", "It puts `[ ]` after a function.",
     "A call needs round brackets."),
    ("'(zip|map|set|generator|dict_keys|dict_values)' object is not subscriptable"
     "|object of type '(zip|map|generator)' has no len", "", "indexed something with no positions",
     "It treats something as a list that is not one.", "`list(...)` makes a list of it."),
    ("(operand|supported between|unpack).*(function|builtin_function_or_method|method)", "",
     "did not call a function", "It uses a function itself, not the function's result.",
     "Call it, with brackets and any arguments."),
    ("'NoneType' object has no attribute 'append'", r"=.*\.append\(", "kept the result of append",
     "`.append` changes the list and returns `None`, and that `None` is stored.",
     "Call it on a line of its own, with no `=`."),
    ("NoneType", "", "used a missing result", "It uses a value that is `None`.",
     "Print each value on that line. A call that returns nothing gives `None`."),
    ("'int' object is not iterable", r"\bin len\(", "looped over a length",
     "It loops over a length, which is one number.", "`range(len(x))` gives the positions."),
    (r"'(int|float|bool|numpy\.\w+\d|numpy\.bool)' object is not (iterable|subscriptable)"
     r"|non-iterable|of type '(int|float|bool|numpy\.\w+)' has no len|index to scalar", "",
     "used a number as a sequence", "It treats a single number as if it were a sequence.",
     "Print each value on that line. Which is one number, where you expected several?"),
    ("(unsupported operand|not supported between).*'tuple'|can only concatenate tuple", "",
     "used a tuple as a number", "It uses several values together as if they were one number.",
     "Print each value on that line, and pick out the one that you want."),
    ("arrays can be converted to (Python scalars|a scalar)", "", "used an array as a number",
     "It gives a whole array to something that takes one number.",
     "Print each value on that line. Is a sum or an index missing?"),
    ("has no callable sqrt", "", "took NumPy's root of a huge integer",
     "`np.sqrt` cannot take a Python integer as large as this.", "Use `** 0.5` or `math.sqrt`."),
    ("empty sequence|iterable argument is empty|zero-size array", "", "searched an empty sequence",
     "It looks for the largest or smallest of no values at all.",
     "Print the sequence. Why is nothing in it for this input?"),
    ("too many indices|AxisError", "", "used a dimension that is not there",
     "It uses more dimensions than the array has.", "Print the array's `.shape`."),
    ("unhashable type", "", "used a sequence as a key",
     "It uses a whole list or array as a key, or as an item of a set.", "Use one value at a time."),
    ("is not in list", "", "looked for a missing item",
     "It looks for something in a list that does not hold it.", "Print both. What is left out?"),
    ("'numpy.ndarray' object has no attribute '(values|iloc|unique|value_counts|to_numpy)'", "",
     "used an array as a pandas column", "It treats a NumPy array as a pandas column.",
     "Inputs are lists or arrays. NumPy's own functions work on both."),
    ("module .* has no attribute", "", "used a name that a library lacks",
     "The library has nothing of that name.", "Check the spelling, and which library has it."),
    ("bitwise_xor|for \\^", "", "used ^ for a power", "In Python `^` is not a power.",
     "Powers are written `**`."),
    ("ufunc '(bitwise_and|bitwise_or|invert)' not supported|for [&|]:", "",
     "used & or | on fractions", "It uses `&`, `|` or `~` on numbers that are not True or False.",
     "Make comparisons first, each in its own brackets."),
    ("boolean (subtract|negative)", "", "subtracted booleans",
     "It subtracts boolean arrays, which NumPy refuses to do.",
     "Compare with `==`, or convert with `.astype(int)` first."),
    ("Cannot cast ufunc", "", "stored fractions in an integer array",
     "It tries to store fractions in an array of integers.",
     "`/=` works in place. Make a new array instead."),
    ("ZeroDivisionError", "", "divided by zero", "A denominator is zero for this input.",
     "Print what goes into it. If that is right, what does the exercise say about 0/0?"),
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
]  # fmt: skip
# These say what went wrong but not why, so a located slip is better advice than theirs.
_ONLY_SYMPTOMS = re.compile("ZeroDivisionError|out of (bounds|range)|could not be broadcast")
_FROM_SKLEARN = {"precision_score", "recall_score", "roc_auc_score", "classification_report"}
_FROM_NUMPY = {"sqrt", "mean", "array", "asarray", "unique", "argmax", "argmin", "zeros", "inf"}


def report(outcome: Outcome) -> str:
    """What Python said, and where."""
    where = f" at `{outcome.line}`" if outcome.line else ""
    message = f": {outcome.message.splitlines()[0].rstrip('. ')}" if outcome.message.strip() else ""
    return f"Your code stops{where} with {outcome.error}{message}."


def explain(outcome: Outcome, code: Written | None = None) -> Finding:
    if outcome.error in ("SyntaxError", "IndentationError", "TabError"):
        says = f"Python cannot read the cell. {report(outcome)}"
        nudge = syntax_slips.advice_on(outcome.message, outcome.line)
        return Finding("had a syntax error", says, nudge, quotes_error=True)
    raised = f"{outcome.error}: {outcome.message}"
    for error, line, name, cause, nudge in _ADVICE:
        if re.search(error, raised) and re.search(line, outcome.line):
            return Finding(
                name,
                f"{cause} {report(outcome)}",
                _name_meant(outcome, code or Written()) or nudge,
                names_cause=not _ONLY_SYMPTOMS.search(raised),
                quotes_error=True,
            )
    nudge = "Run it yourself in a new cell to see the whole traceback."
    return Finding("", report(outcome), nudge, names_cause=False, quotes_error=True)


def _name_meant(outcome: Outcome, code: Written) -> str:
    """Advice on an undefined name that is close to one that exists."""
    found = re.match(r"name '(\w+)' is not defined", outcome.message)
    if outcome.error != "NameError" or not found:
        return ""
    name = found[1]
    if name in _FROM_NUMPY:
        return f"NumPy has it, as `np.{name}`."
    if name in _FROM_SKLEARN:
        return f"That is a function of `sklearn.metrics`. In its lesson, write `metrics.{name}`."
    if name in ("math", "itertools", "collections", "random"):
        return f"Import it first: `import {name}`."
    known = {variable.lower(): variable for variable in (*code.variables, "True", "False")}
    close = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.85)
    return f"Did you mean `{known[close[0]]}`?" if close and known[close[0]] != name else ""
