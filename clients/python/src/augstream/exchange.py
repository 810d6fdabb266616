"""Keeps batches in flight, and puts their replies back in order."""

import json
import logging
import threading
import time
import uuid
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import count
from typing import Any

from augstream.background import Background
from augstream.cluster import POLL_SECONDS, QUIET_SECONDS
from augstream.columns import columns_of
from augstream.connection import Connection, Headers, Service
from augstream.documents import read_document
from augstream.errors import RejectedError, ServiceError
from augstream.metrics import Meter
from augstream.order import Pick
from augstream.pipelines import Pipeline
from augstream.reader import Reader
from augstream.requests import Packing, Request, pack, parts
from augstream.seeds import signed
from augstream.timeouts import EXPIRY_SECONDS, Patience, Silence
from augstream.window import Answers

# A connection that has nothing to wait for would only fetch other loaders' replies.
_IDLE_SECONDS = 10
_DRAINED_AT_ONCE = 16

_log = logging.getLogger("augstream")


class Pending:
    """A batch that has been asked for."""

    def __init__(self, picks: list[Pick]) -> None:
        self.picks = picks
        self.answers: dict[int, Any] = {}
        self.sent_bytes = 0
        self.received_bytes = 0

    @property
    def missing(self) -> int:
        return len(self.picks) - len(self.answers)

    @property
    def size(self) -> int:
        """The most bytes that it takes on one topic."""
        return max(self.sent_bytes, self.received_bytes)


class Exchange:
    """One thread calls this. Between its calls another takes in the replies, since the broker
    deletes them, read or not.
    """

    def __init__(
        self,
        service: Service,
        threads: int,
        patience: Patience,
        meter: Meter,
        reader: Reader,
        stop: threading.Event,
    ) -> None:
        self._service = service
        self._reader = reader
        self._patience = patience
        self._meter = meter
        self._stop = stop
        self._headers: Headers = []
        # No other iterator has these names, so a stale reply is a stranger's.
        prefix = uuid.uuid4().hex
        self._names = (f"{prefix}-{number}".encode() for number in count())
        self._reading: deque[tuple[Pending, Future[Packing]]] = deque()
        self._unanswered: dict[bytes, tuple[Pending, Request]] = {}
        self._connection: Connection | None = None
        self._silence = Silence(min(QUIET_SECONDS, patience.seconds / 3))
        self._last_busy = time.monotonic()
        self._readers = ThreadPoolExecutor(threads, "augstream-reader")
        self._background = Background(self._drain, POLL_SECONDS)

    def close(self) -> None:
        self._readers.shutdown(wait=False, cancel_futures=True)
        self._background.close()
        self._disconnect()
        self._reading.clear()
        self._unanswered.clear()
        self._readers.shutdown()

    def pipelines(self) -> list[Pipeline]:
        """The job's, in its order. This comes before `begin`."""
        question = Pending([Pick(0, 0, False)])
        with self._background.paused():
            self._headers = [("describe", "pipelines")]
            self._submit(self._connect(), question, Request(None, [0]))
            self._wait_for(question)
        listed = json.loads(question.answers[0])["pipelines"]
        return [Pipeline(entry["name"], entry["digest"], entry.get("seed")) for entry in listed]

    def begin(self, pipeline: str | None, seed: int, epoch: int) -> None:
        stated = {"pipeline": pipeline, "seed": signed(seed), "epoch": epoch}
        self._headers = [(name, str(value)) for name, value in stated.items() if value is not None]

    def ask(self, picks: list[Pick]) -> Pending:
        batch = Pending(picks)
        with self._background.paused():
            topic = self._connect().requests
            for rows in parts(len(picks)):
                read = self._reader.task(picks[rows.start : rows.stop])
                self._reading.append((batch, self._readers.submit(pack, read, rows, topic)))
        return batch

    def answers(self, batch: Pending) -> Answers:
        """Waits for each sample of the batch, and meanwhile serves the others."""
        with self._background.paused():
            self._wait_for(batch)
        rejections = {row: r for row, r in batch.answers.items() if isinstance(r, RejectedError)}
        documents = [batch.answers[row] for row in range(len(batch.picks)) if row not in rejections]
        return Answers(columns_of(documents), rejections)

    def _wait_for(self, batch: Pending) -> None:
        start = time.monotonic()
        while True:
            connection = self._connect()
            self._send_what_is_read(connection, batch)
            if not batch.missing:
                return
            if self._is_reading(batch):
                wait([self._reading[0][1]], POLL_SECONDS)
                self._receive(connection, _DRAINED_AT_ONCE, 0)
                continue
            self._receive(connection, batch.missing, POLL_SECONDS)
            # Silence while the trainer paused is a reason to send again, but not to give up.
            if min(self._silence.seconds, time.monotonic() - start) > self._patience.seconds:
                raise ServiceError(self._no_job(connection))
            if self._silence.is_overdue():
                _log.warning("still waiting: %s", self._no_job(connection))
                self._disconnect()

    def _drain(self) -> bool:
        """Whether more may be there at once. Connecting and resending wait for the caller."""
        if self._reading or self._unanswered:
            self._last_busy = time.monotonic()
        connection = self._connection
        if connection is None:
            return False
        if connection.is_lost() or time.monotonic() - self._last_busy > _IDLE_SECONDS:
            self._silence.reset_resends()
            self._disconnect()
            return False
        self._send_what_is_read(connection, None)
        return self._receive(connection, _DRAINED_AT_ONCE, 0)

    def _connect(self) -> Connection:
        """A new connection claims the topics, which may be new too, and sends everything again."""
        self._last_busy = time.monotonic()
        if self._connection and self._connection.is_lost():
            self._silence.reset_resends()
            self._disconnect()
        if self._connection is None:
            self._connection = Connection(self._service, self._patience.seconds, self._stop)
            # Whole requests, so that samples are mixed with the same partners.
            for name, (_, request) in self._unanswered.items():
                self._send(self._connection, name, request)
            self._meter.add(resends=len(self._unanswered))
        return self._connection

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    def _is_reading(self, batch: Pending | None) -> bool:
        return any(pending is batch for pending, _ in self._reading)

    def _send_what_is_read(self, connection: Connection, due: Pending | None) -> None:
        while self._reading and self._reading[0][1].done():
            batch, future = self._reading[0]
            # A dataset's own error waits until the batches before it have been delivered.
            if future.exception() and not self._is_reading(due):
                return
            packing = future.result()
            self._reading.popleft()
            batch.answers.update(packing.rejections)
            for request in packing.requests:
                self._submit(connection, batch, request)

    def _submit(self, connection: Connection, batch: Pending, request: Request) -> None:
        name = next(self._names)
        self._unanswered[name] = batch, request
        batch.sent_bytes += len(request.value or b"")
        self._send(connection, name, request)

    def _send(self, connection: Connection, name: bytes, request: Request) -> None:
        expiry = ("expires-after", str(1000 * EXPIRY_SECONDS))
        connection.send(request.value, [("request", name), expiry, *self._headers])

    def _receive(self, connection: Connection, most: int, seconds: float) -> bool:
        """Whether anything came, for any loader."""
        replies = connection.receive(most, seconds)
        wanted = [self._take(headers, value) for headers, value in replies]
        if any(wanted):
            self._patience.answered = True
            connection.confirm()
        self._silence.count(broken=any(wanted) or not self._unanswered)
        return bool(replies)

    def _take(self, headers: dict[str, Any], value: bytes) -> bool:
        """Whether the reply was still wanted."""
        name = headers.get("request", b"")
        if name not in self._unanswered:
            return False
        batch, request = self._unanswered[name]
        # Where one sample passes the job's limit on a record, that sample is to blame.
        too_large = len(request.rows) == 1 and headers.get("rejected") == b"too_large"
        if "rejected-request" in headers and not too_large:
            advice = "" if request.value else " (is the job older than this client?)"
            raise ServiceError(f"the job refuses a request: {_rejection(value).reason}{advice}")
        row = request.rows[int(headers.get("position", 0))]
        if row in batch.answers:
            return False
        if "rejected" in headers:
            batch.answers[row] = _rejection(value)
        else:
            batch.answers[row] = value if "describe" in headers else read_document(value)
        batch.received_bytes += len(value)
        if all(other in batch.answers for other in reversed(request.rows)):
            del self._unanswered[name]
        return True

    def _no_job(self, connection: Connection) -> str:
        service, silence = self._service, self._silence.seconds
        return (
            f"the service at {service.cluster.bootstrap} has not answered for {silence:.0f} s: is"
            f" `augstream run --from {service.topic} --to {service.reply_topic}` running?"
            + connection.clients.last_error()
        )


def _rejection(value: bytes) -> RejectedError:
    fields = json.loads(value)
    return RejectedError(fields["id"], fields["reason"], fields["fault"])
