"""Collects the figures that a cell draws, for the person who will mark it."""

import base64
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

_MOST = 6


@contextmanager
def collecting(shell: Any, last_value: Callable[[], Any]) -> Iterator[list[str]]:
    """The list is filled with PNG images, in base64."""
    pictures: list[str] = []

    def add(thing: Any) -> None:
        if len(pictures) < _MOST and hasattr(thing, "savefig"):
            with suppress(Exception):
                thing.savefig(stream := io.BytesIO(), format="png", dpi=90, bbox_inches="tight")
                pictures.append(base64.b64encode(stream.getvalue()).decode())

    def show(*args: Any, **kwargs: Any) -> None:
        pyplot: Any = sys.modules.get("matplotlib.pyplot")
        for number in pyplot.get_fignums() if pyplot else ():
            add(pyplot.figure(number))
            pyplot.close(number)

    def publish(data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if (image := data.get("image/png")) and len(pictures) < _MOST:
            pictures.append(image if isinstance(image, str) else base64.b64encode(image).decode())

    with ExitStack() as undo:
        undo.callback(setattr, shell.display_pub, "publish", shell.display_pub.publish)
        shell.display_pub.publish = publish
        if loaded := sys.modules.get("matplotlib.pyplot"):
            loaded.close("all")  # those of earlier cells
            undo.callback(setattr, loaded, "show", loaded.show)
            vars(loaded)["show"] = show
        yield pictures
        show()
        add(last_value())
    pictures[:] = dict.fromkeys(pictures)
