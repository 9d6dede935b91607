"""A slip in using Python or the notebook, as opposed to a wrong answer."""

from dataclasses import dataclass

from grader.checking import render
from grader.checking.showing import SLIP_ACCENT


@dataclass(frozen=True)
class Slip:
    title: str
    advice: str
    code: str = ""  # the line in question
    footnote: str = ""

    def as_text(self) -> str:
        return "\n".join(filter(None, [self.title, self.code, self.advice, self.footnote]))

    def as_html(self) -> str:
        code = render.code_block(self.code) if self.code else ""
        body = code + render.paragraph(self.advice) + render.paragraph(self.footnote)
        return render.card(f"! {self.title}", body, SLIP_ACCENT)
