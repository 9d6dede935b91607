"""What every explorer shares: settings that are traits, kept in step with its views.

Beyond the messages of live.py, a view may ask what some moves would show, without making them:

    view:   {"kind": "ahead", "view": id, "moves": [values, ...]}
    Python: {"kind": "ahead", "view": id, "frame": ..., "changes": [what differs from it, ...]}
"""

from typing import Any, ClassVar

from explore.widgets.live import Json, LiveWidget, static_text

__all__ = ["Explorer", "Json"]


class Explorer(LiveWidget):
    """Subclasses name a script in static/ and their settings, and supply a scene and frames."""

    _script: ClassVar[str]
    _settings: ClassVar[tuple[str, ...]]
    _trait_values: Json  # where traitlets keeps them

    def __init__(self, **settings: Any) -> None:
        self._has_view = False
        self._answering = False
        for name, value in settings.items():
            setattr(self, name, value)
        super().__init__()
        self.observe(self._follow_python, names=list(self._settings))

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._settings)
        return f"{type(self).__name__}({settings})"

    def _source(self) -> str:
        return static_text(self._script)

    def _open_view(self, view: str) -> None:
        self._has_view = True
        super()._open_view(view)

    def _move(self, values: Json) -> None:
        self._answering = True
        try:
            for name in self._settings:
                if name in values:
                    setattr(self, name, values[name])
        finally:
            self._answering = False

    def _receive(self, widget: object, message: Json, buffers: object) -> None:
        if message["kind"] != "ahead":
            super()._receive(widget, message, buffers)
            return
        now = self._frame()
        changes = [_changes(now, self._frame_after(values)) for values in message["moves"]]
        self.send({"kind": "ahead", "view": message["view"], "frame": now, "changes": changes})

    def _frame_after(self, values: Json) -> Json:
        """The settings are changed behind the traits' backs, so that no observer hears of it."""
        real = self._trait_values
        self._trait_values = real | {n: values[n] for n in self._settings if n in values}
        try:
            return self._frame()
        finally:
            self._trait_values = real

    def _follow_python(self, _change: object) -> None:
        if self._has_view and not self._answering:
            self.send({"kind": "frame", "frame": self._frame()})


def _changes(before: Json, after: Json) -> Json:
    return {name: value for name, value in after.items() if value != before.get(name)}
