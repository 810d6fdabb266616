"""Makes Kafka clients, and waits on them without hanging."""

import logging
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from confluent_kafka import Consumer, KafkaError, KafkaException, Message, Producer
from confluent_kafka.admin import AdminClient

from augstream.errors import ServiceError
from augstream.memory import warm_up_malloc
from augstream.prefetch import Stopped
from augstream.properties import KafkaConfig, client_settings

Client = TypeVar("Client", AdminClient, Consumer, Producer)
Result = TypeVar("Result")

# How long a call may block, and so how soon an abandoned iterator ends.
POLL_SECONDS = 0.02
# Before this, a service may just be starting.
QUIET_SECONDS = 10.0

_DEFAULT_BOOTSTRAP = "127.0.0.1:9092"
_COMMON: dict[str, Any] = {
    "client.id": "augstream-loader",
    "allow.auto.create.topics": False,
    "socket.nagle.disable": True,
    "reconnect.backoff.max.ms": 1000,
    "log_level": 0,  # what matters comes through error_cb, and is raised
}
_PRODUCER = {
    # A request that is lost is sent again, and one that is doubled does no harm.
    "acks": 1,
    "linger.ms": 0,
    # Each request is a record batch of its own, so that the topic's limit applies to it alone.
    "batch.num.messages": 1,
    "message.max.bytes": 1_000_000_000,
    "queue.buffering.max.kbytes": 2**31 - 1,  # the loader's window is the bound
    "message.timeout.ms": 60_000,
    "delivery.report.only.error": True,
}
_CONSUMER = {
    "group.id": "augstream-loader",  # librdkafka wants one, though nothing joins or commits
    "enable.auto.commit": False,
    "enable.auto.offset.store": False,
    "auto.offset.reset": "earliest",
    "max.partition.fetch.bytes": 8 << 20,
    "fetch.max.bytes": 16 << 20,
    "receive.message.max.bytes": 2**31 - 1,
    "queued.max.messages.kbytes": 128 << 10,
    # By default, fetching pauses for a second whenever that queue is full.
    "fetch.queue.backoff.ms": 20,
    "fetch.error.backoff.ms": 100,
}
# A file that is shared with other programs may have these, which would break delivery here.
_FIXED = {"auto.offset.reset", "enable.auto.commit", "enable.idempotence", "transactional.id"}
_REFUSALS = {KafkaError.TOPIC_AUTHORIZATION_FAILED, KafkaError.MSG_SIZE_TOO_LARGE}

_log = logging.getLogger("augstream")


class Cluster:
    """Where Kafka is, and how to log in."""

    def __init__(self, bootstrap: str | None, config: KafkaConfig) -> None:
        self.settings = {k: v for k, v in client_settings(config).items() if k not in _FIXED}
        stated = self.settings.pop("bootstrap.servers", None)
        self.bootstrap = bootstrap or stated or _DEFAULT_BOOTSTRAP


class Clients:
    """Makes the clients of one connection, and hears of their troubles."""

    def __init__(self, cluster: Cluster, stop: threading.Event) -> None:
        warm_up_malloc()
        self.bootstrap = cluster.bootstrap
        self.lost = False
        self._cluster = cluster
        self._stop = stop
        self._last_error = ""
        self._refusal: str | None = None

    def admin(self) -> AdminClient:
        return self._make(AdminClient, {}, {})

    def producer(self) -> Producer:
        return self._make(Producer, _PRODUCER, {"on_delivery": lambda error, _: self._hear(error)})

    def consumer(self, needed: Mapping[str, Any]) -> Consumer:
        return self._make(Consumer, _CONSUMER, needed)

    def records(
        self, consumer: Consumer, most: int, seconds: float = POLL_SECONDS
    ) -> list[Message]:
        """Those that arrive within a moment, and the ends of partitions if it reports them."""
        records = []
        for record in consumer.consume(most, seconds):
            error = record.error()
            if error is None or error.code() == KafkaError._PARTITION_EOF:
                records.append(record)
            else:
                self._hear(error)
        self.check()
        return records

    def result(self, admin: AdminClient, future: "Future[Result]", deadline: float) -> Result:
        """What an admin call returns. A `KafkaException` is the broker's answer."""
        notice = time.monotonic() + QUIET_SECONDS
        while not wait([future], POLL_SECONDS).done:
            admin.poll(0)
            self.check()
            if time.monotonic() > deadline:
                raise ServiceError(self.no_broker())
            if time.monotonic() > notice:
                _log.warning("still waiting: %s", self.no_broker())
                notice = deadline
        self.lost = False
        return future.result()

    def pause(self, seconds: float) -> None:
        self._stop.wait(seconds)
        self.check()

    def check(self) -> None:
        if self._stop.is_set():
            raise Stopped
        if self._refusal:
            raise ServiceError(f"can't use Kafka at {self.bootstrap}: {self._refusal}")

    def no_broker(self) -> str:
        return (
            f"no Kafka broker answers at {self.bootstrap}; start the service with"
            f" `augstream run --with-broker`, or name yours with bootstrap={self.last_error()}"
        )

    def last_error(self) -> str:
        return f" ({self._last_error})" if self._last_error else ""

    def _make(
        self, kind: type[Client], tuned: Mapping[str, Any], needed: Mapping[str, Any]
    ) -> Client:
        own: dict[str, Any] = {"bootstrap.servers": self.bootstrap, "error_cb": self._hear}
        try:
            return kind({**_COMMON, **tuned, **self._cluster.settings, **own, **needed})
        except KafkaException as error:
            raise ValueError(f"kafka_config: {error.args[0].str()}") from None

    def _hear(self, error: KafkaError | None) -> None:
        if error is None:
            return
        code, text = error.code(), error.str()
        if code == KafkaError._ALL_BROKERS_DOWN:
            self.lost = True
            return
        self._last_error = text
        # A login or handshake that a dying broker cuts short has these codes too.
        if (
            code in _REFUSALS
            or (code == KafkaError._AUTHENTICATION and "Local:" not in text)
            or (code == KafkaError._SSL and "certificate" in text)
        ):
            self._refusal = text
