"""The feedback page and the report, in a browser."""

import pytest

from grader.classroom.output.rich_text import markdown
from grader.classroom.output.templating import template
from tests.classroom.term import L3
from tests.classroom.test_pages import DOT, taught

FEEDBACK = f"feedback/cy/{L3}.html"  # it holds all of the untrusted text


@pytest.fixture
def results(tmp_path_factory):
    return taught(tmp_path_factory.getbasetemp()).course / "results"


@pytest.fixture
def page(browser):
    with browser.new_context(offline=True) as context:
        yield context.new_page()


def paper(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


@pytest.mark.parametrize("name", [FEEDBACK, "report.html"])
def test_it_needs_nothing_runs_nothing_and_fits_a_phone(page, results, name):
    fetched, complaints = [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((results / name).as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    assert fetched == [page.url] and not complaints and page.title() != "ran"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.get_by_role("heading", level=1).count() == 1


def test_it_follows_the_theme_and_prints_on_white(page, results):
    page.goto((results / FEEDBACK).as_uri())
    light = paper(page)
    page.emulate_media(color_scheme="dark")
    assert paper(page) != light == "rgb(255, 255, 255)"
    page.emulate_media(media="print")
    assert paper(page) == light


def test_the_policy_allows_pictures_and_stops_whatever_got_past_the_escaping(page):
    head = template("page.html").globals["head"]("page.css")
    stray = "<script>document.title = 'ran'</script><style>body { display: none }</style>"
    page.set_content(f"{head}<title>Calm</title>{markdown('', {'dot': DOT})}{stray}")
    assert page.title() == "Calm" and page.locator("img").is_visible()
    assert page.locator("img").evaluate("image => image.naturalWidth") == 1


def test_the_keyboard_leads_from_a_mistake_to_a_students_feedback(page, results):
    page.goto((results / "report.html").as_uri())
    page.locator("summary", has_text="swapped FP and FN").focus()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url(f"**/feedback/bob/{L3}.html")
    assert page.get_by_text("Your choice").is_visible()
