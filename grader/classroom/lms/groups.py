"""Read an instructor's list of who works with whom."""

from pathlib import Path

from grader.classroom.lms import languages
from grader.classroom.lms.layouts import find
from grader.classroom.lms.names import as_folder, fold
from grader.classroom.lms.table import read_table
from grader.errors import UserError

# Each in order of preference.
_GROUP = (
    *("groupname", "teamname", *languages.GROUP, "team"),
    *("groupnumber", "teamnumber", "groupcode", "groupid", "teamid"),
)
_MEMBER = (
    *("canvasuserid", "id", "username", "login", "loginid", "sisloginid", "email", "emailaddress"),
    *("studentid", "studentnumber", "idnumber", "orgdefinedid", "sisuserid", "userid", "sid"),
    *("number", "member", "student", "fullname", "studentname"),
)


def read_groups(path: Path) -> dict[str, list[str]]:
    """Each group's members, as the file calls them. A row with no group is left out."""
    table = read_table(path, lambda header: all(_columns(header)))
    if not table:
        raise UserError(
            f"{path.name} has no header with a column for the group (group or team) and one for "
            "the member (id, login, email or name). Give each member a row."
        )
    group_columns, member_columns = _columns(table.header)
    groups: dict[str, list[str]] = {}
    spellings: dict[str, str] = {}
    seen: dict[str, tuple[int, str]] = {}
    for line, row in table.rows.items():
        cells = [" ".join(cell.split()) for cell in row]
        group = cells[group_columns[0]]
        if not group or row == table.header:
            continue
        group = spellings.setdefault(as_folder(group).rstrip("."), group)
        ways = (" ".join(cells[i] for i in columns).strip() for columns in member_columns)
        member = next(filter(None, ways), "")
        if not member:
            raise UserError(f"Line {line} of {path.name} names no member of '{group}'.")
        first_line, first_group = seen.setdefault(fold(member), (line, group))
        if first_group != group:
            raise UserError(
                f"Lines {first_line} and {line} of {path.name} put '{member}' in two groups. "
                "Delete one, or tell namesakes apart by their ids."
            )
        if first_line == line:
            groups.setdefault(group, []).append(member)
    if not groups:
        raise UserError(f"{path.name} puts nobody in a group.")
    return groups


def _columns(header: list[str]) -> tuple[list[int], list[list[int]]]:
    """The columns that can name the group, and the sets of columns that can name the member."""
    titles = [fold(cell) for cell in header]
    ways = [[i] for i in find(titles, *_MEMBER)]
    ways += [find(titles, "firstname", "lastname"), find(titles, "name")]
    return find(titles, *_GROUP), list(filter(None, ways))
