"""Takes the waste out of starting and ending a command."""

import atexit
import gc
import sys


def trim() -> None:
    # If it can, jsonschema imports this to check IRIs, which no schema here has. It takes a second.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    gc.set_threshold(50_000, 100)  # imports and results make many objects, and hardly any garbage
    atexit.register(gc.freeze)  # or the last collection walks them all
