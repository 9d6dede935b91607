"""The images that were drawn ahead, if this copy of the package came with any."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

IN_WHEEL = "explore/figures/drawn"
FOLDER = Path(__file__).with_name("drawn")
_INDEX = "index.json"


@dataclass(frozen=True)
class Picture:
    png: bytes
    metadata: dict[str, Any]  # its width and alt text


@dataclass(repr=False, eq=False)
class PreparedFigure:
    """Shows as the figure does. Any other use, such as `savefig`, draws the real one."""

    _picture: Picture
    _draw: Callable[[], Any]

    @cached_property
    def _figure(self) -> Any:
        return self._draw()

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        drawn = vars(self).get("_figure")
        if hasattr(drawn, "_repr_png_"):  # it may have been changed since
            return self._figure._repr_png_()
        return self._picture.png, dict(self._picture.metadata)

    def __repr__(self) -> str:
        return f"<Figure: {self._picture.metadata['alt']}>"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # IPython looks for other ways to show it
            raise AttributeError(name)
        return getattr(self._figure, name)


@cache
def index() -> dict[str, dict[str, Any]]:
    path = FOLDER / _INDEX
    return json.loads(path.read_bytes()) if path.exists() else {}


def find(key: str | None) -> Picture | None:
    if key is None or key not in index():
        return None
    return Picture((FOLDER / f"{key}.png").read_bytes(), index()[key])


def as_files(pictures: Mapping[str, Picture]) -> dict[str, bytes]:
    """By their paths inside a wheel."""
    listing = json.dumps({key: picture.metadata for key, picture in pictures.items()})
    images = {f"{IN_WHEEL}/{key}.png": picture.png for key, picture in pictures.items()}
    return images | {f"{IN_WHEEL}/{_INDEX}": listing.encode()}
