"""Reads the service's safetensors documents in place.

The `safetensors` package would copy each tensor, and shows metadata only for files.
"""

import json
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from augstream.errors import AugstreamError

# NumPy has no bfloat16, so its bits travel as this type, which the service has no other use for.
BFLOAT16 = np.dtype("<u2")

DTYPES: dict[str, np.dtype[Any]] = {
    "U8": np.dtype("u1"),
    "F16": np.dtype("<f2"),
    "BF16": BFLOAT16,
    "F32": np.dtype("<f4"),
    "F64": np.dtype("<f8"),
    "I32": np.dtype("<i4"),
    "I64": np.dtype("<i8"),
}
_FORMAT = "1"
MASK_BITS = "instance_mask_bits"


class Document(NamedTuple):
    """One augmented sample. Its tensors are read-only views of the record."""

    metadata: dict[str, str]
    tensors: dict[str, NDArray[Any]]


def read_document(record: bytes) -> Document:
    try:
        start = 8 + int.from_bytes(record[:8], "little")
        header = json.loads(record[8:start].decode())
        metadata = header.pop("__metadata__")
        if metadata["format"] != _FORMAT:
            raise AugstreamError(
                f"the service writes format {metadata['format']}, and this client reads {_FORMAT}"
            )
        tensors = {name: _tensor(record, start, entry) for name, entry in header.items()}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise AugstreamError("a record is not one of augstream's tensor documents") from error
    for name in [name for name in tensors if name.startswith(MASK_BITS)]:
        view = name.removeprefix(MASK_BITS)
        image = tensors["image" + view]
        tensors["instance_masks" + view] = unpack_masks(tensors.pop(name), image, metadata)
    return Document(metadata, tensors)


def unpack_masks(bits: NDArray[Any], image: NDArray[Any], metadata: dict[str, str]) -> NDArray[Any]:
    return np.unpackbits(bits, axis=-1, count=image.shape[2 if metadata["layout"] == "chw" else 1])


def _tensor(record: bytes, start: int, entry: dict[str, Any]) -> NDArray[Any]:
    offset = start + entry["data_offsets"][0]
    return np.ndarray(entry["shape"], DTYPES[entry["dtype"]], record, offset)
