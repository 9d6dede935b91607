"""What a lesson calls itself and its exercises. It holds no model answer and no mark scheme."""

import ast
import re
from collections import Counter
from dataclasses import dataclass

from grader.classroom.folder import ClassFolder
from grader.classroom.marking.questions import asked_in, asked_of
from grader.lessons import Lesson, read_lesson

_HEADING = re.compile(r"(#{1,4}) +(.+)\n*")
# Paragraphs on how to work the notebook are no part of a question.
_MECHANICS = re.compile(r"(?m)^(?:Stuck on any exercise\?|Double-click )(?:.+\n?)+")


@dataclass(frozen=True)
class ExerciseWords:
    heading: str
    question: str  # Markdown
    stub: str  # the code that the student was given, whose docstring may be the whole question
    is_code: bool
    is_function: bool


@dataclass(frozen=True)
class LessonWords:
    name: str
    title: str
    exercises: dict[str, ExerciseWords]
    is_quiz: bool = False


def words_for(folder: ClassFolder, name: str) -> LessonWords:
    if name not in folder.quizzes:
        return words_of(read_lesson(folder.master(name)))
    asked = asked_of(folder, name).values()
    questions = {one.name: ExerciseWords(one.title, "", "", True, False) for one in asked}
    return LessonWords(name, name, questions, is_quiz=True)


def words_of(lesson: Lesson) -> LessonWords:
    asked = asked_in(lesson)
    parts = {name: _heading_and_question(one.text) for name, one in asked.items()}
    uses = Counter(heading for heading, _ in parts.values())
    exercises = {}
    for cell in lesson.graded:
        one, (heading, question) = asked[cell.grade_id], parts[cell.grade_id]
        if heading and uses[heading] > 1:
            heading = f"{heading} ({one.title.lower()})"
        answer = lesson.answer_of(cell)
        is_function = any(isinstance(line, ast.FunctionDef) for line in answer.statements)
        stub = answer.for_students().source if is_function and answer.is_answer else ""
        exercises[one.name] = ExerciseWords(
            heading or one.title, question, stub, one.is_code, is_function
        )
    return LessonWords(lesson.name, _title(lesson), exercises)


def _heading_and_question(text: str) -> tuple[str, str]:
    found = _HEADING.match(text)
    question = _MECHANICS.sub("", text[found.end() :] if found else text).strip()
    return _unmarked(found[2]) if found else "", question


def _title(lesson: Lesson) -> str:
    prose = (cell.open_source for cell in lesson.cells if not (cell.is_code or cell.is_answer))
    found = re.search(r"(?m)^# +(.+)", next(prose, ""))
    return _unmarked(found[1]) if found else lesson.name


def _unmarked(heading: str) -> str:
    return re.sub(r"[`*]", "", heading).strip()
