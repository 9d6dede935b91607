"""Which problems a call asks for."""

import json

import numpy as np
import pytest

from grader import check, folders
from grader.checking.open_lesson import learners_folder
from grader.errors import UserError
from grader.learner.workspace import copy_lessons
from grader.practising.notebook import kinds_for
from grader.practising.record import FILE_NAME, Record
from grader.problems import catalogue
from grader.problems.model import Kind, Style
from reference_impl import precision_score
from tests.practising.test_schedule import history

KINDS = {
    name: Kind(name, lesson, topic, Style.READ, lambda rng: None)
    for name, lesson, topic in [
        ("a", 1, "accuracy"),
        ("p", 3, "precision"),
        ("r", 3, "recall"),
        ("u", 8, "ROC AUC"),
        ("v", 8, "ROC curve"),
        ("w", 14, "recall"),
    ]
}


@pytest.fixture
def home(tmp_path, monkeypatch):
    copy_lessons(tmp_path)
    monkeypatch.chdir(tmp_path / "03_precision_recall")
    monkeypatch.setattr(catalogue, "load", lambda: KINDS)
    return tmp_path


def asked(*subjects):
    record = Record(learners_folder() / FILE_NAME)
    return "".join(kind.name for kind in kinds_for(subjects, learners_folder(), record))


def save_a_pass(home, lesson):
    path = folders.notebook_path(home, lesson)
    notebook = json.loads(path.read_bytes())
    test = next(cell for cell in notebook["cells"] if "".join(cell["source"]).startswith("check("))
    test["outputs"] = [{"output_type": "display_data"}]
    path.write_text(json.dumps(notebook), encoding="utf-8")


@pytest.mark.parametrize(
    ("subject", "names"),
    [
        *((one, "pr") for one in (3, np.int64(3), "3", "03", "Lesson 3", "03_precision_recall")),
        ("precision recall", "pr"),
        ("recall", "r"),
        (" PRECISION ", "p"),
        ("roc-auc", "u"),
        ("roc", "uv"),
    ],
)
def test_a_lesson_or_a_topic(home, subject, names):
    assert asked(subject) == names


def test_several_at_once(home):
    assert asked(1, "ROC curve") == "av"


@pytest.mark.parametrize(
    ("subject", "advice"),
    [
        ("recal", 'Did you mean `practice("recall")`?'),
        ("zzz", 'called "zzz". The topics are: accuracy, precision, recall, ROC AUC'),
        (15, "Choose from lessons 1, 3, 8, 14."),
        (-3, "no problems for lesson -3"),
        *((one, "Write `practice(3)`") for one in (precision_score, 3.5, None, True, [3])),
    ],
)
def test_a_slip_is_told_what_to_type(home, subject, advice):
    with pytest.raises(UserError) as error:
        asked(subject)
    assert advice in str(error.value)


def test_the_mix_grows_with_saved_passes_checks_in_this_kernel_and_practice(home):
    assert asked() == "a"
    save_a_pass(home, "08_roc_auc")
    assert asked() == "uv"
    check("precision", lambda t, p: np.sum((t := np.array(t)) & p) / max(np.sum(p), 1))
    assert asked() == "pruv"
    Record(home / FILE_NAME).add(*history("w"))
    assert asked() == "pruvw"


def test_a_topic_takes_in_a_later_lesson_once_that_is_reached(home):
    save_a_pass(home, "14_weights_and_groups")
    assert asked("recall") == "rw"


def test_only_released_lessons_count(home, monkeypatch, tmp_path_factory):
    save_a_pass(home, "08_roc_auc")
    wheel = tmp_path_factory.mktemp("wheel")
    released = folders.notebook_path(wheel / "lessons", "03_precision_recall")
    released.parent.mkdir(parents=True)
    released.touch()
    monkeypatch.setattr(folders, "SHIPPED", wheel)
    assert asked() == "pr"
    for subject in (8, "ROC AUC"):
        with pytest.raises(UserError):
            asked(subject)


def test_notebooks_in_and_beside_the_lessons_share_a_folder(home, monkeypatch, tmp_path_factory):
    alone = tmp_path_factory.mktemp("content")
    for here, expected in [(home / "01_outcomes", home), (home, home), (alone, alone)]:
        monkeypatch.chdir(here)
        assert learners_folder() == expected
