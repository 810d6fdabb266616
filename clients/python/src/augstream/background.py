"""Does a piece of work over and over, while its owner is busy elsewhere."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Background:
    """Calls `step` on a thread of its own: again at once if it returns True, else after `seconds`.

    It never runs inside `paused`, so the two may share what they like.
    """

    def __init__(self, step: Callable[[], bool], seconds: float) -> None:
        self._lock = threading.Lock()
        self._wanted = False
        self._closed = threading.Event()
        self._failure: BaseException | None = None
        self._thread = threading.Thread(
            target=self._repeat, args=(step, seconds), name="augstream-background", daemon=True
        )
        self._thread.start()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Raises what a step raised."""
        # A lock is not fair, so the thread is also told to keep away from it.
        self._wanted = True
        try:
            with self._lock:
                if self._failure:
                    raise self._failure
                yield
        finally:
            self._wanted = False

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self._failure = None

    def _repeat(self, step: Callable[[], bool], seconds: float) -> None:
        more = False
        while not self._closed.wait(0 if more else seconds):
            more = False
            if not self._wanted:
                with self._lock:
                    try:
                        more = step()
                    except BaseException as error:
                        self._failure = error
                        return
