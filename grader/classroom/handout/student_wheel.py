"""Packs the installed course as a wheel for a hand-out."""

import tempfile
from importlib import metadata
from pathlib import Path

from wheel.wheelfile import WheelFile

from grader import folders
from grader.classroom.folder import digest

_PACKAGES = ("explore", "grader", "reference_impl")


def package_files() -> dict[str, bytes]:
    """The installed code, with no lessons or solutions."""
    top = Path(folders.__file__).parent.parent
    return {
        path.relative_to(top).as_posix(): path.read_bytes()
        for package in _PACKAGES
        for path in sorted((top / package).rglob("*"))
        if path.is_file() and not {"_course", "__pycache__"} & set(path.relative_to(top).parts)
    }


def student_wheel(shipped: dict[str, bytes]) -> tuple[str, bytes]:
    """The installed package with these lessons in place of its own, and none of its solutions."""
    files = package_files()
    files |= {f"grader/_course/{name}": content for name, content in shipped.items()}
    installed = metadata.distribution("metrics-course")
    # A version of its own, so that pip replaces last week's hand-out with this one.
    version = f"{installed.version.partition('+')[0]}+h{digest(*files.values())[:8]}"
    fields = ["Metadata-Version: 2.1", "Name: metrics-course", f"Version: {version}"]
    fields += [f"Requires-Python: {installed.metadata['Requires-Python']}"]
    fields += [f"Requires-Dist: {requirement}" for requirement in installed.requires or []]
    details = {
        "METADATA": "\n".join(fields) + "\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
        "licenses/LICENSE": installed.read_text("licenses/LICENSE") or "",
    }
    files |= {f"metrics_course-{version}.dist-info/{k}": v.encode() for k, v in details.items()}
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"metrics_course-{version}-py3-none-any.whl")
        with WheelFile(path, "w") as wheel:
            for name, content in files.items():
                wheel.writestr(name, content)
        return path.name, path.read_bytes()
