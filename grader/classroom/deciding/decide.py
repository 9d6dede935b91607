"""The one function that turns the facts, the instructor's word and the results into grades."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from grader.classroom.deciding import namesakes, notes
from grader.classroom.deciding.decision import Decision, Work
from grader.classroom.deciding.groups import Party, downloads_of_the_class, listed_members, parties
from grader.classroom.deciding.hand_ins import grouped
from grader.classroom.deciding.lateness import DAY, Deadline, NbgraderRules, deadline_of, when_sent
from grader.classroom.deciding.reasons import Code, Reason
from grader.classroom.deciding.scores import Score, current_comment
from grader.classroom.facts import Facts, Student, latest_readings
from grader.classroom.judging.results import Judged, Key, key_of
from grader.classroom.settings import Settings

_SHA256_LENGTH = 64  # in a quiz's mark, the login follows it


@dataclass(frozen=True)
class Sitting:
    """A quiz, scored. Its result depends on the class and the settings, not only the notebook."""

    judged: Judged | None
    wait: Reason | None = None  # if it is not known whose questions it answers
    notes: Sequence[Reason] = ()


@dataclass(frozen=True)
class Word:
    """What the instructor says today."""

    settings: Settings
    lesson_digests: Mapping[str, str]  # of each lesson that has a master, and each quiz
    nbgrader: NbgraderRules = NbgraderRules()
    sittings: Mapping[tuple[str, str], Sitting] = field(default_factory=dict)  # quiz, first member


def decide(facts: Facts, word: Word, results: Mapping[Key, Judged]) -> Decision:
    students = _everyone(facts, word.settings)
    left_out = [students.pop(who) for who in sorted({*word.settings.leave_out} & {*students})]
    everyone = list(students.values())
    deadlines = {
        lesson: deadline_of(lesson, word.settings, word.nbgrader, everyone, left_out)
        for lesson in word.lesson_digests
    }
    decider = _Decider(facts, word, results, students)
    found = [party for party in parties(facts, word.settings) if party.lesson in deadlines]
    works = [work for party in found for work in decider.works(party, deadlines[party.lesson])]
    works.sort(key=lambda work: (work.lesson, work.student.id))
    doubles = namesakes.who_may_be_one_person(facts.students, works)
    remarks = [
        *dict.fromkeys(doubles.values()),
        *notes.files_that_do_not_count(downloads_of_the_class(facts, word.settings), found),
        *notes.unknown_members(word.settings, facts.students),
        *notes.left_out_by_another_name(word.settings, everyone, left_out),
        *notes.about_scores(works),
        *(note for sitting in word.sittings.values() for note in sitting.notes),
        *notes.about_lateness(works, deadlines, word.settings, word.nbgrader),
    ]
    return Decision(everyone, works, remarks, deadlines, facts.uploads, left_out, doubles)


def _everyone(facts: Facts, settings: Settings) -> dict[str, Student]:
    lists = [listed_members(groups, facts.students) for groups in settings.groups.values()]
    listed = [member for groups in lists for members in groups.values() for member in members]
    senders = [Student(f.student) for d in latest_readings(facts.downloads) for f in d.arrivals]
    by_id = {student.id: student for student in [*senders, *listed, *facts.students] if student.id}
    return {name: by_id[name] for name in sorted(by_id)}


class _Decider:
    """The facts, indexed."""

    def __init__(
        self, facts: Facts, word: Word, results: Mapping[Key, Judged], students: dict[str, Student]
    ) -> None:
        self.word, self.results, self.students = word, results, students
        self.marks = grouped(enumerate(facts.marks), lambda m: (m[1].student, m[1].lesson))
        self.comments = grouped(enumerate(facts.comments), lambda c: (c[1].student, c[1].lesson))
        self.rubrics = {(rubric.lesson, rubric.exercise): rubric for rubric in facts.rubrics}
        copies = ((f, d) for d in latest_readings(facts.downloads) for f in d.arrivals)
        self.copies = grouped(copies, lambda copy: (copy[0].student, copy[0].sha256))
        self.notebooks = {sha256 for _, sha256 in self.copies if sha256}

    def works(self, party: Party, deadline: Deadline) -> Iterator[Work]:
        notebook = party.choice.notebook
        judged = self.results.get(key_of(notebook)) if notebook else None
        if sitting := self.word.sittings.get((party.lesson, party.members[0])):
            judged = sitting.judged
        if not (notebook and judged and self._is_current(judged, party.lesson)):
            code, files = party.choice.wait or Code.NOT_JUDGED, party.choice.files
            for who in party.members:
                wait = (sitting and sitting.wait) or Reason(code, who, party.lesson, "", files)
                yield Work(self.students[who], party, [replace(wait, student=who)])
            return
        comments = self._comments(party, notebook.sha256)
        # Against another login's questions, the same notebook holds other answers.
        scores = self._scores(party, notebook.sha256 + judged.login, judged, comments)
        earned = sum(score.points or 0 for score in scores if score.counts)
        senders = party.past_and_present
        copies = [copy for who in senders for copy in self.copies.get((who, notebook.sha256), [])]
        sent = when_sent(party.choice, copies, self.word.settings.timezone)
        unmatched = ", ".join(map(repr, deadline.unmatched))
        for who in party.members:
            late = deadline.seconds_late(who, sent)
            doubt = self._lateness_in_doubt(who, late, deadline)
            waits = [Reason(doubt, who, party.lesson, detail=unmatched)] if doubt else []
            lost = self._share_lost(who, earned, late or 0)
            student = self.students[who]
            yield Work(student, party, waits, judged, scores, comments, sent, late or 0, lost)

    def _is_current(self, judged: Judged, lesson: str) -> bool:
        """A result stands until its lesson changes. A newer grader alone does not reopen it."""
        return judged.lesson_digest == self.word.lesson_digests[lesson]

    def _given_to(self, party: Party, numbered: Mapping[tuple[str, str], Sequence[tuple]]) -> list:
        """Marks or comments, in order. A member does not bring those of a former group's work."""
        members = party.past_and_present
        found = (entry for who in members for entry in numbered.get((who, party.lesson), []))
        given = [fact for _, fact in sorted(found, key=lambda entry: entry[0])]
        theirs = {sha256 for one in party.handed_in for sha256 in one.identity} if given else ()
        return [
            fact
            for fact in given
            if (seen := fact.notebook[:_SHA256_LENGTH]) in theirs or seen not in self.notebooks
        ]

    def _comments(self, party: Party, notebook: str) -> dict[str, str]:
        """Those on this notebook, or else on an earlier one."""
        given = self._given_to(party, self.comments)
        texts = {
            cell: current_comment([one for one in found if one.notebook == notebook] or found)
            for cell, found in grouped(given, lambda comment: comment.cell).items()
        }
        return {cell: text for cell, text in texts.items() if text}

    def _scores(
        self, party: Party, notebook: str, judged: Judged, comments: dict[str, str]
    ) -> list[Score]:
        marks = grouped(self._given_to(party, self.marks), lambda mark: mark.exercise)
        share = self.word.settings.partial_credit
        unshown = dict(comments)  # an answer with several tests shows its comment at the first
        return [
            Score(
                item,
                marks.get(item.name, ()),
                notebook,
                self.rubrics.get((party.lesson, item.name)),
                unshown.pop(item.answer_id, ""),
                share,
            )
            for item in judged.items
        ]

    def _lateness_in_doubt(self, who: str, late: float | None, deadline: Deadline) -> Code | None:
        if late == 0 or not self._share_lost(who, 1, 3650 * DAY):  # then it changes no grade
            return None
        if late is None:
            return Code.TIME_UNKNOWN
        has_own_line = who in deadline.extensions or who in deadline.days_late
        return Code.DAYS_FOR_NOBODY if deadline.unmatched and not has_own_line else None

    def _share_lost(self, who: str, earned: float, seconds_late: float) -> float:
        if not seconds_late or earned <= 0:
            return 0
        penalty = self.word.nbgrader.penalty(who, earned, seconds_late) or 0
        return max(0, min(1, penalty / earned))
