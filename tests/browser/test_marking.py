"""The marking page in a real browser, served and as an assistant's file."""

import json
import shutil
import signal
import sys
import urllib.error
import urllib.request

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.browser.marking import opened, press, reviewing, saved
from tests.classroom.term import ESSAY, L3, Term
from tests.support import Notebook

HOSTILE = (
    "<img src=x onerror='window.attacked=1'><script>window.attacked=1</script></script> "
    "![a](http://127.0.0.1:9/a.png) [b](javascript:attacked=1) **bold** $\\frac{1}{2}$"
)
ESSAYS = {
    "ann": Notebook().source(ESSAY).replace("far rarer", "much rarer"),
    "bob": "Prevalence matters.",
    "cy": "Prevalence  matters.\n",
    "di": HOSTILE,
    "ed": "YOUR ANSWER HERE",
}
RECALL = "tp, fp, fn, tn = count_outcomes(y_true, y_pred)\nreturn tp / (tp + fn) if tp + fn else 0"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    term = Term(tmp_path_factory.mktemp("marking"))
    notebooks = {name: Notebook().set(ESSAY, text) for name, text in ESSAYS.items()}
    for name in ("ann", "bob", "cy"):
        notebooks[name].answer("precision", f"{RECALL}  # {name}")
    term.grade(term.folder(**notebooks))
    return term


@pytest.fixture
def term(graded, tmp_path):
    return Term(shutil.copytree(graded.top, tmp_path / "term"))


def points(term, name=ESSAY):
    scores = {
        w.student.id: s for w in term.decision().works for s in w.scores if s.item.name == name
    }
    return {who: None if score.wait else score.points for who, score in scores.items()}


def find(page, name):
    press(page, "/")
    page.keyboard.type(f"{name}\n")


def test_a_class_is_marked_by_keyboard_with_no_page_load(browser, term):
    with reviewing(term.course) as (address, process), opened(browser, address) as page:
        page.evaluate("window.sameLoad = true")
        expect(page.locator("#hints")).to_contain_text("near copy of the model answer")
        assert "ann" not in page.locator("#place").inner_text()
        press(page, "1", "2", "3", "Enter")
        for _ in range(2):
            if "identical" in page.locator("#place").inner_text():
                press(page, "1", "c")
                page.keyboard.type("Say *why*, $x^2$")
                press(page, "Escape", "Enter")
            else:
                assert (
                    page.locator("#answer math").count()
                    == page.locator("#answer strong").count()
                    == 1
                )
                assert page.locator("#answer :is(img, a, script)").count() == 0
                press(page, "0", "Enter")
        expect(page.locator("#left")).to_have_text("All marked")
        assert page.evaluate("[window.sameLoad, window.attacked ?? null]") == [True, None]
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        press(page, "Enter")
        assert process.wait(60) == 0
    assert term.in_gradebook("SELECT sum(manual_score) FROM grade") == [(5,)]
    assert points(term) == {"ann": 3, "bob": 1, "cy": 1, "di": 0, "ed": 0}
    assert "<em>why</em>" in term.page("cy") and "so precision will fall" in term.page("cy")
    assert {mark.by for w in term.decision().works for s in w.scores for mark in s.marks} == {
        "Dr Lee"
    }


def test_typed_points_are_saved_at_once_and_nonsense_is_refused(browser, term):
    with reviewing(term.course) as (address, process), opened(browser, address) as page:
        for text in ("7", "25", "2..", "-1"):
            press(page, "p")
            page.keyboard.type(f"{text}\n")
            expect(page.locator("#refusal")).to_contain_text("not taken")
            expect(page.locator("#total")).to_have_text("– of 3")
            press(page, "Escape")
        press(page, "p")
        page.keyboard.type("2,5")  # and the cursor stays in the box
        saved(page)
        process.kill()
        press(page, "Escape", "a")
        expect(page.locator("#trouble")).to_contain_text("Not saved")
    assert points(term)["ann"] == 2.5


def test_a_change_waits_while_another_command_has_the_class(browser, term):
    with reviewing(term.course) as (address, _), opened(browser, address) as page:
        with FileLock(term.course / ".lock"):
            press(page, "1", "2")
            expect(page.locator("#trouble")).to_contain_text("Another run")
        saved(page)
        expect(page.locator("#trouble")).to_be_hidden()
        assert points(term)["ann"] == 2


def test_the_rubric_can_change_and_everything_can_be_undone(browser, term):
    with reviewing(term.course) as (address, _), opened(browser, address) as page:
        press(page, "1", "2", "j", "1", "k", "r")
        for price, refusal in [("2.5", "outside 0 to 3"), ("0,5", "")]:
            page.get_by_label("Points of item 1").fill(price)
            press(page, "Tab")
            expect(page.locator("#rubric-refusal")).to_contain_text(refusal)
        page.fill("#new-points", "-0.25")
        page.locator("#new-text").press_sequentially("Too long")
        press(page, "Enter", "Escape")
        expect(page.locator("#answer")).to_be_focused()
        press(page, "4")
        saved(page)
        assert points(term)["ann"] == 1.25 and 0.5 in points(term).values()
        press(page, "u", "u", "u")
        saved(page)
        assert points(term)["ann"] == 2
        page.reload()
        page.locator("#place").get_by_text("Answer").wait_for()
        find(page, "ann")
        page.locator("#changes summary").click()
        page.get_by_role("button", name="Dr Lee gave 1 (item 1)").click()
        saved(page)
        assert points(term)["ann"] == 1


def test_wrong_code_gets_credit_by_its_mistake_and_any_score_can_be_overridden(browser, term):
    with reviewing(term.course) as (address, _), opened(browser, address) as page:
        page.select_option("#question", f"{L3}/precision")
        expect(page.locator("#place")).to_contain_text("Computed recall")
        press(page, "Enter", "1", "c")  # a letter ends the number, and does its own job
        page.keyboard.type("Which group?")
        press(page, "Escape")
        find(page, "cy")
        press(page, "0", "Escape")
        find(page, "di")
        press(page, "p", "1", ".", "5", "Escape", "c", "Tab", "Enter")
        saved(page)
        page.wait_for_timeout(500)
    assert points(term, "precision") == {"ann": 1, "bob": 1, "cy": 0, "di": 1.5, "ed": 2}
    commented = [
        w.student.id for w in term.decision().works if w.scores[0].comment == "Which group?"
    ]
    assert commented == ["ann", "bob", "cy", "di"]


def test_a_formgrader_mark_for_an_earlier_answer_is_confirmed_with_one_key(browser, term):
    term.mark("ann", 2)
    term.grade(term.folder(ann=Notebook()))
    with reviewing(term.course) as (address, _), opened(browser, address) as page:
        expect(page.locator("#doubt")).to_contain_text("earlier answer")
        press(page, "Enter")
        saved(page)
    assert points(term)["ann"] == 2


@pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX signal")
def test_the_server_wants_its_token_and_checks_every_mark(term):
    def status(url, body=None):
        try:
            with urllib.request.urlopen(url, body and json.dumps(body).encode()) as reply:
                return reply.status, reply.read()
        except urllib.error.HTTPError as error:
            return error.code, b""

    with reviewing(term.course) as (address, process):
        home, token = address.split("?")
        assert home.startswith("http://127.0.0.1:")
        key = f"{L3}/{ESSAY}"
        question = json.loads(status(f"{home}question?key={key}&{token}")[1])
        answer = question["piles"][0]["answers"][0]["id"]

        def save(token=token, **mark):
            mark = {"ticks": None, "points": 1, "extra": 0} | mark
            body = {"question": key, "changes": [{"id": answer, "mark": mark}]}
            return status(f"{home}save?{token}", body)[0]

        assert [status(home)[0], status(f"{home}question?key={key}")[0], save("token=x")] == [
            403
        ] * 3
        bad = [save(points=p) for p in (7, -1, "2", True, float("nan"))] + [save(ticks=["x"])]
        assert bad == [409] * 6 and save(ticks=5) == 400 and save() == 200
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0
    assert term.in_gradebook("SELECT sum(manual_score) FROM grade") == [(1,)]


def test_assistants_mark_with_no_server_and_conflicts_wait(browser, term):
    term.run("split", "Kim", "Zoë O'Neil")
    files, context = [], browser.new_context()
    for path, key in zip(sorted(term.course.glob("assistants/*.html")), "12", strict=True):
        assert not any(f'"{name}"' in path.read_text(encoding="utf-8") for name in ESSAYS)
        with opened(context, path.as_uri()) as page:
            press(page, key, "Enter")
        with opened(context, path.as_uri()) as page:  # the tab was closed
            expect(page.locator("#left")).to_have_text("1 left")
            press(page, key, "Enter")
            with page.expect_download() as download:
                press(page, "Enter")
            files.append(term.top / f"{key}.json")
            download.value.save_as(files[-1])
    said = term.run("merge", *files)
    assert "Kim gave 1 (item 1), Zoë O'Neil gave 1 (item 2)" in said and "Of " in said
    assert None in points(term).values() and 1 in points(term).values()
    with reviewing(term.course) as (address, _), opened(browser, address) as page:
        expect(page.locator("#doubt")).to_contain_text("Markers disagree")
        press(page, "Enter")
        saved(page)
    assert "conflict" not in term.run("merge", *files)
    assert points(term) == {"ann": 1, "bob": 1, "cy": 1, "di": 1, "ed": 0}


def test_a_note_for_one_student_is_not_spread_to_their_group(browser, term):
    with reviewing(term.course) as (address, _), opened(browser, address) as page:
        page.select_option("#question", f"{L3}/precision")
        expect(page.locator("#place")).to_contain_text("Computed recall")
        press(page, "Escape")
        find(page, "bob")
        press(page, "c", "A", "Escape", "j", "k")
        expect(page.locator("#together")).not_to_be_checked()


def test_a_change_is_refused_if_another_tab_or_a_regrade_came_first(browser, term):
    with reviewing(term.course) as (address, _), opened(browser, address) as first:
        with opened(browser, address) as second:
            press(first, "1", "2")
            saved(first)
            press(second, "3")
            expect(second.locator("#trouble")).to_contain_text("another tab")
        assert points(term)["ann"] == 2
        term.grade(term.folder(ann=Notebook()))
        press(first, "3")
        expect(first.locator("#trouble")).to_contain_text("has been replaced", timeout=30_000)
