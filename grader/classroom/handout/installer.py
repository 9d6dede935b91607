"""Makes the course importable, for a lesson's first cell. It replaces nothing that is installed.

This runs from inside a students' wheel, or from the class's site, before the course can be
imported. So it uses the standard library alone, and starts on a Python that is too old.
"""

from __future__ import annotations

import importlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from importlib import metadata, util
from pathlib import Path
from typing import Any

_RULES = "grader/_course/class.json"
_OLDEST_PYTHON = (3, 11)


def from_site(address: str) -> None:
    with urllib.request.urlopen(address, timeout=60) as reply:
        use(zipfile.ZipFile(io.BytesIO(reply.read())))


def from_file(path: Path) -> None:
    with zipfile.ZipFile(path) as wheel:
        use(wheel)


def use(wheel: zipfile.ZipFile) -> None:
    wanted = json.loads(wheel.read(_RULES))
    if _is_there(wanted) or _is_being_graded():
        return
    if sys.version_info < _OLDEST_PYTHON:
        print("The course needs Python 3.11 or later. Change Kernel to a newer one.")
    elif "grader" in sys.modules:
        print(
            "Another copy of the course is running. Restart the kernel. "
            "If you see this again, start Jupyter as the newest hand-out's README.txt says."
        )
    elif _get_libraries(wanted["requires"]):
        sys.path.insert(0, str(_unpacked(wheel)))
        importlib.invalidate_caches()


def _is_there(wanted: dict[str, Any]) -> bool:
    """This hand-out, or a later one of the same class, which holds all that this one does."""
    spec = util.find_spec("grader")
    if not (spec and spec.origin and (path := Path(spec.origin).parents[1] / _RULES).is_file()):
        return False
    present = json.loads(path.read_bytes())
    return present["class"] == wanted["class"] and present["number"] >= wanted["number"]


def _is_being_graded() -> bool:
    """A wheel that was handed in with the notebook must not displace the instructor's package."""
    return os.environ.get("NBGRADER_EXECUTION") == "autograde"


def _get_libraries(requirements: list[str]) -> bool:
    missing = [one for one in requirements if not _is_installed(re.split(r"[^\w.-]", one)[0])]
    if not missing:
        return True
    by_hand = "Install these in this Python, then run this cell again: " + " ".join(missing)
    if not (command := _install_command()):
        print(by_hand)
        return False
    print("Installing what the lessons need. This happens once, and can take a minute.")
    done = subprocess.run([*command, *missing], capture_output=True, text=True, errors="replace")
    if done.returncode:
        print(f"{done.stderr.strip()[-500:]}\n\n{by_hand}")
        return False
    _see_user_packages()
    print("Done. If an explorer does not appear, save and reload this page.")
    return True


def _is_installed(name: str) -> bool:
    return any(True for _ in metadata.distributions(name=name))


def _install_command() -> list[str]:
    if util.find_spec("pip"):
        return [sys.executable, "-m", "pip", "install", "--quiet"]
    if uv := os.environ.get("UV") or shutil.which("uv"):
        return [uv, "pip", "install", "--quiet", "--python", sys.executable]
    return []


def _see_user_packages() -> None:
    """Where Python is read-only, as on a hub, pip uses a folder that may not have existed."""
    import site

    if site.ENABLE_USER_SITE:
        site.addsitedir(site.getusersitepackages())


def _unpacked(wheel: zipfile.ZipFile) -> Path:
    """Each wheel has a folder of its own, which appears whole or not at all."""
    details = next(name for name in wheel.namelist() if name.endswith(".dist-info/METADATA"))
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "metrics-course")
    folder = cache / Path(details).parent.stem
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        partial = Path(tempfile.mkdtemp(dir=cache))
        wheel.extractall(partial)
        try:
            partial.rename(folder)
        except OSError:  # another kernel was quicker
            shutil.rmtree(partial)
    return folder
