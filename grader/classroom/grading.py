"""The `grade` command, from start to finish."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

import reference_impl
from grader import folders
from grader.classroom import settings
from grader.classroom.folder import ClassFolder, digest, open_class
from grader.classroom.job import Job, grade_one
from grader.classroom.receive import receive
from grader.classroom.records import Record
from grader.errors import UserError
from grader.running import pool
from grader.running.launch import Policy, why_no_sandbox

if TYPE_CHECKING:
    from grader.classroom.standing import Standing


@dataclass(frozen=True)
class Summary:
    system: str
    in_download: int
    graded_now: int
    standing: "Standing"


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
        in_place = source.resolve().is_relative_to(folder.root / "submitted")
        stale = _stale(folder, received.records.values(), lessons, repr((chosen.limits, sandbox)))
        system, count = received.system, received.in_download
        del received  # a large class's old results need not stay in memory

        # nbgrader takes seconds to load, so the notebooks start without it where they can.
        can_start = all(map(folder.is_as_shipped, lessons)) and not any(r.replaces for r in stale)
        if not can_start:
            _prepare_gradebook(folder, lessons, note_marks=any(r.replaces for r in stale))
        copies = (folders.SHIPPED if can_start else folder.root) / "lessons"
        jobs = [
            Job(folder, r, folders.notebook_path(copies, r.lesson), not in_place) for r in stale
        ]
        private = (folder.root, source.resolve(), *([roster.resolve()] if roster else []))
        policy = Policy(chosen.limits, private if sandbox else None)
        with pool.judges(policy, min(workers or pool.cores(), len(jobs) or 1)) as run_all:
            finished = run_all(grade_one, jobs)
            if can_start:
                _prepare_gradebook(folder, lessons, note_marks=False)
            for _ in tqdm(
                finished, "Grading", len(jobs), unit="notebook", disable=None if jobs else True
            ):
                pass
        folder.unfinished.unlink(missing_ok=True)

        from grader.classroom.publish import publish

        return Summary(system, count, len(jobs), publish(folder))


def _stale(
    folder: ClassFolder, records: Iterable[Record], lessons: list[str], options: str
) -> list[Record]:
    """The notebooks that are new, or that were judged under other rules."""
    grader, stale = _grader_digest(options), []
    current = {name: folder.lesson_digest(name) for name in lessons}
    for old in sorted(records, key=lambda record: record.lesson):
        if old.lesson in current:
            new = replace(old, lesson_digest=current[old.lesson], grader_digest=grader)
            if new != old or not (folder.root / "autograded" / old.student / old.lesson).is_dir():
                stale.append(replace(new, items=[]))
    return stale


def _prepare_gradebook(folder: ClassFolder, lessons: list[str], note_marks: bool) -> None:
    from grader.classroom import masters, standing

    masters.prepare(folder, lessons)
    if note_marks:  # which answers they were given to, before those are replaced
        standing.read(folder)


def _grader_digest(options: str) -> str:
    packages = [Path(folders.__file__).parent, Path(reference_impl.__file__).parent]
    return digest(options, *(p.read_bytes() for top in packages for p in sorted(top.rglob("*.py"))))
