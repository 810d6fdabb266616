"""Runs a source of batches on a thread of its own, ahead of the trainer."""

import os
import queue
import threading
import time
import weakref
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from typing import Any, Generic, TypeVar

from augstream.errors import AugstreamError
from augstream.metrics import Meter

Item = TypeVar("Item")

# A long wait is counted as it goes, so that a dashboard shows it.
_COUNT_SECONDS = 0.5
# The thread ends by itself later if a dataset holds it up for longer.
_JOIN_SECONDS = 5


class Stopped(Exception):
    """Unwinds a source that nobody reads any more."""


class Prefetcher(Generic[Item]):
    """Dropping this stops the thread, so the source must watch the event, and not refer to it."""

    def __init__(
        self, source: Callable[[threading.Event], Generator[Item, None, None]], meter: Meter
    ) -> None:
        self.exhausted = False
        self._meter = meter
        self._ready: queue.Queue[tuple[Any, BaseException | None]] = queue.Queue(1)
        stop = threading.Event()
        thread = threading.Thread(
            target=_fill, args=(source(stop), self._ready, stop), name="augstream", daemon=True
        )
        thread.start()
        self._process = os.getpid()
        self.close = weakref.finalize(self, _halt, self._process, thread, self._ready, stop)

    def take(self) -> Item:
        """Raises what the source raised, and `StopIteration` at its end."""
        if os.getpid() != self._process:
            raise AugstreamError(
                "this iterator belongs to the process that made it, and its threads do not survive"
                " a fork: make a new iterator in the child"
            )
        while self.close.alive:
            start = time.monotonic()
            try:
                item, error = self._ready.get(timeout=_COUNT_SECONDS)
            except queue.Empty:
                continue
            finally:
                self._meter.add(wait_seconds=time.monotonic() - start)
            if error is None:
                return item  # type: ignore[no-any-return]
            self.exhausted = isinstance(error, StopIteration)
            self.close()
            try:
                raise error
            finally:
                del error  # its traceback holds this frame
        raise StopIteration


def _fill(
    source: Generator[Any, None, None], ready: "queue.Queue[Any]", stop: threading.Event
) -> None:
    try:
        with closing(source):
            while not stop.is_set():
                ready.put((next(source), None))
    except BaseException as error:
        if not stop.is_set():
            ready.put((None, error))


def _halt(
    process: int, thread: threading.Thread, ready: "queue.Queue[Any]", stop: threading.Event
) -> None:
    # A forked child has no such thread, and may find its locks held.
    if os.getpid() != process:
        return
    stop.set()
    # The thread puts at most one more item, and this makes room for it.
    with suppress(queue.Empty):
        ready.get_nowait()
    if thread is not threading.current_thread():
        thread.join(_JOIN_SECONDS)
