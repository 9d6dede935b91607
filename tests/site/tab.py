"""Serve a built site, and drive it in Chromium, for tests and benchmarks.

build(Path("www/course"))
with chromium() as browser, host(Path("www")) as address:
    context = browser.new_context()
    asked = pyodide.route(context)
    tab = Tab(context, f"{address}course/")
    tab.open("01_outcomes/01_outcomes.ipynb")
    print(tab.python("import sys; print(sys.platform)"))
"""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

from tests.browser.lab import PATIENCE_SECONDS, Lab


class _Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def copyfile(self, source, sink):
        super().copyfile(source, sink)
        self.server.sent.append((self.path, source.tell()))

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *arguments):
        """A tab that closes drops its connections."""


@contextmanager
def host(folder, sent=None):
    """Serve the folder on loopback. Each file's path and size is added to `sent`."""
    with _Server(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        server.sent = [] if sent is None else sent
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Tab(Lab):
    """A tab on the site at `address`, with Lab's ways to edit and run cells."""

    def __init__(self, context, address):
        self.address = address
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))

    def __exit__(self, *exception):
        self.page.close()

    def open(self, path):
        self.page.goto(f"{self.address}lab/index.html?path={quote(path)}")
        self.wait_for(path)

    def wait_for(self, path):
        """Until this notebook is in front, and its kernel takes cells."""
        self.page.wait_for_function(
            """path => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                if (panel?.context?.path !== path || !kernel) return false;
                kernel.answered ??= (kernel.info.then(() => { kernel.answered = true }), false);
                return kernel.answered;
            }""",
            arg=path,
        )

    def cells(self):
        """The notebook's cells as they would be saved, outputs included."""
        return self.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")

    def run_to_first_verdict(self):
        """Run the cells down to the first check, and return what that says."""
        cells = self.cells()
        last = next(i for i, cell in enumerate(cells) if cell["source"].startswith("check("))
        self.run(*(i for i in range(last + 1) if cells[i]["cell_type"] == "code"))
        self.output(last).locator(".jp-OutputArea-output").first.wait_for()
        return self.output(last).inner_text()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def download(self, button, folder):
        with self.page.expect_download() as started:
            self.press(button)
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path

    def set_sources(self, sources):
        """Type into cells, given by index."""
        for index, source in sources.items():
            self.set_source(index, source)

    def completions(self, code):
        """What the Tab key offers at the end of this code."""
        return self.page.evaluate(
            """async code => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const reply = await kernel.requestComplete({ code, cursor_pos: code.length });
                return reply.content.matches;
            }""",
            code,
        )

    def python(self, code):
        """What this code prints in the notebook's kernel. An error there is raised here."""
        printed, error = self.page.evaluate(
            """async code => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const future = kernel.requestExecute({ code });
                let printed = "", error = "";
                future.onIOPub = ({ content }) => {
                    printed += content.text ?? "";
                    error += content.traceback?.join("\\n") ?? "";
                };
                await future.done;
                return [printed, error];
            }""",
            code,
        )
        if error:
            raise RuntimeError(error)
        return printed
