"""The late penalty, as an nbgrader plugin, so that stock `autograde` applies the same one."""

from pathlib import Path

from nbgrader.plugins import LateSubmissionPlugin
from traitlets import Unicode

from grader.classroom import settings
from grader.classroom.deciding.lateness import percent_per_day


class PercentPerDay(LateSubmissionPlugin):
    folder = Unicode(".", help="The class folder, whose settings give the rate.").tag(config=True)

    def __init__(self, **kwargs: object) -> None:
        super().__init__(**kwargs)
        self.percent = settings.read(Path(self.folder)).late_percent_per_day

    def late_submission_penalty(
        self, student_id: str, score: float, total_seconds_late: float
    ) -> float | None:
        if not self.percent:
            return super().late_submission_penalty(student_id, score, total_seconds_late)
        return percent_per_day(self.percent)(student_id, score, total_seconds_late)
