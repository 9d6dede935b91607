"""A learner's attempts, one JSON line each. Lines are only ever added, so notebooks share it."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

FILE_NAME = "practice-record.jsonl"
FORMAT = 1


@dataclass(frozen=True)
class Attempt:
    kind: str
    seed: int  # of the version
    when: datetime
    is_right: bool
    slip: str = ""


class Record:
    """What cannot be written is kept in memory, and goes in with the next attempt."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._content = b""  # the file as it was last read
        self._saved: list[Attempt] = []
        self._unsaved: list[Attempt] = []
        self._catch_up()

    @property
    def attempts(self) -> list[Attempt]:
        """Oldest first."""
        return self._saved + self._unsaved

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    def add(self, attempt: Attempt) -> None:
        self._unsaved.append(attempt)
        self._catch_up()
        lines = b"".join(map(_as_line, self._unsaved))
        if _is_cut_short(self._content):
            lines = b"\n" + lines
        try:
            with self.path.open("ab") as file:
                file.write(lines)
        except OSError:
            return
        self._content += lines
        self._saved, self._unsaved = self.attempts, []

    def _catch_up(self) -> None:
        """With other notebooks. A record that has been deleted starts again."""
        try:
            content = self.path.read_bytes()
        except FileNotFoundError:
            content = b""
        except OSError:
            return
        if not content.startswith(self._content):
            self._content, self._saved = b"", []
        added = content[len(self._content) :].splitlines()
        self._saved += filter(None, map(_from_line, added))
        self._content = content


def _is_cut_short(content: bytes) -> bool:
    return bool(content) and not content.endswith(b"\n")


def _as_line(attempt: Attempt) -> bytes:
    when = attempt.when.isoformat(timespec="seconds")
    return json.dumps({"format": FORMAT, **asdict(attempt), "when": when}).encode() + b"\n"


def _from_line(line: bytes) -> Attempt | None:
    """None if it is damaged, or in a later format. Either way it stays in the file."""
    try:
        match json.loads(line):
            case {
                "format": 1,
                "kind": str(kind),
                "seed": int(seed),
                "when": str(text),
                "is_right": bool(is_right),
                "slip": str(slip),
            } if (when := datetime.fromisoformat(text)).tzinfo:
                return Attempt(kind, seed, when, is_right, slip)
    except (ValueError, RecursionError):
        pass
    return None
