"""The `quiz` command."""

import base64
import json
import re
import zipfile
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from grader.classroom.folder import ClassFolder
from grader.classroom.handout.release import for_students
from grader.classroom.quiz import choosing, paper
from grader.classroom.quiz.notebook import notebook
from grader.problems import catalogue, storing
from grader.problems.drawing import question_html
from tests.quiz.conftest import ARGUMENTS
from tests.test_docs import blocks, commands

DOCS = Path(__file__).parents[2] / "docs/quizzes.md"
[EXAMPLE] = blocks(DOCS, "python")


def files_of(term):
    return {path: path.read_bytes() for path in term.course.rglob("*") if path.is_file()}


def test_the_notebook_does_not_depend_on_answers_slips_solutions_or_givens(edition):
    blank = {"answer": None, "slips": [], "solution": [], "givens": {}}
    questions = [
        replace(q, pool=[replace(p, **blank) for p in q.pool], code="", name="", kind="")
        for q in edition.questions
    ]
    assert notebook("quiz1", edition.id, questions, edition.forms) == edition.notebook
    packed = re.search(r'"quiz1\\", \\"([^\\]+)', edition.notebook)[1]
    shown = json.loads(zlib.decompress(base64.b64decode(packed)))
    assert [len({html for html, *_ in one["versions"]}) for one in shown] == [250] * 7
    assert "5eed5eed" not in edition.notebook


def test_the_same_arguments_change_nothing(term):
    term.run("quiz", "quiz1", "--paper", 2)
    before = files_of(term)
    assert "is as it was" in term.run("quiz", "quiz1", *ARGUMENTS, "--paper", 2)
    assert files_of(term) == before
    (term.course / "quizzes/quiz1/quiz1.ipynb").unlink()
    term.run("quiz", "quiz1")
    assert files_of(term) == before


def test_another_class_has_other_versions(term, edition):
    (term.course / "secret-seed.txt").write_text("abc")
    (term.course / "records/quizzes").rename(term.top / "away")
    term.run("quiz", "quiz1", "--kind", "share")
    assert term.load().editions[0].questions[0].pool[:5] != edition.questions[0].pool[:5]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        *(([name, "--lessons", "3"], "cannot name") for name in ["../x", "a.b", "3", "con", ""]),
        (["recall", "--lessons", "3"], "already means 03_precision_recall"),
        (["Quiz1", "--lessons", "3"], "already means quiz1"),
        (["q"], "Say what"),
        (["q", "--lessons", "8-1"], "like 1-8"),
        (["q", "--lessons", "99"], "no problems for lesson 99"),
        (["q", "--kind", "shar"], "Did you mean share?"),
        (["q", "--kind", "share=-1"], "Give points"),
        (["q", "--kind", "share=0"], "some points"),
    ],
)
def test_bad_arguments_are_refused(made, arguments, says):
    assert says in made.run("quiz", *arguments, fails=True)
    assert ClassFolder(made.course).quizzes == ["quiz1"]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("// 100", "// 0", "alarms.py, line 7: ZeroDivisionError"),
        ("def alarms_a_day(rng):", "def alarms_a_day(rng)", "line 5"),
        ("@p.kind", "# @p.kind", "declares no kind"),
        ("kind(3,", "kind('3',", "a lesson's number"),
        ("answer=alarms", "answer=alarms + 0.5", "Give a whole number"),
        ("clean - alarms", "alarms", "slips never"),
        ("rng.randrange(200, 5000, 100), rng.randint(2, 15)", "200, 5", "too few versions"),
        ("def alarms_a_day", "def share", "already a kind called share"),
    ],
)
def test_a_faulty_kind_is_named(term, old, new, says):
    (term.course / "problems/alarms.py").write_text(EXAMPLE.replace(old, new))
    assert says in term.run("quiz", "q", "--kind", "alarms_a_day", fails=True)
    assert not (term.course / "quizzes/q").exists()


def test_the_docs_example_works_as_written(term):
    (term.course / "problems/alarms.py").write_text(EXAMPLE)
    said = term.run(*commands(DOCS)[-1][:-2])
    assert re.search(r"alarms_a_day +3 +2 +250", said) and "10 questions, 11 points" in said
    assert re.search(r"alarms_a_day .*\(yours\)", term.run("quiz", "--list", "--lessons", "3"))
    assert set(re.findall(r"--kind (\w+)=", DOCS.read_text())) <= {
        *catalogue.load(),
        "alarms_a_day",
    }


def test_the_default_is_spread_over_lessons_and_styles():
    kinds = [kind for kind in catalogue.load().values() if kind.lesson <= 7]
    for seed in range(20):
        chosen = choosing.filled_up([], kinds, 10, Random(seed))
        lessons = Counter(kind.lesson for kind in chosen)
        assert len(set(chosen)) == 10 and len(lessons) == 7 and max(lessons.values()) == 2
        assert len({kind.style for kind in chosen}) >= 4


def test_a_default_quiz_seldom_asks_for_a_list_of_counts():
    kinds = [kind for kind in catalogue.load().values() if kind.lesson <= 8]
    for seed in range(50):
        chosen = choosing.filled_up([], kinds, 10, Random(seed))
        assert sum(kind.version(0).form.sort == "counts" for kind in chosen) <= 2


def test_naming_a_kind_that_the_quiz_has_moves_no_other():
    kinds = [kind for kind in catalogue.load().values() if kind.lesson <= 8]
    for seed in range(10):
        named = Random(seed).sample(kinds, seed % 3)
        forced, added = choosing.around(named, kinds, 10, Random(seed))
        assert all(kind in [*named[:forced], *added] for kind in named)
        for kind in (kind for kind in added if kind not in named):
            assert choosing.around([*named, kind], kinds, 10, Random(seed)) == (forced, added)


def test_dropping_a_question_changes_only_its_points(term):
    arguments = ["quiz", "q", "--lessons", "1-2", "--questions", "3"]
    term.run(*arguments)
    names = [question.name for question in term.load("q").editions[0].questions]
    term.run(*arguments, "--kind", f"{names[-1]}=0")
    after = [(one.name, one.points) for one in term.load("q").editions[1].questions]
    assert after == list(zip(names, [1, 1, 0], strict=True))


@pytest.mark.parametrize("kind", catalogue.load().values(), ids=lambda kind: kind.name)
def test_every_kind_can_be_stored(kind):
    problem = kind.version(0)
    stored = storing.from_json(json.loads(json.dumps(storing.to_json(problem))))
    assert question_html(stored) == question_html(problem) and stored.givens == problem.givens


def test_paper_versions_are_in_no_notebook_and_stay_as_they_were_printed(term, edition):
    place, folder = term.course / "quizzes/quiz1", ClassFolder(term.course)
    term.run("quiz", "quiz1", "--paper", 2)
    first = paper.versions(folder, edition, 2)
    own = term.course / "problems/own_kinds.py"
    own.write_text(own.read_text().replace("randint(3, 97)", "randint(4, 96)"))
    term.run("quiz", "quiz1", "--paper", 20)
    papers = paper.versions(folder, edition, 20)
    exposed = {str(p.givens) for question in edition.questions for p in question.pool}
    assert papers[:2] == first and exposed.isdisjoint(str(p.givens) for one in papers for p in one)
    printed, key = ((place / name).read_text() for name in ("paper.html", "key.html"))
    assert printed.count('class="paper"') == key.count("<caption>Version") == 20
    assert "took the rest" in key and "took the rest" not in printed and "<b>" not in printed
    assert f'"right">{papers[19][1].answer}<' in key and "Many are right" in key


def test_no_hand_out_or_site_has_a_key(term):
    term.run("quiz", "quiz1", "--paper", 1)
    term.run("release", "3")
    _, wheel, given = for_students(ClassFolder(term.course), ["03_precision_recall"], False)
    (term.top / "site.whl").write_bytes(wheel)
    for path in (term.course / "handout.zip", term.top / "site.whl"):
        with zipfile.ZipFile(path) as archive:
            given |= {name: archive.read(name) for name in archive.namelist()}
    assert [name for name, content in given.items() if b"took the rest" in content] == []
