"""The kinds that a class can use: the course's, and its own in problems/*.py."""

import inspect
import sys
import traceback
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

from grader.classroom.folder import ClassFolder, digest
from grader.errors import UserError
from grader.problems import catalogue
from grader.problems.model import Kind


@dataclass(frozen=True)
class Declared:
    kind: Kind
    path: Path
    is_own: bool = False

    @property
    def code(self) -> str:
        return self.path.read_text(encoding="utf-8-sig")


def shipped() -> dict[str, Declared]:
    kinds = catalogue.load().items()
    return {name: Declared(kind, Path(inspect.getfile(kind.draw))) for name, kind in kinds}


def available(folder: ClassFolder) -> dict[str, Declared]:
    """In the order of the lessons."""
    found = shipped()
    for path in sorted(folder.root.glob("problems/*.py")):
        for kind in _declared_in(path):
            if kind.name in found:
                raise UserError(f"{path}: there is already a kind called {kind.name}. Rename it.")
            found[kind.name] = Declared(kind, path, is_own=True)
    return dict(sorted(found.items(), key=lambda item: item[1].kind.lesson))


@cache
def module_of(code: str, path: str = "<a quiz's key>") -> ModuleType:
    """Runs the instructor's or the course's own code. Nothing of a student's comes here."""
    module = ModuleType(f"_quiz_{digest(code)[:16]}")
    sys.modules[module.__name__] = module  # a dataclass looks its module up
    exec(compile(code, path, "exec"), vars(module))
    return module


def fault_in(path: Path, error: Exception) -> UserError:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    where = f"{path}, line {lines[-1]}" if lines else path
    cause = error if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
    return UserError(f"{where}: {cause}")


def _declared_in(path: Path) -> list[Kind]:
    try:
        names = vars(module_of(path.read_text(encoding="utf-8-sig"), str(path)))
    except Exception as error:
        raise fault_in(path, error) from error
    known = list(catalogue.load().values())  # it may import one, to build on it
    if not (kinds := [kind for kind in catalogue.declared_in(names) if kind not in known]):
        raise UserError(f"{path} declares no kind. Put @p.kind(...) above its function.")
    if not all(type(kind.lesson) is int and isinstance(kind.topic, str) for kind in kinds):
        raise UserError(f"{path}: p.kind takes a lesson's number, a topic in quotes, and a style.")
    return kinds
