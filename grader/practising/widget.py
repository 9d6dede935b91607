"""A sitting in a notebook. The next problem travels with each verdict, so it appears at once."""

from importlib.resources import files

from explore.widgets.live import Json, LiveWidget
from grader.practising import cards
from grader.practising.sitting import DONT_KNOW, Sitting
from grader.problems.forms import BadForm

_STATIC = files("grader.practising") / "static"
_OUT_OF_DATE = "That problem was answered in another view."


class Practice(LiveWidget):
    _own_css = (_STATIC / "practice.css").read_text(encoding="utf-8")

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._reply: Json = {}
        super().__init__()

    def __repr__(self) -> str:
        return "Practice problems"

    def _source(self) -> str:
        return (_STATIC / "practice.js").read_text(encoding="utf-8")

    def _scene(self) -> Json:
        page = (_STATIC / "practice.html").read_text(encoding="utf-8")
        return {"page": page, "dontKnow": DONT_KNOW}

    def _move(self, values: Json) -> None:
        self._reply = {}
        if values["number"] != self._sitting.turn.number:
            self._reply = {"verdict": _OUT_OF_DATE}
            return
        try:
            self._reply = {"verdict": cards.verdict_html(self._sitting.answer(values["typed"]))}
        except BadForm as error:
            self._reply = {"badForm": f"Not counted. {error}"}

    def _frame(self) -> Json:
        turn = self._sitting.turn
        problem = {"number": turn.number, "html": cards.problem_html(turn)}
        return self._reply | {
            "problem": problem | {"instruction": turn.problem.form.instruction},
            "topics": cards.topics_html(self._sitting),
            "warning": cards.storage_warning(self._sitting),
        }
