"""A quiz's way through `grade`, `review` and `export`."""

import shutil
import tarfile
import zipfile
from datetime import datetime
from pathlib import Path

import pytest

from grader.classroom.folder import ClassFolder
from grader.classroom.review import view
from grader.classroom.review.desk import Signature
from grader.classroom.review.server import open_desk
from grader.problems.drawing import as_typed
from tests.classroom.term import L3, person
from tests.quiz.conftest import ARGUMENTS, QuizTerm
from tests.quiz.taking import Taken, problems_of, right_answers
from tests.support import Notebook

STORED = Path(__file__).parents[1] / "stored/quiz.tar.xz"


def solved(edition, login):
    return Taken(edition, login, right_answers(edition, login))


def slipped(edition, login):
    return solved(edition, login).answer(
        1, as_typed(problems_of(edition, login)[0].slips[0].answer)
    )


def mark(term, question, name, points):
    desk = open_desk(ClassFolder(term.course), ["quiz1"])
    sheet = desk.sheets[f"quiz1/{question}"]
    [answer] = (answer for answer in sheet.answers.values() if answer.name == name)
    change = {"id": answer.id, "mark": {"points": points, "extra": 0, "ticks": None}}
    desk.change(sheet, [change], Signature("me", datetime.now().isoformat()))


@pytest.mark.parametrize("system", ["canvas", "moodle", "blackboard", "brightspace"])
def test_from_download_to_upload(term, edition, system):
    people = person("Ada", solved(edition, "s0001")), person("Bob", slipped(edition, "S0002"))
    download, roster = term.download(system, *people, title="quiz1")
    said = term.grade(download)
    assert "for quiz1. Graded 2 new" in said and "attention" not in said
    assert "Graded 0 new" in term.grade(download, "--lesson", "quiz1", "--roster", roster)
    assert term.export(roster, lessons=["quiz1"]) == {"Ada": 16, "Bob": 12}
    with zipfile.ZipFile(term.top / "upload-feedback.zip") as feedback:
        assert len(feedback.namelist()) == 2


def test_a_quiz_needs_no_sandbox(term, edition, monkeypatch):
    monkeypatch.setattr("grader.classroom.grade.why_no_sandbox", lambda: "this is not Linux")
    folder = term.folder(ada=solved(edition, "ada"))
    assert "not Linux" in term.run("grade", folder, fails=True)
    assert "Graded 1" in term.run("grade", folder, "--lesson", "quiz1")


def test_with_a_lesson_and_a_due_date(term, edition):
    term.set("late_percent_per_day = 50\n[due]\nquiz1 = 2026-10-05T00:00:00")
    ada = person("Ada", solved(edition, "s0001"), Notebook())
    download, roster = term.download("blackboard", ada)
    assert "several lessons" in term.grade(download, fails=True)
    term.grade(download, "--lesson", "quiz1", "--lesson", "3")
    lesson = term.automatic(L3)["Ada"]
    sums = term.export(roster, "--auto-only", "--column", "Lesson", lessons=["3", "quiz1"])
    assert sums == {"Ada": round((lesson + 4) / (lesson + 8) * 16, 2)}


def test_feedback_and_the_report_name_the_slip(term, edition):
    bob = solved(edition, "bob").answer(2, "<script>")
    term.grade(term.folder(ada=slipped(edition, "ada"), bob=bob))
    page, own = term.page("ada", "quiz1"), problems_of(edition, "ada")[0]
    assert "It looks as if you took the rest" in page and own.solution[0] in page
    assert f"of which {own.givens['part']} are &lt;b&gt;" in page
    assert problems_of(edition, "bob")[0].solution[0] not in page
    assert "<script>" not in term.page("bob", "quiz1")
    assert "50% took the rest" in (term.course / "results/report.html").read_text()
    [waiting] = (row for row in term.table("scores") if row["status"] == "needs_marking")
    assert (waiting["student"], waiting["points"]) == ("bob", "")


def test_review_groups_by_slip_and_keeps_versions_apart(term, edition):
    notebooks = {who: slipped(edition, who).answer(2, "lots") for who in ("ada", "bob")}
    assert "cannot be read for certain" in term.grade(term.folder(**notebooks))
    assert "Score 2 answers" in (term.course / "results/report.html").read_text(encoding="utf-8")
    sheets = open_desk(ClassFolder(term.course)).sheets
    piles = sheets["quiz1/share"].piles
    assert [(pile.label[:13], len(pile.answers)) for pile in piles] == [("Took the rest", 2)]
    unclear = sheets["quiz1/total"]
    assert [len(pile.answers) for pile in unclear.piles] == [1, 1]
    bodies = "".join(view.question(unclear, unclear.piles)["bodies"])
    assert all(problems_of(edition, who)[1].solution[0] in bodies for who in notebooks)
    mark(term, "total", "ada", 1)
    mark(term, "share", "ada", 0.5)
    assert term.points() == {"ada": 6.5, "bob": None}
    term.grade(term.folder(ada=slipped(edition, "other").answer(2, "lots")))
    assert "given to an earlier answer" in term.grade()


def test_a_login_is_settled_in_the_settings(term, edition):
    said = term.grade(term.folder(ada=solved(edition, "bob"), bob=solved(edition, "bob")))
    assert '"bob" belongs to bob. Right answers: 7 as "bob"' in said
    assert '"bob" (typed by ada, bob)' in said
    assert term.points() == {"ada": None, "bob": 8}
    assert not (term.course / "results/feedback/ada").exists()
    term.set('[logins]\nquiz1."ada" = "bob"\nquiz1."nobody" = "x"')
    assert "'nobody' under [logins]" in term.grade("--lesson", "quiz1")
    assert term.points() == {"ada": 8, "bob": 8}
    term.set('[logins]\nquiz1 = { ada = "ada" }')
    assert "another login's questions" in term.grade() and term.points()["ada"] < 3


def test_a_login_stays_its_owners_after_they_leave(term, edition):
    term.set('leave_out = ["bob"]\n[logins]\nquiz1.bob = "bob"')
    said = term.grade(term.folder(ada=solved(edition, "bob"), bob=solved(edition, "bob")))
    assert term.points() == {"ada": None} and "belongs to bob" in said
    assert "fits no one" not in term.grade("--lesson", "quiz1")


def test_a_group_keeps_the_login_of_a_member_who_leaves(term, edition):
    term.grade(term.folder(ada=solved(edition, "bob"), bob=solved(edition, "bob")))
    groups = '[groups]\nquiz1 = { Owl = ["ada", "bob"] }'
    term.set(f'leave_out = ["bob"]\n{groups}')
    term.grade()
    assert term.points() == {"ada": 8}
    term.set(f'leave_out = ["bob"]\n{groups}\n[logins]\nquiz1.bob = "ada"')
    term.grade()
    assert term.points()["ada"] < 3


def test_a_settled_login_is_not_carried_to_a_new_notebook_that_it_would_cost(term, edition):
    term.set('[logins]\nquiz1.ada = "ada"')
    term.grade(term.folder(ada=slipped(edition, "ada")))
    assert "may be for an earlier notebook" in term.grade(term.folder(ada=solved(edition, "adda")))
    assert term.points() == {"ada": None}
    term.settle("ada", solved(edition, "adda"))
    assert term.points()["ada"] < 3
    term.set('[logins]\nquiz1.ada = "adda"')
    term.grade()
    assert term.points() == {"ada": 8}


def test_a_dropped_question_holds_nobody_up(term, edition):
    term.grade(term.folder(ada=solved(edition, "ada").answer(3, "a or b")))
    assert term.points() == {"ada": None}
    term.run("quiz", "quiz1", *(word.replace("largest", "largest=0") for word in ARGUMENTS))
    term.grade()
    assert term.points() == {"ada": 7}


def test_a_copy_outlives_its_kinds_and_later_editions(term, edition):
    term.run("quiz", "quiz1", "--kind", "share=4", "--kind", "largest")
    later = term.load().editions[-1]
    (term.course / "problems/own_kinds.py").unlink()
    bare = solved(later, "cy").delete("setup")
    bare.notebook["metadata"] = {}
    term.grade(term.folder(ada=solved(edition, "ada"), bob=solved(later, "bob"), cy=bare))
    shutil.rmtree(term.course / "records/cache")
    assert term.points() == {"ada": 10, "bob": 5, "cy": 5}


def test_going_back_to_earlier_arguments_gives_the_earlier_notebook(term, edition):
    term.run("quiz", "quiz1", "--kind", "share=4")
    term.run("quiz", "quiz1", *ARGUMENTS)
    assert (term.course / "quizzes/quiz1/quiz1.ipynb").read_text() == edition.notebook
    assert term.load().questions["share"].points == 2


def test_a_blank_never_replaces_answers_and_a_strange_quiz_waits(term, edition):
    term.grade(term.folder(ada=solved(edition, "ada")))
    strange = solved(edition, "bob").encode().replace(edition.id.encode(), b"0" * 12)
    said = term.grade(term.folder(ada=Taken(edition, "ada"), bob=strange, cy=Taken(edition)))
    assert term.points() == {"ada": 8, "bob": None, "cy": 0} and "key is not in this class" in said


def test_a_quiz_stored_by_the_first_release_with_quizzes_keeps_its_grades(tmp_path):
    """The archive has a key of this file's kinds, paper versions, and simulated hand-ins."""
    term = QuizTerm(tmp_path)
    with tarfile.open(STORED) as archive:
        archive.extractall(tmp_path, filter="data")
    term.grade(tmp_path / "handed-in")
    assert term.points() == {"ada": 5, "bob": 3, "cy": None}
    assert "took the rest" in term.page("bob", "quiz1")
    term.run("quiz", "quiz1", "--paper", 1)
    assert "took the rest" in (term.course / "quizzes/quiz1/key.html").read_text()
