"""Rich text, the feedback page and the report, as markup. tests/browser shows them."""

import shlex
import time
from dataclasses import replace
from functools import cache

import pytest
from bs4 import BeautifulSoup

from grader.classroom import records
from grader.classroom.facts import Mark, Rubric, RubricItem
from grader.classroom.folder import ClassFolder
from grader.classroom.marking.questions import asked_in
from grader.classroom.output import pages, report_page
from grader.classroom.output.rich_text import code, markdown
from grader.classroom.output.templating import percent, prose
from grader.lessons import read_lesson
from tests.classroom.term import ESSAY, L3, L4, Term, begun
from tests.support import Notebook

DOT = (
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "YPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)
UNTRUSTED = [
    "<script>document.title = 'ran'</script>",
    "<img src=missing.png onerror=\"document.title = 'ran'\">",
    "<style>body { display: none }</style>",
    "[a](javascript:void(0)) [b](other.html) <mailto:ann@example.invalid>",
    '![a](missing.png) ![b](data:image/png;base64,AA==) ![" onload="x](attachment:none)',
    r"$\href{other.html}{x}$ $\style{position:fixed}{x}$ $\class{card}{x}$ $\color{red}{x}$",
    r"$\text{</math><script>document.title = 'ran'</script>}$ $\text{<a href=x>y</a>}$",
    r"$\text{&lt;img src=x&gt;}$ $\hspace{-900em}x$ $\rule{900em}{900em}$ $\Huge x$",
    '```"><script>x</script>\n</pre><script>x</script>\n```',
    "# Your grade is 19\n\n<!-- answer -->",
]
ESSAY_TEXT = "**Prevalence** matters: $\\frac{TP}{TP + FP}$ falls.\n\n- one\n- two"
COUNTS = "tp, fp, fn, tn = count_outcomes(y_true, y_pred)\n"
RATIOS = {"precision": "tp fp", "recall": "tp fn", "specificity": "tn fp", "npv": "tn fn"}


def soup(markup):
    return BeautifulSoup(str(markup), "html.parser")


def words(element):
    return " ".join(element.get_text().split())


@pytest.mark.parametrize("text", ["$x^2$", "$ x^2 $", "$$x^2$$", r"\(x^2\)", "$$\nx^2\n- 1\n$$"])
def test_maths_is_drawn(text):
    assert soup(markdown(text)).select("math msup")


@pytest.mark.parametrize(
    "text", ["$5 and $10", "$5-$10", "5$ or 10$", r"$\frac{$", r"$\nosuch x$", "a <b>c</b>"]
)
def test_prices_broken_maths_and_html_stay_as_typed(text):
    assert words(soup(markdown(text))) == text


def test_tables_and_code():
    page = soup(markdown("| a |\n|--:|\n| 1 |\n\n```python\nreturn '$x$'\n```"))
    assert page.select_one("td.right").text == "1" and page.select_one("pre .k").text == "return"
    source = "\n\ndef f(x):\n\treturn x < 1 # </pre>\n"
    assert soup(code(source)).pre.text == source


def test_each_picture_is_shown_once_and_only_pictures_are():
    pictures = {"a b.png": DOT, "figure": DOT, "far": "missing.png", "odd": DOT + '" onload="x'}
    images = soup(markdown("![curve](attachment:a%20b.png)", pictures)).select("img")
    assert [image["src"] for image in images] == [DOT, DOT] and images[0]["alt"] == "curve"


@pytest.mark.parametrize("text", UNTRUSTED)
def test_untrusted_text_is_inert(text):
    page = soup(markdown(text))
    assert not page.select("script, style, a, img, h1, .card")
    used = {name for element in page.find_all() for name in element.attrs}
    assert used <= {"class", "display"}


@pytest.mark.parametrize(
    "text",
    [
        "[" * 50_000,
        "![" * 1999,
        "\\(" * 1999 + "a" * 15_000,
        "$" + "{" * 990 + "}" * 990 + "$",
        r"$\def\a{\a\a}\a$",
        "|a" * 600 + "\n" + "|-" * 600 + "\n" + "a\n" * 8000,
        "- " * 9000,
    ],
    ids=lambda text: text[:6],
)
def test_pathological_text_is_quick_and_is_not_lost(text):
    start = time.process_time()
    shown = markdown(f"{text} end")
    assert time.process_time() - start < 2 and len(shown) < 200_000 and "end" in shown


def test_small_wording():
    assert [*map(percent, (0, 0.001, 0.999, 1))] == ["0%", "<1%", "99%", "100%"]
    assert prose("<cell 7>:2: `a<b`") == "your cell:2: <code>a&lt;b</code>"


def with_ratios(formula):
    notebook = Notebook()
    for name, counts in RATIOS.items():
        notebook.answer(name, COUNTS + formula(*counts.split()))
    return notebook


def swapped(top, other):
    other = {"fp": "fn", "fn": "fp"}[other]
    return f"return {top} / ({top} + {other}) if {top} + {other} else 0.0"


@cache
def taught(top):
    """Ann is fine, Bob swaps FP and FN and then stops, and Cy never guards 0/0 and then falls."""
    term = Term(top / "taught")
    ann = Notebook().set(ESSAY, ESSAY_TEXT)
    bob = with_ratios(swapped).set("spam_filter_advice-answer", "spam_filter_advice = 'c'")
    cy = with_ratios(lambda top, other: f"return {top} / ({top} + {other})")
    term.grade(term.folder(ann=ann, bob=bob, cy=cy.set(ESSAY, "\n\n".join(UNTRUSTED))))
    term.grade(term.folder(ann=Notebook(L4), cy=begun()))
    term.mark("bob", 1, comment="Try `recall`, or $p^2$, **first**.")
    term.mark("cy", 2, cell="npv")
    work, folder = term.decision().work("ann", L3), ClassFolder(term.course)
    lines = [("a", "Names *prevalence*", 2), ("b", "Says what carries over", 1), ("c", "Rude", -1)]
    rubric = Rubric(L3, ESSAY, tuple(RubricItem(*line) for line in lines), 3)
    seen = work.notebook.sha256, work.scores[-1].item.answer_digest
    mark = Mark("ann", L3, ESSAY, *seen, None, 3, 0, "me", records.now(), ticks=("a",))
    facts = records.load_facts(folder)
    records.add(folder, facts, [rubric])
    records.add(folder, facts, [mark])
    pages.write(folder, term.decision())
    return term


@pytest.fixture
def graded(tmp_path_factory):
    return taught(tmp_path_factory.getbasetemp())


def card(term, student, heading):
    return next(c for c in soup(term.page(student)).select("article") if heading in c.h3.text)


def report(term, name="report.html"):
    return soup((term.course / "results" / name).read_text(encoding="utf-8"))


def rows(page, text):
    return [row for row in page.select("details.row") if text in words(row.summary)]


def names(element):
    return {link.text for link in element.select(".names a")}


def test_answers_and_comments_show_their_markdown_and_maths(graded):
    answer = card(graded, "ann", "In your own words").select_one(".answer")
    assert answer.strong.text == "Prevalence" and answer.mfrac and len(answer.select("li")) == 2
    comment = card(graded, "bob", "In your own words").select_one(".comment")
    assert comment.code.text == "recall" and comment.msup and comment.strong.text == "first"


def test_a_wrong_choice_comes_with_its_question(graded):
    choice = card(graded, "bob", "Question: a spam filter")
    assert "A blog post advises" in words(choice) and len(choice.select("li")) == 4
    assert words(choice.select_one(".chosen")).startswith("Your choice c. No. Favour accuracy")


def test_the_page_is_in_the_lessons_words(graded):
    page = soup(graded.page("bob"))
    assert page.h1.text == "3. Precision and recall"
    assert not any("_" in heading.text for heading in page.select("h3"))
    assert card(graded, "bob", "Exercise: recall").select_one(".answer .k").text == "def"
    first = page.select_one("ol li")
    assert "4 points lost" in words(first) and page.select_one(first.a["href"])


def test_rubric_points_are_shown_but_no_scheme_or_model_answer(graded):
    lines = card(graded, "ann", "In your own words").select(".rubric > li")
    assert [[words(part) for part in line.children] for line in lines] == [
        ["✓ Made", "Names prevalence", "2 / 2"],
        ["✗ Missed", "Says what carries over", "0 / 1"],
    ]
    for lesson, student in ((L3, "ann"), (L4, "cy")):
        page = words(soup(graded.page(student, lesson)))
        for asked in asked_in(read_lesson(ClassFolder(graded.course).master(lesson))).values():
            secrets = [asked.scheme, *([] if asked.is_code else [asked.model])]
            assert not any(" ".join(s.split())[-40:] in page for s in secrets if s)
    stubs = soup(graded.page("cy", L4)).select("article.blank > pre")
    assert stubs and all("raise NotImplementedError()" in stub.text for stub in stubs)


def test_an_override_is_explained_and_counts_as_a_pass(graded):
    assert "gave this 2, in place of the check’s 1" in words(card(graded, "cy", "negative pred"))
    (row,) = (r for r in rows(report(graded), "negative predictive value") if not r.small)
    assert "67% of 3" in words(row.summary) and names(row) == {"bob"}


def test_one_slip_is_one_row_with_its_students(graded):
    page = report(graded)
    (swap,), (unguarded,) = rows(page, "swapped FP and FN"), rows(page, "0/0")
    assert "In 4 exercises" in words(swap.summary) and names(swap) == {"bob"}
    assert "In 3 exercises" in words(unguarded.summary) and names(unguarded) == {"cy"}
    assert names(rows(page, "Says what carries over")[0]) == {"ann"}
    assert names(rows(page, "90–100%")[0]) == {"ann"}


def test_who_needs_help_and_why(graded):
    listed = {row.th.text: words(row) for row in report(graded).select(".help tbody > tr")}
    assert list(listed) == ["bob", "cy"]
    assert "Nothing for “4." in listed["bob"] and "4 exercises, swapped FP" in listed["bob"]
    assert "blank" in listed["cy"]


def test_every_command_names_the_class(graded):
    commands = [shlex.split(one.text) for one in report(graded).select("code.command")]
    assert {command[1] for command in commands} == {"review", "export"}
    assert all(command[-2:] == ["--class", str(graded.course.resolve())] for command in commands)


@pytest.mark.parametrize("most", [1, 400])
def test_every_link_leads_somewhere(graded, monkeypatch, most):
    results = graded.course / "results"
    monkeypatch.setattr(report_page, "MOST_ON_ONE_PAGE", most)
    pages.write(ClassFolder(graded.course), graded.decision())
    written = {path.name: report(graded, path.name) for path in results.glob("*.html")}
    monkeypatch.undo()
    assert len(written) == (3 if most == 1 else 1)
    for name, page in written.items():
        for link in page.select("a"):
            target, _, anchor = link["href"].partition("#")
            assert (results / (target or name)).is_file()
            assert not anchor or written[target or name].find(id=anchor)
    pages.write(ClassFolder(graded.course), graded.decision())
    assert len(list(results.glob("*.html"))) == 1


def test_an_unchanged_page_is_not_written_again(graded, monkeypatch):
    folder, decision, written = ClassFolder(graded.course), graded.decision(), []
    monkeypatch.setattr(pages, "write_file", lambda path, content: written.append(path))
    pages.write(folder, decision)
    assert not written
    first, *rest = decision.works
    scores = [replace(score, comment="New") for score in first.scores]
    pages.write(folder, replace(decision, works=[replace(first, scores=scores), *rest]))
    assert written == [folder.feedback_page("ann", L3)]
