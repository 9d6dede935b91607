"""Writes a feedback page for each student, and the instructor's report."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from grader.classroom import memos
from grader.classroom.deciding.decision import Decision
from grader.classroom.folder import ClassFolder, write_file
from grader.classroom.output import report_page
from grader.classroom.output.feedback_page import FeedbackPages
from grader.classroom.output.lesson_words import LessonWords, words_for


def write(folder: ClassFolder, decision: Decision) -> None:
    words = {name: words_for(folder, name) for name in decision.by_lesson}
    _write_feedback(folder, decision, words)
    outdated = set(folder.results.glob(report_page.page_name("*")))
    for path, text in report_page.pages(folder, decision, words):
        _write_if_changed(path, text)
        outdated.discard(path)
    for path in outdated:
        path.unlink(missing_ok=True)


def _write_feedback(
    folder: ClassFolder, decision: Decision, words: Mapping[str, LessonWords]
) -> None:
    """A page is made again unless both what it shows and its file are as they were."""
    titles = {name: lesson.title for name, lesson in words.items()}
    before, now = memos.recall(folder, "feedback", "") or {}, {}
    for lesson, works in decision.by_lesson.items():
        feedback = FeedbackPages(decision, words[lesson], titles)
        for work in (work for work in works if work.judged):
            path, basis = folder.feedback_page(work.student.id, lesson), feedback.basis(work)
            if before.get(str(path)) != (made := [basis, memos.stamp(path)]):
                _write_if_changed(path, feedback.page(work))
                made = [basis, memos.stamp(path)]
            now[str(path)] = made
    for path in folder.results.glob("feedback/*/*.html"):
        if str(path) not in now:
            path.unlink(missing_ok=True)
    memos.keep(folder, "feedback", "", now)


def _write_if_changed(path: Path, text: str) -> None:
    content = text.encode(errors="replace")
    with suppress(OSError):
        if path.read_bytes() == content:
            return
    write_file(path, content)
