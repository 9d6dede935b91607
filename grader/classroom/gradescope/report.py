"""Says what was decided, in the format of Gradescope's results.json. All of it is plain text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from grader.checking import render
from grader.checking.result import Status
from grader.classroom.deciding.decision import Grade, Work
from grader.classroom.deciding.reasons import Code, Reason
from grader.classroom.deciding.scores import Score

Json = dict[str, Any]
_WHAT_TO_DO = {
    Code.MISSING: "This assignment is {lesson}, and the upload has no notebook of it. Upload that.",
    Code.NO_NOTEBOOK: "{cause} Upload the .ipynb file of {lesson}.",
    Code.UNREADABLE: "{files} cannot be read as {lesson}. {cause} Upload that lesson's notebook.",
    Code.SEVERAL_NOTEBOOKS: "There are several notebooks for {lesson}: {files}. Upload only one.",
    Code.NOTHING_TO_SCORE: "{lesson} has nothing that is scored automatically.",
}
_ASK = "Change that and upload again, or ask your instructor to mark it."


def results_of(works: Sequence[Work], lessons: Sequence[str]) -> Json:
    if problems := list(_problems_with_upload(works, lessons)):
        return not_graded(*map(_sentence, problems))
    scores = [score for work in works for score in work.scores if score.item.is_automatic]
    grades = [work.grade(auto_only=True) for work in works]
    so_far = Grade(sum(g.so_far for g in grades), out_of=sum(g.out_of for g in grades))
    if not so_far.out_of:
        return not_graded(*(_sentence(wait) for grade in grades for wait in grade.waits))
    waiting = [score for score in scores if score.wait]
    if waiting and not so_far.earned:  # a total of 0 would pass for a verdict
        return not_graded(f"{_waits(waiting)} {_ASK}", *map(_explanation, scores))

    maximum = sum(score.item.max_points for score in scores)
    total = so_far.so_far if so_far.out_of == maximum else so_far.scaled_to(maximum)
    lines = [f"NOT FINAL. {_waits(waiting)} {_ASK}"] if waiting else []
    lines.append(
        f"{so_far.so_far:g} of {so_far.out_of:g} automatic points{' so far' * bool(waiting)}."
    )
    if so_far.out_of != maximum:
        lines.append(f"Your hand-out had fewer exercises, so that is scaled to {maximum:g}.")
    if any(not score.item.is_automatic for work in works for score in work.scores):
        lines.append("Written answers are not scored here. Your instructor marks them.")
    tests = [
        _test(score, f"{work.lesson}: " if len(lessons) > 1 else "")
        for work in works
        for score in work.scores
        if score.item.is_automatic
    ]
    return _page(lines, tests, "not_final" if waiting else "graded") | {"score": total}


def not_graded(*reasons: str) -> Json:
    """The format allows a test that has a status and no score."""
    lines = ["NOT GRADED. This upload has no score; it is not a 0.", *reasons]
    return _page(lines, [{"name": "Not graded", "status": "failed"}], "not_graded")


def _problems_with_upload(works: Sequence[Work], lessons: Sequence[str]) -> Iterator[Reason]:
    for lesson in lessons:
        own = [work for work in works if work.lesson == lesson]
        if not own:
            yield Reason(Code.MISSING, lesson=lesson)
        elif len(own) > 1:  # files named as an LMS names them can read as several people's
            files = tuple(file for work in own for file in work.party.choice.files)
            yield Reason(Code.SEVERAL_NOTEBOOKS, lesson=lesson, files=files)
        else:
            yield from own[0].waits


def _sentence(reason: Reason) -> str:
    return _WHAT_TO_DO[reason.code].format(
        lesson=reason.lesson,
        files=", ".join(file.origin.partition("/")[2] for file in reason.files[:5]),
        cause=next((file.detail for file in reason.files if file.detail), ""),
    )


def _waits(waiting: Sequence[Score]) -> str:
    names = ", ".join(score.item.name for score in waiting)
    return f"The autograder could not judge {names}, for the reason given below."


def _test(score: Score, prefix: str) -> Json:
    """One that waits, or does not count, has no score: the total is given at the top."""
    test: Json = {"name": prefix + score.item.name, "output": _plain(_explanation(score))}
    if not score.counts:
        return test | {"name": f"{test['name']} (does not count)"}
    if score.points is None:
        return test | {"name": f"{test['name']} (not scored)", "status": "failed"}
    status = "passed" if score.item.result.passed else "failed"
    return test | {"score": score.points, "max_score": score.item.max_points, "status": status}


def _explanation(score: Score) -> str:
    if not score.counts:
        return (
            f"{score.item.name} was added after you were given this lesson, so it does not count."
        )
    parts = [render.as_text(replace(score.item.result, status=score.status))]
    if score.status is Status.NEARLY_RIGHT and score.automatic:
        parts.append(f"That earns {score.partial_credit:.0%} of the points.")
    if not score.wait and not score.item.result.passed and score.item.section:
        parts.append(f"Revisit the section “{score.item.section}”.")
    return "\n\n".join(parts)


def _page(lines: Sequence[str], tests: list[Json], state: str) -> Json:
    return {
        "output": _plain("\n\n".join(lines)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"state": state},
        "tests": tests,
    }


def _plain(text: str) -> str:
    """A student's lone surrogate or control character must not make the whole file invalid."""
    return "".join(c if c.isprintable() or c in "\n\t" else " " for c in text)
