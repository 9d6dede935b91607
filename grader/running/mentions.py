"""Finds the notebook-wide names that a cell may use."""

import re
import symtable
import warnings
from collections.abc import Iterator
from functools import lru_cache

PROSE = re.compile(r'""".*?"""|#[^\n]*', re.DOTALL)
# Ways to reach a skipped cell's work without naming it, and code that needs a kernel's own loop.
BEYOND_NAMES = re.compile(
    r"\b(globals|locals|vars|eval|exec|getattr|get_ipython|__main__|await|async)\b"
    r"|\b(In|Out|_i?\d+)\b *[\[.(]|= *_+\d* *$|^ *%+(?!matplotlib|pip|conda|time)\w",
    re.MULTILINE,
)
_LONGEST_PARSED = 20_000  # characters: this runs in the judge, outside the limits


@lru_cache(maxsize=1024)
def mentions(source: str) -> frozenset[str]:
    """A function's own variables are left out. Where Python cannot tell, every word counts."""
    if len(source) > _LONGEST_PARSED or BEYOND_NAMES.search(source):
        return _words(source)
    try:
        with warnings.catch_warnings(action="ignore"):
            return frozenset(_shared_names(symtable.symtable(source, "<cell>", "exec")))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _words(source)


def _shared_names(scope: symtable.SymbolTable) -> Iterator[str]:
    is_function = isinstance(scope, symtable.Function)
    yield from (s.get_name() for s in scope.get_symbols() if s.is_global() or not is_function)
    for inner in scope.get_children():
        yield from _shared_names(inner)


def _words(source: str) -> frozenset[str]:
    """Without comments and docstrings, unless a string may only look like one."""
    is_tricky = re.search(r'''["'][^\n]*#|[fF]"""''', source)
    return frozenset(re.findall(r"\w+", source if is_tricky else PROSE.sub("", source)))
