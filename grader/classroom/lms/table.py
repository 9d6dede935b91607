"""Delimited text, read and written back in the same form."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import UserError

_TITLE_LINES = 30
_NUMBERS = (
    (".", re.compile(r"(\d+|\d{1,3}([, ']\d{3})+)(\.\d+)?")),
    (",", re.compile(r"(\d+|\d{1,3}([. ']\d{3})+)(,\d+)?")),
)


@dataclass(frozen=True)
class CsvFile:
    """The header, the rows below it by line number, and how to write the file back."""

    header: list[str]
    rows: dict[int, list[str]]
    encoding: str
    delimiter: str
    newline: str
    quote_all: bool

    def encode(self, rows: Iterable[Sequence[str]]) -> bytes:
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=self.delimiter,
            lineterminator=self.newline,
            quoting=csv.QUOTE_ALL if self.quote_all else csv.QUOTE_MINIMAL,
        ).writerows(rows)
        return text.getvalue().encode(self.encoding)


def read_table(path: Path, is_header: Callable[[list[str]], object]) -> CsvFile | None:
    """The table under the first line that `is_header` accepts, if there is one."""
    text, encoding = _read_text(path)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # Moodle includes whole essays
    lines = io.StringIO(text, newline="").readlines()
    for start, line in enumerate(lines[:_TITLE_LINES]):
        for delimiter in ",;\t":
            header = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if is_header(header):
                while not header[-1].strip():
                    header.pop()
                rows = _rows(path, lines, start + 1, delimiter, len(header))
                newline = line[len(line.rstrip("\r\n")) :] or "\r\n"
                quote_all = line.count('"') >= 2 * len(header)
                return CsvFile(header, rows, encoding, delimiter, newline, quote_all)
    return None


def _read_text(path: Path) -> tuple[str, str]:
    """The text, and the encoding to write it back in: UTF-8 for Excel's plain CSV."""
    from bs4.dammit import UnicodeDammit  # slow to load, and most commands read no table

    try:
        data = path.read_bytes() or b"\n"
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UserError(
            f"{path.name} is a workbook or a zip. Give the file as the LMS exported it (CSV), or "
            "save it as 'CSV UTF-8'."
        )
    encoding = json.detect_encoding(data)  # UTF-8 or UTF-16, and whether there is a BOM
    decoded = UnicodeDammit(data, user_encodings=[encoding, "windows-1252"])
    is_expected = (decoded.original_encoding or "").startswith(("utf", "windows-1252"))
    if not decoded.unicode_markup or decoded.contains_replacement_characters or not is_expected:
        raise UserError(
            f"{path.name} is not UTF-8, UTF-16 or Western European text. Export it from the LMS "
            "again, or save it as 'CSV UTF-8'."
        )
    return decoded.unicode_markup, encoding


def _rows(
    path: Path, lines: list[str], start: int, delimiter: str, width: int
) -> dict[int, list[str]]:
    source = iter([*lines[start:], "\n", "end"])
    reader = csv.reader(source, delimiter=delimiter)
    rows = {}
    line = start + 1
    for cells in reader:
        if any(cell.strip() for cell in cells[width:]):
            raise UserError(
                f"Line {line} of {path.name} has more cells than the header. Put quotes around "
                f"any value that holds {delimiter!r}, or export the file again."
            )
        if any(cell.strip() for cell in cells):
            rows[line] = (cells + [""] * width)[:width]
        line = start + reader.line_num + 1
    # An open quote swallows the rest of the file, the added last line included.
    line, last = rows.popitem()
    if last != ["end"] + [""] * (width - 1):
        raise UserError(f"Line {line} of {path.name} opens a quote that is never closed.")
    return rows


def readings(text: str) -> dict[str, float]:
    """The number in `text` under each decimal mark that fits: '1,000' has two readings."""
    text = " ".join(text.split())
    return {
        mark: float(re.sub(rf"[^\d{mark}]", "", text).replace(",", "."))
        for mark, pattern in _NUMBERS
        if pattern.fullmatch(text)
    }
