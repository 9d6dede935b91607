"""Write a file whole or not at all."""

import errno
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from grader.errors import UserError

MAKE_ROOM = "Make room on the disk, and run the same command again. Nothing is lost."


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
        advice = (
            MAKE_ROOM
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            else "Close it if it is open in another program, or choose another name."
        )
        raise UserError(f"Cannot write {out}: {error.strerror}. {advice}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
