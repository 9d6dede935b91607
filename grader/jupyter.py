"""Opens JupyterLab on a folder, and returns when it is shut down."""

import os
from pathlib import Path


def serve(root: Path, url: str, browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the kernel that has the course
    os.chdir(root)  # nbgrader reads its configuration from the working directory
    arguments = [
        f"--LabApp.default_url={url}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    if not browser:
        arguments.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in many containers
        arguments.append("--allow-root")
    LabApp.launch_instance(arguments)
