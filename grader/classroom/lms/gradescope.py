"""Read Gradescope's export: `submission_<n>/` folders beside a file that says whose they are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import yaml

from grader.classroom.facts import Student
from grader.classroom.lms.archive import DAMAGE, MAX_NOTEBOOK, MB, Found
from grader.classroom.lms.ids import safe_id
from grader.classroom.lms.names import GRADESCOPE_FOLDER, GRADESCOPE_METADATA, is_lms_name
from grader.classroom.lms.senders import SETTLE, Sent, unnamed
from grader.errors import UserError

# Both build only strings, lists and mappings, so a student number keeps its leading zeros.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def is_gradescope(files: Sequence[Found]) -> bool:
    """Whether most of the work lies in submission folders beside a metadata file."""
    exports = _exports(files)
    work = [file for file in files if file.is_work]
    inside = [file for file in work or files if _export_of(file, exports) is not None]
    return bool(inside) and 2 * len(inside) >= len(work)


def from_gradescope(files: Sequence[Found]) -> Iterator[Sent]:
    exports = _exports(files)
    metadata: dict[tuple[str, ...], dict[str, Any]] = {}
    for file in files:
        above = _export_of(file, exports)
        if above is None:
            if file.is_work:
                yield unnamed(file)
            continue
        if above not in metadata:
            metadata[above] = _load(exports[above])
        place = file.parts[len(above) :]
        yield from _submission(file, place, metadata[above].get(place[0]))


def _exports(files: Sequence[Found]) -> dict[tuple[str, ...], Found]:
    """Each metadata file, by its folder. One inside a submission is a student's own file."""
    return {
        file.parts[:-1]: file
        for file in files
        if file.parts[-1] == GRADESCOPE_METADATA
        and not any(is_lms_name(part) or GRADESCOPE_FOLDER.fullmatch(part) for part in file.parts)
    }


def _export_of(file: Found, exports: dict[tuple[str, ...], Found]) -> tuple[str, ...] | None:
    for depth, part in enumerate(file.parts[:-1]):
        if file.parts[:depth] in exports and GRADESCOPE_FOLDER.fullmatch(part):
            return file.parts[:depth]
    return None


def _load(file: Found) -> dict[str, Any]:
    if not file.read:
        cause = file.error or f"is larger than {MAX_NOTEBOOK // MB} MB"
        raise UserError(f"{file.origin} {cause}, so nobody can tell whose the submissions are.")
    advice = f"{file.origin} is damaged. Export the submissions from Gradescope again."
    try:
        submissions = yaml.load(file.read(), _LOADER)
    except (yaml.YAMLError, RecursionError, *DAMAGE) as error:
        raise UserError(advice) from error
    if not isinstance(submissions, dict):
        raise UserError(advice)
    return submissions


def _submission(file: Found, place: tuple[str, ...], entry: object) -> list[Sent]:
    item = Sent(file, place, attempt=place[0], time=_text(entry, ":created_at"), may_be_late=True)
    listed = entry.get(":submitters") if isinstance(entry, dict) else None
    people = list(filter(None, map(_submitter, listed))) if isinstance(listed, list) else []
    if not people:
        why = f"{GRADESCOPE_METADATA} names nobody for {place[0]}. To grade it, {SETTLE}."
        return [replace(item, why_unknown=why)]
    team = " & ".join(sorted(one.name or one.id for one in people)) if len(people) > 1 else ""
    return [replace(item, sender=person, team=team) for person in people]


def _submitter(entry: object) -> Student | None:
    name, email = _text(entry, ":name"), _text(entry, ":email")
    number = _text(entry, ":sid").casefold()
    account = email.casefold() or number or name
    if not account:
        return None
    keys = [f"alias:{number}"] if number else []
    keys.append(f"gradescope:{account}")
    return Student(safe_id(account.partition("@")[0]), name, email, account, tuple(keys))


def _text(entry: object, key: str) -> str:
    value = entry.get(key) if isinstance(entry, dict) else None
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""
