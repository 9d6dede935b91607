"""What happens when a figure is asked for: a prepared image is found, or matplotlib draws."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec

from explore.figures import _store
from explore.figures._arguments import call_key
from explore.figures._loading import NeedsMatplotlib, matplotlib_is_ready

if TYPE_CHECKING:
    from matplotlib.figure import Figure

P = ParamSpec("P")
Recorder = Callable[[str, Any], None]  # takes a call's key and its figure

_recorder: ContextVar[Recorder | None] = ContextVar("recorder", default=None)


def lesson_figure(function: "Callable[P, Figure]") -> "Callable[P, Figure]":
    """Decorates each public function of `figures`."""

    def key_of(*args: Any, **kwargs: Any) -> str | None:
        try:
            bound = inspect.signature(function).bind(*args, **kwargs)
        except TypeError:  # the call itself will give Python's own message
            return None
        bound.apply_defaults()
        return call_key(function.__name__, bound.arguments)

    def draw(*args: Any, **kwargs: Any) -> Any:
        if not matplotlib_is_ready():
            return NeedsMatplotlib()
        from explore.figures._look import styled

        return styled(function)(*args, **kwargs)

    @wraps(function)
    def show(*args: P.args, **kwargs: P.kwargs) -> Any:
        if record := _recorder.get():
            figure = draw(*args, **kwargs)
            if key := key_of(*args, **kwargs):
                record(key, figure)
            return figure
        if _store.index() and (picture := _store.find(key_of(*args, **kwargs))):
            return _store.PreparedFigure(picture, lambda: draw(*args, **kwargs))
        return draw(*args, **kwargs)

    return show


@contextmanager
def recording(recorder: Recorder) -> Iterator[None]:
    token = _recorder.set(recorder)
    try:
        yield
    finally:
        _recorder.reset(token)
