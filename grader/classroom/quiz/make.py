"""The `quiz` command."""

import inspect
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from grader import class_files
from grader.classroom.folder import ClassFolder, digest, write_file
from grader.classroom.lms.ids import safe_id
from grader.classroom.opening import open_class
from grader.classroom.output.wording import command, counted
from grader.classroom.quiz import choosing, key, kinds, paper, pools
from grader.classroom.quiz.key import Edition, Question
from grader.classroom.quiz.kinds import Declared
from grader.classroom.quiz.notebook import in_points, notebook
from grader.errors import UserError
from grader.lesson_names import pick_lesson
from grader.problems import forms

QUESTIONS = 10
FEWEST_VERSIONS = 5


@dataclass(frozen=True)
class Wanted:
    """The command's arguments, as they were typed."""

    lessons: str = ""
    kinds: Sequence[str] = ()
    questions: int | None = None


@dataclass(frozen=True)
class _Plan:
    lessons: list[int]
    named: list[tuple[Declared, float]]  # each with its points
    count: int

    @property
    def digest(self) -> str:
        """Editing a kind of one's own asks for another quiz. A new release of ours does not."""
        named = [(one.kind.name, pts, one.code if one.is_own else "") for one, pts in self.named]
        return digest(self.lessons, named, self.count)[:16]


def list_kinds(class_path: Path, lessons: str) -> Iterator[str]:
    found = kinds.available(ClassFolder(class_path))
    known = [one.kind.lesson for one in found.values()]
    wanted = choosing.lessons_meant(lessons, known) if lessons else known
    rows = [
        (str(one.kind.lesson), name, str(one.kind.style), one.kind.topic + " (yours)" * one.is_own)
        for name, one in found.items()
        if one.kind.lesson in wanted
    ]
    return _table([("Lesson", "Kind", "Style", "Topic"), *rows])


def make(name: str, class_path: Path, wanted: Wanted, papers: int = 0) -> list[str]:
    """Returns what to tell the instructor."""
    _check_spelling(name)
    with open_class(class_path) as folder:
        _check_clashes(name, folder)
        earlier = key.load(folder, name).editions
        edition = _edition(folder, name, wanted, earlier)
        is_new = edition not in earlier
        place = Path("quizzes", name)
        path = place / f"{name}.ipynb"
        on_paper = paper.versions(folder, edition, papers) if papers else []
        if is_new:
            key.add(folder, edition)  # first, so that no copy is ever without its key
        if not _holds(folder.root / path, edition):
            write_file(folder.root / path, edition.notebook)
        said = list(_described(edition, class_path / path, is_new, bool(earlier)))
        if papers:
            paper.write(folder, edition, on_paper, papers)
            said.append(f"Print {class_path / place / 'paper.html'}: {counted(papers, 'version')}.")
            said.append(f"Keep {class_path / place / 'key.html'} to yourself.")
        elif is_new and (folder.root / place / "paper.html").exists():
            said.append("paper.html and key.html still have the earlier questions.")
    return [*said, f"Then run: {command(f'grade SUBMISSIONS --lesson {name}', class_path)}"]


def _check_spelling(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,39}", name) or safe_id(name) != name:
        raise UserError(
            f"{name!r} cannot name a quiz. Start with a letter, and use up to 40 letters, digits, "
            "- and _, as in quiz1."
        )


def _check_clashes(name: str, folder: ClassFolder) -> None:
    taken = [other for other in folder.quizzes if other != name and other.lower() == name.lower()]
    with suppress(UserError):
        taken += [] if name in folder.quizzes else [pick_lesson(name, folder.lessons)]
    if taken:
        raise UserError(f"--lesson {name} already means {taken[0]}. Give the quiz another name.")


def _holds(path: Path, edition: Edition) -> bool:
    """An instructor's own additions to the notebook are left alone."""
    return path.is_file() and edition.id.encode() in path.read_bytes()


def _edition(folder: ClassFolder, name: str, wanted: Wanted, earlier: Sequence[Edition]) -> Edition:
    if earlier and wanted == Wanted():
        return earlier[-1]
    plan = _plan(folder, wanted)
    if earlier and earlier[-1].asked_for == plan.digest:
        return earlier[-1]
    if same := [edition for edition in earlier if edition.asked_for == plan.digest]:
        return replace(same[-1])  # as it was, and now the latest again
    seed = class_files.read_seed(folder.root)
    questions = list(_questions(name, _chosen(plan, Random(digest(seed, name))), seed))
    reader = inspect.getsource(forms)
    edition = digest(seed, name, plan.digest, reader, *map(key.as_json, questions))[:12]
    text = notebook(name, edition, questions, reader)
    return Edition(name, edition, plan.digest, questions, reader, text)


def _plan(folder: ClassFolder, wanted: Wanted) -> _Plan:
    if not (wanted.lessons or wanted.kinds):
        raise UserError("Say what the quiz is on, with --lessons 1-8 or with --kind.")
    if wanted.questions and not wanted.lessons:
        raise UserError("--questions needs --lessons, to say where they come from.")
    found = kinds.available(folder) if wanted.kinds else kinds.shipped()
    named = [choosing.kind_meant(text, found) for text in wanted.kinds]
    if not wanted.lessons and not any(points for _, points in named):
        raise UserError(
            "Give at least one question some points. To drop a question from a quiz, "
            "repeat the command that made it, with KIND=0 for that question."
        )
    known = [one.kind.lesson for one in found.values()]
    return _Plan(
        choosing.lessons_meant(wanted.lessons, known) if wanted.lessons else [],
        [(found[name], points) for name, points in named],
        wanted.questions or QUESTIONS,
    )


def _chosen(plan: _Plan, rng: Random) -> list[tuple[Declared, float]]:
    if not plan.lessons:
        return plan.named
    shipped = kinds.shipped()
    others = [one.kind for one in shipped.values() if one.kind.lesson in plan.lessons]
    forced, added = choosing.around([one.kind for one, _ in plan.named], others, plan.count, rng)
    worth = {one.kind.name: points for one, points in plan.named[forced:]}
    chosen = plan.named[:forced] + [
        (one, worth.get(name, 1.0)) for name, one in shipped.items() if one.kind in added
    ]
    return sorted(chosen, key=lambda pair: pair[0].kind.lesson)


def _questions(quiz: str, chosen: list[tuple[Declared, float]], seed: int) -> Iterator[Question]:
    uses: Counter[str] = Counter()
    for declared, points in chosen:
        kind = declared.kind
        uses[kind.name] += 1
        name = kind.name if uses[kind.name] == 1 else f"{kind.name}-{uses[kind.name]}"
        pool = pools.for_notebook(declared, seed, f"{quiz} {name}")
        if len(pool) < FEWEST_VERSIONS:
            raise UserError(
                f"{declared.path}: {kind.name} has too few versions to tell students apart. "
                "Draw its numbers from `rng`, and list them in `givens`."
            )
        code = declared.code if kind.judge else ""
        yield Question(name, kind.name, kind.lesson, kind.topic, points, pool, bool(code), code)


def _described(edition: Edition, path: Path, is_new: bool, had_earlier: bool) -> Iterator[str]:
    questions = edition.questions
    size = f"{counted(len(questions), 'question')}, {in_points(sum(q.points for q in questions))}"
    yield f"Wrote {path}: {size}." if is_new else f"{path} is as it was: {size}."
    rows = [
        (str(n), q.kind, str(q.lesson), f"{q.points:g}", str(len(q.pool)))
        for n, q in enumerate(questions, start=1)
    ]
    yield from _table([("", "Kind", "Lesson", "Points", "Versions"), *rows])
    if is_new and had_earlier:
        yield (
            "Copies that you gave out before are still graded on their own questions. "
            "A question that is in both is worth the points above in both."
        )
    yield "Give every student that one file. It holds no answers."


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
