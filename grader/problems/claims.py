"""Questions on which any number of the options can apply."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from grader.problems.forms import Form
from grader.problems.model import Slip


@dataclass(frozen=True)
class Claim:
    option: str
    applies: bool
    slip: str  # names the slip of misjudging this option alone
    why: str  # for someone who misjudged it
    working: str = ""  # for the solution, if this version has more to say than `why`


def any_of(claims: Sequence[Claim]) -> dict[str, Any]:
    """A Problem's `form`, `options`, `answer`, `slips` and `solution`."""
    lettered = dict(zip(ascii_lowercase, claims, strict=False))
    chosen = {letter for letter, claim in lettered.items() if claim.applies}
    return {
        "form": Form("letters", len(claims)),
        "options": [claim.option for claim in claims],
        "answer": "".join(sorted(chosen)),
        "slips": [
            Slip(claim.slip, "".join(sorted(chosen ^ {letter})), claim.why)
            for letter, claim in lettered.items()
        ],
        "solution": [
            f"({letter}) {'Yes' if claim.applies else 'No'}. {claim.working or claim.why}"
            for letter, claim in lettered.items()
        ],
    }
