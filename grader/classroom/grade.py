"""The `grade` command: take a download in, judge what counts, and publish."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom import records, settings
from grader.classroom.deciding.groups import parties
from grader.classroom.facts import Arrival
from grader.classroom.folder import ClassFolder
from grader.classroom.handout import versions
from grader.classroom.intake.take_in import Source, TakenIn, take_in
from grader.classroom.judging import queue, results
from grader.classroom.opening import open_class
from grader.classroom.output.publish import Published, publish
from grader.errors import UserError
from grader.lesson_names import pick_lesson
from grader.running.launch import Policy, cannot_confine, why_no_sandbox


@dataclass(frozen=True)
class Summary:
    taken: TakenIn | None
    lessons: Sequence[str]  # those that this run was about
    judged_now: int
    published: Published


def grade(
    source: Path | None,
    class_path: Path,
    *,
    lessons: Sequence[str] = (),
    roster: Path | None = None,
    timezone: str = "",
    sandbox: bool = True,
    workers: int | None = None,
) -> Summary:
    """With no `source`, finish what is waiting to be judged, and judge `lessons` afresh."""
    runs_no_code = lessons and set(lessons) <= set(ClassFolder(class_path).quizzes)
    _check_options(source, class_path, roster, timezone, sandbox and not runs_no_code)
    with open_class(class_path, create=bool(source)) as folder:
        chosen, facts = settings.read(folder.root), records.load_facts(folder)
        lessons = sorted({pick_lesson(wanted, folder.gradable) for wanted in lessons})
        given = [f"--lesson {lesson}" for lesson in lessons]
        taken = None
        if source:
            taken = take_in(folder, facts, chosen, Source(source, lessons, roster, timezone))
        sent_now = {file.sha256 for file in taken.download.arrivals} if taken else set()
        lessons = taken.download.lessons if taken else lessons

        def is_about(notebook: Arrival) -> bool:
            return notebook.lesson in lessons and (not taken or notebook.sha256 in sent_now)

        private = tuple(path.resolve() for path in (folder.root, source, roster) if path)
        policy = Policy(chosen.limits, private if sandbox else None)
        counted = [file for party in parties(facts, chosen) if (file := party.choice.notebook)]
        cached = results.load_all(folder, map(results.key_of, counted))
        jobs = list(queue.jobs_for(folder, counted, cached, queue.rules_of(policy), is_about))
        judged_lessons = sorted({job.notebook.lesson for job in jobs})
        for lesson in judged_lessons:
            versions.current(folder, lesson)  # a faulty master stops here, before any result
        if jobs:
            queue.run_jobs(jobs, policy, workers)
            cached |= results.load_all(folder, (results.key_of(job.notebook) for job in jobs))

        command = " ".join(["grade", *([source.name] if source else []), *given])
        about = sorted({*lessons, *judged_lessons})
        judged = {job.notebook.sha256 for job in jobs}  # identical notebooks share a job
        count = sum(file.sha256 in judged for file in counted)
        published, quizzes = publish(folder, command, facts, cached), folder.quizzes
        count += sum(change.lesson in quizzes for change in published.changes)  # they need no job
        return Summary(taken, about, count, published)


def _check_options(
    source: Path | None, class_path: Path, roster: Path | None, timezone: str, sandbox: bool
) -> None:
    if sandbox and (reason := why_no_sandbox()):
        raise cannot_confine(reason)  # each worker also proves the sandbox before its first job
    if source and class_path.resolve().is_relative_to(source.resolve()):
        raise UserError(f"The class folder cannot be inside {source}. Choose another with --class.")
    if not source and (roster or timezone):
        raise UserError("--roster and --timezone describe a download. Name it too.")
    settings.find_zone(timezone)
