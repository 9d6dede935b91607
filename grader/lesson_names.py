"""Tells which lesson someone means."""

from pathlib import Path

from grader.errors import UserError


def pick_lesson(wanted: str, lessons: list[str]) -> str:
    """The one lesson that `wanted` means: `3`, `03`, `03_precision_recall` or a path to it."""
    text = Path(wanted).stem.lower()
    for matches in (
        [name for name in lessons if name.lower() == text],
        [name for name in lessons if name.split("_")[0] == text.zfill(2)],
        [name for name in lessons if not text.isdigit() and text in name.lower()],
    ):
        if len(matches) == 1:
            return matches[0]
    raise UserError(f"Which lesson is {wanted!r}? Choose one of: {', '.join(lessons)}.")
