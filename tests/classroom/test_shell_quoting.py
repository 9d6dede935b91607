"""A command that is offered can be pasted into the user's own shell."""

from types import SimpleNamespace

import pytest

from grader.classroom.output import wording


@pytest.mark.parametrize(
    ("platform", "folder", "typed"),
    [
        ("linux", "my class", "'my class'"),
        ("win32", "my class", '"my class"'),
        ("win32", r"C:\été\my-class", r"C:\été\my-class"),
        ("win32", "R&D", '"R&D"'),
        ("win32", "l'an", '"l\'an"'),
    ],
)
def test_the_class_folder_is_quoted_for_the_shell(monkeypatch, platform, folder, typed):
    monkeypatch.setattr(wording, "sys", SimpleNamespace(platform=platform))
    assert wording.command("review", folder) == f"metrics-course review --class {typed}"
