"""Opens JupyterLab for a learner, and returns when it is shut down."""

import os
from pathlib import Path

# No pop-ups and no instructor's menus. Work is saved as it is typed, and a letter typed outside a
# cell cannot cut, delete or convert one.
_SETTINGS = Path(__file__).with_name("lab")


def serve(root: Path, url: str, browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the kernel that has the course
    os.environ.setdefault("PYTHONSTARTUP", str(_SETTINGS / "startup.py"))
    os.chdir(root)
    arguments = [f"--LabApp.default_url={url}", "--LabApp.extension_manager=readonly"]
    arguments.append(f"--LabApp.app_settings_dir={_SETTINGS}")
    if not browser:
        arguments.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in many containers
        arguments.append("--allow-root")
    LabApp.launch_instance(arguments)


def may_be_open(notebook: Path) -> bool:
    """Whether a running Jupyter could have it in a tab, with changes that are not saved yet."""
    from jupyter_server.serverapp import list_running_servers

    roots = (Path(server["root_dir"]).resolve() for server in list_running_servers())
    return any(notebook.resolve().is_relative_to(root) for root in roots)
