"""The repaired and the autograded notebook, as stock nbgrader expects to find them."""

import json
import re
from collections.abc import Sequence
from typing import Any

from grader.checking import render
from grader.checking.result import Status
from grader.running.align import Assignment, Placed
from grader.running.examiner import Verdict
from grader.running.session import CellRun
from grader.running.verdicts import NotebookRun

Json = dict[str, Any]
_DELIMITER = re.compile("(BEGIN|END) (HIDDEN TESTS|MARK SCHEME)")


def repaired(placed: Sequence[Placed], assignment: Assignment) -> str:
    return _notebook(placed, assignment, None)


def autograded(placed: Sequence[Placed], assignment: Assignment, run: NotebookRun) -> str:
    return _notebook(placed, assignment, run)


def _notebook(placed: Sequence[Placed], assignment: Assignment, run: NotebookRun | None) -> str:
    cells = []
    for index, item in enumerate(placed):
        part = None if item.is_spare else item.part
        is_answer = part is not None and part.master.is_answer
        is_lessons = part is not None and (bool(part.master.grade_id) or not item.is_changed)
        if item.is_changed or is_answer:
            cell = _students_cell(item, f"student-{index}", run)
            if part and is_answer:
                cell |= {
                    "id": part.released.raw.get("id", cell["id"]),
                    "metadata": part.released.raw["metadata"],
                }
            cells.append(cell)
        if part and is_lessons and not is_answer:
            source = (part.master if run else part.released).source
            cell = {"id": f"lesson-{index}", **part.released.raw, "source": source}
            if run and part.master.is_test:
                cell["outputs"] = _test_outputs(run.verdicts[part.master.grade_id])
            cells.append(cell)
    metadata = assignment.released.metadata
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})


def _students_cell(item: Placed, cell_id: str, run: NotebookRun | None) -> Json:
    # nbgrader stops at these words when they stand outside a test or a question.
    source = _DELIMITER.sub(lambda found: found[0].lower(), item.cell.source)
    cell: Json = {"cell_type": item.cell.kind, "id": cell_id, "metadata": {}, "source": source}
    if item.cell.kind != "code":
        # The formgrader would run any HTML, signed in as the instructor.
        cell["source"] = re.sub("<(?=[A-Za-z/!?])", "&lt;", source)
        return cell | ({"attachments": images} if (images := _images(item)) else {})
    outputs: list[Json] = []
    if run and (ran := run.cells.get(item)):
        outcome = ran.outcome
        if outcome.printed:
            outputs.append(
                {"output_type": "stream", "name": "stdout", "text": outcome.printed[:4000]}
            )
        for data in drawn(ran):
            outputs.append(
                {"output_type": "display_data", "data": {"image/png": data}, "metadata": {}}
            )
        if outcome.error:
            outputs.append(_error("Error", f"{outcome.error.strip('<>')}: {outcome.message}"))
    return cell | {"execution_count": None, "outputs": outputs}


def _images(item: Placed) -> Json:
    parts = {name: uri[5:].split(";base64,") for name, uri in item.cell.pictures.items()}
    return {name: {kind: data} for name, (kind, data) in parts.items()}


def drawn(ran: CellRun) -> list[str]:
    return [data for data in ran.pictures if re.fullmatch(r"[A-Za-z0-9+/=]+", data)]


def _error(name: str, text: str) -> Json:
    text = text.encode(errors="replace").decode()
    return {"output_type": "error", "ename": name, "evalue": text, "traceback": [text]}


def _test_outputs(verdict: Verdict) -> list[Json]:
    result = verdict.result
    html = render.as_html(result).encode(errors="replace").decode()
    data = {"text/plain": render.headline(result), "text/html": html}
    outputs = [{"output_type": "display_data", "data": data, "metadata": {}}]
    if result.status is Status.PASSED:
        return outputs
    return [*outputs, _error("CheckFailed", render.headline(result))]
