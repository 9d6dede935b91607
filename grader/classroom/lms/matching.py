"""Decide who in one list of people is who in another, or that it cannot be told."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from grader.classroom.lms.model import Student

# Strongest first. Moodle gives a person a new participant number in every assignment.
_KINDS = ("canvas", "brightspace", "moodle", "username", "email", "number", "folder")
_ONE_A_PERSON = ("canvas", "brightspace", "username", "email", "number")

_Labels = Callable[[Student], Iterable[Hashable]]


@dataclass
class Pairing:
    """Positions in the left list, mapped to positions in the right one."""

    pairs: dict[int, int] = field(default_factory=dict)
    doubts: dict[int, list[int]] = field(default_factory=dict)


def pair(left: Sequence[Student], right: Sequence[Student], *, by_name: bool = True) -> Pairing:
    """Match on identifiers, then on names. A match counts only if it is unique on both sides."""
    result = Pairing()

    def step(of_left: _Labels, of_right: _Labels, *, weak: bool = False) -> None:
        taken = set(result.pairs.values())
        index = defaultdict(list)
        for j, person in enumerate(right):
            if j not in taken:
                for label in of_right(person):
                    index[label].append(j)
        options = {}
        for i, person in enumerate(left):
            if i not in result.pairs:
                found = {j for label in of_left(person) for j in index.get(label, ())}
                options[i] = sorted(j for j in found if not weak or _may_be(person, right[j]))
        suitors = Counter(j for found in options.values() for j in found)
        for i, candidates in options.items():
            if len(candidates) == 1 and suitors[candidates[0]] == 1:
                result.pairs[i] = candidates[0]
                result.doubts.pop(i, None)
            elif candidates:
                result.doubts.setdefault(i, candidates)

    step(_folders, lambda person: [person.id])
    for kind in _KINDS:
        values = partial(Student.values, kind=kind)
        # Two people can share an address or a placeholder for a student number.
        step(values, values, weak=kind in ("email", "number"))
    step(_number_and_name, _number_and_name)  # the address has changed
    step(_folded_folders, handles)
    step(_identifiers, _folded_folders)
    if by_name:
        step(_leading_username, _username_and_name, weak=True)
        step(_username_and_name, _leading_username, weak=True)
        step(_name, _name, weak=True)
    return result


def merge(old: Student, new: Student) -> Student:
    """`old`, with what `new` adds or corrects."""
    corrected = tuple(f"{kind}:" for kind in _ONE_A_PERSON if new.values(kind))
    keys = {key for key in old.keys if not key.startswith(corrected)} | set(new.keys)
    return Student(
        old.id,
        new.name or old.name,
        new.email or old.email,
        old.lms_id or new.lms_id,
        tuple(sorted(keys)),
    )


def handles(person: Student) -> set[str]:
    """Everything that can stand for this person as a folder's name, in lower case."""
    return {person.id.casefold(), *_identifiers(person)}


def _identifiers(person: Student) -> list[str]:
    return [key.partition(":")[2].casefold() for key in person.keys]


def words(name: str) -> list[str]:
    """The words of a name, without case or punctuation."""
    plain = re.sub(r"['’]", "", unicodedata.normalize("NFKC", name).casefold())
    # Not \w, which leaves out the vowel signs of Indic scripts.
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()


def _folders(person: Student) -> list[str]:
    """The folder names of someone about whom nothing else is known."""
    folders = person.values("folder")
    return folders or [person.id] if len(folders) == len(person.keys) else []


def _folded_folders(person: Student) -> list[str]:
    return [name.casefold() for name in _folders(person)]


def _name(person: Student) -> list[Hashable]:
    parts = words(person.name)
    return [tuple(sorted(parts))] if parts else []


def _number_and_name(person: Student) -> list[Hashable]:
    return [(number, name) for number in person.values("number") for name in _name(person)]


def _leading_username(person: Student) -> list[Hashable]:
    """Some Brightspace sites put the username before the name."""
    username, _, name = person.name.partition(" ")
    if not person.values("brightspace") or not name:
        return []
    return [(username, *sorted(words(name))), (username,)]


def _username_and_name(person: Student) -> list[Hashable]:
    return [(username, *sorted(words(person.name))) for username in person.values("username")]


def _may_be(one: Student, other: Student) -> bool:
    """Whether nothing on record tells these two apart."""
    if all(key.startswith("folder:") for key in one.keys + other.keys):
        return False
    for kind in _ONE_A_PERSON:
        ours, theirs = one.values(kind), other.values(kind)
        if ours and theirs and ours != theirs:
            return False
    if one.values("moodle") and other.values("moodle") and not (one.email and other.email):
        return words(one.name) == words(other.name)  # one site, one order: Li Wei is not Wei Li
    return True
