"""Random terms, played through the real commands. Seeded, so every run plays the same ones."""

import os
import re
import shutil
import tempfile
import zipfile
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from grader.classroom.deciding import counting, scores
from grader.classroom.deciding.reasons import Code
from grader.classroom.facts import Content
from grader.classroom.intake import repeats
from grader.classroom.lms import SYSTEMS
from grader.classroom.marking import formgrader
from tests.classroom import term
from tests.classroom.term import (
    L3,
    L4,
    drop_recap,
    killed_at,
    person,
    reword_question,
    set_points,
)
from tests.support import Notebook, hand_in, nbgrader_cell

# Lesson 4 is new to the gradebook, so that a kill can come while it is being entered.
Term = partial(term.Term, known_to_nbgrader=(L3,))
NAMES = ["Ann", "Bob"]
SETTINGS = "late_percent_per_day = 10\n[due]\n3 = 2026-10-03\n4 = 2026-10-04\n"
ESSAYS = {
    lesson: next(c["id"] for c in Notebook(lesson).cells if c["id"].endswith("-question"))[:-9]
    for lesson in (L3, L4)
}
LESSONS = st.sampled_from([L3, L3, L4])
# What a student sends: a version of the lesson, by number, or something less.
WORK = st.sampled_from([0, 1, 2, 3, "blank", "blank", "broken", "two", None])


@cache
def notebook(lesson, version, name):
    if version == "broken":
        return b'{"cells": [' + name.encode()
    if version == "blank":
        return Notebook(lesson, solved=False).add(f"# {name}", None).encode()
    work = Notebook(lesson).set(ESSAYS[lesson], f"{name}'s essay number {version // 2}")
    functions = [c["id"] for c in work.cells if "".join(c["source"]).startswith("def ")]
    for cell in [name for name in functions if name.endswith("-answer")][:version]:
        work.set(cell, Notebook(lesson, solved=False).source(cell))
    return work.encode()


def add_exercise(cells):
    if all(cell["id"] != "double" for cell in cells):
        answer = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
        cells += [nbgrader_cell("twice", answer), nbgrader_cell("double", "assert double(1)", 2)]


@dataclass(frozen=True)
class Command:
    source: str  # these are relative, so that they survive a move
    options: tuple = ()
    roster: str = ""

    def run(self, term, downloads):
        roster = ["--roster", downloads / self.roster] if self.roster else []
        term.grade(downloads / self.source, *self.options, *roster)


class TermMachine(RuleBasedStateMachine):
    @initialize(system=st.sampled_from([*SYSTEMS, "plain", "plain with times"]))
    def start(self, system):
        self.system, self.top = system, Path(tempfile.mkdtemp())
        self.term = Term(self.top / "term", SETTINGS)
        self.clock = datetime(2026, 10, 1)
        self.in_lms = {L3: {}, L4: {}}  # each student's current submission
        self.commands = []
        self.sent_for = set()  # a lesson, and the SHA-256 of what may count for it
        self.answered = set()  # a name, and a lesson for which answers have been taken in
        self.marks = {}  # a name, a lesson and an essay: the share of its points
        self.hand_in(L3, [0, 3], None)

    def teardown(self):
        if hasattr(self, "top"):
            shutil.rmtree(self.top)

    @property
    def downloads(self):
        return self.term.top / "downloads"

    def outcome(self, term=None):
        works = (term or self.term).decision().works
        return {
            (str(w.student).split()[0], w.lesson): (
                w.notebook and w.notebook.sha256,
                w.grade().so_far,
                w.grade().out_of,
                {wait.code for wait in w.grade().waits},
            )
            for w in works
        }

    def fetch(self, lesson, works, attached):
        """Students (re)submit, perhaps with the other lesson too, and the instructor downloads."""
        other = L4 if lesson == L3 else L3
        for name, work in zip(NAMES, works, strict=True):
            if work is not None:
                self.clock += timedelta(hours=9)
                files = [notebook(lesson, v, name) for v in ([0, 2] if work == "two" else [work])]
                files += [] if attached is None else [notebook(other, attached, name)]
                self.in_lms[lesson][name] = person(name, *files, at=self.clock), work
        people = [self.in_lms[lesson].get(name, [person(name)])[0] for name in NAMES]
        if self.system in SYSTEMS:
            source, roster = self.term.download(self.system, *people, week=int(lesson[:2]))
            self.number_uploads(source, people) if self.system == "canvas" else None
        else:
            source, roster = self.plain_folder(people), None
        relative = [str(p.relative_to(self.downloads)) if p else "" for p in (source, roster)]
        return Command(relative[0], ("--lesson", lesson), relative[1])

    def number_uploads(self, source, people):
        """As Canvas does: in the order that they were sent."""
        with zipfile.ZipFile(source) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        with zipfile.ZipFile(source, "w") as archive:
            for name, content in files.items():
                who, user, number, rest = name.split("_", 3)
                time = people[int(user) - 40001].submitted_at
                archive.writestr(f"{who}_{user}_{time:%m%d%H}{number[-2:]}_{rest}", content)

    def plain_folder(self, people):
        source = self.term.place()
        for one in (one for one in people if one.notebooks):
            for file, content in one.notebooks.items():
                hand_in(source, {one.first_name: content}, file)
            if self.system == "plain with times":
                (source / one.first_name / "timestamp.txt").write_text(f"{one.submitted_at} UTC")
        return source

    def took_in(self, command, lesson):
        self.commands.append(command)
        for name, (sent, work) in self.in_lms[lesson].items():
            self.sent_for |= {(lesson, sha256(c).hexdigest()) for c in sent.notebooks.values()}
            self.answered |= set() if work in ("blank", "broken") else {(name, lesson)}

    SUBMISSIONS = {
        "lesson": LESSONS,
        "works": st.tuples(WORK.filter(lambda work: work is not None), WORK),
        "attached": st.sampled_from([None, 0, 3, "blank"]),
    }

    @rule(**SUBMISSIONS)
    def hand_in(self, lesson, works, attached):
        command = self.fetch(lesson, works, attached)
        if set(works) <= {"broken", None}:  # it may hold no notebook of the lesson that it is for
            command = self.fetch(lesson, [works[0], 1], attached)
        command.run(self.term, self.downloads)
        self.took_in(command, lesson)

    @rule(lesson=LESSONS, work=st.integers(0, 3), step=st.integers(0, 14), then_grade=st.booleans())
    def kill(self, lesson, work, step, then_grade):
        command = self.fetch(lesson, [work, 3 - work], None)
        twin = Term(shutil.copytree(self.term.top, Path(tempfile.mkdtemp(dir=self.top), "twin")))
        downloads = len(list(twin.course.glob("records/downloads/*.json")))
        command.run(twin, self.downloads)
        with killed_at(step):
            command.run(self.term, self.downloads)
        has_begun = len(list(self.term.course.glob("records/downloads/*.json"))) > downloads
        if then_grade:
            self.commands[0].run(self.term, self.downloads)
        finished = self.outcome(twin)
        for key, found in self.outcome().items() if has_begun else ():
            assert found == finished[key] or Code.NOT_JUDGED in found[3], "a kill changed a grade"
        command.run(self.term, self.downloads)
        assert self.outcome() == finished, "a kill changed a grade"
        self.took_in(command, lesson)

    @rule(name=st.sampled_from(NAMES), lesson=LESSONS, work=st.sampled_from([0, 2, 3, "blank"]))
    def settle(self, name, lesson, work):
        content = notebook(lesson, work, name)
        source = hand_in(self.term.place() / "settled", {self.term.id_of(name): content})
        self.commands.append(Command(str(source.relative_to(self.downloads))))
        self.commands[-1].run(self.term, self.downloads)
        self.sent_for.add((lesson, sha256(content).hexdigest()))
        self.answered |= set() if work == "blank" else {(name, lesson)}

    @rule()
    def move(self):
        self.term.top = self.term.top.rename(f"{self.term.top}+")
        self.term.course = self.term.top / "class"

    @rule(name=st.sampled_from(NAMES), lesson=LESSONS, share=st.sampled_from([0, 0.5, 1]))
    def mark(self, name, lesson, share):
        work = self.term.decision().work(self.term.id_of(name), lesson)
        if work and work.judged and (essay := self.essay_of(work)).item.answer:
            self.term.mark(work.student.id, share * essay.item.max_points, ESSAYS[lesson], lesson)
            self.marks[name, lesson, essay.item.answer] = share

    @rule(edit=st.sampled_from([drop_recap, reword_question, add_exercise, 2, 6]))
    def edit_master(self, edit):
        before = self.outcome()
        self.term.edit(edit if callable(edit) else set_points(ESSAYS[L3], edit))
        self.term.grade()
        assert not callable(edit) or self.outcome() == before, "an edit changed a grade"

    @rule(data=st.data())
    def repeat(self, data):
        self.term.grade()
        before = self.everything_stored()
        data.draw(st.sampled_from(self.commands)).run(self.term, self.downloads)
        after = self.everything_stored()
        assert after == before, "a repeat changed something"

    @precondition(lambda self: self.system != "plain" and len(self.commands) > 1)
    @rule(data=st.data())
    def grade_in_another_order(self, data):
        other = Term(Path(tempfile.mkdtemp(dir=self.top)), SETTINGS)
        downloads = [command for command in self.commands if command.options]
        settlements = [command for command in self.commands if not command.options]
        for command in [*data.draw(st.permutations(downloads[::-1])), *settlements]:
            command.run(other, self.downloads)

        def counted(term):
            works = term.decision().works
            return [
                (w.student.id, w.notebook and w.notebook.sha256, w.share_lost > 0) for w in works
            ]

        assert counted(other) == counted(self.term), "the order mattered"

    def everything_stored(self):
        facts = sorted(self.term.course.glob("records/*/*.json"))
        return facts, [self.term.table(name) for name in ("grades", "scores", "history")]

    def essay_of(self, work):
        return next(score for score in work.scores if score.item.name == ESSAYS[work.lesson])

    @invariant()
    def holds(self):
        # Looked at in a copy, since looking collects the marks, as any command does.
        with tempfile.TemporaryDirectory() as top:
            shutil.copytree(self.term.course, Path(top, "class"))
            works = Term(Path(top)).decision().works
        for work in (work for work in works if work.notebook):
            name, lesson = str(work.student).split()[0], work.lesson
            assert (lesson, work.notebook.sha256) in self.sent_for, "an attachment counted"
            is_blank = work.notebook.content is Content.BLANK
            assert not (is_blank and (name, lesson) in self.answered), "a blank replaced answers"
            essay = self.essay_of(work)
            if (share := self.marks.get((name, lesson, essay.item.answer))) is not None:
                assert (essay.points, essay.wait) == (share * essay.item.max_points, None), (
                    "lost mark"
                )
            elif any(key[:2] == (name, lesson) for key in self.marks):
                assert essay.wait is Code.MARK_FOR_EARLIER_ANSWER, "lost mark"


def play(terms):
    options = settings(
        max_examples=terms,
        stateful_step_count=12,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(TermMachine, settings=options)


def test_no_term_goes_wrong():
    play(int(os.environ.get("METRICS_COURSE_TERMS", 8)))


BROKEN_RULES = {
    "a blank replaced answers": (counting, "without_blanks_over_answers", lambda all: all),
    "the order mattered": (counting, "is_older", lambda one, other: False),
    "a repeat changed something": (repeats, "_is_a_new_choice", lambda choice, before: True),
    "lost mark": (scores, "is_for", lambda mark, item, notebook: True),
    "lost marks?": (formgrader, "new_marks", lambda *arguments: []),
}


@pytest.mark.slow
@pytest.mark.parametrize("complaint", BROKEN_RULES)
def test_a_rule_broken_on_purpose_is_caught(complaint, monkeypatch):
    monkeypatch.setattr(*BROKEN_RULES[complaint])
    with pytest.raises(AssertionError) as caught:
        play(200)
    assert re.search(complaint, str(caught.value))
