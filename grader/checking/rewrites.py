"""One rule for each slip in `slips`: given a node, the code that may have been meant in its place.

A rule only suggests. Its slip is named after the rewritten answer has been tried.
"""

import ast
from ast import unparse

Function = ast.FunctionDef
NUMPY = "__import__('numpy')"
_SIGNS = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Gt: ">", ast.GtE: ">=", ast.Lt: "<", ast.LtE: "<=",
    ast.BitAnd: "&", ast.BitOr: "|", ast.Add: "+", ast.Sub: "-",
}  # fmt: skip
_TAKE_PREDICTIONS = {"count_outcomes", "total_cost", "precision", "recall", "f1", "specificity"}
_MAKE_A_NEW_VALUE = {
    "sorted", "sort", "unique", "append", "insert", "array", "asarray", "flip", "nan_to_num",
}  # fmt: skip
_RECORDS = ("best", "min", "max", "low", "high", "cheap")
RETURN_ORDER = {
    "count_outcomes": ["tp", "fp", "fn", "tn"],
    "one_vs_rest_counts": ["tp", "fp", "fn", "tn"],
    "ravel": ["tn", "fp", "fn", "tp"],
    "roc_points": ["fpr", "tpr"],
    "pr_points": ["precision", "recall"],
    "per_class_scores": ["precision", "recall", "f1"],
}


def called(node: ast.AST) -> str:
    """The last part of the name that a call calls: "sum" for `np.sum(x)`."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""


def _is_number(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in (int, float)


def _is_scores(node: ast.AST) -> bool:
    return any(isinstance(n, ast.Name) and "score" in n.id for n in ast.walk(node))


def _chain(node: ast.expr, operators: tuple[type, ...]) -> list[tuple[str, ast.expr]]:
    """The terms of `a + b - c`, each after its sign."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, operators):
        return [*_chain(node.left, operators), (_SIGNS[type(node.op)], node.right)]
    return [("", node)]


def _joined(terms: list[tuple[str, ast.expr]]) -> str:
    return " ".join(f"{sign} ({unparse(term)})" for sign, term in terms)


def unbracketed_comparisons(node: ast.AST, function: Function) -> list[str]:
    if not isinstance(node, ast.Compare) or any(type(op) not in _SIGNS for op in node.ops):
        return []
    sides = [_chain(side, (ast.BitAnd, ast.BitOr)) for side in (node.left, *node.comparators)]
    is_chained = any(len(side) > 1 for side in sides[1:-1])
    is_half_bracketed = any(
        isinstance(outer[1], ast.Compare) and not isinstance(inner[1], ast.Compare)
        for outer, inner in [(sides[0][0], sides[0][-1]), (sides[-1][-1], sides[-1][0])]
    )
    if not (is_chained or is_half_bracketed):
        return []
    text = ""
    for comparison, side in zip(["", *(_SIGNS[type(op)] for op in node.ops)], sides, strict=True):
        for sign, term in side:
            text += f") {sign} (({unparse(term)})" if sign else f" {comparison} ({unparse(term)})"
    return [f"({text})"]


def missing_comma(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.List(elts=[ast.Subscript(value=ast.List() as row, slice=ast.Tuple(elts=items))]):
            return [f"[{unparse(row)}, {unparse(ast.List(items))}]"]
    return []


def missing_times(node: ast.AST, function: Function) -> list[str]:
    factors = []
    while isinstance(node, ast.Call) and len(node.args) == 1:
        factors.append(node.args[0])
        node = node.func
    if factors and (isinstance(node, ast.BinOp) or _is_number(node)):
        return [" * ".join(f"({unparse(factor)})" for factor in [node, *factors])]
    return []


def quoted_label(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [ast.Constant("0" | "1" as label)]):
            return [f"({unparse(left)}) {_SIGNS[type(op)]} {label}"]
    return []


def positions_as_ranks(node: ast.AST, function: Function) -> list[str]:
    return [f"{unparse(node)}.argsort()"] if called(node) == "argsort" else []


def caret(node: ast.AST, function: Function) -> list[str]:
    """The whole statement is rewritten, as `^` and `**` group their neighbours differently."""
    if isinstance(node, ast.Assign | ast.Return):
        text = unparse(node)
        for inner in ast.walk(node):
            match inner:  # `unparse` drops the brackets of `(a - b) ^ 2`, and `**` needs them
                case ast.BinOp(left, ast.BitXor()) if left.col_offset != inner.col_offset:
                    text = text.replace(f"{unparse(left)} ^ ", f"({unparse(left)}) ^ ")
        if any(power in text for power in (" ^ 2", " ^ 0.5", " ^ -1")):
            return [text.replace(" ^ ", " ** ")]
    return []


def tilde(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.UnaryOp(op=ast.Invert(), operand=operand):
            return [f"({unparse(operand)}) == 0"]
    return []


def shared_list(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Assign(targets=[_, _, *_] as targets, value=value) if not _is_number(value):
            return ["\n".join(f"{unparse(target)} = {unparse(value)}" for target in targets)]
    return []


def repeated_row(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.BinOp(ast.List(elts=[ast.List() | ast.BinOp() as row]), ast.Mult(), count):
            return [f"[{unparse(row)} for _ in range({unparse(count)})]"]
    return []


def equals_plus(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Assign(targets=[target], value=value) if unparse(value).startswith("+"):
            return [f"{unparse(target)} += {unparse(value)}"]
    return []


def identity_test(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [right]):
            sign = "==" if isinstance(op, ast.Is) else "!="
            is_none = isinstance(right, ast.Constant) and right.value is None
            return [] if is_none else [f"({unparse(left)}) {sign} ({unparse(right)})"]
    return []


def length_of_mask(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Call(
            ast.Name(id="len"), [ast.Compare() | ast.BinOp(ast.Compare(), ast.BitAnd()) as mask]
        ):
            return [f"{NUMPY}.sum({unparse(mask)})"]
    return []


def discarded_result(node: ast.AST, function: Function) -> list[str]:
    if not isinstance(node, ast.Expr) or node is function.body[-1]:
        return []
    match node.value:
        case ast.BinOp(left=ast.Name() | ast.Subscript() as target):
            return [f"{unparse(target)} = {unparse(node)}"]
        case ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [value]):
            return [f"{unparse(target)} = {unparse(value)}"]
        case ast.Call(ast.Name(id="sorted"), [ast.Name(id=name), *_]) | ast.Call(
            ast.Attribute(ast.Name(id="np")), [ast.Name(id=name), *_]
        ) if called(node.value) in _MAKE_A_NEW_VALUE:
            return [f"{name} = {unparse(node)}"]
        case ast.Call(ast.Attribute(ast.Name(id=name), "astype" | "reshape" | "tolist" | "copy")):
            return [f"{name} = {unparse(node)}"]
    return []


def early_return(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.For(body=[*before, ast.Return() as last], orelse=[]) if before:
            if not any(isinstance(n, ast.Continue) for n in ast.walk(node)):
                loop = ast.For(node.target, node.iter, before, [], lineno=0)
                return [f"{unparse(loop)}\n{unparse(last)}"]
    return []


def _loop_variables(function: Function) -> list[str]:
    loops = [n for n in ast.walk(function) if isinstance(n, ast.For | ast.comprehension)]
    return [loop.target.id for loop in loops if isinstance(loop.target, ast.Name)]


def _holds_raw_scores(node: ast.AST, function: Function) -> bool:
    """A name for scores that is never given anything but a plain conversion."""
    if not isinstance(node, ast.Name) or not _is_scores(node):
        return False
    assignments = (n for n in ast.walk(function) if isinstance(n, ast.Assign))
    values = [a.value for a in assignments if node.id in map(unparse, a.targets)]
    return all(called(v) in ("array", "asarray") and not _compares(v) for v in values)


def _compares(node: ast.AST) -> bool:
    return any(isinstance(inner, ast.Compare) for inner in ast.walk(node))


def scores_as_predictions(node: ast.AST, function: Function) -> list[str]:
    if not isinstance(node, ast.Call) or called(node) not in _TAKE_PREDICTIONS:
        return []
    if len(node.args) < 2 or not _holds_raw_scores(node.args[1], function):
        return []
    truth, scores, *rest = map(unparse, node.args)
    return [
        f"{unparse(node.func)}({truth}, {NUMPY}.asarray({scores}) >= {cut}, {', '.join(rest)})"
        for cut in [*_loop_variables(function)[-1:], "0.5"]
    ]


def _is_fixed_range(node: ast.AST) -> bool:
    is_range = isinstance(node, ast.Call) and called(node) in ("range", "arange")
    names = [n for arg in getattr(node, "args", []) for n in ast.walk(arg)]
    return is_range and not any(isinstance(n, ast.Name) for n in names)


def _is_grid(node: ast.AST) -> bool:
    match node:
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return all(map(_is_number, items)) and len(set(map(unparse, items))) > 2
        case ast.ListComp(elt=ast.BinOp(ast.Name(), _, ast.Constant()), generators=[only]):
            return _is_fixed_range(only.iter)
        case ast.BinOp(left=left, op=ast.Div() | ast.Mult()):
            return _is_fixed_range(left)
        case ast.Call(args=[_, _, step]) if called(node) == "arange":
            return "." in unparse(step)
    return called(node) == "linspace"


def _chooses_thresholds(parameters: list[str]) -> bool:
    """The function gets one score for each case, and no thresholds."""
    has_scores = len(parameters) > 1 and parameters[1].endswith(("score", "scores"))
    return has_scores and not any("threshold" in name for name in parameters)


def threshold_grid(node: ast.AST, function: Function) -> list[str]:
    counted = None  # `for i in range(101)`, whose first line is `threshold = i / 100`
    match node:
        case ast.For(
            iter=steps, body=[ast.Assign([name], ast.BinOp(ast.Name(), _, ast.Constant())), _, *_]
        ):
            counted = name if _is_fixed_range(steps) else None
    parameters = [arg.arg for arg in function.args.args]
    if not (counted or _is_grid(node)) or not _chooses_thresholds(parameters):
        return []
    # Code that already takes its thresholds from the scores has a grid for some other purpose.
    sweeps = {"unique", "set", "argsort", "pr_points", "roc_points", "items"}
    if sweeps & {called(inner) for inner in ast.walk(function)}:
        return []
    rising = f"{NUMPY}.unique({parameters[1]})"
    grids = [f"{rising}[::-1]", rising]
    if not counted or not isinstance(node, ast.For):
        return grids
    return [unparse(ast.For(counted, ast.Name(g), node.body[1:], [], lineno=0)) for g in grids]


def _is_bare_extreme(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(id="max" | "min" | "sorted"), [_], []):
            return True
    return False


def best_key(node: ast.AST, function: Function) -> list[str]:
    if not isinstance(node, ast.Call) or not _is_bare_extreme(node):
        return []
    table = unparse(node.args[0]).removesuffix(".keys()")
    return [f"{called(node)}({table}, key=({table}).get)"]


def best_pair(node: ast.AST, function: Function) -> list[str]:
    if not isinstance(node, ast.Call) or not _is_bare_extreme(node):
        return []
    return [f"{called(node)}(({unparse(node.args[0])}), key=lambda pair: pair[-1])"]


def unbeatable_start(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Assign([ast.Tuple(elts=names)], ast.Tuple(elts=values)):
            pairs = list(zip(names, values, strict=False))
        case ast.Assign([ast.Name() as name], value):
            pairs = [(name, value)]
        case _:
            return []
    tests = [test for test in ast.walk(function) if isinstance(test, ast.Compare)]
    compared = {unparse(side) for test in tests for side in (test.left, *test.comparators)}
    starts = [unparse(name) for name, value in pairs if _is_number(value)]
    records = [name for name in starts if name in compared and name.startswith(_RECORDS)]
    return [
        f"{unparse(node)}\n{name} = {end}" for name in records[:1] for end in ("1e999", "-1e999")
    ]


def shared_comparison(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.BoolOp(op, [*bare, ast.Compare(_, [ast.Eq()], [right]) as last]):
            if not any(isinstance(value, ast.Compare | ast.BoolOp) for value in bare):
                tests = [f"({unparse(value)}) == {unparse(right)}" for value in bare]
                word = " or " if isinstance(op, ast.Or) else " and "
                return [word.join([*tests, unparse(last)])]
    return []


def _starts_empty(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(value=ast.Tuple(elts=items) | ast.List(elts=items)):
            return all(isinstance(item, ast.Constant | ast.List) for item in items)
        case ast.Assign(value=value):
            return _is_number(value) or called(value) == "zeros"
    return False


def reset_in_loop(node: ast.AST, function: Function) -> list[str]:
    if not isinstance(node, ast.For):
        return []
    resets = [statement for statement in node.body if _starts_empty(statement)]
    rest = [statement for statement in node.body if statement not in resets]
    if not resets or not rest:
        return []
    return ["\n".join(map(unparse, [*resets, ast.For(node.target, node.iter, rest, [], lineno=0)]))]


def unpacking_order(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Assign([ast.Tuple(elts=targets)], value) if called(value) in RETURN_ORDER:
            order = RETURN_ORDER[called(value)]
            names = {unparse(name).lower().removesuffix("s"): unparse(name) for name in targets}
            if sorted(names) == sorted(order) and list(names) != order:
                return [f"{', '.join(names[key] for key in order)} = {unparse(value)}"]
    return []


def swapped_labels(node: ast.AST, function: Function) -> list[str]:
    truth = function.args.args[0].arg if function.args.args else ""
    match node:
        case ast.Call(func, [first, ast.Name(id=name) as second, *rest], keywords):
            if name == truth and "true" in truth and called(node) != "zip":
                return [unparse(ast.Call(func, [second, first, *rest], keywords))]
    return []


def unsorted_set(node: ast.AST, function: Function) -> list[str]:
    def is_set(part: ast.AST) -> bool:
        return called(part) in ("set", "union") or (
            isinstance(part, ast.BinOp) and is_set(part.left)
        )

    match node:
        case ast.Call(ast.Name(id="list" | "enumerate" as outer), [inner]) if is_set(inner):
            return [f"{outer}(sorted({unparse(inner)}))"]
        case ast.Assign([target], value) if is_set(value):
            return [f"{unparse(target)} = sorted({unparse(value)})"]
    return []


def _split_at_division(term: ast.expr) -> tuple[ast.expr, ast.expr] | None:
    """`a * b / c * d` as `a * b` and `c * d`."""
    match term:
        case ast.BinOp(top, ast.Div(), bottom):
            return top, bottom
        case ast.BinOp(left, ast.Mult(), factor) if parts := _split_at_division(left):
            return parts[0], ast.BinOp(parts[1], ast.Mult(), factor)
    return None


def unbracketed_fraction(node: ast.AST, function: Function) -> list[str]:
    terms = _chain(node, (ast.Add, ast.Sub)) if isinstance(node, ast.BinOp) else []
    for at, (sign, term) in enumerate(terms):
        if len(terms) > 1 and (parts := _split_at_division(term)):
            top = _joined([*terms[:at], (sign, parts[0])])
            return [f"({top}) / ({_joined([('', parts[1]), *terms[at + 1 :]])})"]
    return []


def strict_threshold(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Compare(left, [ast.Gt()], [ast.Name(id=cut)]) if _is_scores(left):
            return [] if "best" in cut else [f"({unparse(left)}) >= {cut}"]
    return []


def percentage(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.BinOp(ast.Constant(100), ast.Mult(), value):
            return [unparse(value)]
        case ast.BinOp(value, ast.Mult(), ast.Constant(100)):
            return [unparse(value)]
    return []


def rounding(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Call(args=[value, ast.Constant()]) if called(node) in ("round", "around"):
            return [unparse(value)]
    return []


def epsilon(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.BinOp(top, ast.Div(), ast.BinOp(bottom, ast.Add(), ast.Constant(float(tiny)))):
            exact = f"({unparse(top)}) / ({unparse(bottom)})"
            return [f"({exact} if ({unparse(bottom)}) else 0.0)", exact] if 0 < tiny < 1e-3 else []
    return []


def floor_division(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.BinOp(left, ast.FloorDiv(), right):
            return [f"({unparse(left)}) / ({unparse(right)})"]
    return []


def culprit(node: ast.AST, rule: str) -> ast.AST:
    """The part of a rewritten loop to quote."""
    if isinstance(node, ast.For) and rule == early_return.__name__:
        return node.body[-1]
    if isinstance(node, ast.For) and rule == reset_in_loop.__name__:
        return next(filter(_starts_empty, node.body))
    return node
