"""TeX in Markdown, as MathML: a browser draws it with no script and no font to download."""

import html
import re
from functools import lru_cache
from xml.etree import ElementTree

import nh3
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

LONGEST_FORMULA = 2_000

_BODY = rf"((?:\\.|[^\\$]){{1,{LONGEST_FORMULA}}}?)"
_DISPLAYED = re.compile(rf"\$\${_BODY}\$\$|\\\[{_BODY}\\\]", re.DOTALL)
_INLINE = re.compile(rf"(?<!\d)\${_BODY}\$(?!\d)|\\\({_BODY}\\\)", re.DOTALL)
# A macro can double its length at every use.
_MACRO = re.compile(r"\\(?:[gex]?def|let|(?:re)?new\w+|providecommand|Declare\w+)\b")

_ELEMENTS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "menclose"),
    *("mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"),
    *("mtable", "mtr", "mtd"),
}
# Nothing that links, colours or moves. The only length is a small space.
_ATTRIBUTES = {"display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent"}
_VALUES = {
    "mspace": {"width": {"0.167em", "0.222em", "0.278em", "0.5em", "1em", "2em"}},
    "mfrac": {"linethickness": {"0"}},
}


@lru_cache(maxsize=4096)
def mathml(tex: str, displayed: bool) -> str | None:
    """None for what cannot be drawn."""
    from latex2mathml.converter import convert_to_element  # slow to import, and often not needed

    if len(tex) > LONGEST_FORMULA or _MACRO.search(tex):
        return None
    try:
        formula = convert_to_element(
            tex.replace("{aligned}", "{align*}"), display="block" if displayed else "inline"
        )
        for element in formula.iter():
            if _is_unknown_command(element):
                return None
            # The converter writes symbols as entities, and leaves the markup in \text{} alone.
            element.text = html.unescape(element.text or "")
        markup = ElementTree.tostring(formula, encoding="unicode")
    except Exception:  # the converter has no base class for its errors
        return None
    return nh3.clean(
        markup, tags=_ELEMENTS, attributes={"*": _ATTRIBUTES}, tag_attribute_values=_VALUES
    )


def _is_unknown_command(element: ElementTree.Element) -> bool:
    return element.tag == "mi" and bool(re.match(r"\\[A-Za-z]", element.text or ""))


def inline_rule(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "$\\":
        return False
    where = state.src, state.pos, state.posMax
    found = _DISPLAYED.match(*where) or _INLINE.match(*where)
    if not found or _is_money(found[0]):
        return False
    if not silent:
        token = state.push("maths", "math", 0)
        token.content, token.markup = found[1] or found[2], found[0]
        token.block = found.re is _DISPLAYED
    state.pos = found.end()
    return True


def _is_money(span: str) -> bool:
    """As in "$5 for each $x$": a formula has a space inside both of its dollars, or neither."""
    return span[0] == "$" != span[1] and span[1].isspace() != span[-2].isspace()


def block_rule(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """Between $$ and $$, a line that starts with - or = is not a list or a heading."""
    start = state.bMarks[first] + state.tShift[first]
    found = _DISPLAYED.match(state.src, start, state.eMarks[last - 1])
    if not found or state.blkIndent or state.parentType == "blockquote":
        return False
    line = first + found[0].count("\n")
    if state.src[found.end() : state.eMarks[line]].strip():
        return False
    if not silent:
        token = state.push("maths", "math", 0)
        token.content, token.markup, token.block = found[1] or found[2], found[0], True
        state.line = line + 1
    return True
