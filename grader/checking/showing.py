"""Puts cards in a notebook, or their text in a terminal."""

import sys
from typing import Any

from grader.checking import render
from grader.checking.result import Result, Status

HELP_ACCENT = "#0072B2"
SLIP_ACCENT = render.LOOKS[Status.ERROR][2]

# A card says it all, so JupyterLab need not repeat the error beside it in red.
_OUTPUT = ".jp-OutputArea-child"
_ERROR = f'{_OUTPUT}:has([data-mime-type="application/vnd.jupyter.stderr"])'
_HIDE_NEXT_ERROR = f"<style>{_OUTPUT}:has(.mc-failed) + {_ERROR}{{display:none}}</style>"
_HIDE_LAST_ERROR = f"<style>{_ERROR}:has(+ {_OUTPUT} .mc-explains){{display:none}}</style>"


def kernel_shell() -> Any:
    """IPython's shell, if this is a notebook's kernel. Otherwise None."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return shell if hasattr(shell, "kernel") else None


def in_notebook() -> bool:
    return kernel_shell() is not None


def notebook_variables() -> dict[str, Any]:
    return kernel_shell().user_ns if in_notebook() else {}


def show(text: str, html: str) -> None:
    if in_notebook():
        from IPython.display import display

        display({"text/plain": text, "text/html": html}, raw=True)
    else:
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding))


def show_result(result: Result) -> None:
    show(render.as_text(result), render.as_html(result))


def show_card(title: str, lines: list[str], accent: str = HELP_ACCENT) -> None:
    body = "".join(map(render.paragraph, lines))
    show("\n".join([title, *lines]), render.card(title, body, accent))


def show_before_error(text: str, html: str) -> None:
    """A card for the error that is about to be raised. A terminal gets the error alone."""
    if in_notebook():
        show(text, f'<div class="mc-failed">{_HIDE_NEXT_ERROR}{html}</div>')


def show_after_error(text: str, html: str) -> None:
    """A card for the error that IPython has just reported."""
    show(text, f'<div class="mc-explains">{_HIDE_LAST_ERROR}{html}</div>')
