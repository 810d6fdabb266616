"""Makes a loader's topics expire, so that its traffic doesn't fill the broker's disk."""

from contextlib import suppress

from augstream.errors import ServiceError
from augstream.topics import Forbidden, Topic, Topics

_MIB = 1 << 20
_KEPT_BYTES = 512 * _MIB
# `ingest` knows a loader's topic by its settings.
_KEPT_MILLISECONDS = 600_000


def claim(topics: Topics, requests: Topic, replies: Topic) -> None:
    """Bounds what both keep, unless they expire already. Kept records are never put at risk."""
    shares = {replies: _KEPT_BYTES, requests: max(32 * _MIB, _KEPT_BYTES // requests.partitions)}
    unbounded = [topic for topic in shares if not topic.expires]
    for topic in unbounded:
        # Loaders' requests may have reached a restarted broker's new topics before this.
        if any("request" not in headers for headers in topics.headers(topic)):
            raise ServiceError(
                f"the topic {topic.name} holds records that are kept for ever, as those of"
                " `ingest` are, and a loader's traffic would fill the disk there; give the job"
                " (--from, --to) and the loader topics of their own"
            )
    for topic in unbounded:
        needed = {"retention.ms": _KEPT_MILLISECONDS, "retention.bytes": shares[topic]}
        # These only free the disk sooner, and managed brokers such as MSK Serverless forbid them.
        wanted = {
            "file.delete.delay.ms": 0,
            "segment.bytes": max(64 * _MIB, topic.max_message_bytes),
        }
        try:
            topics.set(topic.name, needed | wanted)
        except Forbidden:
            topics.set(topic.name, needed)
            for key, value in wanted.items():
                with suppress(Forbidden):
                    topics.set(topic.name, {key: value})
