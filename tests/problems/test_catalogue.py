"""The kinds of problem, taken together, cover the course."""

from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from grader.problems import Style, catalogue, kinds

KINDS = list(catalogue.load().values())
FILES = sorted(Path(kinds.__file__).parent.glob("lesson_*.py"))
LESSONS = sorted(
    int(notebook.name[:2]) for notebook in Path(__file__).parents[2].glob("solutions/*/*.ipynb")
)


def declared_in(path):
    return catalogue.declared_in(vars(import_module(f"{kinds.__name__}.{path.stem}")))


def test_there_are_at_least_sixty_kinds_and_several_of_each_style():
    styles = Counter(kind.style for kind in KINDS)
    assert len(KINDS) >= 60
    assert all(styles[style] >= 4 for style in Style), styles


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_has_several_kinds_under_a_few_topics(lesson):
    topics = [kind.topic for kind in KINDS if kind.lesson == lesson]
    assert len(topics) >= 3
    assert len(set(topics)) <= 3


def test_no_kind_hides_another_of_the_same_name():
    """Within one file, ruff reports a name that is defined twice."""
    names = Counter(kind.name for path in FILES for kind in declared_in(path))
    assert names == Counter(kind.name for kind in KINDS)


def test_each_kind_is_in_a_file_named_after_its_lesson():
    assert {kind.lesson for kind in KINDS} == set(LESSONS)
    for path in FILES:
        assert {kind.lesson for kind in declared_in(path)} == {int(path.stem.split("_")[1])}, path
