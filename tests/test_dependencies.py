"""What we import, what pyproject.toml declares and what environment.yml installs all agree."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import yaml

TOP = Path(__file__).parents[1]
PROJECT = tomllib.loads((TOP / "pyproject.toml").read_text(encoding="utf-8"))
DECLARED = PROJECT["project"]["dependencies"]
OURS = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
PIP_ONLY = ("landlockpy", "seccompy", "jupyterlite-core", "jupyterlite-pyodide-kernel")
CONDA_NAMES = {"matplotlib-base": "matplotlib", "python-tzdata": "tzdata"}


def name_of(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_imported_package_is_declared():
    providers, declared = packages_distributions(), set(map(name_of, DECLARED))
    undeclared = {
        f"{module} in {path.relative_to(TOP)}"
        for package in OURS
        for path in (TOP / package).rglob("*.py")
        for module in set(imported_by(path)) - {*OURS, *sys.stdlib_module_names}
        if declared.isdisjoint(map(name_of, providers.get(module, [module])))
    }
    assert undeclared == set()


def test_the_sandbox_libraries_are_pinned():
    for name in PIP_ONLY:
        assert any(requirement.startswith(f"{name}==") for requirement in DECLARED)


def test_conda_installs_the_same_versions():
    listed = yaml.safe_load((TOP / "environment.yml").read_bytes())["dependencies"]
    conda = {
        re.sub(r"^[\w-]+", lambda name: CONDA_NAMES.get(name[0], name[0]), entry)
        for entry in listed
        if isinstance(entry, str) and name_of(entry) not in ("python", "pip")
    }
    assert conda == {entry for entry in DECLARED if name_of(entry) not in PIP_ONLY}
