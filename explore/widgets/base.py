"""What every explorer shares: settings that are traits, kept in step with its views."""

from typing import Any, ClassVar

from explore.widgets.live import Json, LiveWidget, static_text

__all__ = ["Explorer", "Json"]


class Explorer(LiveWidget):
    """Subclasses name a script in static/ and their settings, and supply a scene and frames."""

    _script: ClassVar[str]
    _settings: ClassVar[tuple[str, ...]]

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

    def _follow_python(self, _change: object) -> None:
        if self._has_view and not self._answering:
            self.send({"kind": "frame", "frame": self._frame()})
