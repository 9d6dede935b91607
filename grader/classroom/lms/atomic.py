"""Write a file whole or not at all."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from grader.errors import UserError


@contextmanager
def replacing(out: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `out` once the block has ended without an error."""
    draft = out.parent / f".{uuid.uuid4().hex}.part"
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as stream:
            yield stream
        draft.replace(out)
    except OSError as error:
        raise UserError(
            f"Cannot write {out}: {error.strerror}. Close it if it is open in another program, "
            "or choose another name."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
