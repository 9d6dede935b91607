"""Typed answers are read as people mean them, or refused with a sentence on how to type them."""

import json
from contextlib import suppress
from random import Random

import pytest

from grader.problems import catalogue
from grader.problems.forms import COUNT, LONGEST_ANSWER, METRIC, NUMBER, BadForm, Form
from grader.problems.judging import judge

LETTER, LETTERS = Form("letter", 4), Form("letters", 5)
LABELS, COUNTS, NUMBERS = Form("labels", 4), Form("counts", 4), Form("numbers", 2)
FORMS = [METRIC, NUMBER, COUNT, LETTER, LETTERS, LABELS, COUNTS, NUMBERS]
KINDS = catalogue.load()


def each(*rows):
    return [(form, text, value) for form, value, texts in rows for text in texts]


@pytest.mark.parametrize(
    ("form", "text", "value"),
    each(
        (METRIC, 0.75, ["3/4", "0.75", "75%", "0,75", ".75", " 0.750 ", "75 %", "3 / 4", "0.75."]),
        (METRIC, 0.75, ["0,750", "7.5e-1", "1.5/2", "750/1,000", "75,0%", "+0.75"]),
        (METRIC, -0.25, ["-0.25", "\N{MINUS SIGN}0.25", "-1/4", "-25%"]),
        (METRIC, 2 / 3, ["2/3 = 0.67", "2/3 ≈ 66.7%", "F1 = 2/3", "F0.5=4/6=2/3", "= 2/3"]),
        (NUMBER, 15.375, ["£15.375", "123/8 = £15.38"]),
        (METRIC, 1, ["1", "1.0", "100%", "4/4"]),
        (METRIC, 1.25, ["1.25", "5/4"]),
        (NUMBER, 75, ["75", "150/2"]),
        (COUNT, 1364, ["1364", "1,364", "1 364", "1364.0", "1364."]),
        (COUNT, 0, ["0"]),
        (LETTER, "b", ["b", "B", "(b)", "b)", '"b"', " b. "]),
        (LETTERS, "ac", ["ac", "a c", "c, a", "A and C", "(a) (c)", "a & c", "aac"]),
        (LETTERS, "", ["none", "None."]),
        (LABELS, [1, 0, 0, 1], ["1 0 0 1", "1001", "[1, 0, 0, 1]", "1;0;0;1"]),
        (COUNTS, [4, 1, 2, 3], ["4 1 2 3", "4,1,2,3", "(4, 1, 2, 3)", "[[4, 1], [2, 3]]"]),
        (COUNTS, [4, 100, 200, 3], ["4 100 200 3", "4,100,200,3"]),
        (COUNTS, [1364, 172, 449, 2616], ["1,364 172 449 2,616", "1,364, 172, 449, 2,616"]),
        (NUMBERS, [0.5, 0.25], ["0.5 0.25", "0,5 0,25", "0.5,0.25", "1 / 2, 25%", "0,5; 0,25"]),
        (NUMBERS, [0.5, 0.25], ["50 % 25 %"]),
    ),
)
def test_an_answer_is_read_as_it_is_meant(form, text, value):
    assert form.read(text) == value


@pytest.mark.parametrize(
    ("form", "text", "says"),
    each(
        (METRIC, "Give a fraction", ["", "about a half", "1/0", "nan", "inf", "1/2/3", "0.7 0.8"]),
        (METRIC, "write 75%", ["75", "3/4 = 75"]),
        (METRIC, "not equal", ["3/4 = 0.8", "recall = 3/4 = 0.57"]),
        (METRIC, "Give a fraction", ["0.75 as tp = 3", "3/4 =", "f1 =", "0.75 3 + 1 = 4"]),
        (NUMBER, "two ways", ["1,250"]),
        (NUMBER, "Give a fraction", ["9" * 250 + "e99", "9" * 200 + "e99/1e-99", "1_000"]),
        (COUNT, "whole number", ["2.5", "-3", "1/2", "50%", "1" * (LONGEST_ANSWER + 1)]),
        (LETTER, "from a to d", ["", "e", "ab", "none", "2"]),
        (LETTERS, "from a to e", ["", "af", "all"]),
        (LABELS, "4 labels", ["1 0 1", "1 0 1 0 1", "1 0 2 1"]),
        (COUNTS, "4 whole numbers", ["1 2 3", "1 2 3 4 5", "1 2 3 -4", "1 2 3 0.5"]),
        (NUMBERS, "2 numbers", ["0.5", "0.5 high"]),
    ),
)
def test_what_cannot_be_read_is_told_how_to_type_it(form, text, says):
    with pytest.raises(BadForm, match=says):
        form.read(text)


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.sort)
def test_any_text_gives_a_value_that_can_be_stored_or_bad_form(form):
    rng, values = Random(form.sort), []
    pieces = [*"0011259 .,/%-e()[;abc\n\0²½٣\N{NO-BREAK SPACE}", " 1", " 0", "e99", "9" * 140]
    for _ in range(4000):
        with suppress(BadForm):
            values.append(form.read("".join(rng.choices(pieces, k=rng.randint(0, 8)))))
    assert values
    assert json.loads(json.dumps(values, allow_nan=False)) == values


@pytest.mark.parametrize("name", [name for name in KINDS if KINDS[name].judge])
def test_a_judge_gives_its_own_verdict_on_extreme_answers(name):
    for seed in range(5):
        problem = KINDS[name].version(seed)
        for value in ["0", "1", "1e99"]:
            with suppress(BadForm):
                result = judge(KINDS[name], problem, " ".join([value] * (problem.form.size or 1)))
                assert result.mistake != "gave the wrong kind of value", (problem, value)
