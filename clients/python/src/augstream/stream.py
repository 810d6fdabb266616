"""Batches from an ordinary output topic, which any number of trainers can read."""

import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import islice
from typing import Any, Literal

from confluent_kafka import TopicPartition

from augstream.cluster import Clients, Cluster
from augstream.collation import Collator
from augstream.columns import columns_of
from augstream.documents import Document, read_document
from augstream.duplicates import Duplicates
from augstream.errors import ServiceError
from augstream.metrics import Meter, Stats
from augstream.prefetch import Prefetcher
from augstream.properties import KafkaConfig
from augstream.ranks import checked_rank
from augstream.tensors import Tensors
from augstream.topics import Topics


class Stream:
    """Reads what a job wrote for `ingest` or another producer. It sends and commits nothing.

    Args:
        topic: the job's `--to`.
        start: "earliest" for all that the topic holds, or "latest" for what comes from now on.
        until_end: stops after the records that are there when an iterator starts.
        rank, world_size: divide the topic's partitions among the ranks of one training.
        timeout: seconds without a record after which it raises; None waits for ever.

    The other arguments are as in `Loader`.
    """

    def __init__(
        self,
        topic: str,
        batch_size: int = 1,
        *,
        bootstrap: str | None = None,
        kafka_config: KafkaConfig = None,
        start: Literal["earliest", "latest"] = "earliest",
        until_end: bool = False,
        rank: int | None = None,
        world_size: int | None = None,
        drop_last: bool = False,
        collate_fn: Callable[[list[dict[str, Any]]], Any] | None = None,
        device: Any = None,
        pin_memory: bool = False,
        normalize: bool = True,
        numpy: bool = False,
        timeout: float | None = 60,
    ) -> None:
        if batch_size < 1:
            raise ValueError("batch_size must be 1 or more")
        if start not in ("earliest", "latest"):
            raise ValueError("start must be 'earliest' or 'latest'")
        self.topic = topic
        self.batch_size = batch_size
        self._cluster = Cluster(bootstrap, kafka_config)
        self._from_end = start == "latest"
        self._until_end = until_end
        self._rank, self._world_size = checked_rank(rank, world_size)
        self._fewest = batch_size if drop_last else 1
        self._collator = Collator(Tensors(device, pin_memory, numpy), normalize, collate_fn)
        self._timeout = timeout or float("inf")
        self._meter = Meter(topic, None, self._rank)

    @property
    def stats(self) -> Stats:
        return self._meter.stats

    def __iter__(self) -> Iterator[Any]:
        with closing(Prefetcher(self._gather, self._meter)) as prefetcher:
            for gathered, images in iter(prefetcher.take, None):
                self._meter.add(batches=1, images=images)
                yield self._collator.finish(gathered)

    def _gather(self, stop: threading.Event) -> Generator[tuple[Any, int], None, None]:
        with closing(self._documents(Clients(self._cluster, stop))) as documents:
            while len(batch := list(islice(documents, self.batch_size))) >= self._fewest:
                epochs = [int(document.metadata["epoch"]) for document in batch]
                yield self._collator.gather(columns_of(batch), epoch=epochs), len(batch)

    def _documents(self, clients: Clients) -> Generator[Document, None, None]:
        starts, ends = self._stretches(clients)
        with (
            closing(clients.consumer({"enable.partition.eof": self._until_end})) as consumer,
            closing(Duplicates()) as duplicates,
        ):
            consumer.assign([TopicPartition(self.topic, *start) for start in starts.items()])
            heard = time.monotonic()
            while ends:
                records = clients.records(consumer, self.batch_size)
                for record in records:
                    partition, offset = record.partition() or 0, record.offset() or 0
                    # The end of a partition is reported with the offset that comes next.
                    if offset >= ends.get(partition, 0):
                        ends.pop(partition, None)
                    elif record.error() is None:
                        headers, value = dict(record.headers() or ()), record.value() or b""
                        if "request" not in headers and not duplicates.is_repeat(headers, value):
                            yield read_document(value)
                if records:
                    heard = time.monotonic()
                elif time.monotonic() - heard > self._timeout:
                    raise ServiceError(
                        f"nothing has arrived on the topic {self.topic} at {clients.bootstrap} for"
                        f" {self._timeout:g} s; to stop at its end, pass until_end=True"
                        + clients.last_error()
                    )

    def _stretches(self, clients: Clients) -> tuple[dict[int, int], dict[int, float]]:
        """The first offset of each of this rank's partitions, and the one that it stops at."""
        with Topics(clients, self._timeout) as topics:
            count = topics.partitions(self.topic)
            if count < self._world_size:
                raise ValueError(
                    f"{self.topic} has {count} partitions for {self._world_size} ranks"
                )
            own = range(self._rank, count, self._world_size)
            starts = topics.offsets(self.topic, own, self._from_end, committed=True)
            ends = topics.offsets(self.topic, own, True, committed=True)
        stops = {
            p: end if self._until_end else float("inf") for p, end in zip(own, ends, strict=True)
        }
        return dict(zip(own, starts, strict=True)), stops
