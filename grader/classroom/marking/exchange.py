"""Takes people's marks from nbgrader's gradebook, and shows the decision there."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial

from nbgrader import api

from grader.classroom import records
from grader.classroom.deciding.decide import Word, decide
from grader.classroom.deciding.decision import Decision
from grader.classroom.deciding.lateness import NbgraderRules
from grader.classroom.facts import Facts
from grader.classroom.folder import ClassFolder
from grader.classroom.judging.results import Judged, Key
from grader.classroom.marking import formgrader, in_step, shown
from grader.classroom.marking.cells import update_cells
from grader.classroom.marking.gradebook import open_gradebook, watch_other_writers
from grader.classroom.marking.mirror import basis_of, mirror


@dataclass(frozen=True)
class Exchanged:
    decision: Decision
    used: NbgraderRules  # in deciding
    rules: NbgraderRules  # those in the gradebook afterwards
    stamp: str  # of the gradebook afterwards. Empty if it may hold a mark that we have not seen


def exchange(
    folder: ClassFolder, facts: Facts, word: Word, judged: Mapping[Key, Judged]
) -> Exchanged:
    with open_gradebook(folder) as db:
        another_has_written, before, now = watch_other_writers(db), shown.load(db), records.now()
        word = replace(word, nbgrader=formgrader.nbgrader_rules(db, before, folder))
        if not (shown_already := in_step.works_as_we_left_them(folder)):
            so_far = cache(partial(decide, facts, word, judged))
            marks = formgrader.new_marks(db, before, facts, so_far, now)
            records.add(folder, facts, formgrader.for_whole_groups(marks, before))
            comments = formgrader.new_comments(db, before, facts, now)
            records.add(folder, facts, formgrader.for_whole_groups(comments, before))
        decision = decide(facts, word, judged)
        after = mirror(db, folder, decision, facts, word, before, shown_already)
        rules, stamp = formgrader.nbgrader_rules(db, after, folder), in_step.gradebook_stamp(folder)
        if another_has_written():
            return Exchanged(decision, word.nbgrader, rules, "")
        works = [basis_of(work, decision, word) for work in decision.works]
        in_step.note_works(folder, stamp, works)
        return Exchanged(decision, word.nbgrader, rules, stamp)


def add_lessons(folder: ClassFolder, lessons: Iterable[str]) -> None:
    """Those that the gradebook lacks, and so has no marks for."""
    with open_gradebook(folder) as db:
        for lesson in sorted(set(lessons) - {name for (name,) in db.query(api.Notebook.name)}):
            update_cells(db, folder, lesson)
