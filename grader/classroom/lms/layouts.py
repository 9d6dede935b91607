"""Which column means what in each system's grade file."""

import re
import unicodedata
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Layout:
    """Column positions, found from the header alone."""

    system: str
    keys: dict[str, int]  # kind of identifier -> column; the system's own comes first
    name: list[int]
    kept: list[int]  # go into the upload unchanged
    grades: dict[int, str] = field(default_factory=dict)  # column -> maximum, if the header has it
    maximum: int | None = None
    submitted: int | None = None
    changeable: int | None = None
    end_of_line: int | None = None


def layout_of(header: list[str]) -> Layout | None:
    """The layout of the system whose header this is."""
    titles = [fold(cell) for cell in header]
    return _brightspace(titles) or _moodle(titles) or _canvas(titles) or _blackboard(titles)


def fold(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())


def _find(titles: list[str], *names: str) -> list[int]:
    squeezed = [re.sub(r"[ _-]", "", title) for title in titles]
    return [squeezed.index(name) for name in names if name in squeezed]


def _keys(titles: list[str], **names: str) -> dict[str, int]:
    return {kind: i for kind, name in names.items() for i in _find(titles, name)}


def _canvas(titles: list[str]) -> Layout | None:
    name = _find(titles, "student") or _find(titles, "firstname", "lastname")
    if not name or not _find(titles, "id"):
        return None
    keys = _keys(titles, canvas="id", username="sisloginid", number="sisuserid")
    kept = [*name, *keys.values(), *_find(titles, "integrationid", "rootaccount", "section")]
    grades = {i: "" for i, title in enumerate(titles) if re.search(r"\(\d+\)$", title)}
    return Layout("canvas", keys, name, kept, grades)


def _moodle(titles: list[str]) -> Layout | None:
    everything = list(range(len(titles)))
    if len(found := _find(titles, "identifier", "grade")) == 2:
        return Layout(
            "moodle",
            _keys(titles, moodle="identifier", email="emailaddress", number="idnumber"),
            _find(titles, "fullname"),
            everything,
            {found[1]: ""},
            maximum=next(iter(_find(titles, "maximumgrade")), None),
            submitted=next(iter(_find(titles, "lastmodified(submission)")), None),
            changeable=next(iter(_find(titles, "gradecanbechanged")), None),
        )
    # In any language, "Last modified (grade)" repeats the title of the grade column in brackets,
    # and the maximum follows the grade.
    for modified, title in enumerate(titles):
        match = re.fullmatch(r"(.+)\((.+)\)", title)
        if match and match[2] in titles[1 : modified - 1]:
            grade = titles.index(match[2])
            times = [i for i in range(grade, modified) if titles[i].startswith(match[1])]
            if times:
                email = [i for i in range(grade) if re.search("mail|courri|corre", titles[i])]
                keys = {"moodle": 0, "email": email[0]} if email else {"moodle": 0}
                name = [1] if grade > 2 and 1 not in email else []
                return Layout("moodle", keys, name, everything, {grade: ""}, grade + 1, times[0])
    return None


def _blackboard(titles: list[str]) -> Layout | None:
    items = {i: title for i, title in enumerate(titles) if re.search(r"\|\s*\d+$", title)}
    if not _find(titles, "username") or not (items or _find(titles, "lastaccess", "studentid")):
        return None
    grades = {}
    for i, title in items.items():
        points = re.search(r"\[[^\[\]]*: ?(up to )?(\d[\d.,]*) ?([^\[\]]*)\] ?\|", title)
        if (
            re.match(r"(weighted )?total \[", title)
            or points
            and (points[1] or points[3] == "text")
        ):
            continue
        other_scale = points and re.search("percent|letter|complete", points[3])
        grades[i] = points[2] if points and not other_scale else ""
    keys = _keys(titles, username="username", number="studentid")
    name = _find(titles, "firstname", "lastname")
    kept = [*name, *keys.values(), *_find(titles, "lastaccess", "availability", "childcourseid")]
    return Layout("blackboard", keys, name, kept, grades)


def _brightspace(titles: list[str]) -> Layout | None:
    end = _find(titles, "endoflineindicator")
    grades = {}
    for i, title in enumerate(titles):
        if re.search(r" points grade( ?<.*>)?$", title):
            points = re.search(r"max ?points: ?(\d[\d.,]*)", title)
            grades[i] = points[1] if points else ""
    keys = _keys(titles, username="username", number="orgdefinedid")
    if not keys or not (end or grades or "number" in keys):
        return None
    keys |= _keys(titles, email="email")
    name = _find(titles, "firstname", "lastname")
    kept = [*name, *keys.values(), *end]
    return Layout("brightspace", keys, name, kept, grades, end_of_line=next(iter(end), None))
