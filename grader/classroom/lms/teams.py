"""Give a team's folder to each of its members.

Without the worksheet, Moodle's `Heron_58_...` reads as a person called Heron with participant
number 58. Such a student is a phantom: 58 is the group's number, and may also be somebody's.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC

from grader.classroom.facts import Student
from grader.classroom.lms.matching import words
from grader.classroom.lms.names import as_folder
from grader.classroom.lms.roster import Roster
from grader.classroom.lms.senders import SETTLE, Sent
from grader.classroom.lms.times import localize, parse_time
from grader.errors import UserError

Teams = Mapping[str, Sequence[Student]]


@dataclass(frozen=True, eq=False)
class _Team:
    name: str
    members: Sequence[Student]
    time: str


def share_out(sent: Sequence[Sent], teams: Teams, worksheet: Roster | None) -> list[Sent]:
    """The same files, with a team's once for each member. `teams` overrule the worksheet's."""
    times = _group_times(worksheet) if worksheet else {}
    by_name = _by_folder(worksheet.groups if worksheet else {}, times) | _by_folder(teams, times)
    sent = _share_copies(sent, [team for found in by_name.values() for team in found])

    folders = defaultdict(set)
    for item in sent:
        folders[item.assignment, as_folder(item.folder)].add(item.attempt)
    names = _names(worksheet.students if worksheet else ())
    result = []
    for item in sent:
        name = as_folder(item.folder)
        if item.team or not name:
            result.append(item)
        elif name in by_name:
            result += _share(item, by_name[name], len(folders[item.assignment, name]))
        elif worksheet and worksheet.groups and not _is_a_person(item, worksheet, names):
            result.append(_nobodys(item, f"{worksheet.path.name} has no group '{item.folder}'."))
        else:
            result.append(item)
    return result


def _by_folder(teams: Teams, times: Mapping[str, str]) -> dict[str, list[_Team]]:
    found = defaultdict(list)
    for name, members in teams.items():
        found[as_folder(name)].append(_Team(name, members, times.get(as_folder(name), "")))
    return found


def _group_times(worksheet: Roster) -> dict[str, str]:
    """The latest time in the rows of each group's members, as written."""

    def seconds(text: str) -> float:
        moment = parse_time(text)
        return localize(moment, UTC).timestamp() if moment else 0

    times = {}
    for name, members in worksheet.groups.items():
        written = filter(None, (worksheet.submitted.get(member.lms_id) for member in members))
        times[as_folder(name)] = max(written, key=seconds, default="")
    return times


def _share(item: Sent, teams: Sequence[_Team], folders: int) -> list[Sent]:
    team = teams[0]
    if len(teams) > 1 or folders > 1:
        return [_nobodys(item, f"Several teams or folders are called '{item.folder}'.")]
    if not team.members:
        return [_nobodys(item, f"The team '{team.name}' has no members.")]
    time = team.time if item.feedback_name else item.time  # a plain folder has its own
    shared = replace(item, team=team.name, why_unknown="", time=time)
    return [replace(shared, sender=member) for member in team.members]


def _share_copies(sent: Sequence[Sent], teams: Sequence[_Team]) -> list[Sent]:
    """Before 4.1, Moodle gave each member a copy, in `<group>-<member>_<participant number>_`."""
    places = defaultdict(list)  # by a member's participant number, and by their folder's name
    for team in teams:
        for member in team.members:
            for label in (*member.values("moodle"), as_folder(f"{team.name}-{member.name}")):
                places[label].append((team, member))

    result = []
    copies: dict[tuple[str, _Team], list[Sent]] = defaultdict(list)
    for item in sent:
        name, number = as_folder(item.folder), item.sender.lms_id if item.sender else ""
        options = places[number] or places[name] if number else []
        options = [option for option in options if name.startswith(f"{as_folder(option[0].name)}-")]
        if len(options) == 1:
            team, member = options[0]
            copies[item.assignment, team].append(replace(item, sender=member, team=team.name))
        else:
            result.append(item)
    for (_, team), items in copies.items():
        have_one = {item.sender for item in items}
        others = [member for member in team.members if member not in have_one]
        first = [item for item in items if item.sender == items[0].sender]
        result += items + [replace(item, sender=member) for item in first for member in others]
    return result


def _is_a_person(item: Sent, worksheet: Roster, names: set[str]) -> bool:
    row = worksheet.participants.get(item.sender.lms_id) if item.sender else None
    bears_rows_name = row and row.name and set(words(row.name)) <= set(words(item.folder))
    return bool(bears_rows_name) or as_folder(item.folder) in names


def _nobodys(item: Sent, cause: str) -> Sent:
    why = f"{cause} Check the worksheet or list of teams, or for each member {SETTLE}."
    return replace(item, sender=None, why_unknown=why, time="")


def without_phantoms(
    known: Sequence[Student], sent: Sequence[Sent], teams: Teams, roster: Roster | None
) -> list[Student]:
    """The class without the teams that it took for people, once their work is shared out."""
    shared = {item.team for item in sent if item.team and item.folder}
    phantoms = _phantoms(known, {name: teams[name] for name in shared if name in teams})
    if roster and shared:
        phantoms += _phantoms(known, roster.groups)
    elif roster:
        refuse_phantoms(known, roster)
    gone = set(phantoms)
    return [student for student in known if student not in gone]


def refuse_phantoms(students: Sequence[Student], roster: Roster) -> None:
    if phantoms := _phantoms(students, roster.groups):
        raise phantom_error(phantoms[0], roster)


def phantom_error(phantom: Student, roster: Roster) -> UserError:
    if not roster.groups:
        return UserError(
            f"{roster.path.name} gives the number of '{phantom.name}' to someone else. If that is "
            "a group, grade the download again with its own assignment's worksheet as --roster."
        )
    return UserError(
        f"'{phantom.name}' was graded as one student, but {roster.path.name} shows that it is "
        "group work. Grade that download again with this worksheet as --roster."
    )


def _phantoms(students: Sequence[Student], teams: Teams) -> list[Student]:
    """Students who are named as a team's folder is, and of whom nothing else is known."""
    if not teams:
        return []
    people = _names(member for members in teams.values() for member in members)
    folders = set(map(as_folder, teams)) - people
    # A member's copy stands for the right person, unless the class also has them by name.
    enrolled = _names(students)
    for name, members in teams.items():
        doubled = [member for member in members if as_folder(member.name) in enrolled]
        folders.update(as_folder(f"{name}-{member.name}") for member in doubled)
    return [
        student
        for student in students
        if as_folder(student.name) in folders
        and all(key.startswith(("moodle:", "folder:")) for key in student.keys)
    ]


def _names(people: Iterable[Student]) -> set[str]:
    return {as_folder(person.name) for person in people}
