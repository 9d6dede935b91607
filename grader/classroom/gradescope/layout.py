"""Where things are under /autograder, and which of them students' code may see."""

import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

CLASS, CODE = "class", "code"  # folders of the zip
ASSIGNMENT_FILE = "assignment.json"  # in CLASS: the lessons that it is for
_ENVIRONMENT = "environment"  # made by setup.sh
_IMPORTED_BY_LESSONS = ("explore", "reference_impl")
_UPLOADED_ZIP = Path("/tmp/autograder.zip")  # an image's build may leave it there


@dataclass(frozen=True)
class Layout:
    root: Path

    @property
    def source(self) -> Path:
        return self.root / "source"

    @property
    def submission(self) -> Path:
        return self.root / "submission"

    @property
    def results_file(self) -> Path:
        return self.root / "results" / "results.json"


def close_to_others(layout: Layout) -> list[Path]:
    """Close all but Python and what the lessons import. Returns what was closed."""
    code = layout.source / CODE
    on_the_way = [layout.root, layout.source, code]
    libraries = [code / name for name in _IMPORTED_BY_LESSONS]
    for path in [*on_the_way, *_with_contents(libraries)]:
        path.chmod(0o755 if path.is_dir() else 0o644)
    public = {*on_the_way, *libraries, layout.root / _ENVIRONMENT}
    private = [path for folder in on_the_way for path in folder.iterdir() if path not in public]
    private += filter(Path.is_file, [_UPLOADED_ZIP])
    for path in private:
        path.chmod(path.stat().st_mode & stat.S_IRWXU)
    return private


def _with_contents(folders: list[Path]) -> Iterator[Path]:
    for folder in folders:
        yield from (folder, *folder.rglob("*"))
