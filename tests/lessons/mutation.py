"""Small changes to a function's source, of the kinds that people make by accident."""

import ast
import copy

_SWAPS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
}
_CALLS = {
    "sum": "mean", "mean": "median", "min": "max", "max": "min", "argmax": "argmin",
    "argmin": "argmax", "any": "all", "all": "any", "unique": "sort", "zeros": "ones",
}  # fmt: skip


def _variants(node, names):
    def changed(**fields):
        other = copy.copy(node)
        other.__dict__.update(fields)
        return other

    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(op=op()) for op in _SWAPS.get(type(node.op), []))
            if isinstance(node, ast.BinOp):
                yield from (node.left, node.right)
        case ast.Compare(ops=[op]):
            yield from (changed(ops=[other()]) for other in _SWAPS.get(type(op), []))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(ctx=ast.Load()) if node.id in names:
            yield from (changed(id=name) for name in sorted(names - {node.id}))
        case ast.Name(id=name) if name in _CALLS:
            yield changed(id=_CALLS[name])
        case ast.Attribute(attr=name) if name in _CALLS:
            yield changed(attr=_CALLS[name])
        case ast.Call(args=[first, *_]):
            yield first
            if node.keywords:
                yield changed(keywords=node.keywords[:-1])
        case ast.If() | ast.Assign():
            yield ast.Pass()


def mutants(source):
    tree = ast.parse(source)
    names = {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}
    names |= {
        n.id
        for n in ast.walk(tree)
        if isinstance(getattr(n, "ctx", None), ast.Store) and isinstance(n, ast.Name)
    }
    found = {}
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            children = value if isinstance(value, list) else [value]
            for index, child in enumerate(children):
                for variant in _variants(child, names):
                    swapped = [*children[:index], variant, *children[index + 1 :]]
                    setattr(parent, field, swapped if isinstance(value, list) else variant)
                    found[ast.unparse(tree)] = None
                    setattr(parent, field, value)
    return list(found)
