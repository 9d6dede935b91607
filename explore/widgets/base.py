"""What every explorer shares: the conversation with its views in the browser.

Widget state can be saved into a notebook, so it holds only a small loader. Scripts, data and
moves travel as custom messages, which are never saved:

    view:   {"kind": "open", "view": id}
    Python: {"kind": "scene", "view": id, "modules": ..., "css": ..., "scene": ..., "frame": ...}
    view:   {"kind": "move", "view": id, "number": n, "values": {setting: value}}
    Python: {"kind": "frame", "view": id, "number": n, "frame": ..., "error": text}

A scene is what never changes. A frame is every number that depends on the settings.
"""

import os
import re
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar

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


@cache
def _static(name: str) -> str:
    return (files("explore.widgets") / "static" / name).read_text(encoding="utf-8")


def _modules(name: str) -> dict[str, str]:
    """The source of a script and of all that it imports, each after its own imports."""
    sources: dict[str, str] = {}
    for imported in re.findall(r'from "\./(.+?)"', _static(name)):
        sources |= _modules(imported)
    return sources | {name: _static(name)}


class Explorer(anywidget.AnyWidget):
    """A widget whose settings are traits. Subclasses supply a script, a scene and frames."""

    _esm = _static("loader.js")
    _script: ClassVar[str]
    _settings: ClassVar[tuple[str, ...]]

    def __init__(self, **settings: Any) -> None:
        self._grading = "NBGRADER_EXECUTION" in os.environ
        self._has_view = False
        self._answering = False
        for name, value in settings.items():
            setattr(self, name, value)
        super().__init__()
        self.on_msg(self._receive)
        self.observe(self._follow_python, names=list(self._settings))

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

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._settings)
        return f"{type(self).__name__}({settings})"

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
        self._has_view = True
        palette = OUTCOME_COLOURS | _SERIES
        colours = "".join(f"--{name}:{colour};" for name, colour in palette.items())
        self.send(
            {
                "kind": "scene",
                "view": view,
                "modules": list((_modules("view.js") | _modules(self._script)).items()),
                "script": self._script,
                "css": f".mx-root{{{colours}}}\n{_static('style.css')}",
                "scene": self._scene(),
                "frame": self._frame(),
            }
        )

    def _follow_view(self, message: Json) -> None:
        reply = {"kind": "frame", "view": message["view"], "number": message["number"]}
        self._answering = True
        try:
            for name in self._settings:
                if name in message["values"]:
                    setattr(self, name, message["values"][name])
        except ValueError as error:
            reply["error"] = str(error)
        finally:
            # The view waits for this reply, even if somebody's observer has raised.
            self._answering = False
            self.send(reply | {"frame": self._frame()})

    def _follow_python(self, _change: object) -> None:
        if self._has_view and not self._answering:
            self.send({"kind": "frame", "frame": self._frame()})
