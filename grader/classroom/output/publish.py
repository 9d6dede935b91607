"""Collects new marks, decides, and writes the outcome everywhere that it is shown."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from grader.classroom import memos, records, settings
from grader.classroom.deciding.decide import Word, decide
from grader.classroom.deciding.decision import Decision
from grader.classroom.deciding.groups import parties
from grader.classroom.facts import Facts
from grader.classroom.folder import ClassFolder, digest
from grader.classroom.handout import versions
from grader.classroom.judging import results
from grader.classroom.judging.results import Judged, Key
from grader.classroom.marking import in_step
from grader.classroom.output import history

_LOGS_BEHIND_GRADES = ("downloads", "marks", "comments", "rubrics")


@dataclass(frozen=True)
class Published:
    decision: Decision
    changes: list[history.Change]  # since the last command


def publish(
    folder: ClassFolder,
    command: str,
    facts: Facts | None = None,
    judged: Mapping[Key, Judged] | None = None,
) -> Published:
    """`facts` and `judged` are read from the folder, unless the caller has them already."""
    decision = current_decision(folder, facts or records.load_facts(folder), judged)
    return write_results(folder, decision, command)


def current_decision(
    folder: ClassFolder, facts: Facts, judged: Mapping[Key, Judged] | None = None
) -> Decision:
    """With whatever has been marked in the formgrader. The gradebook then shows the same."""
    chosen = settings.read(folder.root)
    found = list(parties(facts, chosen))
    counted = filter(None, (party.choice.notebook for party in found))
    judged = judged or results.load_all(folder, map(results.key_of, counted))
    lessons = {party.lesson for party in found}.intersection(folder.lessons)
    word = Word(chosen, {name: versions.lesson_digest(folder, name) for name in sorted(lessons)})
    if {party.lesson for party in found}.intersection(folder.quizzes):
        from grader.classroom.quiz.grading import with_quizzes

        word = with_quizzes(folder, found, facts.students, word)

    cached = memos.listing(*(results.folder_of(folder, name) for name in word.lesson_digests))
    basis = _basis(folder, facts, word, cached)
    if rules := in_step.rules_if_in_step(folder, basis, chosen):
        decision = decide(facts, replace(word, nbgrader=rules), judged)
        return replace(decision, basis=digest(basis, rules.due, rules.extensions))

    from grader.classroom.marking.exchange import exchange  # nbgrader takes a second to load

    done = exchange(folder, facts, word, judged)
    if not done.stamp:
        return done.decision
    basis = _basis(folder, facts, word, cached)  # with the marks just taken in
    in_step.note(folder, basis, done.stamp, done.rules)
    return replace(done.decision, basis=digest(basis, done.used.due, done.used.extensions))


def _basis(folder: ClassFolder, facts: Facts, word: Word, cached: str) -> str:
    """A digest of all that `decide` is given, apart from uploads and nbgrader's rules."""
    logs = (folder.records / log for log in _LOGS_BEHIND_GRADES)
    return digest(word.settings, word.lesson_digests, facts.students, memos.listing(*logs), cached)


def write_results(folder: ClassFolder, decision: Decision, command: str) -> Published:
    if decision.basis and memos.recall(folder, "results", _with_results(folder, decision)):
        return Published(decision, [])

    from grader.classroom.output import pages, spreadsheets

    earlier = history.load(folder)
    changes = history.record(folder, earlier, decision, command, records.now())
    spreadsheets.write(folder, decision, earlier + changes)
    pages.write(folder, decision)
    memos.keep(folder, "results", _with_results(folder, decision))
    return Published(decision, changes)


def _with_results(folder: ClassFolder, decision: Decision) -> str:
    written = memos.listing(folder.results, folder.records / "history")
    return digest(decision.basis, decision.uploads, written)
