"""`practice()` on the site, where the record lives in the browser's storage."""

import shutil
import zipfile

from playwright.sync_api import expect

from grader.practising.record import FILE_NAME, Record
from tests.browser.test_practice import part, say, type_below_the_problem
from tests.site import pyodide
from tests.site.tab import Tab, host

LESSON = "03_precision_recall/03_precision_recall.ipynb"


def practise(tab, call):
    tab.set_source(1, f"from grader import practice\n{call}")
    tab.run(1)
    part(tab.output(1), "answer").focus()
    return tab.output(1)


def test_an_answer_typed_after_shift_enter_does_no_harm(browser, public_site, tmp_path):
    shutil.copytree(public_site, tmp_path / "www")
    pyodide.serve_beside(tmp_path / "www")
    with host(tmp_path / "www") as address, browser.new_context() as context:
        tab = Tab(context, address)
        tab.open(LESSON)
        type_below_the_problem(tab)


def test_the_record_survives_a_reload_and_is_downloaded(browser, public_site, tmp_path):
    shutil.copytree(public_site, tmp_path / "www")
    pyodide.serve_beside(tmp_path / "www")
    with host(tmp_path / "www") as address, browser.new_context() as context:
        tab = Tab(context, address)
        tab.open(LESSON)
        output = practise(tab, "practice('precision')")
        for _ in range(2):
            say(output, "?", "Here is how")
            tab.page.keyboard.press("Enter")
        expect(part(output, "warning")).to_be_empty()

        tab.save()
        tab.page.reload()
        tab.wait_for(LESSON)
        output = practise(tab, "practice()")
        expect(part(output, "topics")).to_contain_text("Needs work: precision")
        say(output, "?", "Here is how")
        with zipfile.ZipFile(tab.download("Download all my work", tmp_path)) as everything:
            everything.extractall(tmp_path)
        assert tab.errors == []
    record = Record(tmp_path / "my-course" / FILE_NAME)
    assert len(record.attempts) == len(record.path.read_bytes().splitlines()) == 3
