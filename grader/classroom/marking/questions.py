"""A graded cell as people read it: its question, its model answer and its mark scheme."""

import re
from dataclasses import dataclass

from grader.classroom.facts import Rubric, RubricItem
from grader.classroom.folder import ClassFolder
from grader.lessons import Cell, Lesson, read_lesson

_NUMBER = r"[-+−]?\d+(?:[.,]\d+)?"
_UNIT = r"(?:points?|pts?|marks?)"
_BULLET = r"(?:[-*+]|\d+[.)]) +"
_PRICED = [  # "1 point: text", "(1) text", and "text (1 point)"
    re.compile(rf"(?is)[(\[*]*(?P<points>{_NUMBER}) *{_UNIT}\b[)\]*]* *[:.–—-]?\** *(?P<text>.+)"),
    re.compile(rf"(?is)[(\[](?P<points>{_NUMBER})[)\]]:? +(?P<text>.+)"),
    re.compile(rf"(?is)(?P<text>.+?) *[(\[](?P<points>{_NUMBER}) *{_UNIT}?[)\]]\.?"),
]
_ABBREVIATION = re.compile(r"\b(auc|f1|mcc|npv|pr|roc)\b")


@dataclass(frozen=True)
class Asked:
    lesson: str
    name: str
    title: str
    text: str  # Markdown, as students read it
    model: str
    is_code: bool
    scheme: str  # Markdown, for markers only
    points: float

    @property
    def rubric(self) -> Rubric:
        """The scheme's lines, if they are priced and can add up to the question's points."""
        entries = re.split(rf"\n\s*\n|\n *{_BULLET}|\n(?={_NUMBER} *{_UNIT})", f"\n{self.scheme}")
        found = filter(None, (_priced(" ".join(entry.split())) for entry in entries))
        items = tuple(RubricItem(f"line-{n}", *line) for n, line in enumerate(found, start=1))
        if sum(max(item.points, 0) for item in items) < self.points - 1e-9:
            items = ()
        return Rubric(self.lesson, self.name, items, self.points)


def _priced(entry: str) -> tuple[str, float] | None:
    entry = re.sub(rf"^{_BULLET}", "", entry)
    if found := next(filter(None, (pattern.fullmatch(entry) for pattern in _PRICED)), None):
        return found["text"], float(found["points"].replace(",", ".").replace("−", "-"))
    return None


def asked_of(folder: ClassFolder, name: str) -> dict[str, Asked]:
    """In a lesson or a quiz."""
    if name not in folder.quizzes:
        return asked_in(read_lesson(folder.master(name)))

    from grader.classroom.quiz import key

    text = "Each student had their own version, which is shown under their answer."
    model = "# Each version has its own. It is shown with the student's answer."
    return {
        question: Asked(name, question, _title(question), text, model, True, "", one.points)
        for question, one in key.load(folder, name).questions.items()
    }


def asked_in(lesson: Lesson) -> dict[str, Asked]:
    """By grade id."""
    return {cell.grade_id: _asked(lesson, cell) for cell in lesson.graded}


def _asked(lesson: Lesson, cell: Cell) -> Asked:
    answer = lesson.answer_of(cell)
    above = lesson.cells[: lesson.cells.index(answer)][-1:]
    # A task is its own question.
    sources = (
        [c for c in above if not c.is_code and not c.is_graded] if answer.is_answer else [cell]
    )
    text = _from_last_heading("\n\n".join(source.open_source for source in sources))
    hidden = "\n\n".join(c.hidden_source for c in dict.fromkeys([*sources, cell]) if not c.is_test)
    return Asked(
        lesson.name,
        cell.grade_id,
        _title(cell.grade_id),
        text,
        answer.with_source(answer.open_source).model_answer if answer.is_answer else "",
        answer.is_code,
        re.sub(r"(?m)^.*(BEGIN|END) MARK SCHEME.*$", "", hidden).strip(),
        cell.points,
    )


def _from_last_heading(text: str) -> str:
    """A cell often closes one topic before it opens the question."""
    prose = re.sub(r"(?s)```.*?```", lambda code: " " * len(code[0]), text)
    starts = [found.start() for found in re.finditer(r"(?m)^#{1,4} ", prose)]
    return text[starts[-1] if starts else 0 :].strip()


def _title(name: str) -> str:
    words = _ABBREVIATION.sub(lambda found: found[0].upper(), re.sub(r"[_-]+", " ", name))
    return words[:1].upper() + words[1:]
