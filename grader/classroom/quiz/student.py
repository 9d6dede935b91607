"""Shows a quiz's questions, and says how each answer is read. It knows no answers."""

import base64
import hashlib
import json
import operator
import re
import struct
import unicodedata
import zlib
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from grader.problems.forms import BadForm, Form

_QUOTES = "\"'`\u2018\u2019\u201c\u201d"
_GREY, _BLUE, _AMBER = "#888888", "#0072B2", "#E69F00"  # never green, which would say "right"


def typed_in(text: str) -> str:
    """What a student wrote in a cell, without its prompt, comments and quotes."""
    text = re.sub(r"(?im)^(?: *(?:answer|login) *[:=])+", "", text)
    text = re.sub(r"(?m)(?:^|\s)#.*", "", text)
    return " ".join(re.sub(f"[{_QUOTES}]", "", text).split())


def login_of(text: str) -> str:
    """Letter case, spaces and an address's domain make no difference."""
    plain = typed_in(unicodedata.normalize("NFKC", text)).casefold()
    return "".join(filter(str.isprintable, plain)).replace(" ", "").partition("@")[0].strip("#<>")


def versions_for(quiz: str, login: str, sizes: Sequence[int]) -> list[int]:
    """Which version of each question a login gets."""
    stream = hashlib.shake_256(f"{quiz} {login}".encode()).digest(4 * len(sizes))
    return list(map(operator.mod, struct.unpack(f">{len(sizes)}I", stream), sizes))


def numbered(line: str) -> tuple[int, str]:
    """The number after `%%answer` or `%question`, or 0, and the rest of that line."""
    found = re.match(r"\s*(\d{1,3})(?:\s+|:|$)", line)
    return (int(found[1]), line[found.end() :]) if found else (0, line)


def _in_words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    return (", ".join(value) or "none") if isinstance(value, str) else f"{value:.6g}"


def _card(body: str, colour: str) -> str:
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid {colour};'
        f'padding:4px 14px;max-width:52em;line-height:1.5">{body}</div>'
    )


class QuizInNotebook:
    """Each view is HTML for the student, and a line of text that tells the grader what it was."""

    def __init__(self, name: str, packed: str, display: Callable[..., Any]) -> None:
        self.name, self.display = name, display
        self.questions = json.loads(zlib.decompress(base64.b64decode(packed)))
        self.user = ""
        self.given: dict[int, tuple[str, str]] = {}  # each answer, and the login that it was for
        self.shown: dict[int, Any] = {}  # to draw again: the questions, and the summary as 0

    def install(self, shell: Any) -> None:
        """Run All comes here again, and must not forget which login each answer was for."""
        self.given = shell.user_ns.setdefault(f"_answers_to_{self.name}", self.given)
        shell.register_magic_function(self.login, "cell", "login")
        shell.register_magic_function(self.answer, "cell", "answer")
        shell.register_magic_function(self.question, "line", "question")
        shell.register_magic_function(self.summary, "line", "summary")

    def login(self, line: str, cell: str) -> None:
        self.user = login_of(f"{line}\n{cell}")
        if self.user:
            says = f"The questions below are for <b>{escape(self.user)}</b>. Is that your login?"
            self._say(f"{says} If not, correct it now: the questions change with it.", _BLUE)
        else:
            self._say("Type your login after <code>Login:</code> and press Shift+Enter.", _GREY)
        self._draw_again(*self.shown)

    def question(self, line: str) -> None:
        if number := self._number(line):
            self.shown[number] = self.display(self._view(number), raw=True, display_id=True)

    def summary(self, line: str) -> None:
        self.shown[0] = self.display(self._view(0), raw=True, display_id=True)

    def answer(self, line: str, cell: str) -> None:
        if not (number := self._number(line)):
            return
        typed = typed_in(f"{numbered(line)[1]}\n{cell}")
        before, login = self.given.get(number, ("", ""))
        self.given[number] = typed, (login if typed == before and login else self.user)
        says, colour = self._state(number)
        receipt = f"Answer {number} for {self.given[number][1]}: {typed}"
        self._say(f"Question {number}: {says}", colour, receipt)
        self._draw_again(0)

    def _number(self, line: str) -> int:
        if 1 <= (number := numbered(line)[0]) <= len(self.questions):
            return number
        self._say("The first line of this cell must have the question's number.", _AMBER)
        return 0

    def _version(self, number: int) -> tuple[str, Form]:
        sizes = [len(question["versions"]) for question in self.questions]
        version = versions_for(self.name, self.user, sizes)[number - 1]
        html, sort, size = self.questions[number - 1]["versions"][version]
        return html, Form(sort, size)

    def _state(self, number: int) -> tuple[str, str]:
        typed, login = self.given.get(number, ("", ""))
        if not typed:
            return "no answer yet.", _GREY
        if not self.user:
            return "type your login at the top first, and run that cell.", _AMBER
        if login not in ("", self.user):
            says = f"you answered this as <b>{escape(login)}</b>, and the question has changed"
            advice = "Put that login back, or answer again. For the same answer, first run it empty"
            return f"{says} with your login. {advice}.", _AMBER
        try:
            value = self._version(number)[1].read(typed)
        except BadForm as fault:
            says = f"<b>{escape(typed)}</b> cannot be read. {escape(str(fault))}"
            return f"{says} Working and remarks can go after a #.", _AMBER
        return f"your answer is read as <b>{_in_words(value)}</b>.", _BLUE

    def _view(self, number: int) -> dict[str, str]:
        if not self.user:
            return self._bundle(
                "Type your login at the top, and run that cell, to see this.", _GREY
            )
        if number:
            html, form = self._version(number)
            body = f'{html}<p style="margin:6px 0;opacity:.75">{escape(form.instruction)}</p>'
            return self._bundle(body, _GREY, f"Question {number} for {self.user}")
        numbers = range(1, len(self.questions) + 1)
        lines = "".join(f"<br>Question {n}: {self._state(n)[0]}" for n in numbers)
        receipts = (f"Answer {n} for {who}: {typed}" for n, (typed, who) in self.given.items())
        heading = f"The answer cells that <b>{escape(self.user)}</b> has run:"
        return self._bundle(heading + lines, _GREY, "\n".join(receipts))

    def _bundle(self, body: str, colour: str, receipt: str = "") -> dict[str, str]:
        return {"text/html": _card(body, colour), "text/plain": receipt}

    def _say(self, body: str, colour: str, receipt: str = "") -> None:
        self.display(self._bundle(body, colour, receipt), raw=True)

    def _draw_again(self, *numbers: int) -> None:
        for number in numbers:
            if handle := self.shown.get(number):
                handle.update(self._view(number), raw=True)
