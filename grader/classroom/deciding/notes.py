"""What holds up no grade, but should be said."""

from collections.abc import Iterator, Mapping, Sequence

from grader.classroom import lms
from grader.classroom.deciding.decision import Work
from grader.classroom.deciding.groups import Party
from grader.classroom.deciding.hand_ins import HandIn, grouped, identity
from grader.classroom.deciding.lateness import DAY, Deadline, NbgraderRules
from grader.classroom.deciding.reasons import Code, Reason
from grader.classroom.facts import Arrival, Content, Download, Student
from grader.classroom.settings import Settings


def files_that_do_not_count(
    downloads: Sequence[Download], parties: Sequence[Party]
) -> Iterator[Reason]:
    """Each once. `Reason.lesson` is the lesson that the file's download was for."""
    party_of = {(who, party.lesson): party for party in parties for who in party.members}
    owned = {file.sha256 for d in downloads for file in d.arrivals if file.student and file.sha256}
    seen = {(who, identity(f)) for p in parties for who in p.members for f in p.choice.files}
    for download in downloads:
        for file in download.arrivals:
            if (file.student, identity(file)) in seen or not file.student and file.sha256 in owned:
                continue
            seen.add((file.student, identity(file)))
            lesson = (
                file.lesson if file.lesson in download.lessons else min(download.lessons or [""])
            )
            if code := _why_not(file, download, party_of.get((file.student, lesson))):
                yield Reason(code, file.student, lesson, files=(file,))


def _why_not(file: Arrival, download: Download, party: Party | None) -> Code | None:
    if not file.student:
        return Code.UNKNOWN_SENDER
    if file.lesson and file.lesson not in download.lessons:
        return Code.FOR_ANOTHER_LESSON if file.content is Content.ANSWERS else None
    if file.settles_a_group and not (party and _holding(party, file)):
        return Code.SETTLED_FOR_A_FORMER_GROUP
    if party and _was_dealt_with(file, download, party):
        return None if party.choice.is_settled or party.choice.wait else Code.SUPERSEDED
    if not file.lesson:
        return Code.NOT_A_NOTEBOOK
    if file.content is Content.BLANK:
        return Code.HAS_NO_ANSWERS
    return Code.OVERRULED


def _holding(party: Party, file: Arrival) -> list[HandIn]:
    return [one for one in party.handed_in if identity(file) in one.identity]


def _was_dealt_with(file: Arrival, download: Download, party: Party) -> bool:
    """It came before what counts, and so is in the ordinary course of things."""
    chosen = party.choice.hand_ins[0]
    holding = _holding(party, file)
    if file.content is Content.ANSWERS and not party.choice.is_settled:
        return True
    if not holding:
        return download.digest != chosen.download.digest
    if holding[0].time and chosen.time and not party.choice.is_settled:
        return holding[0].time < chosen.time
    return party.handed_in.index(holding[0]) < party.handed_in.index(chosen)


def unknown_members(settings: Settings, students: Sequence[Student]) -> Iterator[Reason]:
    for lesson, groups in settings.groups.items():
        names = [name for members in groups.values() for name in members]
        found = lms.find_students(names, students)
        yield from (
            Reason(Code.UNKNOWN_MEMBER, "", lesson, detail=n) for n in names if n not in found
        )


def left_out_by_another_name(
    settings: Settings, students: Sequence[Student], left_out: Sequence[Student]
) -> Iterator[Reason]:
    """Only an id takes someone out of the class."""
    ids = {student.id for student in left_out}
    others = [name for name in settings.leave_out if name not in ids]
    for name, student in lms.find_students(others, students).items():
        yield Reason(Code.NOT_LEFT_OUT, student.id, detail=name)


def about_scores(works: Sequence[Work]) -> Iterator[Reason]:
    handed_in = {(work.student.id, work.lesson) for work in works}
    for work in works:
        other = work.notebook.other_lesson if work.notebook else ""
        if other and (work.student.id, other) not in handed_in:
            yield Reason(Code.HOLDS_ANOTHER_LESSON, work.student.id, work.lesson, detail=other)
        for score in work.scores:
            where = work.student.id, work.lesson, score.item.name
            if not score.counts:
                yield Reason(Code.NEVER_HAD, *where)
            elif score.mark and score.is_rescaled:
                change = f"{score.mark.out_of:g} to {score.item.max_points:g}"
                yield Reason(Code.MARK_RESCALED, *where, detail=change)


def about_lateness(
    works: Sequence[Work],
    deadlines: Mapping[str, Deadline],
    settings: Settings,
    nbgrader: NbgraderRules,
) -> Iterator[Reason]:
    for lesson, deadline in deadlines.items():
        yield from (Reason(Code.NAMES_NOBODY, lesson=lesson, detail=n) for n in deadline.unmatched)
        if deadline.due and lesson not in settings.due:
            yield Reason(Code.DUE_IN_GRADEBOOK, lesson=lesson, detail=f"{deadline.due} UTC")
    in_groups = grouped((w for w in works if w.party.team), lambda w: (w.lesson, w.party.team))
    for (lesson, team), members in in_groups.items():
        if len({work.share_lost for work in members if not work.waits}) > 1:
            yield Reason(Code.PARTNERS_DIFFER, lesson=lesson, detail=team)
    for work in works:
        who = work.student.id
        is_excused = not work.sent.is_unknown and who not in deadlines[work.lesson].days_late
        if work.sent.flagged_late and is_excused and nbgrader.penalty(who, 1, DAY):
            yield Reason(Code.LATE_WITHOUT_PENALTY, who, work.lesson)
