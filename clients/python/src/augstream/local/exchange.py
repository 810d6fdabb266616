"""Has the local engine make an iterator's batches."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from augstream import tar
from augstream.errors import RejectedError, ServiceError
from augstream.local.engine import Call, engine
from augstream.local.pipeline import LocalPipeline
from augstream.order import Pick
from augstream.pipelines import Pipeline
from augstream.prefetch import Stopped
from augstream.reader import Reader, Turn
from augstream.references import Reference
from augstream.requests import parts
from augstream.samples import encode
from augstream.seeds import signed
from augstream.window import Answers

_POLL_SECONDS = 0.1
# What one of Java's arrays holds.
_MOST_PAYLOAD_BYTES = 2**31 - 16


class Asked:
    """A batch that has been asked for. Its `size` is known once it is answered."""

    def __init__(self, picks: list[Pick], call: Future[Call]) -> None:
        self.picks = picks
        self.call = call
        self.size = 0


class LocalExchange:
    """One thread calls this, and one other reads the dataset."""

    def __init__(
        self, pipeline: LocalPipeline, timeout: float | None, reader: Reader, stop: threading.Event
    ) -> None:
        self._pipeline = pipeline
        self._reader = reader
        self._timeout = timeout or float("inf")
        self._stop = stop
        self._draws: dict[str, int] = {}
        self._open: set[Call] = set()
        self._thread = ThreadPoolExecutor(1, "augstream-reader")

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        while self._open:
            engine().cancel(self._open.pop())

    def pipelines(self) -> list[Pipeline]:
        return [self._pipeline.found]

    def begin(self, pipeline: str | None, seed: int, epoch: int) -> None:
        self._draws = {"seed": signed(seed), "epoch": epoch}

    def ask(self, picks: list[Pick]) -> Asked:
        return Asked(picks, self._thread.submit(self._submit, self._reader.task(picks)))

    def answers(self, batch: Asked) -> Answers:
        call: Call = self._result(batch.call, float("inf"))
        reply = self._result(call.answer, self._timeout)
        self._open.remove(call)
        batch.size = max(len(call.payload), reply.size)
        rejections = call.rejections | {
            each["row"]: RejectedError(each["id"], each["reason"], each["fault"])
            for each in reply.rejections
        }
        return Answers(reply.columns(self._pipeline.metadata), rejections)

    def _result(self, future: Future[Any], seconds: float) -> Any:
        start = time.monotonic()
        while not wait([future], _POLL_SECONDS).done:
            if self._stop.is_set():
                raise Stopped
            if time.monotonic() - start > seconds:
                raise ServiceError(f"the engine has not answered for {seconds:g} s")
        return future.result()

    def _submit(self, read: Callable[[], list[Turn]]) -> Call:
        call = Call(self._pipeline.session)
        entries: list[dict[str, Any] | None] = []
        tars: list[bytes] = []
        filled = 0
        for row, (item, index, repeat) in enumerate(read()):
            if isinstance(item, Reference):
                entries.append(item | {"repeat": repeat} if repeat else item)
            elif isinstance(item, RejectedError):
                entries.append(None)
                call.rejections[row] = item
            else:
                pieces = [*encode(item, index, repeat, set()), tar.END]
                length = sum(map(len, pieces))
                entries.append({"id": str(index), "offset": filled, "length": length})
                tars += pieces
                filled += length
        if filled > _MOST_PAYLOAD_BYTES:
            raise ValueError(
                "a batch's files take over 2 GiB: use smaller batches, or an ImageFolder or Shards"
            )
        records = [entries[rows.start : rows.stop] for rows in parts(len(entries))]
        call.request, call.payload = {**self._draws, "records": records}, b"".join(tars)
        self._open.add(call)
        engine().submit(call)
        return call
