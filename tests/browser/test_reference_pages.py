"""The learners' reference pages."""

import re

import pytest

import reference_impl
from grader import folders

PAGES = folders.SHIPPED / "reference"


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formulas_print_on_one_page(browser, paper):
    with browser.new_page() as page:
        page.goto((PAGES / "formulas.html").as_uri())
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_the_guide_names_only_functions_and_pages_that_exist():
    text = (PAGES / "which-metric.md").read_text(encoding="utf-8")
    names = set(re.findall(r"`(\w+)`", text)) - {"code", "reference_impl"}
    assert names - set(reference_impl.__all__) == {"classes_", "pos_label", "sample_weight"}
    for link in re.findall(r"\]\(([^)]+)\)", text):
        assert (PAGES / link.replace("../", "../lessons/")).exists()
