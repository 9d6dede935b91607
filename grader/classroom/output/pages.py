"""Writes a feedback page for each student, and the instructor's report."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader.classroom.deciding.decision import Decision
from grader.classroom.folder import ClassFolder, write_file
from grader.classroom.output import report_page
from grader.classroom.output.feedback_page import FeedbackPages
from grader.classroom.output.lesson_words import words_for


def write(folder: ClassFolder, decision: Decision) -> None:
    patterns = ("feedback/*/*.html", report_page.page_name("*"))
    outdated = {path for pattern in patterns for path in folder.results.glob(pattern)}
    for path, text in _pages(folder, decision):
        _write_if_changed(path, text.encode(errors="replace"))
        outdated.discard(path)
    for path in outdated:
        path.unlink(missing_ok=True)


def _pages(folder: ClassFolder, decision: Decision) -> Iterator[tuple[Path, str]]:
    words = {name: words_for(folder, name) for name in decision.by_lesson}
    titles = {name: lesson.title for name, lesson in words.items()}
    for lesson, works in decision.by_lesson.items():
        feedback = FeedbackPages(decision, words[lesson], titles)
        for work in works:
            if work.judged:
                yield folder.feedback_page(work.student.id, lesson), feedback.page(work)
    yield from report_page.pages(folder, decision, words)


def _write_if_changed(path: Path, content: bytes) -> None:
    with suppress(OSError):
        if path.read_bytes() == content:
            return
    write_file(path, content)
