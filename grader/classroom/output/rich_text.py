"""Untrusted Markdown and code, as HTML that cannot run, fetch, link or restyle anything."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from html import escape
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from pygments import token as kinds
from pygments.lexers.python import PythonLexer

from grader.classroom.output import maths

# Beyond these, text is shown as it was typed: parsers are slow on some long inputs.
LONGEST_TEXT = 20_000
MOST_MARKUP = 2_000
LONGEST_CODE = 8_000
LONGEST_LINE = 400
MOST_CELLS = 5_000
MOST_PICTURES = 20
DEEPEST = 20  # lists and quotations; the parser drops what lies deeper

_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=\s]+")
_MARKUP = re.compile(r"[\[\]|$*`<>\\]")
# Lines that start with a letter and hold no mark are one paragraph, and need no parser.
_PLAIN = re.compile(r"(?=[^\W\d_])(?:[^\n\r\0\[$*`\\&~_<]|(?<!  )\n(?=[^\W\d_]))+")
_PYTHON = ("", "python", "python3", "py", "ipython")
_COLOURED = {
    kinds.Comment: "c",
    kinds.Keyword: "k",
    kinds.Operator.Word: "k",
    kinds.String: "s",
    kinds.Number: "n",
    kinds.Name.Builtin: "f",
    kinds.Name.Function: "f",
    kinds.Name.Class: "f",
}

STYLE = Markup("""\
.rich { overflow-wrap: anywhere; overflow-x: auto; contain: paint; }
.rich > :first-child { margin-top: 0; }
.rich > :last-child { margin-bottom: 0; }
.rich :is(p, ul, ol, table, blockquote) { margin-block: .6em; }
.rich .heading { font-weight: 650; }
.rich .as-typed { white-space: pre-wrap; }
.rich img { display: block; max-width: 100%; max-height: 30rem; margin: .5em 0; background: #fff; }
.rich table { border-collapse: collapse; width: auto; overflow-wrap: normal; }
.rich :is(th, td) { border: 1px solid #8886; padding: .15em .6em; }
.rich .left { text-align: left; } .rich .center { text-align: center; }
.rich .right { text-align: right; }
.rich blockquote { margin-inline: 0; padding-left: .8em; border-left: 3px solid #8886; }
.rich math { font: 1.1em "Cambria Math", "STIX Two Math", "DejaVu Math TeX Gyre", math; }
.rich math[display=block] { margin: .5em 0; } .rich mfrac > * { padding-block: .1em; }
.rich code, pre.code { font: .88em/1.45 ui-monospace, monospace; }
.rich code { background: #8882; padding: 0 .2em; border-radius: 3px; }
pre.code { margin: .5em 0; padding: .5em .8em; border: 1px solid #8884; border-radius: 4px;
  background: #8881; white-space: pre-wrap; overflow-wrap: anywhere; contain: paint; }
.code .k { color: #8a1fa8; } .code .s { color: #17692b; } .code .n { color: #9a4200; }
.code .f { color: #0a56b3; } .code .c { color: #59626c; font-style: italic; }
@media screen and (prefers-color-scheme: dark) {
  .code .k { color: #dba6f7; } .code .s { color: #8fd99f; } .code .n { color: #ffb673; }
  .code .f { color: #8cc2ff; } .code .c { color: #a5aeb8; }
}
""")


def markdown(text: str, pictures: Mapping[str, str] = {}) -> Markup:
    """`pictures` are data URIs, by attachment name. Those that the text does not show follow it."""
    if not pictures:
        return _without_pictures(text)
    return _render(text, {name: uri for name, uri in pictures.items() if _PICTURE.fullmatch(uri)})


@lru_cache(maxsize=8192)
def code(text: str) -> Markup:
    if len(text) > LONGEST_CODE:
        return plain(text)
    if any(len(line) > LONGEST_LINE for line in text.split("\n")):
        return plain(text)
    tokens = _lexer().get_tokens_unprocessed(text)
    coloured = "".join(_span(_colour(kind), escape(word, False)) for _, kind, word in tokens)
    return Markup(f'<pre class="code">{coloured}</pre>')


def plain(text: str) -> Markup:
    """Code or its output, with no colour."""
    return Markup(f'<pre class="code">{escape(text, False)}</pre>')


@cache
def _lexer() -> PythonLexer:
    return PythonLexer()


@cache
def _colour(kind: Any) -> str:
    return next((name for family, name in _COLOURED.items() if kind in family), "")


def _span(colour: str, word: str) -> str:
    return f'<span class="{colour}">{word}</span>' if colour else word


@lru_cache(maxsize=8192)
def _without_pictures(text: str) -> Markup:
    return _render(text, {})


def _render(text: str, pictures: Mapping[str, str]) -> Markup:
    shown: list[str] = []
    if _is_too_much(text):
        body = _as_typed(text)
    elif _PLAIN.fullmatch(text):
        body = f"<p>{escape(text, False)}</p>"
    else:
        body = _parsed(text, {"pictures": pictures, "shown": shown, "links": []})
    rest = "".join(_picture(uri, "") for name, uri in pictures.items() if name not in shown)
    return Markup(f'<div class="rich">{body}{rest}</div>') if body or rest else Markup()


def _parsed(text: str, env: dict) -> str:
    parser = _parser()
    tokens = parser.parse(text, env)
    if any(token.level >= DEEPEST - 1 for token in tokens):
        return _as_typed(text)
    return parser.renderer.render(tokens, parser.options, env)


def _is_too_much(text: str) -> bool:
    if len(text) > LONGEST_TEXT or len(_MARKUP.findall(text)) > MOST_MARKUP:
        return True
    # The parser pads every short row to the width of the table.
    lines = text.splitlines() if "|" in text else [""]
    return len(lines) * max(line.count("|") for line in lines) > MOST_CELLS


def _as_typed(text: str) -> str:
    return f'<p class="as-typed">{escape(text, False)}</p>'


def _picture(uri: str, description: str) -> str:
    return f'<img src="{uri}" alt="{escape(description or "A figure with no description")}">'


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": DEEPEST})
    parser.enable(["table", "strikethrough"])
    parser.disable("reference")  # one long address, cited many times, would be printed each time
    parser.use(amsmath_plugin)
    parser.inline.ruler.before("escape", "maths", maths.inline_rule)
    parser.block.ruler.before("fence", "maths", maths.block_rule, {"alt": ["paragraph"]})
    for rule, names in (
        (_maths, ["maths", "amsmath"]),
        (_fence, ["fence", "code_block"]),
        (_image, ["image"]),
        (_link, ["link_open", "link_close"]),
        (_heading, ["heading_open", "heading_close"]),
        (_table_cell, ["th_open", "td_open"]),
    ):
        for name in names:
            parser.add_render_rule(name, _for_one_token(rule))
    return parser


def _for_one_token(rule: Any) -> Any:
    def render(_: object, tokens: Sequence[Token], index: int, __: object, env: dict) -> str:
        return rule(tokens[index], env)

    return render


def _maths(token: Token, env: dict) -> str:
    source = token.markup or token.content
    return maths.mathml(token.content, token.block) or f"<code>{escape(source, False)}</code>"


def _fence(token: Token, env: dict) -> str:
    show = code if token.info.strip().lower() in _PYTHON else plain
    return str(show(token.content.rstrip("\n")))


def _image(token: Token, env: dict) -> str:
    scheme, _, name = unquote(str(token.attrs["src"])).partition(":")
    if scheme == "attachment" and name in env["pictures"] and len(env["shown"]) < MOST_PICTURES:
        env["shown"].append(name)
        return _picture(env["pictures"][name], token.content)
    return f"<em>[picture not shown{': ' if token.content else ''}{escape(token.content)}]</em>"


def _link(token: Token, env: dict) -> str:
    """A link becomes its words, and then its address as text."""
    if token.markup == "autolink":
        return ""
    if token.nesting > 0:
        env["links"].append(str(token.attrs["href"]))
        return ""
    return f" ({escape(env['links'].pop())})"


def _heading(token: Token, env: dict) -> str:
    """The page's outline belongs to the page."""
    return '<p class="heading">' if token.nesting > 0 else "</p>"


def _table_cell(token: Token, env: dict) -> str:
    """Aligned by class, since a strict page allows no style attribute."""
    side = str(token.attrs.get("style", "")).removeprefix("text-align:")
    return f'<{token.tag} class="{side}">' if side else f"<{token.tag}>"
