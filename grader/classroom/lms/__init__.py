"""The files of Canvas, Moodle, Blackboard, Brightspace and Gradescope: downloads in, grades out.

This layer knows file formats only. It never parses a notebook or decides which one counts.
"""

from grader.classroom.facts import Student
from grader.classroom.lms.export import Filled, fill_column, find_column, maximum_of
from grader.classroom.lms.feedback import FeedbackZip, write_feedback_zip
from grader.classroom.lms.groups import read_groups
from grader.classroom.lms.intake import Intake, collect, with_roster
from grader.classroom.lms.matching import find_students, pair
from grader.classroom.lms.names import GRADESCOPE, SYSTEMS
from grader.classroom.lms.roster import Column, Roster, read_roster
from grader.classroom.lms.times import localize, parse_time
from grader.classroom.lms.worksheet import is_worksheet_of

__all__ = [
    "GRADESCOPE",
    "SYSTEMS",
    "Column",
    "FeedbackZip",
    "Filled",
    "Intake",
    "Roster",
    "Student",
    "collect",
    "fill_column",
    "find_column",
    "find_students",
    "is_worksheet_of",
    "localize",
    "maximum_of",
    "pair",
    "parse_time",
    "read_groups",
    "read_roster",
    "with_roster",
    "write_feedback_zip",
]
