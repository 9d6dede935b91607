"""How each system names the entries of its download."""

import re
import unicodedata

SYSTEMS = ("canvas", "moodle", "blackboard", "brightspace")
GRADESCOPE = "gradescope"  # gives downloads only: its grades go back through one of SYSTEMS
GRADESCOPE_FOLDER = re.compile(r"submission_\d+")
GRADESCOPE_METADATA = "submission_metadata.yml"

# In order of precedence: Canvas's pattern is the loosest.
PATTERNS = {
    "moodle": re.compile(
        r"(?P<prefix>(?P<name>.*?)_(?:(?P<id>\d+)_)?assignsubmission_[a-z]+_?)(?P<file>.*)"
    ),
    "blackboard": re.compile(
        r"(?P<head>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?P<file>\.txt$|_.*)"
    ),
    "brightspace": re.compile(
        r"(?P<prefix>(?P<id>\d+)-(?P<assignment>\d+) - "
        r"(?:(?P<alias>\S+) - (?=\D+- ))?(?P<name>.+?) ?- "  # alias: a username or student number
        r"(?P<time>(?:(?!- ).)*\d{4}.*?))(?P<file> - .*)?$"
    ),
    "canvas": re.compile(
        r"(?P<prefix>(?:(?P<name>.*?)_)??(?P<late>(?:LATE|late)_)?"
        r"(?:(?P<id>[1-9]\d*)|anon_(?P<anonymous>[A-Za-z0-9]{5}))_"
        r"(?:(?P<upload>[1-9]\d*)_|(?=(?:text|link)\.html$)))"
    ),
}


def is_lms_name(name: str) -> bool:
    return any(pattern.match(name) for pattern in PATTERNS.values())


def is_time_note(name: str) -> bool:
    """Whether this is a Blackboard receipt or nbgrader's record of the time of submission."""
    match = PATTERNS["blackboard"].match(name)
    return name == "timestamp.txt" or bool(match and match["file"] == ".txt")


def fold(text: str) -> str:
    """`text` without differences of case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def as_folder(name: str) -> str:
    """What is left of a group's name once Moodle, or a person, has made a folder's name of it."""
    return fold(re.sub(r"""[&<>"`|':\\/*?]""", "", name).replace("_", " "))
