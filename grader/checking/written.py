"""What a student's code is made of. The source is untrusted text: it is parsed, and never run."""

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from grader.checking.edits import LONGEST_SOURCE

_LOOPS = (ast.For, ast.While)
_CONSTRUCTS: dict[type, str] = {
    ast.For: "loop", ast.While: "loop", ast.comprehension: "comprehension", ast.Slice: "slice",
    ast.If: "if", ast.IfExp: "if", ast.BitAnd: "&", ast.BitOr: "|", ast.Invert: "~",
    ast.And: "and", ast.Or: "or", ast.Not: "not", ast.FloorDiv: "//", ast.Is: "is",
    ast.SetComp: "set", ast.Dict: "dict", ast.DictComp: "dict", ast.GtE: ">=",
}  # fmt: skip


@dataclass(frozen=True)
class Written:
    """The default is code that could not be read, of which nothing may be presumed."""

    has: frozenset[str] = frozenset()  # constructs such as "loop", and every name that it uses
    variables: tuple[str, ...] = ()  # its parameters, and the names that it assigns
    unused: tuple[str, ...] = ()  # parameters that it never reads
    reads_no_argument: bool = False
    ends_with_result: bool = False  # its last line returns something


def read(source: str) -> Written:
    """Only the first function counts: advice is about the answer, not its helpers."""
    function = _first_function(source)
    if function is None:
        return Written()
    nodes = list(ast.walk(function))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    parameters = [arg.arg for arg in (*function.args.posonlyargs, *function.args.args)]
    loaded = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    unused = tuple(name for name in parameters if name not in loaded)
    return Written(
        frozenset(feature for node in nodes for feature in _features(node)),
        (*parameters, *sorted(stored)),
        unused,
        bool(parameters) and len(unused) == len(parameters),
        isinstance(last := function.body[-1], ast.Return) and last.value is not None,
    )


def _first_function(source: str) -> ast.FunctionDef | None:
    if not isinstance(source, str) or len(source) > LONGEST_SOURCE:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return body[0] if body and isinstance(body[0], ast.FunctionDef) else None


def _features(node: ast.AST) -> Iterator[str]:
    if type(node) in _CONSTRUCTS:
        yield _CONSTRUCTS[type(node)]
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.keyword(arg=str(name)):
            yield f"{name}()"
        case ast.If(orelse=[_, *_]) | ast.IfExp():
            yield "else"
        case ast.comprehension(ifs=[_, *_]):
            yield "if"
        case ast.For() | ast.While():
            inside = [inner for statement in node.body for inner in ast.walk(statement)]
            if any(isinstance(inner, ast.Return) for inner in inside):
                yield "return in loop"
            if any(isinstance(inner, ast.Assign) for inner in inside):
                yield "assignment in loop"
            if any(isinstance(inner, (*_LOOPS, ast.comprehension)) for inner in inside):
                yield "nested loops"
