"""Finds the notebooks that count but have no result, and judges them on every core."""

import importlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from grader import folders
from grader.classroom.facts import Arrival
from grader.classroom.folder import ClassFolder, digest
from grader.classroom.handout import versions
from grader.classroom.judging import results
from grader.classroom.judging.results import Job, Judged, Key
from grader.running.launch import Launcher, Policy


def rules_of(policy: Policy) -> str:
    ours = Path(folders.__file__).parent
    packages = [ours, ours.with_name("reference_impl")]
    code = (path.read_bytes() for top in packages for path in sorted(top.rglob("*.py")))
    return digest(policy.limits, policy.private is None, *code)[:16]


def jobs_for(
    folder: ClassFolder,
    counted: Sequence[Arrival],
    cached: Mapping[Key, Judged],
    rules: str,
    reopen: Callable[[Arrival], bool],
) -> Iterator[Job]:
    """A notebook is judged again when its lesson has changed.

    After a change to the grader or its limits, or a fault, it is judged again only if `reopen`
    says that this command is about it, so that finished weeks stay as they are.
    """
    lessons = {notebook.lesson for notebook in counted}.intersection(folder.lessons)
    digests = {lesson: versions.lesson_digest(folder, lesson) for lesson in lessons}

    def is_due(notebook: Arrival) -> bool:
        old = cached.get(results.key_of(notebook))
        if not old or old.lesson_digest != digests[notebook.lesson]:
            return True
        return reopen(notebook) and (old.rules != rules or old.has_unscored_answers)

    due = (file for file in counted if file.lesson in lessons and is_due(file))
    kept = (file for file in due if folder.original(file.student, file.sha256).exists())
    for _, notebook in sorted({results.key_of(file): file for file in kept}.items()):
        yield Job(folder, notebook, digests[notebook.lesson], rules)


def _get_ready_to_publish(jobs: Sequence[Job]) -> None:
    """While the workers are busy, as afterwards only one core would be."""
    from grader.classroom.marking.exchange import add_lessons

    importlib.import_module("grader.classroom.output.pages")
    add_lessons(jobs[0].folder, {job.notebook.lesson for job in jobs})


def _judge(job: Job, launcher: Launcher) -> None:
    """Only the workers load the checker, and they need not wait for this process to do so."""
    from grader.classroom.judging.job import judge_one

    judge_one(job, launcher)


def run_jobs(jobs: Sequence[Job], policy: Policy, workers: int | None) -> None:
    from grader.running import pool  # a run with nothing to judge can do without

    count = min(workers or pool.cores(), len(jobs)) if len(jobs) > 1 else 1
    with pool.judges(policy, count) as run_all:
        finished = run_all(_judge, jobs)
        _get_ready_to_publish(jobs)

        from tqdm import tqdm

        for _ in tqdm(finished, "Grading", len(jobs), unit="notebook", disable=None):
            pass
