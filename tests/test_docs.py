"""The commands, settings and links that the docs show."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from grader.classroom import settings
from grader.classroom.lms.samples import Person, write_download
from grader.classroom.opening import open_class
from grader.cli import main
from grader.learner.workspace import copy_lessons
from tests.support import (
    Notebook,
    grade,
    hand_in,
    needs_sandbox,
    read_csv,
    real_cli,
    scores,
    with_settings,
)

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language=""):
    return re.findall(rf"```{language}\w*\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    lines = re.findall(r"(?:^|uv run )metrics-course (.+)", "".join(blocks(page)), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_parse_and_links_lead_somewhere(page):
    for name, *arguments in commands(page):
        known = {option for parameter in main.commands[name].params for option in parameter.opts}
        assert {argument for argument in arguments if argument.startswith("--")} <= known
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@needs_sandbox
def test_the_instructors_guide_works_in_order(tmp_path):
    people = [Person("Ada", "Byron", {"lab.ipynb": Notebook().encode()})]
    download, roster = write_download("moodle", people, tmp_path)
    shutil.copy(download, tmp_path / "submissions.zip")
    shutil.copy(roster, tmp_path / "grades.csv")
    steps = [step for step in commands(ROOT / "docs/instructors.md") if step[0] != "review"]
    *first, last = steps  # `review` is tried in tests/browser
    for step in first:
        real_cli(*step, cwd=tmp_path)
    report = (tmp_path / "demo-class/results/report.html").read_text(encoding="utf-8")
    assert re.search(r"\d+% computed recall", report)
    assert (tmp_path / "my-class/handout.zip").exists()
    assert float(read_csv(tmp_path / "upload.csv")[0]["Grade"]) == 20
    assert "not marked yet" in real_cli(*last, cwd=tmp_path)


def test_the_guides_example_is_judged_as_it_says(tmp_path):
    guide = (ROOT / "docs/instructors.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `(\w+)` \| `(.+)`.* \| `(\w+)` \| (\d?) ?\|$", guide)
    notebook = Notebook().add("import reference_impl")
    for name, code, _, _ in rows:
        last = code if code.startswith("import") else f"return {code}"
        notebook.answer(name, f"tp, fp, fn, tn = count_outcomes(y_true, y_pred)\n{last}")
    grade(hand_in(tmp_path / "week", {"ada": notebook}), tmp_path / "class")
    got = scores(tmp_path / "class")["ada"]
    assert len(rows) == 5 and "negative predictive value" in got["specificity"]["note"]
    assert [(got[r[0]]["status"], got[r[0]]["points"]) for r in rows] == [r[2:] for r in rows]


def test_the_learners_commands_work(tmp_path):
    copy_lessons(tmp_path / "my-course")
    steps = [step for step in commands(ROOT / "docs/learners.md") if step[0] != "start"]
    status, reset = (real_cli(*step, cwd=tmp_path) for step in steps)
    assert "Next:" in status and "old copy" in reset


def test_the_guides_settings_load(tmp_path):
    [text] = blocks(ROOT / "docs/instructors.md", "toml")
    with open_class(with_settings(tmp_path, text)):
        assert str(settings.read(tmp_path).due["03_precision_recall"]) == "2026-10-06 03:59:00"
