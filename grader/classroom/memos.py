"""Notes in the cache that let a command skip work. Each holds only on the basis that it names."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from grader import folders
from grader.classroom import records
from grader.classroom.folder import ClassFolder, digest
from grader.errors import UserError


def recall(folder: ClassFolder, name: str, basis: str) -> Any:
    """None if it is missing, damaged, made on another basis, or by other code."""
    with suppress(FileNotFoundError, UserError):
        memo = records.load(_path(folder, name))
        if memo["basis"] == [basis, _our_code()]:
            return memo["data"]
    return None


def keep(folder: ClassFolder, name: str, basis: str, data: Any = True) -> None:
    if recall(folder, name, basis) != data:
        records.save(_path(folder, name), {"basis": [basis, _our_code()], "data": data})


def listing(*tops: Path) -> str:
    """Changes when a file below these folders is written, added or removed."""
    return digest([sorted(_files(str(top))) for top in tops])


def stamp(file: Path | os.DirEntry[str]) -> str:
    """Changes when the file is written. Empty if there is none."""
    with suppress(FileNotFoundError, NotADirectoryError):
        found = file.stat(follow_symlinks=False)
        return f"{found.st_ino} {found.st_size} {found.st_mtime_ns}"
    return ""


def _files(top: str) -> Iterator[tuple[str, str]]:
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(top) as entries:
        for entry in entries:
            if not entry.is_dir():
                yield entry.path, stamp(entry)
            elif entry.name != "__pycache__":
                yield from _files(entry.path)


@cache
def _our_code() -> str:
    return listing(Path(folders.__file__).parent)


def _path(folder: ClassFolder, name: str) -> Path:
    return folder.records / "cache" / f"{name}.json"
