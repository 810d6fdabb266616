"""Looks at topics and changes their settings, through restarts of the broker."""

import logging
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import closing
from typing import Any, NamedTuple

from confluent_kafka import IsolationLevel, KafkaError, KafkaException, TopicCollection
from confluent_kafka import TopicPartition as Partition
from confluent_kafka.admin import (
    AlterConfigOpType,
    ConfigEntry,
    ConfigResource,
    OffsetSpec,
    ResourceType,
)

from augstream.cluster import QUIET_SECONDS, Clients
from augstream.errors import ServiceError
from augstream.retriable import UNREACHABLE, is_retriable

_RETRY_SECONDS = 0.2
# What a broker's policy, or a managed service's, answers to a setting that it doesn't allow.
_FORBIDDEN = {KafkaError.POLICY_VIOLATION, KafkaError.INVALID_CONFIG, KafkaError.INVALID_REQUEST}
# Kafka's default, for a broker that doesn't show the setting.
_MAX_MESSAGE_BYTES = 1_048_588

_log = logging.getLogger("augstream")


class Forbidden(ServiceError):
    """The broker doesn't allow a setting, or its value."""


class Topic(NamedTuple):
    name: str
    partitions: int
    max_message_bytes: int
    expires: bool


class Topics:
    """An admin client, for the start of an iterator. It waits for a service that is starting."""

    def __init__(self, clients: Clients, seconds: float) -> None:
        self._clients = clients
        self._admin = clients.admin()
        self._deadline = time.monotonic() + seconds

    def __enter__(self) -> "Topics":
        return self

    def __exit__(self, *exception: object) -> None:
        # The client has no close(), and a traceback may keep this object.
        del self._admin

    def partitions(self, name: str) -> int:
        topics = TopicCollection([name])
        (description,) = self._ask(name, "describe", "describe_topics", topics)
        return len(description.partitions)

    def describe(self, name: str) -> Topic:
        partitions = self.partitions(name)
        resources = [ConfigResource(ResourceType.TOPIC, name)]
        (config,) = self._ask(name, "read the settings of", "describe_configs", resources)
        values = {key: entry.value for key, entry in config.items() if entry.value is not None}
        expires = any(int(values.get(key, -1)) >= 0 for key in ("retention.ms", "retention.bytes"))
        largest = int(values.get("max.message.bytes", _MAX_MESSAGE_BYTES))
        return Topic(name, partitions, largest, expires)

    def offsets(
        self, name: str, partitions: range, end: bool, committed: bool = False
    ) -> list[int]:
        """Where each partition starts, or ends."""
        spec = OffsetSpec.latest() if end else OffsetSpec.earliest()
        specs = {Partition(name, number): spec for number in partitions}
        level = IsolationLevel.READ_COMMITTED if committed else IsolationLevel.READ_UNCOMMITTED
        found = self._ask(name, "read the offsets of", "list_offsets", specs, isolation_level=level)
        return [entry.offset for entry in found]

    def headers(self, topic: Topic) -> Iterator[dict[str, Any]]:
        """Those of every record that it holds."""
        every = range(topic.partitions)
        starts, ends = (self.offsets(topic.name, every, end) for end in (False, True))
        unread = {number for number in every if starts[number] < ends[number]}
        if not unread:
            return
        needed = {"enable.partition.eof": True, "isolation.level": "read_uncommitted"}
        with closing(self._clients.consumer(needed)) as consumer:
            consumer.assign([Partition(topic.name, number, starts[number]) for number in unread])
            while unread:
                for record in self._clients.records(consumer, 1):
                    if record.error() is None:
                        yield dict(record.headers() or ())
                    if record.error() or (record.offset() or 0) >= ends[record.partition() or 0]:
                        unread.discard(record.partition() or 0)
                if time.monotonic() > self._deadline:
                    raise ServiceError(self._clients.no_broker())

    def set(self, name: str, settings: Mapping[str, int]) -> None:
        entries = [
            ConfigEntry(key, str(value), incremental_operation=AlterConfigOpType.SET)
            for key, value in settings.items()
        ]
        resources = [ConfigResource(ResourceType.TOPIC, name, incremental_configs=entries)]
        action = "set " + ", ".join(f"{key}={value}" for key, value in settings.items()) + " on"
        self._ask(name, action, "incremental_alter_configs", resources)

    def _ask(self, name: str, action: str, call: str, subject: Any, **options: Any) -> list[Any]:
        notice = time.monotonic() + QUIET_SECONDS
        while True:
            futures: dict[Any, Future[Any]] = getattr(self._admin, call)(
                subject, request_timeout=QUIET_SECONDS, **options
            )
            try:
                return [
                    self._clients.result(self._admin, f, self._deadline) for f in futures.values()
                ]
            except KafkaException as refusal:
                error = refusal.args[0]
                problem = self._problem(error, action, name)
                if not is_retriable(error):
                    kind = Forbidden if error.code() in _FORBIDDEN else ServiceError
                    raise kind(problem) from None
            if time.monotonic() > notice:
                _log.warning("still waiting: %s", problem)
                notice = float("inf")
            self._clients.pause(_RETRY_SECONDS)
            if time.monotonic() > self._deadline:
                raise ServiceError(problem)
            # A client refuses leaders older than those it knows, as a new broker's may be.
            self._admin = self._clients.admin()

    def _problem(self, error: KafkaError, action: str, name: str) -> str:
        bootstrap = self._clients.bootstrap
        if error.code() == KafkaError.UNKNOWN_TOPIC_OR_PART:
            return (
                f"there is no topic {name} at {bootstrap}, so the service is not running: is it"
                " the --from or --to of `augstream run`?"
            )
        if error.code() in UNREACHABLE:
            return self._clients.no_broker()
        return f"can't {action} the topic {name} at {bootstrap}: {error.str()}"
