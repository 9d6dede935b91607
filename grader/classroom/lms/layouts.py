"""Which column means what in each system's grade file."""

import re
from dataclasses import dataclass, field

from grader.classroom.lms import languages
from grader.classroom.lms.names import fold

# "[Total Pts: 20 Score] |4". Words before the number, such as "up to", mark a calculated column.
_BLACKBOARD_POINTS = re.compile(
    r"\[[^\[\]]*: ?(?P<up_to>[^\d\[\]:]*)(?P<maximum>\d[\d.,]*) ?(?P<display>[^\[\]]*)\] ?\|"
)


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
    group: int | None = None
    end_of_line: int | None = None


def layout_of(header: list[str]) -> Layout | None:
    """The layout of the system whose header this is."""
    titles = [fold(cell) for cell in header]
    return _brightspace(titles) or _moodle(titles) or _canvas(titles) or _blackboard(titles)


def find(titles: list[str], *names: str) -> list[int]:
    """Where these columns are, among folded titles. Spaces and punctuation do not count."""
    squeezed = [re.sub(r"[ _.'’-]", "", title) for title in titles]
    return [squeezed.index(name) for name in names if name in squeezed]


def _first(titles: list[str], *names: str) -> int | None:
    return next(iter(find(titles, *names)), None)


def _keys(titles: list[str], **names: str) -> dict[str, int]:
    return {kind: i for kind, name in names.items() for i in find(titles, name)}


def _canvas(titles: list[str]) -> Layout | None:
    name = find(titles, "student") or find(titles, "firstname", "lastname")
    if not name or not find(titles, "id"):
        return None
    keys = _keys(titles, canvas="id", username="sisloginid", number="sisuserid")
    kept = [*name, *keys.values(), *find(titles, "integrationid", "rootaccount", "section")]
    grades = {i: "" for i, title in enumerate(titles) if re.search(r"\(\d+\)$", title)}
    return Layout("canvas", keys, name, kept, grades)


def _moodle(titles: list[str]) -> Layout | None:
    # Moodle saves any feedback comment that differs from its own, and the download strips their
    # markup. So the upload has only who it is, the grade, and the time that the import asks for.
    if len(found := find(titles, "identifier", "grade")) < 2:
        return _translated_moodle(titles)
    keys = _keys(titles, moodle="identifier", email="emailaddress", number="idnumber")
    name = find(titles, "fullname")
    return Layout(
        "moodle",
        keys,
        name,
        [*keys.values(), *name, *find(titles, "lastmodified(grade)")],
        {found[1]: ""},
        maximum=_first(titles, "maximumgrade"),
        submitted=_first(titles, "lastmodified(submission)"),
        changeable=_first(titles, "gradecanbechanged"),
        group=_first(titles, "group"),
    )


def _translated_moodle(titles: list[str]) -> Layout | None:
    """Go by the order of the columns, which is the same in every language.

    The grade is followed by the maximum, perhaps a workflow state, whether it can be changed,
    "Last modified (submission)" and, later, "Last modified (<the grade's title>)".
    """
    for modified, title in enumerate(titles):
        match = re.fullmatch(r"(.+)\((.+)\)", title)
        if not match or match[2] not in titles[1:modified]:
            continue
        grade = titles.index(match[2])
        submitted = next(i for i in range(grade, modified + 1) if titles[i].startswith(match[1]))
        email = [i for i in range(grade) if re.search(languages.EMAIL, titles[i])][:1]
        name = [1] if grade > 2 and 1 not in email else []
        if submitted < modified:
            return Layout(
                "moodle",
                {"moodle": 0, "email": email[0]} if email else {"moodle": 0},
                name,
                [0, *name, *email, modified],
                {grade: ""},
                maximum=grade + 1,
                submitted=submitted,
                changeable=submitted - 1 if submitted > grade + 2 else None,
                group=_first(titles[:grade], *languages.GROUP),
            )
    return None


def _blackboard(titles: list[str]) -> Layout | None:
    items = {i: title for i, title in enumerate(titles) if re.search(r"\|\s*\d+$", title)}
    username = _first(titles, *languages.USERNAME)
    if username is None or not (items or find(titles, "lastaccess", "studentid")):
        return None
    grades = {}
    for i, title in items.items():
        points = _BLACKBOARD_POINTS.search(title)
        if re.match(r"(weighted )?total \[", title):
            continue
        if not points:
            grades[i] = ""
        elif not points["up_to"] and points["display"] not in languages.TEXT:
            is_a_score = not points["display"] or points["display"] in languages.SCORE
            grades[i] = points["maximum"] if is_a_score else ""
    keys = {"username": username}
    if (number := _first(titles, *languages.STUDENT_ID)) is not None:
        keys["number"] = number
    name = find(titles, *languages.NAME_PARTS)
    kept = [*name, *keys.values(), *find(titles, "childcourseid")]
    return Layout("blackboard", keys, name, kept, grades)


def has_blackboard_item(header: list[str]) -> bool:
    return any(_BLACKBOARD_POINTS.search(fold(cell)) for cell in header)


def _brightspace(titles: list[str]) -> Layout | None:
    end = find(titles, "endoflineindicator")
    grades = {}
    for i, title in enumerate(titles):
        if re.search(r" points grade( ?<.*>)?$", title):
            points = re.search(r"max ?points: ?(\d[\d.,]*)", title)
            grades[i] = points[1] if points else ""
    keys = _keys(titles, username="username", number="orgdefinedid")
    if not keys or not (end or grades or "number" in keys):
        return None
    keys |= _keys(titles, email="email")
    name = find(titles, "firstname", "lastname")
    kept = [*name, *keys.values(), *end]
    return Layout("brightspace", keys, name, kept, grades, end_of_line=next(iter(end), None))
