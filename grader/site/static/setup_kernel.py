"""Makes the tab's Python ready for a lesson. start.mjs runs it, before the kernel's own start."""

import io
import site
import sys
import zipfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any

_FOR_COMPILERS = (".pyi", ".pxd", ".c", ".h", ".a")
# With the checker loaded, a cell that is run too early is explained.
_IMPORTED_FIRST = ("numpy", "pyodide_kernel", "grader.checking.notebook")
# In characters. A cell has room for about 2,000 short lines, and for 250 displays besides.
_ROOM, _COST_OF_A_WRITE, _COST_OF_A_DISPLAY = 500_000, 120, 2000
_TOO_MUCH = "\n[That is too much output for a browser tab. The cell runs on, but shows no more.]\n"
_NO_FIGURE = (
    "This figure could not be fetched. Check your connection, and run the cell again. "
    "If that does not help, reload the page. Your work is safe."
)


def set_up(archives: Any, figures_address: str) -> None:
    for archive in archives:
        _unpack(archive.to_bytes(), site.getsitepackages()[0])
    invalidate_caches()
    # The working folder is reached by way of the page, which is slow, so it is searched last.
    sys.path.sort(key=lambda folder: folder == "")
    _leave_out_ipythons_terminal()
    for name in _IMPORTED_FIRST:
        import_module(name)
    _fetch_figures_when_shown(figures_address)
    kernel = import_module("pyodide_kernel")
    kernel.ipython_shell.Completer.use_jedi = False  # it is left out, and Tab would fail
    _limit_output(kernel)


def _unpack(archive: bytes, folder: str) -> None:
    """Unlike Pyodide's installer, this leaves an extension module unloaded until it is imported."""
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        names = [name for name in files.namelist() if not name.endswith(("/", *_FOR_COMPILERS))]
        for parent in {name.rpartition("/")[0] for name in names}:
            Path(folder, parent).mkdir(parents=True, exist_ok=True)
        for name in names:
            Path(folder, name).write_bytes(files.read(name))


def _leave_out_ipythons_terminal() -> None:
    """IPython imports all of it, and prompt_toolkit, only to offer `embed`."""

    def embed(**options: object) -> None:
        raise RuntimeError("IPython.embed needs a terminal, and a browser tab has none.")

    stand_in = sys.modules["IPython.terminal.embed"] = ModuleType("IPython.terminal.embed")
    vars(stand_in)["embed"] = embed


def _fetch_figures_when_shown(address: str) -> None:
    """The course has a megabyte of them, and a lesson shows only a few."""
    from explore.figures import _store

    class OnTheSite(Path):
        def read_bytes(self) -> bytes:
            if not self.exists():
                self.write_bytes(_fetch_figure(address + self.name))
            return super().read_bytes()

    _store.FOLDER = OnTheSite(_store.FOLDER)


def _fetch_figure(address: str) -> bytes:
    request = import_module("js").XMLHttpRequest.new()
    request.open("GET", address, False)
    request.setRequestHeader("Cache-Control", "no-cache")  # a host may let a failure be cached
    request.responseType = "arraybuffer"
    with suppress(import_module("pyodide.ffi").JsException):  # no connection
        request.send()
    if request.status != 200:
        raise ConnectionError(_NO_FIGURE)
    return request.response.to_bytes()


def _limit_output(kernel: ModuleType) -> None:
    """A loop that prints for ever would freeze the page, and with it saving and restarting."""
    shell, warn = kernel.ipython_shell, kernel.stderr_stream.write
    used = Counter[str]()
    shell.events.register("pre_run_cell", lambda info: used.clear())

    def limit(owner: object, method: str, cost: Callable[..., int]) -> None:
        send = getattr(owner, method)

        def send_if_room(*arguments: Any, **options: Any) -> None:
            if used[method] < _ROOM:
                used[method] += cost(*arguments)
                send(*arguments, **options)
            elif not used["warning"]:
                used["warning"] = 1
                warn(_TOO_MUCH)

        setattr(owner, method, send_if_room)

    for stream in (kernel.stdout_stream, kernel.stderr_stream):
        limit(stream, "write", lambda text: _COST_OF_A_WRITE + len(text))
    for method in ("publish", "clear_output"):
        limit(shell.display_pub, method, lambda *arguments: _COST_OF_A_DISPLAY)
