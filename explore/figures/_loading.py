"""Gets matplotlib in a browser tab, whose kernel fetches only what a cell itself imports."""

import sys
from contextlib import suppress
from importlib import import_module, invalidate_caches
from importlib.util import find_spec

ADVICE = "This figure needs matplotlib. Run this line in a new cell, then run this cell again:"
LINE = "import matplotlib"


class NeedsMatplotlib:
    """Shown in place of a figure."""

    def __repr__(self) -> str:
        return f"{ADVICE}\n\n    {LINE}"

    def _repr_html_(self) -> str:
        style = "border-left:4px solid #888;padding:0.4em 1em"
        return f'<div style="{style}"><p>{ADVICE}</p><pre>{LINE}</pre></div>'

    def __getattr__(self, name: str) -> object:
        raise AttributeError(repr(self))


def matplotlib_is_ready() -> bool:
    if sys.platform != "emscripten" or find_spec("matplotlib"):
        return True
    _fetch()
    return find_spec("matplotlib") is not None


def _fetch() -> None:
    """Only a browser with JavaScript Promise Integration lets Python wait for a download."""
    ffi = import_module("pyodide.ffi")
    if ffi.can_run_sync():
        with suppress(ffi.JsException):  # offline: the card's line will say so
            ffi.run_sync(import_module("pyodide_js").loadPackage("matplotlib"))
        invalidate_caches()
