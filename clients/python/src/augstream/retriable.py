"""Which of Kafka's errors pass with time."""

from confluent_kafka import KafkaError

# The codes that the table of errors in Kafka's protocol guide marks as retriable. They are numbers
# since the client has no name for some, and its own `retriable()` is set only by a few calls.
_BROKERS = {2, 3, 5, 6, 7, 9, 13, 14, 15, 16, 19, 20, 41, 51, 56, 70, 71, 72, 74, 75, 78, 80, 83}
_BROKERS |= {84, 88, 89, 100, 103, 106, 122, 123, 133}
# librdkafka's own, for a broker that it can't reach.
UNREACHABLE = {
    KafkaError._ALL_BROKERS_DOWN,
    KafkaError._RESOLVE,
    KafkaError._TIMED_OUT,
    KafkaError._TIMED_OUT_QUEUE,
    KafkaError._TRANSPORT,
}
# And for metadata that is missing or out of date.
_STALE = {
    KafkaError.BROKER_NOT_AVAILABLE,
    KafkaError._DESTROY,
    -137,  # _DESTROY_BROKER, which older clients lack
    KafkaError._NOENT,  # "No leaders found"
    KafkaError._OUTDATED,
    KafkaError._RETRY,
    KafkaError._UNKNOWN_BROKER,
    KafkaError._UNKNOWN_PARTITION,
    KafkaError._UNKNOWN_TOPIC,
    KafkaError._WAIT_CACHE,
}
_ALL = _BROKERS | UNREACHABLE | _STALE


def is_retriable(error: KafkaError) -> bool:
    return error.code() in _ALL or error.retriable()
