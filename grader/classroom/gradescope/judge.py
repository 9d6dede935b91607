"""Takes one upload through the steps of `grade`, as a class of one."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.classroom import settings
from grader.classroom.deciding.decide import Word, decide
from grader.classroom.deciding.decision import Work
from grader.classroom.deciding.groups import parties
from grader.classroom.facts import Facts
from grader.classroom.folder import ClassFolder
from grader.classroom.handout import versions
from grader.classroom.intake.take_in import Source, take_in
from grader.classroom.judging import queue, results
from grader.classroom.judging.job import judge_one
from grader.running import pool
from grader.running.launch import Policy
from grader.running.limits import Limits

_MEMORY_MB = 300  # what is left of Gradescope's 768 MB beside the judge and the libraries


def works_in(
    submission: Path, folder: ClassFolder, lessons: Sequence[str], private: Sequence[Path]
) -> list[Work]:
    """A work for each lesson that has something handed in. `folder` is a copy, to write in."""
    chosen, facts = settings.read(folder.root), Facts()
    download = folder.root / "download"
    shutil.copytree(submission, download / "upload", symlinks=True)
    if not any(path.is_file() and path.name[0] != "." for path in download.rglob("*")):
        return []
    take_in(folder, facts, chosen, Source(download, folder.lessons))

    policy = _policy(chosen.limits, (*private, folder.root))
    expected = (party for party in parties(facts, chosen) if party.lesson in lessons)
    counted = [file for party in expected if (file := party.choice.notebook)]
    jobs = list(queue.jobs_for(folder, counted, {}, queue.rules_of(policy), lambda _: True))
    with pool.judges(policy, 1) as run_all:
        list(run_all(judge_one, jobs))

    word = Word(chosen, {lesson: versions.lesson_digest(folder, lesson) for lesson in lessons})
    return decide(facts, word, results.load_all(folder, map(results.key_of, counted))).works


def _policy(limits: Limits, private: tuple[Path, ...]) -> Policy:
    return Policy(
        replace(limits, memory_mb=min(limits.memory_mb, _MEMORY_MB)),
        private,
        own_user=os.geteuid() == 0,
        is_short_of_memory=limits.memory_mb > _MEMORY_MB,
    )
