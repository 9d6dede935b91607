"""What we last put in the gradebook. Whatever differs from it there was done by a person.

It is a table of the gradebook's own database, so the two always change together.
"""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Column, MetaData, String, Table, Text, bindparam

_TABLE = Table(
    "metrics_course_shown",
    MetaData(),
    Column("key", String(400), primary_key=True),
    Column("value", Text),
)
_CLASS = ""  # the key of what is not about one submission


class ShownScore(NamedTuple):
    answer: str  # its digest
    out_of: float
    points: float | None = None
    extra_credit: float = 0
    is_doubted: bool = False
    is_for_this_notebook: bool = True


@dataclass(frozen=True)
class ShownWork:
    row: str  # the submitted notebook's id
    notebook: str  # its SHA-256
    result: str  # a digest of how it was judged, and when it was sent
    scores: dict[str, ShownScore]
    comments: dict[str, str] = field(default_factory=dict)
    extension: float | None = None  # in seconds, if it came from the settings
    submitted: str = ""  # the SHA-256 of the repaired copy that we put in submitted/
    partners: list[str] = field(default_factory=list)  # the others in their group


@dataclass(frozen=True)
class Shown:
    works: dict[tuple[str, str], ShownWork] = field(default_factory=dict)  # by student and lesson
    due: dict[str, str] = field(default_factory=dict)  # those that came from the settings
    marks: int = 0  # how many of these facts there were
    comments: int = 0


def load(db: Any) -> Shown:
    _TABLE.create(db.connection(), checkfirst=True)
    stored = {key: json.loads(value) for key, value in db.execute(_TABLE.select())}
    whole, works = stored.pop(_CLASS, {}), {}
    for key, data in stored.items():
        student, _, lesson = key.partition("/")
        scores = {name: ShownScore(*score) for name, score in data["scores"].items()}
        works[student, lesson] = ShownWork(**data | {"scores": scores})
    return Shown(works, **whole)


def save(db: Any, shown: Shown, before: Shown) -> None:
    """In the session's transaction."""
    changed = {key: work for key, work in shown.works.items() if work != before.works.get(key)}
    gone = [*changed, *(key for key in before.works if key not in shown.works)]
    rows = {"/".join(key): vars(work) for key, work in changed.items()}
    rows[_CLASS] = {"due": shown.due, "marks": shown.marks, "comments": shown.comments}
    delete = _TABLE.delete().where(_TABLE.c.key == bindparam("old"))
    db.execute(delete, [{"old": key} for key in [_CLASS, *map("/".join, gone)]])
    db.execute(_TABLE.insert(), [{"key": k, "value": json.dumps(v)} for k, v in rows.items()])
