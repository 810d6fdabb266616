"""An epoch's batches, asked for ahead and rid of what was rejected."""

import logging
import random
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

from augstream.columns import Columns
from augstream.errors import RejectedError, ServiceError
from augstream.metrics import Meter
from augstream.order import REPEAT_LIMIT, Pick
from augstream.pipelines import Pipeline

# So many rejections in a row are not bad files, but a pipeline or a limit that fits no sample.
_MOST_IN_A_ROW = 1000
_STAND_IN_TRIES = 10
# No batch is asked for once this much is on its way. It is half of what a reply partition keeps,
# since the last batch may go beyond it.
_MOST_BYTES = 256 << 20

_log = logging.getLogger("augstream")


class Answers(NamedTuple):
    """A batch's outputs, and by row what is not among them."""

    outputs: Columns
    rejections: dict[int, RejectedError]


class Delivered(NamedTuple):
    picks: list[Pick]
    outputs: Columns


class Augmenter(Protocol):
    """The service or the local engine. What `ask` returns has `picks`, and a `size` in bytes."""

    def pipelines(self) -> list[Pipeline]: ...

    def begin(self, pipeline: str | None, seed: int, epoch: int) -> None: ...

    def ask(self, picks: list[Pick]) -> Any: ...

    def answers(self, batch: Any) -> Answers: ...

    def close(self) -> None: ...


class Window:
    """Keeps up to `size` batches in flight, or fewer where they are large.

    `stand_ins` is the dataset's length where a step may not be left out, and else 0.
    """

    def __init__(
        self,
        exchange: Augmenter,
        pipeline: Pipeline,
        size: int,
        skip: bool,
        stand_ins: int,
        meter: Meter,
    ) -> None:
        self._exchange = exchange
        self._pipeline = pipeline
        self._size = size
        self._skip = skip
        self._stand_ins = stand_ins
        self._meter = meter
        self._in_a_row = 0
        self._sample_bytes = 0.0

    def deliver(self, batches: Iterator[list[Pick]]) -> Iterator[Delivered | None]:
        """None for a batch of which all was skipped."""
        # It opens gradually, so that a look at the first batch costs the service little.
        width = 1
        window: deque[Any] = deque()
        self._fill(window, width, batches)
        while window:
            batch = window.popleft()
            delivered = self._sift(batch) or self._stand_in(batch.picks)
            self._sample_bytes = max(self._sample_bytes, batch.size / max(1, len(batch.picks)))
            del batch
            width = min(2 * width, self._size)
            self._fill(window, width, batches)
            yield delivered

    def _fill(self, window: deque[Any], width: int, batches: Iterator[list[Pick]]) -> None:
        samples = sum(len(batch.picks) for batch in window)
        while len(window) < width and samples * self._sample_bytes < _MOST_BYTES:
            if (picks := next(batches, None)) is None:
                return
            window.append(self._exchange.ask(picks))
            samples += len(picks)

    def _sift(self, batch: Any) -> Delivered | None:
        outputs, rejections = self._exchange.answers(batch)
        for digest in {metadata["pipeline"] for metadata in outputs.metadata}:
            self._pipeline.check(digest)
        picks = []
        for row, pick in enumerate(batch.picks):
            if row in rejections:
                self._pass_over(rejections[row])
            else:
                self._in_a_row = 0
                picks.append(pick)
        return Delivered(picks, outputs) if picks else None

    def _pass_over(self, rejection: RejectedError) -> None:
        self._meter.add(rejected=1)
        if not self._skip:
            raise rejection
        self._in_a_row += 1
        if self._in_a_row >= _MOST_IN_A_ROW:
            raise ServiceError(f"{self._in_a_row} samples in a row were rejected, as {rejection}")
        _log.warning("skipped %s", rejection)

    def _stand_in(self, lost: list[Pick]) -> Delivered | None:
        """Other samples, which depend only on the lost ones, so a resumed run gets the same."""
        if not self._stand_ins or not lost:
            return None
        draws = random.Random(lost[0].item)
        for _ in range(_STAND_IN_TRIES):
            picks = [
                Pick(draws.randrange(self._stand_ins), REPEAT_LIMIT + row, True)
                for row in range(len(lost))
            ]
            if delivered := self._sift(self._exchange.ask(picks)):
                return delivered
        raise ServiceError("a whole batch was rejected, and so was every sample tried in its place")
