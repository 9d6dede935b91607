"""How much of its time limit a process has used. Waiting for a core is hardly charged."""

POLL = 0.05  # seconds between looks at the process
_WAITING = POLL / 20
_LONGEST_WAIT_FOR_A_CORE = 2.0  # seconds


class Clock:
    """Charges one request, a poll at a time."""

    def __init__(self) -> None:
        self.cpu: float | None = None
        self.quiet = 0.0  # seconds in which it has not run, and that are not charged yet
        self.is_asleep = False

    def charge(self, cpu: float, wants_a_core: bool | None) -> float:
        """`cpu` is its processor time so far. `wants_a_core` is None if the system cannot say."""
        used, self.cpu = (0 if self.cpu is None else cpu - self.cpu), cpu
        if wants_a_core is None:
            return self._charge_by_progress(used)
        return max(used, _WAITING if wants_a_core else POLL)

    def _charge_by_progress(self, used: float) -> float:
        """A process that wants a core soon gets a turn, so a long silence was all sleep."""
        if used > 0:
            self.quiet, self.is_asleep = 0.0, False
            return max(used, _WAITING)
        self.quiet += POLL
        self.is_asleep |= self.quiet >= _LONGEST_WAIT_FOR_A_CORE
        if not self.is_asleep:
            return _WAITING
        owed, self.quiet = self.quiet, 0.0
        return owed
