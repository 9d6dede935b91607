"""What the tab's Python is made of: Pyodide, some of its packages, and files from the site."""

import hashlib
import io
import json
import zipfile
from importlib import metadata, util
from pathlib import Path
from urllib.parse import quote

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

STATIC = Path(__file__).with_name("static")

# Loaded with every kernel. Pyodide fetches its other packages when a cell imports them.
FROM_PYODIDE = ("cloudpickle", "ipython", "micropip", "numpy", "typing-extensions")
# Pyodide lacks these. They are copied from this environment, as the widgets' front ends are.
_FROM_HERE = ("anywidget", "comm", "ipywidgets", "psygnal")
_KERNEL_WHEELS = ("ipykernel", "piplite", "pyodide_kernel")

KERNEL_SETTINGS = {
    "pyodideUrl": "./python/start.mjs",
    # The kernel does not install what is named here. start.mjs has, but for jedi: IPython
    # completes names without it, and starts sooner.
    "loadPyodideOptions": {
        "packages": [
            "micropip",
            "piplite",
            "ipykernel",
            "comm",
            "pyodide-kernel",
            "jedi",
            "ipython",
        ]
    },
}


def python_files(course_wheel: str, kernel_extension: Path) -> dict[str, bytes]:
    """The site's python/ folder. Archives are named by content, so a cached one is never stale."""
    libraries = _libraries(kernel_extension / "static" / "pypi")
    name = f"libraries-{hashlib.sha256(libraries).hexdigest()[:12]}.zip"
    parts = {
        "pyodide": f"{PYODIDE_CDN_URL}/",
        "packages": FROM_PYODIDE,
        "archives": [name, f"../{quote(course_wheel)}"],
        "bytecode": (STATIC / "bytecode.py").read_text(encoding="utf-8"),
    }
    return {
        f"python/{name}": libraries,
        "python/parts.json": json.dumps(parts, indent=1).encode(),
        "python/start.mjs": (STATIC / "start.mjs").read_bytes(),
    }


def _libraries(kernel_wheels: Path) -> bytes:
    files: dict[str, bytes] = {}
    for name in _FROM_HERE:
        files |= _installed(name)
    for name in _KERNEL_WHEELS:
        with zipfile.ZipFile(next(kernel_wheels.glob(f"{name}-*.whl"))) as wheel:
            files |= {member: wheel.read(member) for member in wheel.namelist()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _installed(name: str) -> dict[str, bytes]:
    """A package's Python source, metadata and licence. psygnal's compiled parts are optional."""
    spec, installed = util.find_spec(name), metadata.distribution(name)
    assert spec and spec.origin
    folder, details = Path(spec.origin).parent, f"{name}-{installed.version}.dist-info"
    files = {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*.py"))
        if "tests" not in path.relative_to(folder).parts
    }
    for file in installed.files or []:
        if file.parts[0].endswith(".dist-info") and file.name.startswith(("METADATA", "LICENSE")):
            files[f"{details}/{file.name}"] = file.read_binary()
    return files
