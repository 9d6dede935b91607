"""More rules for `slips`: the ways in which Python or NumPy does not do what a line suggests."""

import ast
import builtins
import copy
import itertools
from ast import unparse

from grader.checking.rewrites import NUMPY, RETURN_ORDER, Function, called

_ONE_PASS = ("zip", "map", "filter", "reversed", "enumerate")


def _assigned(function: Function) -> set[str]:
    nodes = list(ast.walk(function))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


def _never_assigned(function: Function) -> list[str]:
    """Names that are read as values, though no line of the function sets them."""
    nodes = list(ast.walk(function))
    functions = {unparse(node.func) for node in nodes if isinstance(node, ast.Call)}
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    return sorted(names - functions - _assigned(function) - {"np", "math", "int", "float", "bool"})


def discarded_call(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Expr(ast.Call(ast.Name(id=name))) if name != "print":
            if not (missing := _never_assigned(function)):
                return []
            targets = [", ".join(RETURN_ORDER[name])] if name in RETURN_ORDER else missing[:3]
            return [f"{target} = {unparse(node)}" for target in targets]
    return []


def stored_none(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Assign([ast.Name(id=name)], ast.Call() as call):
            ending = ""
        case ast.Return(ast.Call() as call):
            name, ending = "_result", "return _result"
        case _:
            return []
    match call:
        case ast.Call(ast.Attribute(_, "fill_diagonal"), [changed, *rest]):
            change = ast.Call(call.func, [ast.Name(name), *rest], call.keywords)
        case ast.Call(ast.Attribute(changed, "sort" | "reverse" as method), []):
            change = ast.Call(ast.Attribute(ast.Name(name), method), [], call.keywords)
        case _:
            return []
    return [f"{name} = {unparse(changed)}\n{unparse(change)}\n{ending}"]


def uncaught_division(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Try(body, [handler], orelse, finalbody):
            caught = ast.ExceptHandler(ast.Name("ArithmeticError"), handler.name, handler.body)
            strict = ast.Name(f"{NUMPY}.errstate(divide='raise', invalid='raise')")
            guarded = ast.Try(body, [caught], orelse, finalbody)
            return [unparse(ast.With([ast.withitem(strict)], [guarded], lineno=0))]
    return []


def tuple_compared(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Compare(
            ast.Tuple([_, _, *_] as items), [ast.Eq() | ast.NotEq()], [ast.Constant()]
        ):
            tests = [unparse(ast.Compare(item, node.ops, node.comparators)) for item in items]
            return [" and ".join(tests), " or ".join(tests)]
    return []


def trailing_comma(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Assign([ast.Name(id=name)], ast.Tuple([value])):
            return [f"{name} = {unparse(value)}"]
        case ast.Return(ast.Tuple([value])):
            return [f"return {unparse(value)}"]
    return []


def nested_for_zip(node: ast.AST, function: Function) -> list[str]:
    def together(outer: ast.For | ast.comprehension, inner: ast.For | ast.comprehension) -> tuple:
        zipped = ast.Call(ast.Name("zip"), [outer.iter, inner.iter], [])
        return ast.Tuple([outer.target, inner.target]), zipped

    match node:
        case ast.For(iter=ast.Name(), body=[ast.For(iter=ast.Name()) as loop]):
            target, pairs = together(node, loop)
            return [unparse(ast.For(target, pairs, loop.body, [], lineno=0))]
        case ast.ListComp(item, [first, second]) | ast.GeneratorExp(item, [first, second]):
            target, pairs = together(first, second)
            one = ast.comprehension(target, pairs, first.ifs + second.ifs, 0)
            return [unparse(ast.ListComp(item, [one]))]
    return []


def left_out_of_loop(node: ast.AST, function: Function) -> list[str]:
    """Rewrites the whole function, as the lines that move are not part of the loop."""
    if node is not function or not (found := _appends_after_loop(function)):
        return []
    loop, appends = found
    longer = ast.For(loop.target, loop.iter, [*loop.body, *appends], [], lineno=0)
    changed = copy.copy(function)
    changed.body = [longer if s is loop else s for s in function.body if s not in appends]
    return [unparse(changed)]


def _appends_after_loop(function: Function) -> tuple[ast.For, list[ast.stmt]] | None:
    def is_append(statement: ast.stmt) -> bool:
        return isinstance(statement, ast.Expr) and called(statement.value) == "append"

    for at, loop in enumerate(function.body):
        appends = list(itertools.takewhile(is_append, function.body[at + 1 :]))
        if isinstance(loop, ast.For) and appends:
            return loop, appends
    return None


def culprit_of(node: ast.AST, rule: str) -> ast.AST:
    """The part of a rewritten statement to quote, for the rules here."""
    match node:
        case ast.Try(handlers=[handler]):
            return handler
        case ast.FunctionDef() if found := _appends_after_loop(node):
            return found[1][0]
        case ast.For(body=[inner]) if rule == nested_for_zip.__name__:
            return inner
        case ast.Assign(value=value) | ast.Return(value=ast.expr() as value):
            if rule == trailing_comma.__name__ and isinstance(value, ast.Tuple):
                return value.elts[0]
            if rule == stored_none.__name__:
                return value
    return node


def _is_used_as_list(name: str, function: Function) -> bool:
    """It is indexed or measured, which fails before it can run out."""
    text = unparse(function)
    return f"{name}[" in text or f"len({name})" in text


def spent_iterator(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Assign([ast.Name(id=name)], value):
            is_lazy = isinstance(value, ast.GeneratorExp) or called(value) in _ONE_PASS
            if is_lazy and not _is_used_as_list(name, function):
                return [f"{name} = [*{unparse(value)}]"]
    return []


def second_value_as_axis(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Call(ast.Attribute(ast.Name(id="np"), name), [first, second], []):
            if name in ("max", "min", "sum", "mean") and not isinstance(second, ast.Constant):
                return [f"np.{name}([{unparse(first)}, {unparse(second)}], axis=0)"]
    return []


def _holds_several(value: ast.expr, function: Function) -> bool:
    """A call that returns several values, or the name that one is stored under."""
    assignments = (n for n in ast.walk(function) if isinstance(n, ast.Assign))
    sources = [a.value for a in assignments if unparse(a.targets[0]) == unparse(value)]
    return any(called(source) in RETURN_ORDER for source in [value, *sources])


def packed_arguments(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.Call(ast.Name(id=name), [ast.Call() | ast.Name() as value], []):
            if name not in vars(builtins) and _holds_several(value, function):
                return [f"{name}(*{unparse(value)})"]
    return []


def keys_for_items(node: ast.AST, function: Function) -> list[str]:
    match node:
        case ast.For(ast.Tuple([_, _]), ast.Name(id=table), body, orelse):
            return [
                unparse(ast.For(node.target, ast.Name(f"{table}.items()"), body, orelse, lineno=0))
            ]
    return []


def leftover_raise(node: ast.AST, function: Function) -> list[str]:
    if not isinstance(node, ast.Raise) or "NotImplementedError" not in unparse(node):
        return []
    has_result = any(isinstance(n, ast.Return) and n.value for n in ast.walk(function))
    is_in_the_way = node in function.body[:-1]
    return ["pass"] if has_result and is_in_the_way else []
