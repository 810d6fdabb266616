"""Packs a batch's samples into requests."""

from collections.abc import Callable
from typing import NamedTuple

from augstream import tar
from augstream.errors import RejectedError
from augstream.reader import Turn
from augstream.samples import encode, id_of
from augstream.topics import Topic

# As `ingest` forms records. Steps that mix samples take their partners from the same request.
_MOST_SAMPLES = 32
_MOST_BYTES = 32 << 20
# What a topic that `run` creates allows beyond the job's own limit on a record.
_ENVELOPE_BYTES = 1 << 20
_HEADER_BYTES = 1024


class Request(NamedTuple):
    """A tar, and the row in its batch of each sample in it. A question to the job has no tar."""

    value: bytes | None
    rows: list[int]


class Packing(NamedTuple):
    requests: list[Request]
    rejections: dict[int, RejectedError]


def parts(size: int) -> list[range]:
    """A batch's rows, cut evenly so that no sample is left without partners."""
    count = -(-size // _MOST_SAMPLES)
    return [range(size * part // count, size * (part + 1) // count) for part in range(count)]


def pack(read: Callable[[], list[Turn]], rows: range, topic: Topic) -> Packing:
    """One request, or several where the samples are large."""
    largest = topic.max_message_bytes - _HEADER_BYTES
    beyond_envelope = topic.max_message_bytes - _ENVELOPE_BYTES
    roomy = min(_MOST_BYTES, beyond_envelope if beyond_envelope > _HEADER_BYTES else largest)
    packing = Packing([], {})
    groups: list[tuple[list[bytes], list[int]]] = []
    stems: set[str] = set()
    filled = 0
    for row, (item, index, repeat) in zip(rows, read(), strict=True):
        if isinstance(item, RejectedError):
            packing.rejections[row] = item
            continue
        pieces = encode(item, index, repeat, stems)
        size = sum(map(len, pieces))
        if size + len(tar.END) > largest:
            reason = (
                f"the sample takes {size} bytes, beyond the limit of {topic.max_message_bytes}"
                f" on the topic {topic.name} (raise its max.message.bytes)"
            )
            packing.rejections[row] = RejectedError(id_of(item, index), reason, "too_large")
            continue
        if not groups or filled + size > roomy:
            groups.append(([], []))
            filled = len(tar.END)
        groups[-1][0].extend(pieces)
        groups[-1][1].append(row)
        filled += size
    packing.requests.extend(Request(b"".join([*pieces, tar.END]), held) for pieces, held in groups)
    return packing
