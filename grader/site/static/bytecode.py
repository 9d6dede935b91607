"""Keeps the tab's compiled modules from one visit to the next.

Pyodide's files live in memory, so each kernel would compile Pyodide, IPython, NumPy and much of
the standard library afresh. Code is filed under its path with a hash of its source, and so is never
stale. start.mjs stores it, and makes this module `sitecustomize`, which runs before Pyodide's own
start. Whatever is imported here is still compiled every time, so import little.
"""

# ruff: noqa: PTH107, PTH123 (pathlib is large)

import marshal
import zipimport
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash
from os import environ, remove
from types import CodeType

_compiled: dict[str, tuple[bytes, bytes]] = {}
_unsaved: set[str] = set()


def _restore(path: str) -> None:
    try:
        with open(path, "rb") as stored:
            _compiled.update(marshal.loads(stored.read()))
    except (EOFError, ValueError, TypeError):  # empty or damaged, so compile again
        _compiled.clear()
    remove(path)


def to_store() -> bytes | None:
    """Everything compiled so far, or None if that has all been stored."""
    if not _unsaved:
        return None
    _unsaved.clear()
    return marshal.dumps(_compiled)


def _compile(path: str, source: bytes) -> CodeType:
    stamp = source_hash(source)  # differs between versions of Python too
    if path in _compiled and _compiled[path][0] == stamp:
        return marshal.loads(_compiled[path][1])
    code = compile(source, path, "exec", dont_inherit=True)
    _compiled[path] = stamp, marshal.dumps(code)
    _unsaved.add(path)
    return code


def _source_to_code(loader: SourceFileLoader, data: bytes, path: str, **options: int) -> CodeType:
    if isinstance(data, bytes) and not options:
        return _compile(str(path), data)
    return super(SourceFileLoader, loader).source_to_code(data, path, **options)


if __name__ == "sitecustomize":
    _restore(environ.pop("STORED_BYTECODE"))
    SourceFileLoader.source_to_code = _source_to_code  # type: ignore[assignment]
    zipimport._compile_source = _compile  # type: ignore[attr-defined]
