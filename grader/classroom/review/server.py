"""Serves the marking page to this computer alone, and only to whoever has its token."""

import asyncio
import importlib
import json
import secrets
import signal
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tornado import httpserver, netutil, web

from grader.classroom import records
from grader.classroom.folder import ClassFolder
from grader.classroom.opening import InUse, locked, open_class
from grader.classroom.output.publish import Published, current_decision, publish
from grader.classroom.review import view
from grader.classroom.review.desk import Desk, Sheet, Signature
from grader.errors import UserError
from grader.lesson_names import pick_lesson

_HOST = "127.0.0.1"
_RUBRIC = "rubric"  # stands where an answer's id would


def open_desk(folder: ClassFolder, wanted: Sequence[str] = ()) -> Desk:
    lessons = [pick_lesson(name, folder.gradable) for name in wanted]
    facts = records.load_facts(folder)
    desk = Desk(folder, facts, current_decision(folder, facts), lessons)
    if not desk.sheets:
        raise UserError("There is nothing to mark, or a lesson has changed. Run `grade` first.")
    return desk


@dataclass
class _Sitting:
    """The class folder is locked only for a moment at a time, so other commands can still run."""

    desk: Desk
    lessons: Sequence[str]
    marker: str
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    tabs: int = 0
    # For each question that a tab has loaded, the answers that other tabs have changed since.
    outdated: dict[tuple[str, str], set[str]] = field(default_factory=dict)

    def page(self) -> str:
        if self.tabs:  # a reload shows what other commands have done since
            with open_class(self.desk.folder.root, create=False) as folder:
                self.desk = open_desk(folder, self.lessons)
        self.tabs += 1
        start = {"marker": self.marker, "token": self.token, "tab": self.tabs}
        return view.page(start | {"questions": view.contents(list(self.desk.sheets.values()))})

    def question(self, tab: str, key: str) -> dict[str, Any]:
        sheet, self.outdated[tab, key] = self._sheet(key), set()
        return view.question(sheet, sheet.piles)

    def save(self, tab: str, request: dict[str, Any]) -> None:
        key, signed = request["question"], Signature(self.marker, records.now())
        touched = {_RUBRIC} if "rubric" in request else {one["id"] for one in request["changes"]}
        if touched & self.outdated.get((tab, key), set()):
            raise UserError("That has been changed in another tab.")
        with locked(self.desk.folder.root):
            if self.desk.is_outdated:
                self.desk = open_desk(self.desk.folder, self.lessons)
            if "rubric" in request:
                self.desk.set_rubric(self._sheet(key), request["rubric"], signed)
            else:
                self.desk.change(self._sheet(key), request["changes"], signed)
        for (other, question), answers in self.outdated.items():
            answers |= touched if other != tab and question == key else set()

    def _sheet(self, key: str) -> Sheet:
        if key not in self.desk.sheets:
            raise UserError("That question is no longer there.")
        return self.desk.sheets[key]


class _Handler(web.RequestHandler):
    def initialize(self, sitting: _Sitting) -> None:
        self.sitting, self.tab = sitting, self.get_query_argument("tab", "")

    def prepare(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Frame-Options", "DENY")
        given = self.get_query_argument("token", "").encode()
        if not secrets.compare_digest(given, self.sitting.token.encode()):
            self._refuse(403, "Open the whole address that `review` printed.")

    def get(self, path: str) -> None:
        if path == "question":
            self._answer(lambda: self.sitting.question(self.tab, self.get_query_argument("key")))
        else:
            self._answer(self.sitting.page)

    def post(self, path: str) -> None:
        if path == "finish":
            self.finish({}).add_done_callback(lambda _: self.sitting.finished.set())
        else:
            self._answer(lambda: self.sitting.save(self.tab, json.loads(self.request.body)))

    def _answer(self, work: Callable[[], Any]) -> None:
        try:
            self.finish(work() or {})
        except UserError as error:
            will_pass = isinstance(error, InUse) or isinstance(error.__cause__, OSError)
            self._refuse(503 if will_pass else 409, str(error))
        except (KeyError, TypeError, ValueError, AttributeError):
            if self.request.method == "GET":
                raise
            self._refuse(400, "That is not a change that the page makes.")

    def _refuse(self, status: int, why: str) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(why)


def review(
    class_path: Path,
    lessons: Sequence[str],
    marker: str,
    port: int,
    browser: bool,
    announce: Callable[[str], None],
) -> Published:
    """Returns when the marker has finished, with the results brought up to date."""
    with open_class(class_path, create=False) as folder:
        desk = open_desk(folder, lessons)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(_Sitting(desk, lessons, marker), port, browser, announce))
    with open_class(folder.root, create=False):
        return publish(folder, "review")


async def _serve(
    sitting: _Sitting, port: int, browser: bool, announce: Callable[[str], None]
) -> None:
    routes: Any = [(r"/(|question|save|finish)", _Handler, {"sitting": sitting})]
    application = web.Application(routes, log_function=lambda handler: None)
    sockets = netutil.bind_sockets(port, _HOST)
    server = httpserver.HTTPServer(application, max_body_size=64 * 2**20)
    server.add_sockets(sockets)
    with suppress(NotImplementedError):  # Windows has only Ctrl-C
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, sitting.finished.set)
    address = f"http://{_HOST}:{sockets[0].getsockname()[1]}/?token={sitting.token}"
    announce(address)
    if browser:
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)
    importlib.import_module("grader.classroom.review.likeness")  # slow: while the browser starts
    await sitting.finished.wait()
    server.stop()
