"""The page itself, and a question as the page's script takes it."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.checking import render
from grader.classroom.deciding.reasons import Code
from grader.classroom.deciding.scores import Score
from grader.classroom.facts import Mark
from grader.classroom.folder import TEMPLATES
from grader.classroom.output import rich_text
from grader.classroom.output.templating import template
from grader.classroom.review.desk import Sheet
from grader.classroom.review.piles import Answer, Pile

Json = dict[str, Any]
_STATIC = Path(__file__).with_name("static")
_SCRIPTS = ("marks.js", "stores.js", "drawing.js", "page.js")
_DOUBTS = {
    Code.MARK_FOR_EARLIER_ANSWER: "This mark was for an earlier answer. Press Enter to keep it.",
    Code.MARKS_DISAGREE: "Markers disagree. Press Enter to keep this mark, or give another.",
    Code.MARK_OUT_OF_RANGE: "This mark is out of range. Give another.",
}


def page(start: Json) -> str:
    """One file. Only our own script may run in it, and only a served page may ask its server."""
    script = "\n".join((_STATIC / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    checksum = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{checksum}'; style-src 'unsafe-inline'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
        + ("" if "packet" in start else "; connect-src 'self'")
    )
    style = (_STATIC / "page.css").read_text(encoding="utf-8") + rich_text.STYLE
    style += (TEMPLATES / "problem.css").read_text(encoding="utf-8")
    templates = Environment(
        loader=FileSystemLoader(_STATIC), autoescape=True, undefined=StrictUndefined
    )
    return templates.get_template("page.html").render(
        start=start, policy=policy, script=Markup(script), style=Markup(style)
    )


def contents(sheets: Sequence[Sheet]) -> list[Json]:
    return [
        {"key": s.key, "lesson": s.asked.lesson, "title": s.asked.title, "waiting": s.waiting}
        for s in sheets
    ]


def question(sheet: Sheet, piles: Sequence[Pile], *, for_assistant: bool = False) -> Json:
    """An assistant's has no names, and nobody else's marks."""
    asked, bodies = sheet.asked, dict[str, int]()
    show = rich_text.code if asked.is_code else rich_text.markdown

    def described(answer: Answer) -> Json:
        score = sheet.answers[answer.id].score
        if for_assistant:
            score = replace(score, marks=(), comment="")
        body = bodies.setdefault(_body(score, asked.is_code), len(bodies))
        name = "" if for_assistant else answer.name
        return {"id": answer.id, "name": name, "body": body, **_state(score)}

    return {
        "key": sheet.key,
        "title": asked.title,
        "max": asked.points,
        "text": rich_text.markdown(asked.text),
        "model": show(asked.model),
        "scheme": rich_text.markdown(asked.scheme),
        "schemeIsRubric": _scheme_is_rubric(sheet),
        "rubric": [asdict(item) for item in sheet.rubric.items],
        "piles": [
            {
                "label": pile.label,
                "together": pile.is_marked_together,
                "skipped": pile.is_skipped,
                "hints": pile.hints,
                "nearest": pile.nearest,
                "answers": list(map(described, pile.answers)),
            }
            for pile in piles
        ],
        "bodies": list(bodies),
    }


def _scheme_is_rubric(sheet: Sheet) -> bool:
    """Otherwise it is shown too: it is prose, has notes, or was edited after marking began."""
    lines = sheet.asked.rubric.items
    rest = len(sheet.asked.scheme.split()) - sum(len(line.text.split()) for line in lines)
    in_use = {item.text for item in sheet.rubric.items}
    return bool(lines) and rest <= 3 * len(lines) and all(line.text in in_use for line in lines)


def _body(score: Score, is_code: bool) -> str:
    item = score.item
    if item.drawn:
        return template("quiz-answer.html").render(item=item)
    if is_code:
        answer = rich_text.code(item.answer) + rich_text.markdown("", item.pictures)
    else:
        answer = rich_text.markdown(item.answer, item.pictures)
    return f'{answer}<div class="diagnosis">{render.details_html(item.result)}</div>'


def _state(score: Score) -> Json:
    distinct = {(mark.by, mark.at, mark.ticks, mark.points): mark for mark in score.marks}
    return {
        "automatic": score.automatic if score.counts else 0,
        "mark": _mark(score, score.mark),
        "comment": score.comment,
        "doubt": _DOUBTS[score.doubt] if score.doubt else "",
        "history": [{"by": m.by, "at": m.at, "mark": _mark(score, m)} for m in distinct.values()],
    }


def _mark(score: Score, mark: Mark | None) -> Json:
    if not mark:
        return {"ticks": None, "points": None, "extra": 0}
    points = score.worth(mark) if mark.ticks is None else None
    return {"ticks": mark.ticks, "points": points, "extra": mark.extra_credit}
