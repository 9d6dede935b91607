"""The calibration explorer in real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab, serve, write_notebook
from tests.browser.test_explorers import box, drag, enter, in_python, shows, slider

SOURCE = """
from explore import CalibrationExplorer, load
spam = load("spam")
w = CalibrationExplorer(spam.y_true, spam.scores)
w
"""
# No message from Python can arrive while one script runs, so what changes here did not wait for it.
STEP_AND_READ = """root => {
    const read = () => ({
        diagram: root.querySelector(".mx-plane .mx-curve.mx-first").getAttribute("d"),
        ...Object.fromEntries([...root.querySelectorAll("[data-value]")]
            .map(el => [el.dataset.value, el.textContent])),
    });
    const [before, stretch] = [read(), root.querySelector(".mx-slider")];
    stretch.stepUp();
    stretch.dispatchEvent(new Event("input"));
    return [before, read()];
}"""


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("calibration")
    write_notebook(folder / "calibration.ipynb", [SOURCE])
    with serve(folder) as server, Lab(browser, server) as tab:
        tab.open("calibration.ipynb")
        yield tab


@pytest.fixture
def root(lab):
    lab.run(0)
    explorer = lab.output(0).locator(".mx-root")
    expect(explorer).to_be_visible()
    expect(explorer.locator(".mx-canvas > svg:empty")).to_have_count(0)
    yield explorer
    assert "NaN" not in explorer.inner_html()
    assert [error for error in lab.errors if "blob:" in error] == []


def test_a_bend_moves_all_but_the_auc_before_the_next_paint(lab, root):
    before, after = root.evaluate(STEP_AND_READ)
    assert [name for name in before if before[name] == after[name]] == ["auc"]
    losses = in_python(lab, root, "w.brier_score, w.log_loss")
    assert [f"{loss:.4f}" for loss in losses] == [after["brier"], after["log_loss"]]


def test_keyboard_mouse_and_python_all_bend(lab, root):
    for _ in range(4):
        slider(root, "Stretch").press("ArrowRight")
    shows(root, brier="0.1157", log_loss="0.5887", auc="0.9102")
    expect(root.get_by_role("status")).to_contain_text("Log loss 0.5887")
    drag(lab, slider(root, "Shift"), (0.5, 0.5), (0, 0.5))
    assert in_python(lab, root, "w.stretch, w.shift") == [3, -5]
    enter(root, "Shift", 0.123)
    shows(root, log_loss=f"{in_python(lab, root, 'w.log_loss'):.4f}", auc="0.9102")
    enter(root, "Stretch", -1)
    expect(root.get_by_role("alert")).to_contain_text("from 0.01 to 100")
    lab.evaluate("setattr(w, 'stretch', 0.37)")
    expect(box(root, "Stretch")).to_have_value("0.37")
    root.get_by_role("button", name="Unbend").press("Enter")
    shows(root, brier="0.1065", log_loss="0.3569")
    assert in_python(lab, root, "w.stretch, w.shift") == [1, 0]


@pytest.mark.parametrize(
    ("theme", "width", "paper"),
    [("Light", 1280, "rgb(255, 255, 255)"), ("Dark", 440, "rgb(17, 17, 17)")],
)
def test_it_is_labelled_follows_the_theme_and_fits(lab, root, theme, width, paper):
    lab.set_theme(theme)
    lab.page.set_viewport_size({"width": width, "height": 1400})
    expect(root).to_have_css("background-color", paper)
    lab.page.wait_for_function(
        "el => el.scrollWidth <= el.clientWidth && el.clientWidth < innerWidth",
        arg=root.element_handle(),
    )
    roles = re.findall(r"- (?:slider|spinbutton|button|img)\b.*", root.aria_snapshot())
    assert len(roles) == 8 and all(re.match(r'- \w+ "', role) for role in roles)
