"""Makes the loops of a changed answer end, by counting their rounds and not by the clock."""

import ast
import copy
from typing import Any

MOST_ROUNDS = 2000  # changed answers are only tried on inputs that are smaller than this
_BLOCKS = ("body", "orelse", "finalbody", "handlers")
_ISLICE = ast.parse("__import__('itertools').islice", mode="eval").body
_ROUNDS = ast.parse(f"[None] * {MOST_ROUNDS}", mode="eval").body


def bounded(node: Any) -> Any:
    """A copy of a module or a statement, in which no loop has more than MOST_ROUNDS."""
    blocks = [field for field in _BLOCKS if hasattr(node, field)]
    if not blocks:
        return node
    node = copy.copy(node)
    for field in blocks:
        setattr(node, field, [bounded(statement) for statement in getattr(node, field)])
    if isinstance(node, ast.For):  # it never ends if it adds to the list that it is reading
        most = ast.copy_location(ast.Constant(MOST_ROUNDS), node)
        node.iter = ast.copy_location(ast.Call(_ISLICE, [node.iter, most], []), node)
    return _as_for(node) if isinstance(node, ast.While) else node


def _as_for(loop: ast.While) -> ast.For:
    stop = ast.If(ast.UnaryOp(ast.Not(), loop.test), [*loop.orelse, ast.Break()], [])
    counted = ast.For(ast.Name("_round", ast.Store()), _ROUNDS, [stop, *loop.body], [])
    return ast.fix_missing_locations(ast.copy_location(counted, loop))
