"""Where the lessons, and the files that go with them, lie."""

from pathlib import Path

REFERENCE = "reference"  # the glossary and other pages, beside the lessons' folders

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries solutions/ and lessons/ inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent


def notebook_path(folder: Path, lesson: str) -> Path:
    return folder / lesson / f"{lesson}.ipynb"


def lessons_in(folder: Path) -> list[str]:
    return sorted(p.parent.name for p in folder.glob("*/*.ipynb") if p.stem == p.parent.name)


def notebooks_in(folder: Path) -> list[Path]:
    """Those in one lesson's folder, whatever their names, without the ones that `reset` put by."""
    return sorted(path for path in folder.glob("*.ipynb") if ".old-" not in path.name)


def files_beside(notebook: Path) -> dict[str, Path]:
    """The other files in a notebook's folder, by their path within it."""
    return {name: path for name, path in files_in(notebook.parent).items() if path != notebook}


def files_in(folder: Path) -> dict[str, Path]:
    """By their path within it, without hidden files or bytecode."""
    found = {p.relative_to(folder).as_posix(): p for p in sorted(folder.rglob("*")) if p.is_file()}
    return {
        name: path
        for name, path in found.items()
        if "/." not in f"/{name}" and path.suffix != ".pyc"
    }


def reference_files() -> dict[str, Path]:
    """By their paths in a learner's folder."""
    pages = files_in(SHIPPED / REFERENCE)
    return {f"{REFERENCE}/{name}": path for name, path in pages.items()}
