"""The memory that an engine writes batches into, and the trainer uses in place."""

import mmap
import os
import tempfile
import threading
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

_SEGMENT_BYTES = 1 << 30

_lent: "weakref.WeakValueDictionary[int, NDArray[Any]]" = weakref.WeakValueDictionary()
_forking = threading.local()


class SharedMemory:
    """A file with no name, which vanishes with the last process that has it, however that ends."""

    def __init__(self, free: Callable[[int], None]) -> None:
        """`free` gets a block's offset once nothing refers to it, on any thread."""
        self._free = free
        self._segments: dict[int, mmap.mmap] = {}
        if hasattr(os, "memfd_create"):
            self.descriptor = os.memfd_create("augstream")
        else:
            with tempfile.TemporaryFile() as file:
                self.descriptor = os.dup(file.fileno())

    def block(self, offset: int, size: int) -> NDArray[np.uint8]:
        start = offset - offset % _SEGMENT_BYTES
        if start not in self._segments:
            self._segments[start] = mmap.mmap(self.descriptor, _SEGMENT_BYTES, offset=start)
        # Every view, and every tensor made of one, keeps this array alive.
        block = np.frombuffer(self._segments[start], np.uint8, size, offset - start)
        weakref.finalize(block, self._free, offset)
        _lent[id(block)] = block
        return block

    def close(self) -> None:
        """Blocks that are in use stay valid."""
        os.close(self.descriptor)
        self._segments.clear()


def _before_fork() -> None:
    """A child inherits the batches in use, so they may not be written over while it lives."""
    blocks = [reference() for reference in _lent.valuerefs()]
    _forking.held = (blocks, *os.pipe()) if blocks else None


def _after_fork() -> None:
    if _forking.held:
        (blocks, ours, childs), _forking.held = _forking.held, None
        os.close(childs)
        threading.Thread(target=_hold, args=(blocks, ours), name="augstream", daemon=True).start()


def _hold(blocks: list[Any], pipe: int) -> None:
    os.read(pipe, 1)
    os.close(pipe)
    blocks.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork)
