"""Drive a real JupyterLab in Chromium, for tests and benchmarks.

with chromium() as browser, serve(folder) as server, Lab(browser, server) as lab:
    lab.open("lesson.ipynb")
    lab.run(0, 1)
    print(lab.output(1).inner_text())
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import nbformat
import psutil
from playwright.sync_api import sync_playwright

# Generous, because it is only ever reached when something is wrong or the machine is very busy.
PATIENCE_SECONDS = 90
BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SERVER = {
    "ServerApp": {"ip": "127.0.0.1", "port": 0},
    "LabApp": {"expose_app_in_browser": True, "extension_manager": "readonly", "news_url": ""},
}
LAB_SETTINGS = {
    # Every cell is in the page, whether or not it has been scrolled to.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


def find_browser():
    """The path of a Chromium on PATH, or None."""
    return next(filter(None, map(shutil.which, BROWSER_NAMES)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=BROWSER_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def write_notebook(path, sources):
    """Write a notebook of code cells."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


@dataclass(frozen=True)
class Server:
    root: Path
    base_url: str
    token: str
    process: subprocess.Popen
    runtime: Path

    def url(self, path):
        return f"{self.base_url}{path}{'&' if '?' in path else '?'}token={self.token}"


@contextmanager
def serve(root, command=(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root")):
    """Run a command that starts JupyterLab, on loopback and apart from the user's own settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, token = Path(scratch), secrets.token_hex(16)
        log = home / "server.log"
        environment = os.environ | _isolate(home) | {"JUPYTER_TOKEN": token}
        with log.open("wb") as sink:
            process = subprocess.Popen(command, cwd=root, env=environment, stdout=sink, stderr=sink)
        try:
            runtime = home / "runtime"
            yield Server(Path(root), _wait_for_url(process, runtime, log), token, process, runtime)
        finally:
            _stop(process)


def _isolate(home):
    for plugin, settings in LAB_SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings), encoding="utf-8")
    (home / "config").mkdir()
    (home / "config/jupyter_server_config.json").write_text(json.dumps(SERVER), encoding="utf-8")
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    return {variable: str(home / folder) for variable, folder in folders.items()}


def _wait_for_url(process, runtime, log):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        for path in runtime.glob("jpserver-*.json"):
            with suppress(json.JSONDecodeError):  # still being written
                return json.loads(path.read_text(encoding="utf-8"))["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")


def _stop(process):
    """End the server and its kernels."""
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(process.pid)
        for member in [*server.children(recursive=True), server]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()


class Lab:
    """One browser tab. `page` is its Playwright page, and `errors` its uncaught script errors."""

    def __init__(self, browser, server, *, width=1280, height=900, scale=1):
        self.server = server
        size = {"width": width, "height": height}
        self.page = browser.new_page(viewport=size, device_scale_factor=scale)
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.page.context.close()

    def open(self, path):
        """Load JupyterLab with this notebook alone, and wait for its kernel."""
        self.page.goto(self.server.url(f"lab/tree/{quote(str(path))}?reset"))
        self.page.wait_for_function(
            """path => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context?.path === path && kernel?.connectionStatus === "connected";
            }""",
            arg=str(path),
        )
        self.page.evaluate("async () => { await jupyterapp.restored }")
        self.page.evaluate("jupyterapp.shell.collapseLeft()")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        """Run a JupyterLab command to its end, such as "notebook:run-all-cells"."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run(self, *indexes):
        """Run these cells in turn, waiting for each."""
        for index in indexes:
            script = "index => { jupyterapp.shell.currentWidget.content.activeCellIndex = index }"
            self.page.evaluate(script, index)
            self.command("notebook:run-cell")

    def set_source(self, index, source):
        self.page.evaluate(
            """([index, source]) => {
                const { cells } = jupyterapp.shell.currentWidget.content.model;
                cells.get(index).sharedModel.setSource(source);
            }""",
            [index, source],
        )

    def output(self, index):
        """A locator for a cell's output area."""
        cell = self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell").nth(index)
        return cell.locator(".jp-Cell-outputArea")

    def evaluate(self, expression):
        """The value of a Python expression in the notebook's kernel, by way of JSON."""
        result = self.page.evaluate(
            """async value => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = { code: "", silent: true, user_expressions: { value } };
                return (await kernel.requestExecute(request).done).content.user_expressions.value;
            }""",
            f"__import__('IPython').display.Pretty(__import__('json').dumps(({expression})))",
        )
        if result["status"] != "ok":
            raise RuntimeError(f"{expression}: {result['ename']}: {result['evalue']}")
        return json.loads(result["data"]["text/plain"])

    def save(self):
        self.command("docmanager:save")

    def set_theme(self, theme):
        """Switch to "Light" or "Dark"."""
        name = f"JupyterLab {theme}"
        self.command("apputils:change-theme", theme=name)
        self.page.locator(f'body[data-jp-theme-name="{name}"]').wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
