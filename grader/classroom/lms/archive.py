"""Look through a folder or zip, and the zips inside it, one file at a time.

Nothing is written under a name from an archive. Notebooks in inner zips are copied into one
nameless temporary file, so that reading them later needs no second unpacking.
"""

import hashlib
import os
import re
import shutil
import stat
import tempfile
import threading
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from grader.classroom.lms.names import GRADESCOPE_METADATA, is_lms_name, is_time_note
from grader.errors import UserError

MB = 1_000_000
MAX_NOTEBOOK = 100 * MB
MAX_FILES, MAX_TOTAL = 200_000, 100_000 * MB
MAX_STUDENT_FILES, MAX_STUDENT_TOTAL = 5_000, 500 * MB
MAX_NESTING = 3
MAX_RATIO, RATIO_APPLIES_FROM = 200, 1_000 * MB

_IGNORED = re.compile(
    r"__macosx|__pycache__|site-packages|node_modules|thumbs\.db|desktop\.ini|\.ds_store|\._.*"
    r"|\.~.*|~\$.*|.*\.ipynb_checkpoints"
    r"|\.(virtual_documents|git|venv|vscode|idea|jupyter|trash.*)",
    re.IGNORECASE,
)
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


@dataclass(frozen=True)
class Found:
    """One file. A notebook has `sha256`; what may be one but cannot be opened has `error`."""

    parts: tuple[str, ...]
    lesson: str | None = None
    sha256: str = ""
    read: Callable[[], bytes] | None = None
    error: str = ""
    text: str = ""  # of a receipt or timestamp
    checksum: str = ""  # of any other file

    @property
    def is_work(self) -> bool:
        return bool(self.sha256 or self.error)

    @property
    def origin(self) -> str:
        return "/".join(self.parts)


@dataclass(frozen=True)
class _Member:
    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]
    error: str = ""
    crc: int | None = None  # as its zip records it

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip")

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read(self.size + 1)  # bounded, even if a zip understates the size

    def checksum(self) -> str:
        """The same in a zip as unpacked, and needs no unpacking."""
        if self.size > MAX_NOTEBOOK:
            return str(self.size)
        crc = self.crc
        if crc is None and not self.error:
            with suppress(OSError):
                crc = zlib.crc32(self.read())
        return f"{self.size}:{crc}"

    def found(self, error: str = "") -> Found:
        return Found(self.parts, error=error, checksum=self.checksum())


class _OverLimit(Exception):
    pass


@dataclass
class _Allowance:
    """What a whole download, or one student's zip, may hold."""

    max_files: int
    max_total: int
    files: int = 0
    total: int = 0

    def spend(self, members: list[_Member]) -> None:
        self.files += len(members)
        self.total += _unpacked(members)
        if self.files > self.max_files:
            raise _OverLimit(f"holds more than {self.max_files:,} files")
        if self.total > self.max_total:
            raise _OverLimit(f"unpacks to more than {self.max_total // MB:,} MB")


class Scanner:
    """Finds the files of one download. `resources` keeps open what `Found.read` needs."""

    def __init__(self, lesson_of: Callable[[bytes, str], str | None], resources: ExitStack) -> None:
        self._lesson_of = lesson_of
        self._resources = resources
        self._whole = _Allowance(MAX_FILES, MAX_TOTAL)
        self._store: IO[bytes] | None = None
        self._lock = threading.Lock()

    def scan(self, source: Path) -> list[Found]:
        try:
            members = self._open(source)
            self._whole.spend(members)
            return list(self._look(members, 0, None))
        except _OverLimit as error:
            raise UserError(
                f"{source.name} {error}, which is over the limit. Check that it is the download "
                "of submissions; if it is, grade it in parts."
            ) from error

    def _open(self, source: Path) -> list[_Member]:
        try:
            if source.is_dir():
                return list(islice(_in_folder(source, ()), MAX_FILES + 1))
            members = _in_zip(self._resources.enter_context(zipfile.ZipFile(source)), ())
        except OSError as error:
            raise UserError(f"Cannot read {source}: {error.strerror}.") from error
        except DAMAGE as error:
            raise UserError(
                f"{source.name} is not a zip, or is damaged. Give the LMS's download (fetch it "
                "again if it was cut short), or a folder laid out as <student>/<notebook>.ipynb."
            ) from error
        _check_ratio(members, source.stat().st_size)
        return members

    def _look(self, members: list[_Member], depth: int, own: _Allowance | None) -> Iterator[Found]:
        """`own` is the allowance of the student's zip that these members are in, if they are."""
        for member in sorted(members, key=lambda member: member.parts):
            if member.error:
                yield member.found(member.error)
            elif member.is_zip:
                yield from self._look_inside(member, depth + 1, own, alone=len(members) == 1)
            else:
                yield self._examine(member, keep=depth > 0)

    def _look_inside(
        self, member: _Member, depth: int, own: _Allowance | None, *, alone: bool
    ) -> list[Found]:
        may_wrap_class = not own and not any(map(is_lms_name, member.parts))
        with ExitStack() as stack:
            try:
                if depth > MAX_NESTING:
                    raise _OverLimit(f"is nested more than {MAX_NESTING} zips deep")
                if member.size > MAX_STUDENT_TOTAL and not (may_wrap_class and alone):
                    raise _OverLimit(f"is larger than {MAX_STUDENT_TOTAL // MB} MB")
                copy = stack.enter_context(tempfile.SpooledTemporaryFile(8 * MB))
                with member.open() as stream:
                    shutil.copyfileobj(stream, copy)
                members = _in_zip(stack.enter_context(zipfile.ZipFile(copy)), member.parts)
                _check_ratio(members, member.size)
                names = (part for inner in members for part in inner.parts)
                if not (may_wrap_class and (alone or any(map(is_lms_name, names)))):
                    own = own or _Allowance(MAX_STUDENT_FILES, MAX_STUDENT_TOTAL)
                (own or self._whole).spend(members)
            except _OverLimit as error:
                return [member.found(str(error))]
            except DAMAGE:
                return [member.found("is a damaged zip")]
            return list(self._look(members, depth, own)) or [member.found()]

    def _examine(self, member: _Member, *, keep: bool) -> Found:
        name = member.parts[-1].lower()
        named_so = name.endswith(".ipynb")
        try:
            if is_time_note(member.parts[-1]):
                with member.open() as stream:
                    text = stream.read(4096).decode("utf-8-sig", "replace")
                return replace(member.found(), text=text)
            if name == GRADESCOPE_METADATA and member.size <= MAX_NOTEBOOK:
                read = self._keep(member.read()) if keep else member.read
                return replace(member.found(), read=read)
            if not named_so:
                with member.open() as stream:
                    if not stream.read(64).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
                        return member.found()
            if member.size > MAX_NOTEBOOK:
                too_large = f"is larger than {MAX_NOTEBOOK // MB} MB"
                return member.found(too_large if ".ipynb" in name else "")
            content = member.read()
        except DAMAGE:
            return member.found("is damaged or cannot be opened" if ".ipynb" in name else "")
        sha256 = hashlib.sha256(content).hexdigest()
        lesson = self._lesson_of(content, sha256)
        if lesson is None and not named_so:
            return member.found()
        return Found(member.parts, lesson, sha256, self._keep(content) if keep else member.read)

    def _keep(self, content: bytes) -> Callable[[], bytes]:
        if self._store is None:
            self._store = self._resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        store, start, size = self._store, self._store.tell(), len(content)
        store.write(content)

        def read() -> bytes:
            with self._lock:
                store.seek(start)
                return store.read(size)

        return read


def _unpacked(members: list[_Member]) -> int:
    """Bytes that may be read. A file over its own limit is not, so it cannot sink the rest."""
    return sum(
        m.size for m in members if m.size <= (MAX_STUDENT_TOTAL if m.is_zip else MAX_NOTEBOOK)
    )


def _check_ratio(members: list[_Member], packed: int) -> None:
    if _unpacked(members) > max(RATIO_APPLIES_FROM, MAX_RATIO * packed):
        raise _OverLimit(f"unpacks to more than {MAX_RATIO} times its size")


def _in_folder(folder: Path, above: tuple[str, ...]) -> Iterator[_Member]:
    root = folder.resolve()
    pending = [(folder, above)]
    while pending:
        path, parts = pending.pop()
        member = _Member(parts, 0, partial(_open_file, path))
        try:
            linked = bool(parts) and path.is_symlink()
            if linked and (path.is_dir() or not path.resolve(strict=True).is_relative_to(root)):
                yield replace(member, error="is a link, which is not followed")
            elif path.is_dir():
                for child in path.iterdir():
                    if not _IGNORED.fullmatch(child.name):
                        name = os.fsencode(child.name).decode("utf-8", "backslashreplace")
                        pending.append((child, (*parts, name)))
            elif path.is_file():
                yield replace(member, size=path.stat().st_size)
        except (OSError, RuntimeError):
            if not parts:
                raise
            yield replace(member, error="cannot be opened")


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _in_zip(archive: zipfile.ZipFile, above: tuple[str, ...]) -> list[_Member]:
    members = []
    for info in archive.infolist():
        name = info.filename.replace("\\", "/")
        if not info.flag_bits & 0x800:
            # macOS and others write UTF-8 without saying so, and zipfile then assumes cp437.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode("utf-8")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if not parts or name.endswith("/") or any(map(_IGNORED.fullmatch, parts)):
            continue
        error = ""
        if ".." in parts:
            error = "has a path that leads out of its folder"
        elif stat.S_ISLNK(info.external_attr >> 16):
            error = "is a link, which is not followed"
        elif info.flag_bits & 1:
            error = "is protected by a password"
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            error = "is packed with an unusual compression method"
        opener = partial(archive.open, info)
        members.append(_Member(above + parts, info.file_size, opener, error, info.CRC))
    return members
