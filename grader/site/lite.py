"""Runs JupyterLite's own builder, with only the extensions and settings that a lesson needs."""

import json
import os
import subprocess
import sys
from pathlib import Path

from jupyter_core.paths import jupyter_path

from grader.errors import UserError
from grader.site.python import KERNEL_SETTINGS

KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")

_DESKTOP_SETTINGS = Path(__file__).parents[1] / "learner" / "lab" / "overrides.json"
_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/docmanager-extension:plugin": {
        "autosaveInterval": 1,
        "defaultViewers": {"markdown": "Markdown Preview"},
    },
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
}
# Each takes time at every start, and most add a panel or a menu that a learner never needs.
_UNUSED_IN_LESSONS = [
    "@jupyterlab/apputils-extension:kernel-status",
    "@jupyterlab/apputils-extension:running-sessions-status",
    "@jupyterlab/audio-extension",
    "@jupyterlab/celltags-extension",
    "@jupyterlab/console-extension",
    "@jupyterlab/fileeditor-extension:language-server",
    "@jupyterlab/inspector-extension",
    "@jupyterlab/lsp-extension",
    "@jupyterlab/mermaid-extension",
    "@jupyterlab/metadataform-extension",
    "@jupyterlab/notebook-extension:active-cell-tool",
    "@jupyterlab/notebook-extension:code-console",
    "@jupyterlab/notebook-extension:kernel-status",
    "@jupyterlab/notebook-extension:language-server",
    "@jupyterlab/notebook-extension:metadata-editor",
    "@jupyterlab/notebook-extension:tools",
    "@jupyterlab/notebook-extension:update-raw-mimetype",
    "@jupyterlab/statusbar-extension",
    "@jupyterlab/terminal-extension",
    "@jupyterlab/tooltip-extension:consoles",
    "@jupyterlab/vega5-extension",
    "@jupyterlab/video-extension",
    "@jupyterlab/workspaces-extension",
    "@jupyterlite/application-extension:lsp-connection-manager",
]
_CONFIG = {
    "appName": "Classification metrics",
    "faviconUrl": "./icon-120x120.png",  # the usual one is 300 kB
    "exposeAppInBrowser": True,  # for bar.mjs
    # Work goes in IndexedDB. The layout is forgotten, as each reopened lesson would start a Python.
    "contentsStorageDrivers": ["asyncStorage"],
    "enableMemoryStorage": True,
    "workspacesStorageDrivers": ["memoryStorageDriver"],
    "disabledExtensions": [
        *_UNUSED_IN_LESSONS,
        "@jupyterlab/apputils-extension:splash",
        "@jupyterlite/application-extension:clear-browser-data",  # erases all work
        "@jupyterlite/application-extension:share-file",  # its link holds none of the work
    ],
    "litePluginSettings": {f"{KERNEL}:kernel": KERNEL_SETTINGS},
}


def build_lite(contents: Path, out: Path, scratch: Path) -> None:
    """Write JupyterLab to `out`, with the files in `contents` for the learner to open."""
    options = {
        "apps": ["lab"],
        "contents": [str(contents)],
        "federated_extensions": [str(extension(name)) for name in _EXTENSIONS],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "output_dir": str(out),
    }
    scratch.mkdir()
    _write(scratch / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    settings = json.loads(_DESKTOP_SETTINGS.read_bytes()) | _SETTINGS
    config = _CONFIG | {"settingsOverrides": settings}
    _write(scratch / "jupyter-lite.json", {"jupyter-config-data": config})
    done = subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", "build"],
        cwd=scratch,
        env=os.environ | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise UserError(f"JupyterLite could not build the site:\n{done.stderr[-2000:]}")


def extension(name: str) -> Path:
    for folder in jupyter_path("labextensions"):
        if Path(folder, name, "package.json").is_file():
            return Path(folder, name)
    raise UserError(f"The JupyterLab extension {name} is missing. Install the course again.")


def _write(path: Path, value: object) -> None:
    path.write_text(json.dumps(value), encoding="utf-8")
