"""A local stand-in for Pyodide's CDN, so that tests run the very site that learners get.

It has the real runtime, and the pure Python packages at the versions in Pyodide's lock file.
Its NumPy is NumPy's own build for Pyodide, which is newer than the CDN's.
It has no matplotlib or scikit-learn, which are published only on the CDN.
`python -m tests.site.pyodide` makes it, with npm and pip. `tests/site/tab.py` shows its use.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from filelock import FileLock
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION
from packaging.utils import canonicalize_name

from grader.site.python import FROM_PYODIDE

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "metrics-course")


def stand_in():
    """The folder that stands in for the CDN. It is made on first use."""
    wanted = hashlib.sha256(repr(FROM_PYODIDE).encode()).hexdigest()[:8]
    folder = CACHE / f"pyodide-{PYODIDE_VERSION}-{wanted}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "pyodide.lock"):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
                _make(Path(scratch)).rename(folder)
    return folder


def route(context):
    """Answer a Playwright context's requests to the CDN. Returns the names asked for, as a list."""
    folder, asked = stand_in(), []

    def answer(request):
        name = request.request.url.rpartition("/")[2]
        asked.append(name)
        headers = {"Access-Control-Allow-Origin": "*"}
        if (folder / name).is_file():
            request.fulfill(path=folder / name, headers=headers)
        else:
            request.fulfill(status=404, headers=headers)

    context.route(f"{PYODIDE_CDN_URL}/*", answer)
    return asked


def serve_beside(site):
    """Have a built site load the stand-in from its own host. Unlike `route`, that leaves the
    browser's cache on, and works in any browser."""
    shutil.copytree(stand_in(), site / "python" / "pyodide", dirs_exist_ok=True)
    path = site / "python" / "parts.json"
    parts = json.loads(path.read_bytes()) | {"pyodide": "./pyodide/"}
    path.write_text(json.dumps(parts), encoding="utf-8")


def _make(scratch):
    npm = [shutil.which("npm") or "npm", "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"]
    subprocess.run(npm, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(next(scratch.glob("*.tgz"))) as archive:
        archive.extractall(scratch, filter="data")
    folder = scratch / "package"
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    packages = _with_dependencies(FROM_PYODIDE, lock["packages"])
    _download(packages, lock["info"], folder)
    wheels = {canonicalize_name(path.name.split("-")[0]): path for path in folder.glob("*.whl")}
    for name, package in packages.items():
        package["file_name"] = wheels[name].name
        package["sha256"] = hashlib.sha256(wheels[name].read_bytes()).hexdigest()
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return folder


def _with_dependencies(names, locked):
    found = {}
    for name in map(canonicalize_name, names):
        found |= {name: locked[name]} | _with_dependencies(locked[name]["depends"], locked)
    return found


def _download(packages, info, folder):
    tools = folder.parent / "tools"  # an environment made by uv has no pip
    subprocess.run([sys.executable, "-m", "venv", tools], check=True)
    python = tools / ("Scripts" if os.name == "nt" else "bin") / "python"
    pip = [python, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
    pip += ["--only-binary=:all:", "--dest", folder, "--python-version", info["python"]]
    pip += ["--platform", f"pyemscripten_{info['abi_version']}_wasm32"]
    pinned = [f"{name}=={package['version']}" for name, package in packages.items()]
    subprocess.run([*pip, "numpy", *(p for p in pinned if not p.startswith("numpy="))], check=True)


if __name__ == "__main__":
    print(stand_in())
