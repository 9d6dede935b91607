"""The built site in Chromium, with real Pyodide. The tests share one browser's storage."""

import gzip
import io
import json
import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from grader import class_files, folders
from grader.lessons import parse_lesson
from tests.browser.lab import PATIENCE_SECONDS
from tests.lessons.course import LESSONS, needs_scikit_learn
from tests.lessons.course import notebook as master_of
from tests.site import pyodide
from tests.site.tab import Tab, host
from tests.support import Notebook, cli, edit_master, grade, hand_in, not_passed, scores

expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 3)

FIRST, SECOND, THIRD = LESSONS[:3]
SUB_PATH = "~ada/term-1/"
HIDDEN_TEST = "\n### BEGIN HIDDEN TESTS\nassert 'a hidden marker'\n### END HIDDEN TESTS"


def path_of(lesson):
    return f"{lesson}/{lesson}.ipynb"


def solve(tab, lesson, leave_out=()):
    answers = {c.grade_id: c.model_answer for c in master_of(lesson).cells if c.is_answer}
    ids = [cell["metadata"].get("nbgrader", {}).get("grade_id") for cell in tab.cells()]
    wanted = answers.keys() - leave_out
    tab.set_sources({index: answers[name] for index, name in enumerate(ids) if name in wanted})


def stored(tab, path, text):
    """Whether the browser's storage comes to hold this text, with nobody pressing Save."""
    script = """async ([path, text]) => {
        for (let tries = 0; tries < 100; tries++) {
            const file = await jupyterapp.serviceManager.contents.get(path, { content: true });
            if (JSON.stringify(file.content).includes(text)) return true;
            await new Promise(resolve => setTimeout(resolve, 200));
        }
    }"""
    return tab.page.evaluate(script, [path, text])


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    return tmp_path_factory.mktemp("www")


@pytest.fixture(scope="module")
def visit(browser, www, public_site):
    """Opens a tab on a copy of the public site, at a sub-path."""
    context = browser.new_context()
    with host(www) as address:

        def new_tab(sub_path=SUB_PATH, as_built=False):
            if not (www / sub_path).exists():
                shutil.copytree(public_site, www / sub_path)
                if not as_built:
                    pyodide.serve_beside(www / sub_path)
            return Tab(context, address + sub_path)

        yield new_tab
        context.close()


def test_the_front_page_leads_to_a_verdict_with_pyodide_from_its_cdn(visit, www):
    with visit("as-built/", as_built=True) as tab:
        page, asked = tab.page, pyodide.route(tab.page.context)
        page.set_viewport_size({"width": 360, "height": 700})
        page.goto(tab.address)
        expect(page.locator(".lessons a")).to_have_count(len(LESSONS))
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.get_by_role("slider").press("Home")
        expect(page.locator("#recall")).to_have_text("100%")
        assert page.request.get(page.locator("footer a").evaluate("a => a.href")).ok
        page.set_viewport_size({"width": 1280, "height": 720})
        page.get_by_role("link", name="Start lesson 1").click()
        tab.wait_for(path_of(FIRST))
        assert "not attempted" in tab.run_to_first_verdict().lower()
        expect(page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)
        expect(page.locator("#filebrowser")).to_be_hidden()
        assert "pyodide.asm.wasm" in asked
        assert tab.errors == []

        page.context.unroute_all()
        page.context.route("**/pyodide.mjs", lambda request: request.abort())
        page.reload()
        expect(page.get_by_text("Python could not be loaded")).to_be_visible()
        page.context.unroute_all()


def test_run_all_goes_past_a_failed_check_and_stops_at_an_untagged_cell(visit):
    with visit("unsolved/") as tab:
        tab.open(path_of(FIRST))
        summary = [cell["source"] for cell in tab.cells()].index("progress()")
        tab.set_source(summary, "progress()\n1 / 0")
        untag = "n => jupyterapp.shell.currentWidget.model.cells.get(n).deleteMetadata('tags')"
        tab.page.evaluate(untag, summary)
        tab.command("notebook:run-all-cells")
        expect(tab.output(summary)).to_contain_text("ZeroDivisionError")
        expect(tab.output(summary)).not_to_contain_text("not checked yet")
        assert tab.python("print('practice' in dir())") == "False\n"
        assert tab.errors == []


@pytest.mark.parametrize("lesson", [name for name in LESSONS if not needs_scikit_learn(name)])
def test_a_solved_lesson_runs_from_top_to_bottom(visit, lesson):
    with visit() as tab:
        tab.open(path_of(lesson))
        solve(tab, lesson)
        tab.command("notebook:run-all-cells")
        code = [cell for cell in tab.cells() if cell["cell_type"] == "code"]
        outputs = [output for cell in code for output in cell["outputs"]]
        assert [
            o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"
        ] == []
        assert all(cell["execution_count"] for cell in code if cell["source"].strip())
        for cell in code:
            kinds = {kind for output in cell["outputs"] for kind in output.get("data", {})}
            if re.search(r"(?m)^figures\.", cell["source"]):
                assert "image/png" in kinds, cell["source"]
            if cell["source"].startswith("check("):
                assert "text/html" in kinds, cell["source"]
        assert tab.python("import sys; print('matplotlib' in sys.modules)") == "False\n"
        expect(tab.page.get_by_text("Error displaying widget")).to_have_count(0)
        assert tab.errors == []


def test_work_is_saved_handed_in_and_kept_beside_a_fresh_copy(visit, tmp_path):
    path = path_of(THIRD)
    with visit("work/") as tab:
        tab.open(path)
        solve(tab, THIRD, leave_out={"recall-answer"})
        tab.run_to_first_verdict()
        tab.page.locator(".jp-CodeCell.jp-mod-active, .jp-CodeCell:visible").last.click()
        tab.command("notebook:insert-cell-below")
        tab.command("notebook:enter-edit-mode")
        tab.page.keyboard.type("# typed by Zoë")
        assert stored(tab, path, "typed by Zoë")
        expect(tab.page.locator("#course-saved")).to_contain_text("in this browser only")
        tab.page.reload()
        tab.wait_for(path)
        assert "typed by Zoë" in str(tab.cells())

        notebook = tab.download("Download this notebook", tmp_path)
        desktop = Notebook(THIRD)
        desktop.set("recall-answer", Notebook(THIRD, solved=False).source("recall-answer"))
        hand_in(tmp_path / "in", {"tab": notebook.read_bytes(), "desktop": desktop})
        grade(tmp_path / "in", tmp_path / "class")
        rows = scores(tmp_path / "class")
        points = {who: {name: row["points"] for name, row in rows[who].items()} for who in rows}
        assert points["tab"] == points["desktop"]
        assert "recall" in not_passed(rows["tab"]) and "precision" not in not_passed(rows["tab"])

        tab.python("left_over = 1")
        for number in (1, 2):
            tab.press("Fresh copy")
            expect(tab.page.locator("#course-notice")).to_contain_text(f"-old-{number}.ipynb")
            tab.wait_for(path)
        assert "typed by Zoë" not in str(tab.cells())
        assert tab.python("print('left_over' in globals())") == "False\n"
        with zipfile.ZipFile(tab.download("Download all my work", tmp_path)) as everything:
            assert everything.testzip() is None
            assert "Zoë" in everything.read(f"my-course/{THIRD}/{THIRD}-old-1.ipynb").decode()
            assert json.loads(everything.read(f"my-course/{path_of(FIRST)}"))["cells"]

        tab.page.evaluate(
            "() => { const { content } = jupyterapp.shell.currentWidget;"
            " return content.scrollToItem(content.widgets.length - 1) }"
        )
        tab.page.locator(f'.jp-Notebook a[href*="{LESSONS[3]}.ipynb"]').last.click()
        tab.wait_for(path_of(LESSONS[3]))
        expect(tab.page).to_have_url(re.compile(re.escape(path_of(LESSONS[3]))))
        tab.page.on("dialog", lambda dialog: dialog.accept())
        tab.page.get_by_role("link", name="← Lessons").click()
        expect(tab.page.locator("#start")).to_have_text("Continue lesson 4")


def test_a_slow_save_is_not_taken_for_another_tabs(visit):
    slow_down = """() => {
        const { contents } = jupyterapp.serviceManager;
        const save = contents.save.bind(contents);
        window.saves = 0;
        contents.save = async (...details) => {
            const saved = await save(...details);
            await new Promise(resolve => setTimeout(resolve, 3000));
            window.saves++;
            return saved;
        };
    }"""
    with visit("slow/") as tab:
        tab.open(path_of(FIRST))
        tab.page.evaluate(slow_down)
        tab.set_source(1, "# saved slowly")
        tab.page.wait_for_function("window.saves > 0")
        assert tab.page.locator(".jp-Dialog").count() == 0
        assert stored(tab, path_of(FIRST), "saved slowly")


def start_cell(tab, index, source):
    tab.set_source(index, source)
    tab.page.evaluate(
        """index => {
            jupyterapp.shell.currentWidget.content.activeCellIndex = index;
            jupyterapp.commands.execute("notebook:run-cell");
        }""",
        index,
    )


def test_a_learner_is_led_out_of_an_endless_loop_with_their_work(visit):
    path = path_of(FIRST)
    with visit("loops/") as tab:
        offer = tab.page.get_by_role("button", name="Restart Python")
        tab.open(path)
        start_cell(tab, 4, "while True: print('again'); display('and again')")
        expect(offer).to_be_visible()
        assert stored(tab, path, "too much output")
        tab.set_source(7, "# typed while stuck")
        assert stored(tab, path, "typed while stuck")
        offer.click()
        expect(tab.page.locator("#course-notice")).to_contain_text("Python has restarted")
        expect(offer).to_be_hidden()
        assert tab.cells()[7]["source"] == "# typed while stuck"

        tab.set_source(4, "def count_positives(y_true): return np.sum(y_true)")
        assert "passed" in tab.run_to_first_verdict().lower()
        flood = tab.python("for n in range(10**4): print(n)")
        assert flood.startswith("0\n1\n") and "\n1500\n" in flood and "\n9999\n" not in flood
        assert tab.python("print('the next cell has room')") == "the next cell has room\n"


def test_one_kernel_starts_with_its_files_explorers_tracebacks_and_completion(visit):
    with visit("start/") as tab:
        for _ in range(2):  # JupyterLite replaces its service worker at the second visit
            tab.open(path_of(FIRST))
            assert tab.python("import os; print(os.listdir())") == f"['{FIRST}.ipynb']\n"
            assert (
                tab.page.evaluate("[...jupyterapp.serviceManager.sessions.running()].length") == 1
            )
            assert len(tab.page.workers) == 1
        tab.run(1, 2)
        tab.set_source(4, "CountsExplorer(3, 1, 2, 4)")
        tab.run(4)
        expect(tab.output(4).get_by_text("Accuracy").first).to_be_visible()
        with pytest.raises(RuntimeError, match=r"(?s)def.*half.*ZeroDivisionError"):
            tab.python("def half(): return 1 / 0\nhalf()")
        assert any(match.endswith("asarray") for match in tab.completions("np.asar"))
        assert tab.python("import wcwidth; print(wcwidth.wcwidth('a'))") == "1\n"  # from Pyodide
        assert tab.errors == []


def test_compiled_modules_are_kept_for_the_next_visit_pyodides_own_too(visit):
    compiled = "import sitecustomize; print(sorted(sitecustomize._compiled))"
    comes_to_be_stored = """async text => {
        for (let tries = 0; tries < 100; tries++) {
            const kept = await caches.match(new URL("../python/bytecode", location).href);
            if ((await kept?.text())?.includes(text)) return true;
            await new Promise(resolve => setTimeout(resolve, 300));
        }
    }"""
    with visit("compiled/") as tab:
        tab.open(path_of(FIRST))
        assert "pyodide/webloop.py" in tab.python(compiled)
        assert "this.py" not in tab.python(compiled)
        tab.python("import this")
        assert tab.page.evaluate(comes_to_be_stored, "/this.py")
        tab.open(path_of(FIRST))
        assert "this.py" in tab.python(compiled)


def test_a_figure_that_cannot_be_fetched_says_so_and_comes_later(visit, www):
    with visit("figures/") as tab:
        tab.open(path_of(FIRST))
        index = next(i for i, c in enumerate(tab.cells()) if c["source"].startswith("figures."))
        folder = www / "figures/python/figures"
        away = folder.rename(folder.with_name("away"))
        tab.run(1, 2, index)
        expect(tab.output(index)).to_contain_text("This figure could not be fetched")
        away.rename(folder)
        tab.run(index)
        expect(tab.output(index).locator("img")).to_be_visible()


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A class that has changed lesson 1, and released it and lesson 3 without solutions."""

    def change(cells):
        cells[0]["source"] = "".join(cells[0]["source"]) + "\n\nWelcome to our class."
        test = next(c for c in cells if "".join(c["source"]).startswith("check("))
        test["source"] = "".join(test["source"]) + HIDDEN_TEST

    folder = tmp_path_factory.mktemp("term") / "class"
    cli("release", "3", "--class", folder)
    edit_master(folder, change, FIRST)
    cli("release", "1", "--class", folder)
    edit_master(folder, lambda cells: cells[0].update(source="# An unreleased draft"), THIRD)
    return folder


@pytest.fixture(scope="module")
def class_site(course):
    cli("site", "--out", course.parent / "site", "--class", course)
    return course.parent / "site"


def test_a_newer_site_keeps_work_and_brings_its_own_wheel(visit, www, class_site):
    has_solutions = "from grader import folders; print(any(folders.SHIPPED.glob('solutions/*')))"
    with visit("newer/") as tab:
        tab.open(path_of(FIRST))
        assert tab.python(has_solutions) == "True\n"
        tab.set_source(1, "# begun last week")
        assert stored(tab, path_of(FIRST), "begun last week")

        shutil.rmtree(www / "newer")
        shutil.copytree(class_site, www / "newer", copy_function=shutil.copyfile)
        pyodide.serve_beside(www / "newer")
        tab.open(path_of(FIRST))
        assert tab.cells()[1]["source"] == "# begun last week"
        assert tab.python(has_solutions) == "False\n"
        expect(tab.page.locator("#course-notice")).to_contain_text("This lesson has changed")
        tab.press("Fresh copy")
        expect(tab.page.get_by_text("Welcome to our class.").first).to_be_attached()
        assert stored(tab, f"{FIRST}/{FIRST}-old-1.ipynb", "begun last week")


def texts_in(name, content):
    """Everything that a file holds, through archives and a notebook's JSON."""
    if name.endswith((".whl", ".zip")):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from texts_in(f"{name}/{member}", archive.read(member))
    elif name.endswith(".gz"):
        yield from texts_in(name.removesuffix(".gz"), gzip.decompress(content))
    elif name.endswith(".ipynb"):
        yield name, content.decode()
        yield name, "\n".join(cell.model_answer for cell in parse_lesson(name, content).cells)
    else:
        yield name, content.decode(errors="replace")


def holders(site, secrets):
    files = [path for path in site.rglob("*") if path.is_file()]
    texts = (text for path in files for text in texts_in(path.name, path.read_bytes()))
    return {(name, secret) for name, text in texts for secret in secrets if secret in text}


def test_a_class_site_holds_its_released_lessons_and_no_secrets(course, class_site, public_site):
    assert folders.lessons_in(class_site / "files") == [FIRST, THIRD]
    assert SECOND not in (class_site / "index.html").read_text(encoding="utf-8")
    cells = [cell for lesson in (FIRST, THIRD) for cell in master_of(lesson).cells]
    answers = [c.model_answer for c in cells if c.is_answer and len(c.model_answer) > 80]
    schemes = [max(c.hidden_source.split("\n"), key=len) for c in cells if c.hidden_source]
    seed = (course / class_files.SEED_FILE).read_text(encoding="utf-8").strip()
    others = [seed, "a hidden marker", "An unreleased draft", str(course)]
    assert schemes
    assert holders(class_site, [*answers, *schemes, *others]) == set()
    assert holders(public_site, answers[:1])  # the search does find an answer that is there
