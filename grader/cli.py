"""The `metrics-course` command. Each subcommand imports its own work, so that help is instant."""

import getpass
import os
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from grader import startup
from grader.errors import UserError
from grader.learner import commands

_PATH = click.Path(path_type=Path)
_EXISTING = click.Path(exists=True, path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_class_option = click.option(
    "--class",
    "class_path",
    type=_PATH,
    default="my-class",
    show_default=True,
    help="The class folder.",
)
_lessons_to_mark = click.option(
    "--lesson", "lessons", multiple=True, help="Only this lesson. May be repeated."
)
_no_browser = click.option(
    "--no-browser", is_flag=True, help="Print the address, and open nothing."
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click ends quietly
            raise
        except (UserError, OSError) as error:
            raise click.ClickException(_printable(str(error))) from None


def _printable(text: str) -> str:
    """Students' file names and messages must not drive the terminal."""
    encoding = sys.stdout.encoding or "utf-8"
    text = "".join(c if c.isprintable() or c == "\n" else " " for c in text)
    return text.encode(encoding, "replace").decode(encoding)


def _say(text: str = "") -> None:
    click.echo(_printable(text))


def _say_all(lines: Iterable[str]) -> None:
    for line in lines:
        _say(line)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="metrics-course")
def main() -> None:
    """Learn classification metrics in Jupyter, or teach them to a class."""
    startup.trim()
    commands.require(click.get_current_context().invoked_subcommand or "")
    # nbgrader and JupyterLab look for their companion programs on PATH.
    os.environ["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), os.environ.get("PATH", "")]
    )


@main.command()
@click.argument("directory", metavar="[DIR]", type=_PATH, required=False)
@_no_browser
def start(directory: Path | None, no_browser: bool) -> None:
    """Open the lessons in JupyterLab.

    Copies them to DIR (default: my-course), never over existing work.
    """
    from grader.learner import jupyter
    from grader.learner.workspace import copy_lessons, own_folder

    directory = own_folder(directory)
    notebook = copy_lessons(directory).relative_to(directory)
    _say(f"Your lessons are in {directory.resolve()}. Press Ctrl-C twice here to stop.")
    jupyter.serve(directory, f"/lab/tree/{quote(notebook.as_posix())}", not no_browser)


@main.command()
@click.argument("path", type=_EXISTING, required=False)
def status(path: Path | None) -> None:
    """Show what passes, what fails and what is next.

    Runs the saved notebooks in PATH, a folder (default: my-course) or one notebook.
    """
    from grader.learner import status
    from grader.learner.workspace import own_folder

    for line in status.describe(status.status(path or own_folder(None))):
        _say(line)


@main.command()
@click.argument("lesson")
@click.argument("directory", metavar="[DIR]", type=_PATH, required=False)
def reset(lesson: str, directory: Path | None) -> None:
    """Get a fresh copy of a lesson, keeping the old one."""
    from grader.learner.workspace import own_folder, reset

    fresh, kept = reset(lesson, own_folder(directory))
    _say(f"Your fresh copy is {fresh}. Open it from JupyterLab's list of files.")
    if kept:
        _say(f"Your old copy is {kept}.")


@main.command()
@click.argument("lessons", metavar="[LESSON]...", nargs=-1)
@_class_option
@click.option("--with-solutions", is_flag=True, help="Let students call solution().")
@click.option("--gradescope", is_flag=True, help="Also write autograder.zip, for one assignment.")
def release(
    lessons: tuple[str, ...], class_path: Path, with_solutions: bool, gradescope: bool
) -> None:
    """Write a zip to hand out to students (default: all lessons)."""
    from grader.classroom.handout.release import release

    done = release(lessons, class_path, with_solutions, gradescope)
    _say("\n  ".join([f"Wrote {done.path}, with:", *done.names]))
    _say_all([f"solution() is turned {'on' if with_solutions else 'off'} in it.", *done.remarks])


@main.command()
@click.argument("name", required=False)
@click.option("--lessons", default="", help="Choose questions from these, such as 1-8 or 3,5.")
@click.option(
    "--questions", type=click.IntRange(1, 40), help="How many, with --lessons.  [default: 10]"
)
@click.option(
    "--kind", "kinds", metavar="KIND[=POINTS]", multiple=True, help="Ask this. May be repeated."
)
@click.option(
    "--paper", metavar="N", type=click.IntRange(1, 2000), help="Also write N versions to print."
)
@click.option("--list", "only_list", is_flag=True, help="List the kinds, and write nothing.")
@_class_option
def quiz(
    name: str | None, class_path: Path, paper: int | None, only_list: bool, **wanted: Any
) -> None:
    """Write a quiz in which each student has their own numbers."""
    from grader.classroom.quiz import make

    if only_list:
        _say_all(make.list_kinds(class_path, wanted["lessons"]))
    elif name is None:
        raise click.UsageError("Name the quiz, as in: quiz quiz1 --lessons 1-8")
    else:
        _say_all(make.make(name, class_path, make.Wanted(**wanted), paper or 0))


@main.command()
@click.option("--out", required=True, type=_PATH, help="A new folder, or an earlier site.")
@click.option(
    "--class", "class_path", type=_PATH, help="Only what this class last released, with its rules."
)
def site(out: Path, class_path: Path | None) -> None:
    """Build the course as a website that runs in a browser tab."""
    from grader.site.build import build

    course = build(out, class_path)
    _say("\n  ".join([f"Wrote {out}, with:", *course.lessons]))
    _say(f"solution() is turned {'on' if course.with_solutions else 'off'} in it.")
    _say("Put that folder on any static host. To try it first, run this and open localhost:8000:")
    _say(f'  python -m http.server --bind 127.0.0.1 --directory "{out}"')


@main.command()
@click.argument("submissions", type=_EXISTING, required=False)
@click.option(
    "--lesson", "lessons", multiple=True, help="What the download is for. May be repeated."
)
@_class_option
@click.option("--roster", type=_FILE, help="The LMS's grade export, for names and absentees.")
@click.option(
    "--timezone", metavar="ZONE", default="", help="Of the download's times, such as Europe/London."
)
@click.option("--no-sandbox", is_flag=True, help="Run students' code with all of your own rights.")
@click.option("--jobs", type=click.IntRange(1), help="Notebooks at a time.  [default: every core]")
def grade(
    submissions: Path | None, class_path: Path, no_sandbox: bool, jobs: int | None, **options: Any
) -> None:
    """Grade an LMS download, or a folder of <student>/<notebook>.

    With no SUBMISSIONS, it grades what an edit or an interruption has left waiting, and with
    --lesson also what an earlier version of the grader judged.
    """
    from grader.classroom.grade import grade
    from grader.classroom.output import console

    summary = grade(submissions, class_path, sandbox=not no_sandbox, workers=jobs, **options)
    _say_all(console.after_grade(summary, class_path))


@main.command()
@_class_option
@_lessons_to_mark
@click.option("--name", help="Recorded with your marks.  [default: your login]")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="[default: any free one]")
@_no_browser
def review(
    class_path: Path, lessons: tuple[str, ...], name: str | None, port: int, no_browser: bool
) -> None:
    """Mark written answers, or override scores, in your browser."""
    from grader.classroom.output import console
    from grader.classroom.review.server import review

    def announce(address: str) -> None:
        _say(f"Mark at {address}\nWhen you are done, press Finish there, or Ctrl-C here.")

    marker = name or getpass.getuser()
    published = review(class_path, lessons, marker, port, not no_browser, announce)
    left = published.decision.written_to_mark()
    _say(f"Results are up to date. Written answers to mark: {left}.")
    _say_all(console.changes(published))


@main.command()
@click.argument("assistants", metavar="NAME...", nargs=-1, required=True)
@_class_option
@_lessons_to_mark
def split(assistants: tuple[str, ...], class_path: Path, lessons: tuple[str, ...]) -> None:
    """Share the marking out: one HTML file for each assistant."""
    from grader.classroom.output.wording import command, counted
    from grader.classroom.review.split import split

    for packet in split(class_path, assistants, lessons):
        _say(f"Send {packet.assistant} {packet.path}: {counted(packet.answers, 'answer')}.")
    _say("Each opens theirs in a browser, marks, and sends back what Download marks gives.")
    _say(f"Then run: {command('merge marks-*.json', class_path)}")


@main.command()
@click.argument("files", nargs=-1, required=True, type=_FILE)
@_class_option
def merge(files: tuple[Path, ...], class_path: Path) -> None:
    """Take in the marks that assistants sent back."""
    from grader.classroom.review.merge import describe, merge

    merged, published = merge(class_path, files)
    _say_all(describe(merged, published.decision))


@main.command()
@click.argument("roster", type=_FILE)
@click.option(
    "--lesson",
    "lessons",
    required=True,
    multiple=True,
    help="Its number or name. Repeat it to add several up.",
)
@click.option("--out", required=True, type=_PATH, help="The file to upload.")
@_class_option
@click.option("--column", help="Part of the title of the column to fill. It is remembered.")
@click.option("--auto-only", is_flag=True, help="Scale the automatic points alone.")
@click.option("--partial", is_flag=True, help="In a sum, add 0 for a lesson not handed in.")
def export(
    roster: Path, lessons: tuple[str, ...], out: Path, class_path: Path, **options: Any
) -> None:
    """Fill one column of the LMS's own grade file."""
    from grader.classroom.output import console
    from grader.classroom.output.export import export

    _say_all(console.after_export(export(roster, class_path, lessons, out, **options), out))


@main.command()
@click.option("--students", type=click.IntRange(1, 10_000), default=30, show_default=True)
@click.option(
    "--class",
    "class_path",
    type=_PATH,
    default="demo-class",
    show_default=True,
    help="A new folder.",
)
def demo(students: int, class_path: Path) -> None:
    """Make a simulated class, and grade it."""
    from grader.classroom.demo import demo
    from grader.classroom.output import console
    from grader.classroom.output.wording import quoted

    summary, roster = demo(class_path, students)
    _say(f"Simulated a class of {students}. Every name and answer is made up.")
    _say_all(console.after_grade(summary, class_path))
    options = f"--lesson 3 --out upload.csv --auto-only --class {quoted(class_path)}"
    _say(f"\nTry: metrics-course export {quoted(roster)} {options}")
