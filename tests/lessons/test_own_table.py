"""The closing cells of lesson 13, alone in a fresh namespace, on tables that a learner brings."""

import numpy as np
import pytest

from tests.lessons.course import notebook, run_source


def run_closing_cells(path, **changes):
    sources = [cell.source for cell in notebook("13_your_own_model").cells if cell.is_code]
    start = next(i for i, source in enumerate(sources) if source.startswith("FILE = "))
    namespace = run_source(sources[start], {})
    namespace |= {"FILE": path, "LABEL": "status", "POSITIVE": "left", **changes}
    for source in sources[start + 1 :]:
        run_source(source, namespace)
    return namespace


def write_table(folder, separator=","):
    """Simulated customers. The positive label sorts first, and `age` tells the classes apart."""
    rng = np.random.default_rng(0)
    rows = [["id", "age", "town", "spend", "blank", "status"]]
    for number in range(200):
        left = number % 4 == 0
        spend = ["", "NA"][number % 2] if number % 7 == 0 else f"{rng.normal():.2f}"
        status = "" if number == 1 else "left" if left else "stayed"
        age = f"{rng.normal(40 + 20 * left, 8):.0f}"
        rows.append([str(number), age, '"Ayr, Scotland"', spend, "", status])
    path = folder / "customers.csv"
    path.write_text("\n".join(map(separator.join, rows)) + "\n\n", "utf-8-sig", newline="\r\n")
    return path


@pytest.mark.parametrize("separator", [",", ";"])
def test_a_spreadsheets_export_gets_a_threshold_and_intervals(tmp_path, capsys, separator):
    run = run_closing_cells(write_table(tmp_path, separator))
    printed = capsys.readouterr().out
    assert run["my_X"].shape == (199, 3) and run["my_y"].sum() == 50
    assert run["found"].recall > 0.7
    assert "Left out 'town'" in printed and f"so {run['winner']} is cheaper" in printed


def test_costs_that_favour_flagging_nobody_still_give_a_report(tmp_path, capsys):
    run_closing_cells(write_table(tmp_path), LEAVE_OUT=["id", "age"], COST_FP=1000)
    assert "Take care" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"LABEL": "Status"}, "Check LABEL"),
        ({"POSITIVE": "Left"}, "rows that are 'Left'"),
        ({"LEAVE_OUT": ["id", "age", "spend", "blank"]}, "No column holds only numbers"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, changes, advice):
    with pytest.raises(ValueError, match=advice):
        run_closing_cells(write_table(tmp_path), **changes)
