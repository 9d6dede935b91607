"""Runs lessons in a kernel with Colab's versions. This is a stand-in: Colab itself is not tried.

    python .ci/prove_colab.py [PYTHON]

PYTHON is a version or a path, for uv. The default is Colab's, 3.13.
"""

import functools
import http.server
import json
import os
import queue
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from grader import folders  # noqa: E402
from grader.classroom.folder import write_file  # noqa: E402
from grader.classroom.handout import release  # noqa: E402
from grader.classroom.opening import open_class  # noqa: E402
from grader.lessons import read_lesson  # noqa: E402
from tests.support import LESSON, cli, run, with_settings  # noqa: E402

# From pip-freeze.txt in googlecolab/backend-info, autumn 2026.
PINS = [
    "anywidget==0.9.21",
    "cloudpickle==3.1.2",
    "ipykernel==6.17.1",
    "ipython==7.34.0",
    "ipywidgets==7.7.1",
    "matplotlib==3.10.0",
    "notebook==6.5.7",
    "numpy==2.1.3",
    "psutil==5.9.5",
    "scikit-learn==1.6.1",
    "scipy==1.16.3",
    "traitlets==5.7.1",
    "click",
    "pip",
]
Message = dict[str, Any]


class Kernel:
    def __init__(self, client: Any) -> None:
        self.client = client

    def run(self, source: str) -> list[Message]:
        return self._replies(self.client.execute(source))

    def open_explorer(self, comm: str) -> list[Message]:
        """What a view sends when it first appears."""
        data = {"method": "custom", "content": {"kind": "open", "view": "one"}}
        message = self.client.session.msg("comm_msg", {"comm_id": comm, "data": data})
        self.client.shell_channel.send(message)
        return self._replies(message["header"]["msg_id"])

    def _replies(self, request: str) -> list[Message]:
        replies = []
        while True:
            try:
                message = self.client.get_iopub_msg(timeout=300)
            except queue.Empty:
                raise AssertionError("The kernel stopped answering.") from None
            if message["parent_header"].get("msg_id") == request:
                if message["content"].get("execution_state") == "idle":
                    return replies
                replies.append({"type": message["msg_type"], **message["content"]})


@contextmanager
def kernel(python: Path, folder: Path) -> Iterator[Kernel]:
    """As in Colab, the notebook is not a file in its folder, and it is told no name."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        arguments = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        spec = {"argv": arguments, "display_name": "", "language": "python"}
        write_file(Path(home, "bare/kernel.json"), json.dumps(spec))
        specs = KernelSpecManager(kernel_dirs=[home])
        manager = KernelManager(kernel_name="bare", kernel_spec_manager=specs)
        private = {"XDG_CACHE_HOME": str(python.parents[1] / "cache"), "IPYTHONDIR": home}
        private["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"
        manager.start_kernel(cwd=folder, env=os.environ | private)
        client = manager.client()
        try:
            client.start_channels()
            client.wait_for_ready(120)
            yield Kernel(client)
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


@contextmanager
def hosted(folder: Path) -> Iterator[str]:
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def environment(folder: Path, python: str, packages: list[str]) -> Path:
    run(["uv", "venv", "--python", python, str(folder)])
    run(["uv", "pip", "install", "--python", str(folder), *packages])
    return folder / "bin/python"


def installed(python: Path) -> set[str]:
    return set(run(["uv", "pip", "freeze", "--quiet", "--python", str(python)]).splitlines())


def solved(handed_out: Path) -> list[str]:
    master = read_lesson(folders.notebook_path(folders.SHIPPED / "solutions", handed_out.stem))
    answers = {cell.id: cell.model_answer for cell in master.cells if cell.is_answer}
    return [answers.get(c.id, c.source) for c in read_lesson(handed_out).cells if c.is_code]


def learn(python: Path, folder: Path, notebook: Path) -> int:
    """Solve a lesson from top to bottom, and open its explorers. Returns how many there were."""
    with kernel(python, folder) as running:
        cells = [*solved(notebook), "progress()", "progress(course=True)"]
        replies = [reply for source in cells for reply in running.run(source)]
        faults = [r for r in replies if r["type"] == "error" or r.get("name") == "stderr"]
        assert not faults, (notebook.name, faults[0])
        count = len(read_lesson(notebook).checks)
        assert f"{notebook.stem}: {count} of {count} passed" in str(replies)
        assert "image/png" in str(replies)
        shown = [r["data"] for r in replies if r["type"] == "display_data"]
        views = [
            view for one in shown if (view := one.get("application/vnd.jupyter.widget-view+json"))
        ]
        for view in views:
            assert "'kind': 'scene'" in str(running.open_explorer(view["model_id"]))
        first_check = read_lesson(notebook).checks[0].name
        assert "model answers off" in str(running.run(f"solution({first_check!r})"))
        return len(views)


def hand_out(course: Path, *lessons: str) -> Path:
    cli("release", *lessons, "--class", course)
    shutil.unpack_archive(course / "handout.zip", course.parent / f"{course.name}-unzipped")
    return course.parent / f"{course.name}-unzipped/handout"


def prove_nothing_to_find(python: Path, content: Path, notebook: Path) -> None:
    with kernel(python, content) as running:
        replies = [reply for source in solved(notebook)[:2] for reply in running.run(source)]
    [error] = [reply for reply in replies if reply["type"] == "error"]
    assert "put the course's .whl file here" in error["evalue"]


def prove_the_site(python: Path, top: Path) -> None:
    with hosted(top / "www") as address:
        course = with_settings(top / "online", f'site = "{address}/metrics/"')
        notebook = folders.notebook_path(hand_out(course, "3"), LESSON)
        cli("release", "4", "--class", course)  # the site moves on, and last week's still works
        with open_class(course) as folder:
            name, wheel, files = release.for_students(folder, *release.last_released(folder))
        for path, content in ({name: wheel} | {f"files/{p}": c for p, c in files.items()}).items():
            write_file(top / "www/metrics" / path, content)
        learn(python, top / "empty/content", notebook)


def main(version: str, top: Path) -> None:
    colab = environment(top / "colab", version, PINS)
    before = installed(colab)
    handout, content = hand_out(top / "class"), top / "runtime/content"
    [wheel] = handout.glob("*.whl")
    notebooks = [folders.notebook_path(handout, name) for name in folders.lessons_in(handout)]

    prove_nothing_to_find(colab, content, notebooks[0])
    shutil.copy(wheel, content / wheel.name.replace("+", " "))  # as a download may rename it
    explorers = sum(learn(colab, content, notebook) for notebook in notebooks)
    assert explorers >= 6
    prove_the_site(colab, top)
    assert installed(colab) == before

    run([colab, "-m", "pip", "install", wheel])
    after = installed(colab)
    assert before < after and len(after - before) == 1, before ^ after
    learn(colab, top / "empty/content", notebooks[0])
    program = colab.with_name("metrics-course")
    assert "[desktop]" in run([program, "start"], top, fails=True)
    assert "for instructors" in run([program, "grade"], top, fails=True)

    # As VS Code makes one with uv: a kernel, no pip, and none of the lessons' libraries.
    bare = environment(top / "bare", version, ["ipykernel"])
    before = installed(bare)
    learn(bare, handout / LESSON, folders.notebook_path(handout, LESSON))
    assert before < installed(bare)
    print(f"Colab's versions: {len(notebooks)} lessons, {explorers} explorers, nothing replaced")


with tempfile.TemporaryDirectory() as scratch:
    main(sys.argv[1] if sys.argv[1:] else "3.13", Path(scratch))
