"""Collects new marks, decides, and writes the outcome everywhere that it is shown."""

from dataclasses import dataclass
from functools import cache, partial

from grader.classroom import records, settings
from grader.classroom.deciding.decide import Word, decide
from grader.classroom.deciding.groups import parties
from grader.classroom.deciding.standing import Standing
from grader.classroom.facts import Facts
from grader.classroom.folder import ClassFolder
from grader.classroom.handout import versions
from grader.classroom.judging import results
from grader.classroom.marking import formgrader, shown
from grader.classroom.marking.gradebook import open_gradebook
from grader.classroom.marking.mirror import mirror
from grader.classroom.output import history, pages, spreadsheets


@dataclass(frozen=True)
class Published:
    standing: Standing
    changes: list[history.Change]  # since the last command


def publish(folder: ClassFolder, command: str, facts: Facts | None = None) -> Published:
    return write_results(
        folder, current_standing(folder, facts or records.load_facts(folder)), command
    )


def current_standing(folder: ClassFolder, facts: Facts) -> Standing:
    """With whatever has been marked in the formgrader. The gradebook then shows the same."""
    chosen, now = settings.read(folder.root), records.now()
    found = list(parties(facts, chosen))
    counted = filter(None, (party.choice.notebook for party in found))
    judged = results.load_all(folder, map(results.key_of, counted))
    lessons = {party.lesson for party in found}.intersection(folder.lessons)
    digests = {lesson: versions.lesson_digest(folder, lesson) for lesson in sorted(lessons)}
    with open_gradebook(folder) as db:
        before = shown.load(db)
        word = Word(chosen, digests, formgrader.nbgrader_rules(db, before, folder))
        so_far = cache(partial(decide, facts, word, judged))
        records.add(folder, facts, list(formgrader.new_marks(db, before, facts, so_far, now)))
        records.add(folder, facts, list(formgrader.new_comments(db, before, facts, now)))
        standing = decide(facts, word, judged)
        mirror(db, folder, standing, facts, word, before)
    return standing


def write_results(folder: ClassFolder, standing: Standing, command: str) -> Published:
    earlier = history.load(folder)
    changes = history.record(folder, earlier, standing, command, records.now())
    spreadsheets.write(folder, standing, earlier + changes)
    pages.write(folder, standing)
    return Published(standing, changes)
