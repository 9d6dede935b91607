"""Small changes to a function's source, of the kinds that people make by accident.

The checker tries them on a wrong answer to find where the slip is. The tests try them on model
answers, to show that every slip is caught.
"""

import ast
import copy
import inspect
import itertools
import re
import textwrap
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import CodeType, FunctionType
from typing import Any

from grader.checking.bounded import bounded
from grader.checking.calling import functions_used
from grader.checking.repairs import Repair, repairs_of

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult], ast.Sub: [ast.Add], ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv], ast.FloorDiv: [ast.Div], ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd], ast.And: [ast.Or], ast.Or: [ast.And],
}  # fmt: skip
_COMPARISONS = (ast.Eq, ast.NotEq, ast.Gt, ast.GtE, ast.Lt, ast.LtE)
_CONFUSED = [
    {"min", "max"}, {"argmin", "argmax"}, {"max", "argmax"}, {"min", "argmin"}, {"any", "all"},
    {"sum", "mean"}, {"sum", "len"}, {"sum", "cumsum"}, {"mean", "median"}, {"sort", "argsort"},
    {"sort", "unique"}, {"zeros", "ones"}, {"zeros", "empty"}, {"percentile", "quantile"},
]  # fmt: skip
# In order of preference, when changes in different places would each do.
KINDS = (
    "comparison", "indentation", "brackets", "order", "arithmetic", "number", "function",
    "variable", "indexing", "options", "value",
)  # fmt: skip
DOUBTFUL = (
    "doubtful "  # goes before the kind of a change that is likelier to make a slip than mend it
)
_MOST = 600
LONGEST_SOURCE = 20_000  # characters
Change = tuple[str, Any]  # a kind, and the node to put in place


@dataclass(frozen=True)
class Edit:
    kind: str
    node: Any  # the part that is changed
    replacement: Any
    parent: ast.AST
    field: str
    tree: ast.Module

    @property
    def fragment(self) -> str:
        """The changed part with enough round it to find it."""
        small = isinstance(self.node, ast.Name | ast.Constant | ast.Attribute | ast.Slice)
        shown = (
            self.parent
            if small or isinstance(getattr(self.node, "ctx", 0), ast.Store)
            else self.node
        )
        return _first_line(self.node.body[-1] if self.kind == "indentation" else shown)

    @cached_property
    def label(self) -> str:
        drops_code = _names(self.replacement) < _names(self.node)
        spoils_order = self.kind == "order" and _has_truth_first(self.node)
        spoils_argument = self.kind == "variable" and _has_truth_first(self.parent)
        is_doubtful = drops_code or spoils_order or spoils_argument
        return DOUBTFUL + self.kind if is_doubtful else self.kind

    def apply(self, use: Callable[[ast.Module], Any]) -> Any:
        """Call `use` on the tree as it is with this change."""
        old = getattr(self.parent, self.field)
        new = self.replacement
        if isinstance(old, list):
            at = next(index for index, item in enumerate(old) if item is self.node)
            new = [*old[:at], *(new if isinstance(new, list) else [new]), *old[at + 1 :]]
        setattr(self.parent, self.field, new)
        try:
            return use(self.tree)
        finally:
            setattr(self.parent, self.field, old)


def source_of(function: Any) -> str:
    """The source of `function`, then of the student's own functions that it uses; or ""."""
    if not (own := _own_source(function)):
        return ""
    helpers = [function.__globals__[name] for name in sorted(functions_used(function))]
    source = "\n".join([own, *(_own_source(other) for other in helpers if other is not function)])
    return source if len(source) <= LONGEST_SOURCE else ""


def _own_source(function: Any) -> str:
    if not isinstance(function, FunctionType):
        return ""
    try:
        return textwrap.dedent(inspect.getsource(function))
    except Exception:  # `inspect` reads whatever text now has the function's file name
        return ""


def edits_of(source: str) -> list[Edit]:
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    names = {node.arg for node in nodes if isinstance(node, ast.arg)}
    names |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    edits = [
        Edit(kind, node, _located(replacement, node), parent, field, tree)
        for parent in nodes
        for field, value in ast.iter_fields(parent)
        for node in (value if isinstance(value, list) else [value])
        for kind, replacement in (*_in_expression(node, names), *_in_statement(node))
    ]
    return sorted(edits, key=lambda edit: KINDS.index(edit.kind))


@lru_cache(maxsize=4)
def _edits_of_function(function: FunctionType) -> list[Repair | Edit]:
    """The repairs of recognised slips, then every small change."""
    source = _own_source(function)
    if function.__closure__ or not source.startswith("def ") or len(source) > 5000:
        return []
    try:
        loops = re.search(r"(?m)^\s*while\b", source)  # many changes would run to the limit
        edits: list[Repair | Edit] = [*repairs_of(source), *([] if loops else edits_of(source))]
        return edits[:_MOST]
    except (SyntaxError, RecursionError):
        return []


def list_edits(function: Any) -> list[tuple[str, str]]:
    with warnings.catch_warnings(action="ignore"):
        edits = _edits_of_function(function) if isinstance(function, FunctionType) else []
    return [(e.label if isinstance(e, Edit) else e.kind, e.fragment) for e in edits]


def edited_function(function: Any, index: int) -> Callable[..., Any]:
    made: dict[str, Any] = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            edit = _edits_of_function(function)[index]
            if isinstance(edit, Repair):
                code = _compiled(ast.parse(edit.repaired()))
            else:
                code = edit.apply(_compiled)
            exec(code, function.__globals__, made)
    except Exception:
        return function
    return made.popitem()[1]


def _compiled(tree: ast.Module) -> CodeType:
    return compile(bounded(tree), "<edited>", "exec")


@lru_cache(maxsize=_MOST)
def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).strip().splitlines()[0]


@lru_cache(maxsize=_MOST)
def _names_in(node: ast.AST) -> int:
    return isinstance(node, ast.Name) + sum(map(_names_in, ast.iter_child_nodes(node)))


def _names(code: ast.AST | list[ast.AST]) -> int:
    return sum(map(_names_in, code if isinstance(code, list) else [code]))


def _has_truth_first(node: ast.AST) -> bool:
    match node:
        case ast.Call(args=[ast.Name(id="y_true"), _, *_]):
            return True
    return False


def _located(replacement: Any, original: ast.AST) -> Any:
    for node in replacement if isinstance(replacement, list) else [replacement]:
        ast.fix_missing_locations(
            ast.copy_location(node, node if hasattr(node, "lineno") else original)
        )
    return replacement


def _with(node: ast.AST, **fields: Any) -> Any:
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def _in_expression(node: Any, names: set[str]) -> Iterator[Change]:
    one = ast.Constant(1)
    match node:
        case ast.Compare(ops=[op]) if isinstance(op, _COMPARISONS):
            others = (other() for other in _COMPARISONS if not isinstance(op, other))
            yield from (("comparison", _with(node, ops=[other])) for other in others)
        case ast.BoolOp() | ast.BinOp():
            yield from _in_operation(node)
        case ast.UnaryOp():
            yield "arithmetic", node.operand
            yield "arithmetic", ast.BinOp(one, ast.Sub(), node.operand)
        case ast.Constant(value=bool(value)):
            yield "options", ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            values = {value + 1, value - 1, -value, 0, 0.5, 1} - {value}
            yield from (("number", ast.Constant(other)) for other in sorted(values))
        case ast.Name(id=name, ctx=ast.Load()) if name in names:
            yield from (("variable", _with(node, id=other)) for other in sorted(names - {name}))
            yield "value", ast.BinOp(one, ast.Sub(), node)
            yield "value", ast.BinOp(node, ast.Sub(), one)
            yield "value", ast.BinOp(node, ast.Add(), one)
            yield "value", ast.BinOp(node, ast.Pow(), ast.Constant(2))
        case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name, ctx=ast.Load()):
            field = "id" if isinstance(node, ast.Name) else "attr"
            for other in sorted(o for pair in _CONFUSED if name in pair for o in pair - {name}):
                yield "function", _with(node, **{field: other})
        case ast.Tuple(elts=items) | ast.List(elts=items) if 2 <= len(items) <= 4:
            orders = itertools.islice(itertools.permutations(items), 1, None)
            yield from (("order", _with(node, elts=list(order))) for order in orders)
        case ast.Subscript(ctx=ast.Load()):
            yield "indexing", node.value
            if not isinstance(node.slice, ast.Tuple | ast.Slice):
                yield (
                    "indexing",
                    _with(node, slice=ast.Tuple([ast.Slice(), node.slice], ast.Load())),
                )
        case ast.Slice():
            yield "indexing", _with(node, lower=node.upper, upper=node.lower)
        case ast.Call():
            yield from _in_call(node)


def _in_operation(node: Any) -> Iterator[Change]:
    yield from (("arithmetic", _with(node, op=op())) for op in _OPERATORS.get(type(node.op), []))
    if isinstance(node, ast.BoolOp):
        yield from (("comparison", value) for value in node.values)
        return
    left, right = node.left, node.right
    yield from (("arithmetic", left), ("arithmetic", right))
    if isinstance(node.op, ast.Sub | ast.Div):
        yield "order", _with(node, left=right, right=left)
    if isinstance(left, ast.BinOp):
        yield "brackets", _with(left, right=_with(node, left=left.right))
    if isinstance(right, ast.BinOp):
        yield "brackets", _with(right, left=_with(node, right=right.left))


def _in_call(node: ast.Call) -> Iterator[Change]:
    args, keywords = node.args, node.keywords
    if args:
        yield "function", args[0]
    if len(args) > 1:
        yield "order", _with(node, args=[args[1], args[0], *args[2:]])
    for keyword in keywords:
        yield "options", _with(node, keywords=[other for other in keywords if other is not keyword])
    called = getattr(node.func, "attr", getattr(node.func, "id", ""))
    if called in ("sorted", "sort", "argsort", "unique"):
        yield "order", ast.Subscript(node, ast.Slice(step=ast.Constant(-1)), ast.Load())
    if called in ("len", "sum", "argmax", "argmin"):
        yield from (
            ("value", ast.BinOp(node, op, ast.Constant(1))) for op in (ast.Add(), ast.Sub())
        )
    if called in ("sum", "mean"):
        for name, value in [("axis", 0), ("axis", 1), ("keepdims", True)]:
            if all(keyword.arg != name for keyword in keywords):
                added = ast.keyword(name, ast.Constant(value))
                yield "options", _with(node, keywords=[*keywords, added])


def _in_statement(node: Any) -> Iterator[Change]:
    match node:
        case ast.For() | ast.If() if len(node.body) > 1 and not node.orelse:
            yield "indentation", [_with(node, body=node.body[:-1]), node.body[-1]]
        case ast.AugAssign(target=target):
            yield "arithmetic", ast.Assign([target], node.value)
            yield from (
                ("arithmetic", _with(node, op=op())) for op in _OPERATORS.get(type(node.op), [])
            )
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target]):
            yield "arithmetic", ast.AugAssign(target, ast.Add(), node.value)
    if isinstance(node, ast.If | ast.IfExp):
        yield "comparison", _with(node, test=ast.UnaryOp(ast.Not(), node.test))
    if isinstance(node, ast.If | ast.Assign | ast.Break):
        yield "value", ast.Pass()
