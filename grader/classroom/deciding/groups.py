"""Who shares a notebook: the instructor's lists first, then the LMS's teams."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.classroom import lms
from grader.classroom.deciding.counting import Choice, which_counts
from grader.classroom.deciding.hand_ins import HandIn, grouped, hand_ins
from grader.classroom.facts import Download, Facts, Student, latest_readings
from grader.classroom.lms.ids import safe_id
from grader.classroom.settings import Groups, Settings
from grader.errors import UserError


@dataclass(frozen=True)
class Party:
    """A group, or a student who works alone, in one lesson."""

    lesson: str
    team: str
    members: list[str]
    handed_in: list[HandIn]
    choice: Choice
    left: Sequence[str] = ()  # still listed in the group, but no longer in the class

    @property
    def past_and_present(self) -> list[str]:
        return [*self.members, *self.left]


def listed_members(groups: Groups, students: Sequence[Student]) -> dict[str, list[Student]]:
    """A member whom the class has not met yet is known by the name that the list gives."""
    found = lms.find_students((who for members in groups.values() for who in members), students)
    return {
        name: [found.get(who) or Student(safe_id(who), keys=(f"folder:{who}",)) for who in members]
        for name, members in groups.items()
    }


def downloads_of_the_class(facts: Facts, settings: Settings) -> list[Download]:
    """As they were last read, without the files of those whom the instructor leaves out."""
    return [
        replace(d, arrivals=tuple(f for f in d.arrivals if f.student not in settings.leave_out))
        for d in latest_readings(facts.downloads)
    ]


def parties(facts: Facts, settings: Settings) -> Iterator[Party]:
    """Everyone who handed something in, with what counts for them.

    What someone handed in for a listed group stays the group's, even if they leave the class.
    """
    everything = hand_ins(latest_readings(facts.downloads), settings.timezone)
    gone = set(settings.leave_out)
    for lesson, handed_in in sorted(grouped(everything, lambda one: one.lesson).items()):
        listed = _listed_teams(listed_members(settings.groups.get(lesson, {}), facts.students))
        kept = [one for one in handed_in if one.student not in gone or one.student in listed]
        for party in _parties_in(lesson, kept, listed):
            if gone.isdisjoint(party.members):
                yield party
            elif remaining := [who for who in party.members if who not in gone]:
                yield replace(
                    party, members=remaining, left=sorted(gone.intersection(party.members))
                )


def _parties_in(lesson: str, handed_in: list[HandIn], listed: dict[str, str]) -> Iterator[Party]:
    team_of = {one.student: team for one in handed_in if (team := one.files[0].team)} | listed
    members = grouped(sorted(team_of), team_of.__getitem__)
    sent = grouped((one for one in handed_in if not one.is_settlement), lambda one: one.identity)

    def party_of(one: HandIn) -> tuple[str, str]:
        return (team_of[one.student], "") if one.student in team_of else ("", one.student)

    def is_a_former_teams(one: HandIn) -> bool:
        return one.student not in listed and one.files[0].team not in ("", party_of(one)[0])

    def is_a_former_partners(one: HandIn) -> bool:
        """A group was settled on this notebook, and whoever sent it is no longer with them."""
        senders = sent.get(one.identity, []) if one.files[0].settles_a_group else []
        return bool(senders) and party_of(one) not in map(party_of, senders)

    current = [
        one for one in handed_in if not (is_a_former_teams(one) or is_a_former_partners(one))
    ]
    for (team, student), own in grouped(current, party_of).items():
        yield Party(lesson, team, members[team] if team else [student], own, which_counts(own))


def _listed_teams(groups: Mapping[str, list[Student]]) -> dict[str, str]:
    team_of: dict[str, str] = {}
    for name, members in groups.items():
        for member in members:
            if team_of.setdefault(member.id, name) != name:
                raise UserError(
                    f"The settings put {member} in two groups: {team_of[member.id]} and {name}."
                )
    return team_of
