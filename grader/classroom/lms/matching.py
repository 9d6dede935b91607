"""Decide who in one list of people is who in another, or that it cannot be told."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from grader.classroom.facts import Student
from grader.classroom.lms import languages
from grader.classroom.lms.names import fold

# Strongest first. Moodle gives a person a new participant number in every assignment.
_KINDS = ("canvas", "brightspace", "gradescope", "moodle", "username", "email", "number", "folder")
_ONE_A_PERSON = ("canvas", "brightspace", "gradescope", "username", "email", "number")

_Labels = Callable[[Student], Iterable[Hashable]]
_Check = Callable[[Student, Student], bool]


@dataclass
class Pairing:
    """Positions in the left list, mapped to positions in the right one."""

    pairs: dict[int, int] = field(default_factory=dict)
    doubts: dict[int, list[int]] = field(default_factory=dict)


def pair(left: Sequence[Student], right: Sequence[Student], *, by_name: bool = True) -> Pairing:
    """Match on identifiers, then on names. A match counts only if it is unique on both sides."""
    result = Pairing()

    def step(of_left: _Labels, of_right: _Labels, check: _Check | None = None) -> None:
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
                options[i] = sorted(j for j in found if not check or check(person, right[j]))
        suitors = Counter(j for found in options.values() for j in found)
        for i, candidates in options.items():
            if len(candidates) == 1 and suitors[candidates[0]] == 1:
                result.pairs[i] = candidates[0]
                result.doubts.pop(i, None)
            elif candidates:
                result.doubts.setdefault(i, candidates)

    def both_ways(ours: _Labels, theirs: _Labels, check: _Check | None = None) -> None:
        step(ours, theirs, check)
        step(theirs, ours, check)

    # Two people can share an address or a placeholder for a student number, and a Moodle group
    # can have the number of a participant.
    checks: dict[str, _Check] = {"email": _may_be, "number": _may_be, "moodle": names_agree}
    step(_folders, lambda person: [person.id])
    for kind in _KINDS:
        step(_of_kinds(kind), _of_kinds(kind), checks.get(kind))
    both_ways(_of_kinds("gradescope"), _of_kinds("email", "username"), _may_be)
    both_ways(_of_kinds("alias"), _of_kinds("number", "username", "canvas"), _alias_holds)
    step(_number_and_name, _number_and_name)  # the address has changed
    step(_folded_folders, handles)
    step(_identifiers, _folded_folders)
    if by_name:
        both_ways(_leading_username, _username_and_name, _may_be)
        step(_name, _name, _may_be)
    return result


def find_students(handles: Iterable[str], students: Sequence[Student]) -> dict[str, Student]:
    """The student that each typed id, login, address, number or name means, if only one does."""
    if not (handles := list(handles)):
        return {}
    by_id = {student.id: student for student in students}
    index: dict[Hashable, set[str]] = defaultdict(set)
    for student in students:
        labels = [student.id, student.email, student.lms_id, *_identifiers(student)]
        for label in filter(None, map(fold, labels)):
            index[label].add(student.id)
        if name := words(student.name):
            index["in order", *name].add(student.id)
            index["in any order", *sorted(name)].add(student.id)

    found = {}
    for text in handles:
        name = words(" ".join(reversed(text.split(","))))
        named = index["in order", *name] or index["in any order", *sorted(name)]
        meant = [text] if text in by_id else [*index[fold(text).removeprefix("#")] | named]
        if len(meant) == 1:
            found[text] = by_id[meant[0]]
    return found


def names_agree(one: Student, other: Student) -> bool:
    """Whether the names share a word, or either is absent or hidden by anonymous marking."""
    ours, theirs = _telling_words(one), _telling_words(other)
    return not ours or not theirs or bool(ours & theirs)


def _telling_words(person: Student) -> set[str]:
    """No words for "Participant 58", which hides a name. "Group 58" hides nothing."""
    name = set(words(person.name))
    bears_own_number = not name.isdisjoint(person.values("moodle"))
    return set() if bears_own_number and name.isdisjoint(("team", *languages.GROUP)) else name


def merge(old: Student, new: Student) -> Student:
    """`old`, with what `new` adds or corrects."""
    corrected = tuple(f"{kind}:" for kind in _ONE_A_PERSON if new.values(kind))
    keys = {key for key in old.keys if not key.startswith(corrected)} | set(new.keys)
    # The settings may still name them by an old login or address.
    outdated = (key.partition(":") for key in set(old.keys) - keys)
    keys |= {f"former:{value}" for kind, _, value in outdated if kind in ("username", "email")}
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


def _of_kinds(*kinds: str) -> _Labels:
    return lambda person: [value for kind in kinds for value in person.values(kind)]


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
    numbers = person.values("number") + person.values("alias")
    return [(number, name) for number in numbers for name in _name(person)]


def _leading_username(person: Student) -> list[Hashable]:
    """Some Brightspace sites put the username or student number before the name."""
    username, _, name = person.name.casefold().partition(" ")
    if not person.values("brightspace") or not name:
        return []
    return [(username, *sorted(words(name))), (username,)]


def _username_and_name(person: Student) -> list[Hashable]:
    usernames = person.values("username") + person.values("number")
    return [(username, *sorted(words(person.name))) for username in usernames]


def _alias_holds(one: Student, other: Student) -> bool:
    """An alias is a username or student number. In Gradescope, students type their own."""
    typed = one.values("gradescope") or other.values("gradescope")
    return _may_be(one, other) and (not typed or names_agree(one, other))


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
