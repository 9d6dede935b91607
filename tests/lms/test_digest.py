import unicodedata
import zipfile

import pytest

from grader.classroom.lms import GRADESCOPE, SYSTEMS, read_roster
from grader.classroom.lms.samples import Person, write_download
from tests.lms.helpers import notebook, zipped

A, B = notebook(note="a"), notebook(note="b")


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("system", [*SYSTEMS, GRADESCOPE, "plain"])
def test_packing_and_the_class_make_no_difference(desk, system, size):
    work = {"a.ipynb": A, "b.pdf": b"%PDF", "c.zip": zipped({"d.ipynb": B})}
    people = [Person("Zoë", "Núñez", work), Person("Mara", "Quill", work)][:size]
    source, path = write_download(system.replace("plain", "canvas"), people, desk.folder)
    with zipfile.ZipFile(source) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    if system == "plain":
        files = {f"{one.name}/{name}": data for one in people for name, data in work.items()}
    unpacked = desk.path()
    for name, content in files.items():
        target = unpacked / unicodedata.normalize("NFD", name)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    wrapped = {f"fall/week 3/{name}": content for name, content in reversed(files.items())}

    sources = [files, unpacked, wrapped, {"download.zip": zipped(files), "grades.csv": ""}]
    intakes = [desk.grade(source) for source in sources]
    intakes.append(desk.grade(files, read_roster(path), {"Zoë Núñez": desk.students[-1:]}))
    assert {(intake.system, intake.digest) for intake in intakes} == {(system, intakes[0].digest)}


def test_any_other_file_sender_time_flag_or_upload_makes_one(desk):
    def gradescope(email, time):
        text = f"submission_1:\n  :submitters:\n  - :email: {email}\n  :created_at: {time}\n"
        return {"submission_1/a.ipynb": A, "submission_metadata.yml": text}

    downloads = [
        {"al/a.ipynb": A},
        {"al/a.ipynb": B},
        {"bo/a.ipynb": A},
        {"al/a.ipynb": A, "bo/a.ipynb": B},
        {"al/a.ipynb": B, "bo/a.ipynb": A},
        *({"al/a.ipynb": A, "al/timestamp.txt": f"2026-10-05 14:0{n}"} for n in (1, 2)),
        *({"al/a.pdf": text} for text in ("one", "two")),
        *({f"{name}_a.ipynb": A} for name in ("q_1_11", "q_1_12", "q_LATE_1_11", "q_2_11")),
        *({f"1-9 - Q - Oct {day}, 2026 115 PM/a.ipynb": A} for day in (5, 6)),
        *({f"Q_{number}_assignsubmission_file/a.ipynb": A} for number in (5, 6)),
        *({f"Lab_q_attempt_2026-10-05-14-03-2{n}_a.ipynb": A} for n in (5, 6)),
        *(gradescope(email, f"2026-10-05 14:0{n} Z") for email in "xy" for n in (1, 2)),
        # A file copied into a known student's folder is not the download that it came from.
        *({f"{student}/Lab_q_attempt_2026-10-05-14-03-25_a.ipynb": A} for student in ("al", "bo")),
    ]
    assert len({desk.grade(files).digest for files in downloads}) == len(downloads)
