"""Times as the systems write them."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache

from dateutil import parser

# Hours east of UTC. Labels with two common meanings (CST, IST, AST) are left out.
_ZONES = {
    **{"UTC": 0, "GMT": 0, "BST": 1, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3},
    **{"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "HST": -10},
    **{"SAST": 2, "AWST": 8, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11},
    **{"ACST": 9.5, "ACDT": 10.5, "NZST": 12, "NZDT": 13},
}
_LABEL = re.compile(r"\s+([A-Z]{3,4})$")


@cache
def parse_time(text: str) -> datetime | None:
    """None unless the text gives a whole date and a time in one way only.

    The time is naive unless the text has an offset, or a zone's label with one meaning.
    """
    text = " ".join(text.replace("o'clock", "").split())
    label = _LABEL.search(text)
    text = _LABEL.sub("", text)
    year_first = bool(re.match(r"\d{4}\D", text))
    try:
        # Whatever is absent or ambiguous comes out differently in the second reading.
        moment = parser.parse(text, default=datetime(2000, 1, 1, 0))
        if moment != parser.parse(text, default=datetime(2004, 3, 3, 1), dayfirst=not year_first):
            return None
        if label and label[1] in _ZONES and not moment.tzinfo:
            return moment.replace(tzinfo=timezone(timedelta(hours=_ZONES[label[1]])))
        moment.utcoffset()  # raises if the offset is impossible
        return moment
    except (ValueError, OverflowError, OSError):
        return None


def localize(moment: datetime, zone: tzinfo | None) -> datetime:
    """Read a clock time in `zone`, or in this computer's zone as it was on that date."""
    if moment.tzinfo:
        return moment
    return moment.replace(tzinfo=zone) if zone else moment.astimezone()
