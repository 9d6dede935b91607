"""Uses the course as a learner and an instructor do, under Wine. `.ci/windows` sets it up."""

import os
import shutil
import subprocess
import sys
import time
import zipfile
from datetime import datetime
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from grader.classroom.lms.samples import Person, write_download  # noqa: E402
from tests.support import LESSON, Notebook, not_passed, read_csv, scores  # noqa: E402

HOME = Path(sys.argv[1])
CLASS = "Cours d'été"
CODE_PAGE = "cp1252"  # what Windows gives a program whose output is redirected
SWAPPED = "tp, fp, fn, tn = count_outcomes(y_true, y_pred)\nreturn tp / (tp + fn) if tp else 0.0"
ENDLESS = "while True:\n    pass"
# The limit is 2 s. If sleep were charged as a wait for a core, this would wake, and crash.
SLEEPY = "import time\ntime.sleep(20)\nraise ValueError"

CHECKS = f"""
import locale, sys, tempfile
from grader import check
assert (sys.platform, locale.getpreferredencoding()) == ("win32", {CODE_PAGE!r})
assert tempfile.gettempdir().endswith(r"Zoë Müller\\Temp")

def right(y_true, y_pred):
    flagged = [int(truth) for truth, guess in zip(y_true, y_pred) if guess == 1]
    return sum(flagged) / len(flagged) if flagged else 0.0

def swapped(y_true, y_pred):
    return right(y_pred, y_true)

def endless(y_true, y_pred):
    while True:
        pass

for answer in (right, swapped, endless):
    try:
        check("precision", answer)
    except AssertionError as failure:
        print(failure)
    print("----")
"""


def windows(program: str, *args: str, fails: bool = False) -> str:
    environment = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
    started = time.monotonic()
    done = subprocess.run(
        ["wine", HOME / ".venv/Scripts" / f"{program}.exe", *args],
        cwd=HOME,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=600,
    )
    output = done.stdout.decode(CODE_PAGE).replace("\r\n", "\n")
    print(
        f"> {program} {' '.join(args)}  ({time.monotonic() - started:.0f} s)\n{output}", flush=True
    )
    assert bool(done.returncode) == fails and "Traceback" not in output
    return output


def teach(*args: str, fails: bool = False) -> str:
    return windows("metrics-course", *args, "--class", CLASS, fails=fails)


def download(number: int, zoe: Notebook) -> tuple[str, str]:
    """Canvas's zip and grade file. Only the first notebook differs from one to the next."""
    stuck = Notebook().answer("npv", ENDLESS).answer("specificity", SLEEPY)
    people = [
        Person("Zoë", "Müller", {"leçon 3 (1).ipynb": zoe.encode()}, datetime(2026, 10, number)),
        Person("明", "李", {'作业: "3"?.ipynb': Notebook().add("print('精度 ✓')").encode()}),
        Person("Олена", "Шевченко", {"CON.ipynb": stuck.encode()}),
    ]
    paths = write_download("canvas", people, HOME / "Téléchargés", title="Lesson 3", maximum=32)
    zipped, roster = (str(path.relative_to(HOME)).replace("/", "\\") for path in paths)
    return zipped, roster


def lost_points() -> dict[str, dict[str, tuple[str, str]]]:
    return {
        student: {name: (why, rows[name]["points"]) for name, why in not_passed(rows).items()}
        for student, rows in scores(HOME / CLASS).items()
    }


def prove_check() -> None:
    (HOME / "vérifie.py").write_text(CHECKS, encoding="utf-8")
    right, swapped, endless, _ = windows("python", "vérifie.py").split("----")
    assert "precision: passed" in right
    assert "precision: not right yet" in swapped and "recall" in swapped
    assert "precision: did not finish" in endless


def prove_release_and_status() -> None:
    assert f"Wrote {CLASS}\\handout.zip" in teach("release", "3")
    shutil.unpack_archive(HOME / CLASS / "handout.zip", HOME / "Mes leçons")
    handout = HOME / "Mes leçons/handout"
    [wheel] = handout.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert "grader/checking/judge.py" in archive.namelist()
        assert not [name for name in archive.namelist() if "solutions" in name or "\\" in name]

    own = handout / LESSON / f"{LESSON}.ipynb"
    assert b"YOUR CODE HERE" in own.read_bytes() and b"BEGIN SOLUTION" not in own.read_bytes()
    work = Notebook().answer("precision", SWAPPED).answer("npv", "raise ValueError('é 精度')")
    own.write_bytes(work.encode())
    output = windows("metrics-course", "status", "Mes leçons\\handout")
    assert "7 of 9 passed" in output and "precision: not right yet" in output
    assert "npv: crashed" in output and "é ??" in output


def prove_grade_and_export() -> None:
    settings = "# Réglé dans Notepad\r\n[limits]\r\ncall_seconds = 2\r\n"
    (HOME / CLASS / "metrics-course.toml").write_bytes(settings.encode("utf-8-sig"))
    zipped, roster = download(1, Notebook().answer("precision", SWAPPED))
    refusal = teach("grade", zipped, fails=True)
    assert "Nothing was graded" in refusal and "--no-sandbox" in refusal
    assert not (HOME / CLASS / "originals").exists()

    options = "--lesson", "3", "--roster", roster, "--no-sandbox"
    output = teach("grade", zipped, *options)
    assert "Graded 3 " in output and f'review --class "{CLASS}"' in output
    stopped = {"npv": ("timeout", "0"), "specificity": ("timeout", "0")}
    expected = {"40001": {"precision": ("wrong", "0")}, "40002": {}, "40003": stopped}
    assert lost_points() == expected, lost_points()
    page = HOME / CLASS / "results/feedback/40002" / f"{LESSON}.html"
    assert "李" in page.read_text(encoding="utf-8")

    assert "Graded 0 " in teach("grade", zipped, *options)
    assert lost_points() == expected, lost_points()

    output = teach("grade", download(2, Notebook())[0], *options)
    assert "Graded 1 " in output and "Zoë Müller" in output and "precision 0 to 2" in output
    assert lost_points() == expected | {"40001": {}}, lost_points()

    teach("export", roster, "--lesson", "3", "--auto-only", "--out", "à envoyer.csv")
    assert b"\r\r" not in (HOME / "à envoyer.csv").read_bytes()
    rows = [row for row in read_csv(HOME / "à envoyer.csv") if row["ID"]]
    uploaded = {row["Student"]: float(row["Lesson 3 (88001)"]) for row in rows}
    assert uploaded == {"Müller, Zoë": 32, "李, 明": 32, "Шевченко, Олена": 24}, uploaded


prove_check()
prove_release_and_status()
prove_grade_and_export()
left = list(HOME.glob("Temp/metrics-course-*"))
assert not left, left
print("Under Wine, check, release, status, grade and export all work")
