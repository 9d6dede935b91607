"""Student ids that are safe in nbgrader and as folder names on every system."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.classroom.facts import Student

_SAFE = re.compile(r"[A-Za-z0-9_][A-Za-z0-9._-]{0,79}(?<!\.)")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def safe_id(text: str) -> str:
    """`text` itself where it is safe; otherwise a readable form with a short hash of the whole."""
    text = re.sub("['’]", "", unicodedata.normalize("NFC", text)).replace(" ", "_")
    if _SAFE.fullmatch(text) and not _WINDOWS_DEVICE.fullmatch(text):
        return text
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode("ascii")
    return _tagged("_".join(re.findall("[A-Za-z0-9]+", letters)) or "student", text)


def with_unique_ids(people: Sequence[Student], taken: Iterable[str] = ()) -> list[Student]:
    """The same people, with a tag on each id that is taken or that several of them want."""
    used = {name.casefold() for name in taken}
    wanted = Counter(person.id.casefold() for person in people)
    result = list(people)

    def first_in_line(person: Student) -> bool:
        return wanted[person.id.casefold()] == 1 or person.id in person.values("folder")

    for i in sorted(range(len(people)), key=lambda i: (not first_in_line(people[i]), people[i].id)):
        person = people[i]
        seed = person.email or " ".join(person.keys)
        name = person.id if first_in_line(person) else _tagged(person.id, seed)
        while name.casefold() in used:
            name = _tagged(person.id, seed + name)
        used.add(name.casefold())
        result[i] = replace(person, id=name)
    return result


def _tagged(stem: str, seed: str) -> str:
    return f"{stem[:48]}-{hashlib.sha256(seed.encode('utf-8')).hexdigest()[:6]}"
