"""The files of Canvas, Moodle, Blackboard and Brightspace: downloads in, grades and feedback out.

This layer knows file formats only. It never parses a notebook or touches a gradebook.
"""

from grader.classroom.lms.export import Filled, fill_column
from grader.classroom.lms.feedback import FeedbackZip, write_feedback_zip
from grader.classroom.lms.intake import collect
from grader.classroom.lms.model import SYSTEMS, Intake, NotebookFile, Problem, Student, Submission
from grader.classroom.lms.roster import Column, Roster, read_roster

__all__ = [
    "SYSTEMS",
    "Column",
    "FeedbackZip",
    "Filled",
    "Intake",
    "NotebookFile",
    "Problem",
    "Roster",
    "Student",
    "Submission",
    "collect",
    "fill_column",
    "read_roster",
    "write_feedback_zip",
]
