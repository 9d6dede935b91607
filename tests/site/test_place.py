"""Where `site` agrees to write, and what it replaces."""

import pytest

from grader import class_files
from grader.errors import UserError
from grader.site import place
from grader.site.build import build
from tests.support import cli


def with_files(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("out", "why"),
    [
        ("notes/index.html", "is a file"),
        ("notes", "not from an earlier site"),
        ("term", "would publish the class folder"),
        ("term/class", "would publish the class folder"),
        ("term/class/www", "inside the class folder"),
    ],
)
def test_a_place_that_would_lose_or_publish_files_is_refused(tmp_path, out, why):
    with_files(tmp_path, "notes/index.html", f"term/class/{class_files.SEED_FILE}")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(UserError, match=why):
        build(tmp_path / out, tmp_path / "term/class")
    assert sorted(tmp_path.rglob("*")) == before


def test_a_class_is_not_made_up(tmp_path):
    said = cli("site", "--out", "www", "--class", "typo", cwd=tmp_path, fails=True)
    assert "not a class folder" in said
    assert list(tmp_path.iterdir()) == []


def test_a_site_replaces_an_earlier_one_and_nothing_else(tmp_path):
    out = with_files(tmp_path / "www", ".git/HEAD", "CNAME")
    for site in (with_files(tmp_path / "1", "a", "old/b"), with_files(tmp_path / "2", "a", "c")):
        place.refuse_unfit(out, None)
        place.put(site, out)
    assert {path.name for path in out.iterdir()} == {".git", "CNAME", place.LISTING, "a", "c"}
    with pytest.raises(UserError, match="mine.txt"):
        place.refuse_unfit(with_files(out, "files/mine.txt"), None)
