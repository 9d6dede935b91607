"""Draws the lessons' figures when a site is built, so that a browser tab needs no matplotlib."""

import io
import json
import warnings
from collections.abc import Iterator, Sequence
from contextlib import chdir, nullcontext, redirect_stdout
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from explore.figures._calls import Recorder, recording
from explore.figures._store import Picture, as_files

RawCell = dict[str, Any]


def draw_ahead(notebooks: Sequence[Path]) -> dict[str, bytes]:
    """Run these master notebooks, and return the files to add to the wheel, by their paths in it.

    A cell that fails gives a warning. Its figure is then drawn when a learner asks for it.
    """
    pictures: dict[str, Picture] = {}

    def record(key: str, figure: Any) -> None:
        if key not in pictures:
            png, metadata = figure._repr_png_()
            pictures[key] = Picture(_with_palette(png), metadata)

    for path in notebooks:
        _run(path.resolve(), record)
    return as_files(pictures)


def _run(path: Path, record: Recorder) -> None:
    namespace = {"__name__": "__main__", "display": lambda *shown, **options: None}
    with chdir(path.parent), redirect_stdout(io.StringIO()):
        for number, cell in _cells_to_run(path):
            # The figure of a model answer would give that answer away.
            with nullcontext() if _role(cell).get("solution") else recording(record):
                try:
                    exec(TransformerManager().transform_cell(_source(cell)), namespace)
                except (Exception, SystemExit) as error:
                    message = f"{path.name}, cell {number}, stopped with {error!r}"
                    warnings.warn(f"{message}, so no figure was prepared from it.", stacklevel=3)


def _cells_to_run(path: Path) -> Iterator[tuple[int, RawCell]]:
    for number, cell in enumerate(json.loads(path.read_bytes())["cells"], start=1):
        if cell["cell_type"] == "code" and not _is_test(cell):
            yield number, cell


def _is_test(cell: RawCell) -> bool:
    return bool(_role(cell).get("grade")) and not _role(cell).get("solution")


def _role(cell: RawCell) -> dict[str, Any]:
    return cell["metadata"].get("nbgrader", {})


def _source(cell: RawCell) -> str:
    return "".join(cell["source"])


def _with_palette(png: bytes) -> bytes:
    """Flat colours and their blends fit in 256, at well under half the size."""
    from PIL import Image

    image = Image.open(io.BytesIO(png)).convert("RGB").quantize(256, Image.Quantize.MEDIANCUT)
    image.save(smaller := io.BytesIO(), "png", optimize=True)
    return smaller.getvalue()
