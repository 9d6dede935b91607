"""What the tab's Python is made of: Pyodide, some of its packages, and files from the site."""

import hashlib
import io
import json
import re
import zipfile
from importlib import metadata, util
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

from explore.figures._store import IN_WHEEL

STATIC = Path(__file__).with_name("static")

# Loaded with every kernel. Pyodide fetches its other packages when a cell imports them.
FROM_PYODIDE = ("cloudpickle", "ipython", "micropip", "numpy", "typing-extensions")
# IPython asks for these too. Only its terminal uses the first two, and the site has the third.
_LEFT_OUT = ("prompt-toolkit", "wcwidth", "pygments")
# Copied from this environment, as the widgets' front ends are. Pyodide lacks all but Pygments,
# which colours tracebacks, and comes there with a megabyte of lexers for other languages.
_FROM_HERE = ("anywidget", "comm", "ipywidgets", "psygnal", "pygments")
_OTHER_LEXER = re.compile(r"pygments/lexers/(?!(__init__|_mapping|python|special)\.py)")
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


def python_files(course_wheel: bytes, kernel_extension: Path) -> dict[str, bytes]:
    """The site's python/ folder. Its archive is named by content, so is never stale in a cache."""
    files = _libraries(kernel_extension / "static" / "pypi") | _unzipped(course_wheel)
    pictures = [path for path in files if path.startswith(IN_WHEEL) and path.endswith(".png")]
    figures = {f"python/figures/{Path(path).name}": files.pop(path) for path in pictures}
    archive = _zipped(files)
    name = f"packages-{hashlib.sha256(archive).hexdigest()[:12]}.zip"
    parts = {
        "pyodide": f"{PYODIDE_CDN_URL}/",
        "packages": FROM_PYODIDE,
        "without": _LEFT_OUT,
        "archive": name,
        "bytecode": (STATIC / "bytecode.py").read_text(encoding="utf-8"),
        "setup": (STATIC / "setup_kernel.py").read_text(encoding="utf-8"),
    }
    return figures | {
        f"python/{name}": archive,
        "python/parts.json": json.dumps(parts, indent=1).encode(),
        "python/start.mjs": (STATIC / "start.mjs").read_bytes(),
    }


def _libraries(kernel_wheels: Path) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name in _FROM_HERE:
        files |= _installed(name)
    for name in _KERNEL_WHEELS:
        files |= _unzipped(next(kernel_wheels.glob(f"{name}-*.whl")).read_bytes())
    return {path: content for path, content in files.items() if not _OTHER_LEXER.match(path)}


def _unzipped(archive: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(archive)) as members:
        return {name: members.read(name) for name in members.namelist()}


def _zipped(files: dict[str, bytes]) -> bytes:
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
