"""Applies the rules in `rewrites` to a function: at each place alone, then at all of them."""

import ast
from dataclasses import dataclass
from typing import Any

from grader.checking.python_rewrites import culprit_of
from grader.checking.rewrites import culprit
from grader.checking.slips import SLIPS

_MOST_PLACES = 3
_MATCHABLE = (ast.stmt, ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.Call, ast.List,
              ast.Tuple, ast.ListComp, ast.GeneratorExp)  # fmt: skip
Place = tuple[Any, ...]


@dataclass(frozen=True)
class Repair:
    kind: str  # a key of SLIPS
    fragment: str
    source: str
    places: frozenset[Place]
    variant: int

    def repaired(self) -> str:
        tree = ast.parse(self.source)
        return ast.unparse(_Rewriter(self, tree.body[0]).visit(tree))


def repairs_of(source: str) -> list[Repair]:
    function = ast.parse(source).body[0]
    nodes = [node for node in ast.walk(function) if isinstance(node, _MATCHABLE)]
    repairs = []
    for kind, slip in SLIPS.items():
        found = [(node, ways) for node in nodes if (ways := slip.rewrite(node, function))]
        groups = [[one] for one in found[:_MOST_PLACES]] + ([found] if len(found) > 1 else [])
        for group in groups:
            first, ways = group[0]
            fragment = (
                ast.unparse(culprit_of(culprit(first, kind), kind))
                .strip()
                .splitlines()[0]
                .removesuffix(":")
            )
            places = frozenset(_place(node) for node, _ in group)
            repairs += [Repair(kind, fragment, source, places, way) for way in range(len(ways))]
    return repairs


def _place(node: ast.AST) -> Place:
    corners = ("lineno", "col_offset", "end_lineno", "end_col_offset")
    return type(node), *(getattr(node, corner, None) for corner in corners)


@dataclass
class _Rewriter(ast.NodeTransformer):
    repair: Repair
    function: ast.stmt

    def visit(self, node: ast.AST) -> Any:
        """Outermost first: a rule may need to see the parts as the student wrote them."""
        if _place(node) not in self.repair.places:
            return self.generic_visit(node)
        rewrite = SLIPS[self.repair.kind].rewrite
        ways = rewrite(node, self.function)
        new = ast.parse(ways[min(self.repair.variant, len(ways) - 1)])
        return new.body if isinstance(node, ast.stmt) else new.body[0].value  # type: ignore[attr-defined]
