"""When to send a request again, and when to give up."""

import time

# The job passes over a request that is older than this, so it is also the longest between resends.
EXPIRY_SECONDS = 60


class Patience:
    """How long to wait for the service. By default, one that has answered gets time to restart."""

    def __init__(self, timeout: float | None) -> None:
        self._timeout = timeout
        self.answered = False

    @property
    def seconds(self) -> float:
        return self._timeout or (300 if self.answered else 45)


class Silence:
    """How long requests have had no reply. They are overdue after pauses that double."""

    def __init__(self, first_pause: float) -> None:
        self.seconds = 0.0
        self._counted_at = time.monotonic()
        self._first_pause = self._pause = self._overdue_at = first_pause

    def count(self, broken: bool) -> None:
        before, self._counted_at = self._counted_at, time.monotonic()
        if broken:
            self.seconds = 0
            self.reset_resends()
        else:
            # A process that was suspended has not been listening.
            self.seconds += min(self._counted_at - before, 1)

    def reset_resends(self) -> None:
        self._pause = self._first_pause
        self._overdue_at = self.seconds + self._pause

    def is_overdue(self) -> bool:
        """True once after each pause."""
        if self.seconds <= self._overdue_at:
            return False
        self._pause = min(2 * self._pause, EXPIRY_SECONDS)
        self._overdue_at = self.seconds + self._pause
        return True
