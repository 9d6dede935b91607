"""A widget's conversation with its views in the browser.

Widget state can be saved into a notebook, so it holds only a small loader. Scripts, data and
moves travel as custom messages, which are never saved:

    view:   {"kind": "open", "view": id}
    Python: {"kind": "scene", "view": id, "modules": ..., "css": ..., "scene": ..., "frame": ...}
    view:   {"kind": "move", "view": id, "number": n, "values": {name: value}}
    Python: {"kind": "frame", "view": id, "number": n, "frame": ..., "error": text}

A scene is what never changes. A frame is all that a move can change.
"""

import os
import re
from functools import cache
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
from IPython.display import display

from explore.palette import OUTCOME_COLOURS, SERIES_COLOURS
from explore.widgets import reopened

Json = dict[str, Any]

# The figures' third colour is too dark for a dark theme.
_SERIES = {"first": SERIES_COLOURS[0], "second": SERIES_COLOURS[1], "third": SERIES_COLOURS[3]}

# Version 7, which Colab has, accepts only ipykernel's own kind of connection.
_TAKES_ANY_COMM = not ipywidgets.__version__.startswith("7.")


def is_being_graded() -> bool:
    return "NBGRADER_EXECUTION" in os.environ


@cache
def static_text(name: str) -> str:
    return (files("explore.widgets") / "static" / name).read_text(encoding="utf-8")


def _imported_by(source: str) -> dict[str, str]:
    """The scripts in static/ that `source` needs, by name, each after its own imports."""
    sources: dict[str, str] = {}
    for name in re.findall(r'from "\./(.+?)"', source):
        sources |= _imported_by(static_text(name)) | {name: static_text(name)}
    return sources


class LiveWidget(anywidget.AnyWidget):
    """Subclasses supply a script, a scene and frames, and say what a move does."""

    _esm = static_text("loader.js")
    _own_css = ""

    def __init__(self) -> None:
        self._grading = is_being_graded()
        super().__init__()
        self.on_msg(self._receive)

    def _source(self) -> str:
        """A script that exports `build`, as view.js describes it."""
        raise NotImplementedError

    def _move(self, values: Json) -> None:
        """A ValueError is shown beside the control that was moved."""
        raise NotImplementedError

    def _scene(self) -> Json:
        return {}

    def _frame(self) -> Json:
        raise NotImplementedError

    def open(self) -> None:
        """Connect to the browser, except under autograding, where nobody is looking."""
        if self._grading and _TAKES_ANY_COMM:
            from comm import DummyComm

            self.comm = DummyComm()
        else:
            super().open()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict, dict] | None:
        if self._grading:
            return {"text/plain": repr(self)}, {}
        return super()._repr_mimebundle_(**kwargs)

    def _ipython_display_(self, **kwargs: Any) -> None:
        data, metadata = self._repr_mimebundle_() or ({}, {})
        if self._grading:
            display(data, raw=True)
            return
        # The text is what a viewer shows if it cannot run widgets, or does not trust the notebook.
        display(data | {"text/plain": f"{self!r}\n{reopened.NOTE}"}, metadata=metadata, raw=True)
        display({"text/html": reopened.STYLE, "text/plain": ""}, raw=True)

    def _receive(self, _widget: object, message: Json, _buffers: object) -> None:
        if message["kind"] == "open":
            self._open_view(message["view"])
        elif message["kind"] == "move":
            self._follow_view(message)

    def _open_view(self, view: str) -> None:
        scripts = {"view.js": static_text("view.js"), "own.js": self._source()}
        palette = OUTCOME_COLOURS | _SERIES
        colours = "".join(f"--{name}:{colour};" for name, colour in palette.items())
        self.send(
            {
                "kind": "scene",
                "view": view,
                "modules": list((_imported_by("".join(scripts.values())) | scripts).items()),
                "css": f".mx-root{{{colours}}}\n{static_text('style.css')}{self._own_css}",
                "scene": self._scene(),
                "frame": self._frame(),
            }
        )

    def _follow_view(self, message: Json) -> None:
        reply = {"kind": "frame", "view": message["view"], "number": message["number"]}
        try:
            self._move(message["values"])
        except ValueError as error:
            reply["error"] = str(error)
        finally:
            # The view waits for this reply, even if somebody's observer has raised.
            self.send(reply | {"frame": self._frame()})
