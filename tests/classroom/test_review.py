"""Mark schemes as rubrics, likeness, and merging assistants' files."""

import json
import re

import pytest

from grader.classroom.marking.questions import Asked
from grader.classroom.review import likeness
from tests.classroom.term import ESSAY, L3, set_points
from tests.support import Notebook

KEY = f"{L3}/{ESSAY}"


@pytest.mark.parametrize(
    ("scheme", "lines"),
    [
        ("- 1 point: a\n  goes on\n- 2 points: b", [("a goes on", 1), ("b", 2)]),
        ("1. **1,5 pts** a\n2. (1.5) b", [("a", 1.5), ("b", 1.5)]),
        ("2 marks - a\n1 mark - b", [("a", 2), ("b", 1)]),
        ("Be kind.\n\n* a (3 points)\n* -1 point: b", [("a", 3), ("b", -1)]),
        ("Give up to 3 points for a clear account.", []),
        ("- 1 point: a\n- the rest for style", []),
    ],
)
def test_a_schemes_priced_lines_are_its_rubric(scheme, lines):
    rubric = Asked("", "", "", "", "", False, scheme, 3).rubric
    assert [(item.text, item.points) for item in rubric.items] == lines


def test_similar_answers_come_together_and_only_near_copies_are_pointed_out():
    model = Notebook().source(ESSAY)
    own = "The minister has mixed up two groups of people, and most of those flagged will be well."
    texts = [
        own,
        "cats purr",
        model.replace("far ", ""),
        f"I think that {own}",
        "cats purr loudly",
        "",
    ]
    order = likeness.alike_together(texts, model)
    assert order[0] == 2 and sorted(order) == list(range(6))
    assert abs(order.index(0) - order.index(3)) == abs(order.index(1) - order.index(4)) == 1
    copies = likeness.near_copies(texts, model)
    assert (copies.of_model, copies.of_others) == ({2}, {0: (1, 3), 3: (1, 0)})


def packet(term, name):
    text = next(term.course.glob(f"assistants/{name}-*.html")).read_text(encoding="utf-8")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', text)[1])


def returned(term, name, at="2026-10-07T10:00:00Z", added=(), comment="", **mark):
    """The file of an assistant who gave every answer the same."""
    start = packet(term, name)
    entry = {
        "mark": {"ticks": None, "points": None, "extra": 0} | mark,
        "comment": comment,
        "at": at,
    }
    answers = {a["id"]: entry for pile in start["loaded"][0]["piles"] for a in pile["answers"]}
    file = {"kind": "metrics-course marks", "format": 1, "class": start["class"], "marker": name}
    path = term.top / f"{name}{len(list(term.top.iterdir()))}.json"
    marks = {"max": 3, "added": list(added), "answers": answers}
    path.write_text(json.dumps(file | {"questions": {KEY: marks}}))
    return path


def essay(term):
    score = term.decision().works[0].scores[-1]
    return None if score.wait else score.points


@pytest.fixture
def one(term):
    term.grade(term.folder(ann=Notebook()))
    term.run("split", "Kim", "Lou")
    return term


def test_the_work_is_shared_evenly_and_a_few_go_to_everyone(term):
    term.grade(term.folder(**{f"s{n}": Notebook().set(ESSAY, f"Essay {n}") for n in range(11)}))
    term.run("split", "Kim", "Lou", "Max")
    piles = (packet(term, name)["loaded"][0]["piles"] for name in ("Kim", "Lou", "Max"))
    hands = [{pile["answers"][0]["id"] for pile in own} for own in piles]
    assert [len(hand) for hand in hands] == [5, 5, 5]
    assert (len(set.union(*hands)), len(set.intersection(*hands))) == (11, 2)


def test_an_assistants_later_file_wins_in_whichever_order_they_come(one):
    early, late = (
        returned(one, "Kim", points=1),
        returned(one, "Kim", "2026-10-08T10:00:00Z", points=2),
    )
    one.run("merge", late, early)
    assert "took in 0 marks, and 1 that" in one.run("merge", early)
    assert essay(one) == 2


def test_agreement_is_measured_and_both_comments_are_kept(one):
    files = [
        returned(one, name, ticks=["line-1"], comment=f"From {name}") for name in ("Kim", "Lou")
    ]
    assert "same points to 1" in one.run("merge", *files)
    assert essay(one) == 1 and "From Kim" in one.page("ann") and "From Lou" in one.page("ann")


def test_a_mark_that_differs_from_the_instructors_own_is_a_conflict(one):
    one.mark("ann", 3)
    assert "formgrader gave 3, Kim gave 1" in one.run("merge", returned(one, "Kim", points=1))
    assert essay(one) is None


def test_a_mark_for_an_answer_that_has_changed_is_not_applied(one):
    file = returned(one, "Kim", points=3)
    one.grade(one.folder(ann=Notebook().set(ESSAY, "Second thoughts")))
    assert f"ann, {KEY}: the answer has changed" in one.run("merge", file)
    assert essay(one) is None


def double_the_scheme(cells):
    [scheme] = [cell for cell in cells if "BEGIN MARK SCHEME" in "".join(cell["source"])]
    scheme["source"] = "".join(scheme["source"]).replace("- 1 point", "- 2 points")


def test_added_items_and_changed_points_are_followed(one):
    added = [{"id": "added-1", "text": "An example", "points": 0.5}]
    file = returned(one, "Kim", added=added, ticks=["line-1", "added-1"])
    one.edit(set_points(ESSAY, 6))
    one.edit(double_the_scheme)
    one.grade()
    one.run("merge", file)
    assert essay(one) == 3


@pytest.mark.parametrize("mark", [{"points": 7}, {"points": "2"}, {"ticks": ["nothing"]}])
def test_a_mark_that_makes_no_sense_is_listed(one, mark):
    assert "Not applied" in one.run("merge", returned(one, "Kim", **mark))
    assert essay(one) is None


def test_a_wrong_file_stops_the_whole_merge(one):
    good = returned(one, "Kim", points=1)
    other = one.top / "other.json"
    other.write_text(json.dumps(json.loads(good.read_text()) | {"class": "x"}))
    assert "another class" in one.run("merge", good, other, fails=True)
    page = next(one.course.glob("assistants/*.html"))
    assert "Download marks" in one.run("merge", good, page, fails=True)
    assert essay(one) is None


def test_a_figure_drawn_below_an_essay_reaches_its_marker(term):
    notebook = Notebook().set(ESSAY, "See below.")
    recap = notebook.cells[notebook.index(ESSAY) + 1]["id"]
    term.grade(term.folder(ann=notebook.add("figures.case_strip([1, 0], [1, 1])", recap)))
    item = term.decision().works[0].scores[-1].item
    assert len(item.pictures) == 1 and "```python\nfigures.case_strip" in item.answer
