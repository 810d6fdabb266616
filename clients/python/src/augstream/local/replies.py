"""Reads the engine's answer to a batch."""

from bisect import bisect_right
from typing import Any

import numpy as np
from numpy.typing import NDArray

from augstream.columns import Column, Columns
from augstream.documents import DTYPES, MASK_BITS, unpack_masks
from augstream.local.memory import SharedMemory
from augstream.local.process import Message


class Reply:
    """It holds the batch's blocks from the start, so they are freed even if nobody reads it."""

    def __init__(self, message: Message, payload: bytes, memory: SharedMemory) -> None:
        self.rejections: list[Message] = message["rejections"]
        self.size = len(payload) + sum(size for _, size in message["blocks"])
        self._message = message
        self._payload = payload
        self._blocks = {offset: memory.block(offset, size) for offset, size in message["blocks"]}
        self._starts = sorted(self._blocks)

    def columns(self, metadata: dict[str, str]) -> Columns:
        ids, described = self._message["ids"], self._message["tensors"]
        tensors = {name: self._column(column) for name, column in described.items()}
        for name in [name for name in tensors if name.startswith(MASK_BITS)]:
            view = name.removeprefix(MASK_BITS)
            tensors["instance_masks" + view] = [
                None if bits is None or image is None else unpack_masks(bits, image, metadata)
                for bits, image in zip(tensors.pop(name), tensors["image" + view], strict=True)
            ]
        return Columns(ids, self._message["extras"], [metadata] * len(ids), tensors)

    def _column(self, column: Message) -> Column:
        if "stacked" in column:
            return self._array(*column["stacked"])
        return [cell and self._array(*cell) for cell in column["rows"]]

    def _array(self, code: str, shape: list[int], shared: bool, offset: int) -> NDArray[Any]:
        if not shared:
            return np.ndarray(shape, DTYPES[code], self._payload, offset)
        start = self._starts[bisect_right(self._starts, offset) - 1]
        return np.ndarray(shape, DTYPES[code], self._blocks[start], offset - start)
