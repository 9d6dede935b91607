"""Configures stock nbgrader for this course. Run nbgrader from the folder that holds this file."""

from pathlib import Path

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "metrics-course"
c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.release_directory = "lessons"

# nbgrader's own list, with ClearAnswers in place of ClearSolutions.
c.GenerateAssignment.preprocessors = [
    "nbgrader.preprocessors.IncludeHeaderFooter",
    "nbgrader.preprocessors.InstantiateTests",
    "nbgrader.preprocessors.LockCells",
    "grader.classroom.preprocessors.ClearAnswers",
    "nbgrader.preprocessors.ClearOutput",
    "nbgrader.preprocessors.CheckCellMetadata",
    "nbgrader.preprocessors.ComputeChecksums",
    "nbgrader.preprocessors.SaveCells",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbgrader.preprocessors.ComputeChecksums",
    "nbgrader.preprocessors.CheckCellMetadata",
]

# A mark scheme sits in the question's own cell, where the formgrader shows it to the marker.
c.ClearMarkScheme.enforce_metadata = False
c.OverwriteCells.add_missing_cells = True

# Feedback must not reveal hidden tests or mark schemes.
c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "grader.classroom.preprocessors.HideTestDetails",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]

# No penalty unless the class's metrics-course.toml sets one.
c.AssignLatePenalties.plugin_class = "grader.classroom.late.PercentPerDay"
c.PercentPerDay.folder = str(Path(__file__).resolve().parent)
