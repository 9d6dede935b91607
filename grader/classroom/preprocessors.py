"""The two steps that the course adds to stock nbgrader, named in nbgrader_config.py."""

import re
from typing import Any

from nbformat import NotebookNode
from nbgrader import utils
from nbgrader.preprocessors import ClearSolutions, NbGraderPreprocessor

# An unindented solution region that assigns a variable.
_VALUE_REGION = re.compile(
    r"^#+ BEGIN SOLUTION\n(?:(?!#+ END SOLUTION).*\n)*?(\w+) = (?:.*\n)+?#+ END SOLUTION$", re.M
)


class ClearAnswers(ClearSolutions):
    """Leaves `name = ...` where the answer is a value, so that an untouched cell still runs."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, cell_index: int) -> Any:
        if cell.cell_type == "code" and utils.is_solution(cell):
            source, count = _VALUE_REGION.subn(_blank, cell.source)
            if count and self.begin_solution_delimeter not in source:
                cell.source = source
                return cell, resources
        return super().preprocess_cell(cell, resources, cell_index)


def _blank(region: re.Match[str]) -> str:
    last_assigned = re.findall(r"(?m)^(\w+) = ", region[0])[-1]
    return f"{last_assigned} = ...  # YOUR ANSWER HERE"


class HideTestDetails(NbGraderPreprocessor):
    """Tracebacks quote the hidden lines of a test, and prints can echo its inputs."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, cell_index: int) -> Any:
        if cell.cell_type == "code" and "BEGIN HIDDEN TESTS" in cell.source:
            cell.outputs = [output for output in cell.outputs if _is_safe(output)]
            for output in cell.outputs:
                if output.output_type == "error" and output.ename != "CheckFailed":
                    output.evalue = ""
                    output.traceback = [f"{output.ename}: a test in this cell failed."]
        return cell, resources


def _is_safe(output: NotebookNode) -> bool:
    return output.output_type == "error" or "mc-card" in output.get("data", {}).get("text/html", "")
