"""Where a site may be written, and how it replaces an earlier one."""

import shutil
from pathlib import Path

from grader import class_files
from grader.errors import UserError

# Names the files that a build wrote, which are the only ones that the next may replace.
LISTING = "site-files.txt"
# What a host or a file manager keeps beside a site. It is left alone.
_HOSTS_OWN = (".git", ".github", ".gitignore", "CNAME", ".DS_Store", "Thumbs.db")


def refuse_unfit(out: Path, class_path: Path | None) -> None:
    if out.exists() and not out.is_dir():
        raise UserError(f"--out must name a folder, and {out} is a file.")
    if class_path and class_path.resolve().is_relative_to(out.resolve()):
        raise UserError(
            f"Publishing {out} would publish the class folder, with its solutions and grades. "
            "Give --out a new folder beside it."
        )
    if holder := _class_around(out):
        raise UserError(
            f"{out} is inside the class folder {holder}, which must never be published. "
            "Give --out a new folder beside it."
        )
    if others := _not_ours(out):
        raise UserError(
            f"{out} has files that are not from an earlier site, such as {others[0]}. "
            "Give --out a new or empty folder."
        )


def put(site: Path, out: Path) -> None:
    """Copy a finished site to `out`. If that is interrupted, the next build still may follow."""
    new, old = set(_files_in(site)), _listed(out)
    out.mkdir(parents=True, exist_ok=True)
    _list(out, new | old)
    shutil.copytree(site, out, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for name in (old - new) & set(_files_in(out)):
        (out / name).unlink()
    for folder in sorted({p for name in old - new for p in Path(name).parents[:-1]}, reverse=True):
        if (out / folder).is_dir() and not any((out / folder).iterdir()):
            (out / folder).rmdir()
    _list(out, new)


def _class_around(out: Path) -> Path | None:
    return next((p for p in out.resolve().parents if (p / class_files.SEED_FILE).exists()), None)


def _not_ours(out: Path) -> list[str]:
    ours = _listed(out) | {LISTING}
    return [name for name in _files_in(out) if name not in ours]


def _files_in(folder: Path) -> list[str]:
    paths = (p.relative_to(folder) for p in folder.rglob("*") if p.is_symlink() or p.is_file())
    return sorted(p.as_posix() for p in paths if set(p.parts).isdisjoint(_HOSTS_OWN))


def _listed(out: Path) -> set[str]:
    listing = out / LISTING
    return set(listing.read_text(encoding="utf-8").splitlines()) if listing.is_file() else set()


def _list(out: Path, names: set[str]) -> None:
    (out / LISTING).write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")
