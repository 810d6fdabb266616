"""One iterator's line to the service."""

import os
import random
import socket
import threading
import zlib
from itertools import count
from typing import Any, NamedTuple

from confluent_kafka import KafkaException, TopicPartition

from augstream.cluster import Clients, Cluster
from augstream.errors import ServiceError
from augstream.ranks import current_rank
from augstream.retention import claim
from augstream.retriable import is_retriable
from augstream.topics import Topics

Headers = list[tuple[str, Any]]


class Service(NamedTuple):
    """A job's two topics, and the rank that uses them."""

    cluster: Cluster
    topic: str
    reply_topic: str
    rank: int


class Connection:
    """Sends requests round the input's partitions, and reads one partition of the output."""

    def __init__(self, service: Service, seconds: float, stop: threading.Event) -> None:
        self.clients = Clients(service.cluster, stop)
        with Topics(self.clients, seconds) as topics:
            self.requests = topics.describe(service.topic)
            replies = topics.describe(service.reply_topic)
            claim(topics, self.requests, replies)
            partition = (_training() + service.rank) % replies.partitions
            (end,) = topics.offsets(replies.name, range(partition, partition + 1), end=True)
        self._confirmed = False
        self._stale = False
        self._reply_header = ("reply-partition", str(partition))
        self._turns = count(random.SystemRandom().randrange(self.requests.partitions))
        self._producer = self.clients.producer()
        # A job that writes in transactions would hold replies back until its next checkpoint.
        self._consumer = self.clients.consumer({"isolation.level": "read_uncommitted"})
        self._consumer.assign([TopicPartition(replies.name, partition, end)])

    def send(self, value: bytes | None, headers: Headers) -> None:
        topic, partition = self.requests.name, next(self._turns) % self.requests.partitions
        headers = [*headers, self._reply_header]
        try:
            self._producer.produce(topic, value, partition=partition, headers=headers)
        except KafkaException as refusal:
            error = refusal.args[0]
            if not is_retriable(error):
                raise ServiceError(f"can't write to the topic {topic}: {error.str()}") from None
            self._stale = True

    def receive(self, most: int, seconds: float) -> list[tuple[dict[str, Any], bytes]]:
        """The headers and values that arrive within that time, other loaders' included."""
        records = self.clients.records(self._consumer, most, seconds)
        return [(dict(record.headers() or ()), record.value() or b"") for record in records]

    def confirm(self) -> None:
        """A reply has come, so what went wrong while connecting is past."""
        if not self._confirmed:
            self._producer.poll(0)
            self._confirmed, self.clients.lost = True, False

    def is_lost(self) -> bool:
        """Whether the topic has gone, or no broker could be reached for a time.

        The latter counts only after the first reply, since a client says so too when just the
        first of a name's addresses refuses, as ::1 may for localhost.
        """
        self._producer.poll(0)
        return self._stale or (self.clients.lost and self._confirmed)

    def close(self) -> None:
        self._producer.purge(blocking=False)
        self._producer.poll(0)
        self._consumer.close()
        # The producer has no close(), and a traceback may keep this object.
        del self._producer, self._consumer


def _training() -> int:
    """The same number for all ranks of a training, so that they read different partitions."""
    meeting = [os.environ.get("MASTER_ADDR", ""), os.environ.get("MASTER_PORT", "")]
    if not all(meeting):
        meeting = [
            socket.gethostname(),
            str(os.getppid() if current_rank()[1] > 1 else os.getpid()),
        ]
    return zlib.crc32(":".join(meeting).encode())
