"""What the lesson tests share: the master notebooks, and a quick way to run one."""

import importlib
import linecache
import os
import re
from functools import cache
from pathlib import Path
from unittest import mock

from grader import folders
from grader.checking.answer import LocalAnswer
from grader.checking.judge import judge
from grader.exercises import registry
from grader.lessons import read_lesson

REGISTRY = registry.load()
LESSONS = folders.lessons_in(folders.SHIPPED / "solutions")
ITEMS = [(lesson, name) for name, lesson in REGISTRY.lesson_of.items() if lesson in LESSONS]
FUNCTIONS = [(lesson, name) for lesson, name in ITEMS if hasattr(REGISTRY[name], "reference")]
QUESTIONS = [item for item in ITEMS if item not in FUNCTIONS]


@cache
def notebook(lesson, copy="solutions"):
    return read_lesson(folders.notebook_path(folders.SHIPPED / copy, lesson))


def needs_scikit_learn(lesson):
    code = (cell.source for cell in notebook(lesson).cells if cell.is_code)
    return any(re.search(r"(?m)^\s*(from|import) sklearn", source) for source in code)


def run_source(source, namespace):
    filename = f"<cell {hash(source)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(source, filename, "exec"), namespace)
    return namespace


@cache
def _namespace(lesson, copy):
    namespace = {"__name__": "__main__"}
    with mock.patch.dict(os.environ, NBGRADER_EXECUTION="autograde"):
        for cell in notebook(lesson, copy).cells:
            if cell.is_code and cell.grade_id and not cell.is_test:
                run_source(cell.source, namespace)
    return namespace


def defined(lesson, name, source=None, copy="solutions"):
    """The value of `name` after the lesson's supplied and answer cells, and then `source`."""
    namespace = _namespace(lesson, copy)
    return (namespace if source is None else run_source(source, dict(namespace)))[name]


def verdict(name, value, seed=None, seconds=20):
    return judge(name, LocalAnswer(value, seconds), REGISTRY, seed)


def written_answers(lesson):
    """The module of tests/lessons/answers/ for a lesson: RIGHT, WRONG and quoted()."""
    return importlib.import_module(f"tests.lessons.answers.lesson_{lesson[:2]}")


def with_answers():
    folder = Path(__file__).with_name("answers")
    return [lesson for lesson in LESSONS if (folder / f"lesson_{lesson[:2]}.py").exists()]
