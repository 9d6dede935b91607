"""The `grade` command, from start to finish."""

from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, replace
from pathlib import Path

from tqdm import tqdm

import reference_impl
from grader import folders
from grader.classroom import masters, settings, standing
from grader.classroom.folder import digest, open_class
from grader.classroom.job import Job, grade_one
from grader.classroom.publish import publish
from grader.classroom.receive import receive
from grader.classroom.standing import Standing
from grader.errors import UserError
from grader.running import pool
from grader.running.launch import Policy, why_no_sandbox


@dataclass(frozen=True)
class Summary:
    system: str
    in_download: int
    graded_now: int
    standing: Standing


def grade(
    source: Path,
    class_path: Path,
    *,
    roster: Path | None = None,
    timezone: str | None = None,
    sandbox: bool = True,
    workers: int | None = None,
) -> Summary:
    if sandbox and (reason := why_no_sandbox()):
        raise UserError(
            f"Students' code cannot be confined here: {reason}. Nothing was graded.\n"
            "Either grade on Linux 5.13 or later with Landlock (a virtual machine will do), or add "
            "--no-sandbox, which lets their code read and change whatever you can."
        )
    if class_path.resolve().is_relative_to(source.resolve()):
        raise UserError(f"The class folder cannot be inside {source}. Choose another with --class.")
    zone = settings.find_zone(timezone)
    with open_class(class_path) as folder:
        chosen = settings.read(folder.root)
        received = receive(folder, source, roster, zone or chosen.timezone)
        folder.unfinished.touch()
        lessons = sorted({lesson for _, lesson in received.records}.intersection(folder.lessons))
        masters.prepare(folder, lessons)

        grader = _grader_digest(repr((chosen.limits, sandbox)))
        current = {name: folder.lesson_digest(name) for name in lessons}
        in_place = source.resolve().is_relative_to(folder.root / "submitted")
        jobs = []
        for old in sorted(received.records.values(), key=lambda record: record.lesson):
            if old.lesson in current:
                new = replace(old, lesson_digest=current[old.lesson], grader_digest=grader)
                if (
                    new != old
                    or not (folder.root / "autograded" / old.student / old.lesson).is_dir()
                ):
                    jobs.append(Job(folder, replace(new, items=[]), not in_place))
        system, count = received.system, received.in_download
        del received  # a large class's old results need not stay in memory
        private = (folder.root, source.resolve(), *([roster.resolve()] if roster else []))
        if any(job.record.replaces for job in jobs):
            standing.read(folder)  # notes which answers the marks so far were given to
        if jobs:
            _run(jobs, Policy(chosen.limits, private if sandbox else None), workers)
        folder.unfinished.unlink(missing_ok=True)
        return Summary(system, count, len(jobs), publish(folder))


def _grader_digest(options: str) -> str:
    packages = [Path(folders.__file__).parent, Path(reference_impl.__file__).parent]
    return digest(options, *(p.read_bytes() for top in packages for p in sorted(top.rglob("*.py"))))


def _run(jobs: list[Job], policy: Policy, workers: int | None) -> None:
    try:
        with pool.judges(policy, min(workers or pool.cores(), len(jobs))) as run_all:
            for _ in tqdm(
                run_all(grade_one, jobs), "Grading", len(jobs), unit="notebook", disable=None
            ):
                pass
    except BrokenProcessPool:
        raise UserError("A grading process was killed. Run the same command to finish.") from None
