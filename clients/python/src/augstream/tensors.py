"""Makes the tensors that the trainer gets, by one copy at most."""

import json
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from augstream.documents import BFLOAT16
from augstream.memory import Recycler

# Read-only arrays are views of a record, and are copied. Others are the trainer's to keep.
Rows = NDArray[Any] | Sequence[NDArray[Any]]


class Levels(NamedTuple):
    """`value * scale + shift` is `(value / 255 - mean) / std`. Both broadcast over an image."""

    scale: NDArray[np.float32]
    shift: NDArray[np.float32]


@lru_cache(maxsize=16)
def levels(mean: str, std: str, layout: str, width: int) -> Levels:
    means, deviations = np.array(json.loads(mean)), np.array(json.loads(std))

    def shaped(values: NDArray[Any]) -> NDArray[np.float32]:
        # A whole row for hwc, since NumPy is slow where the innermost loop is short.
        wide = values.reshape(-1, 1, 1) if layout == "chw" else np.tile(values, (width, 1))
        return wide.astype(np.float32)

    return Levels(shaped(1 / (255 * deviations)), shaped(-means / deviations))


class Staged(NamedTuple):
    """A tensor that has yet to move to its device, and to be normalised there."""

    tensor: Any
    levels: Levels | None


class Tensors:
    """Makes PyTorch's tensors, or NumPy's arrays where there is no PyTorch or `numpy` is set."""

    def __init__(self, device: Any, pin_memory: bool, numpy: bool) -> None:
        self._torch: Any = None
        self._device = None
        self._pinned = False
        self.gpu: int | None = None
        self._recycler = Recycler()
        if not numpy and find_spec("torch"):
            import torch

            self._torch = torch
            target = torch.device("cpu" if device is None else device)
            self._device = None if target.type == "cpu" else target
            self._pinned = target.type == "cuda" or (pin_memory and torch.cuda.is_available())
            # Each thread has a current GPU of its own, and pinning on another would wake that one.
            self.gpu = torch.cuda.current_device() if self._pinned else None
            if target.type == "cuda" and target.index is not None:
                self.gpu = target.index
        elif device is not None:
            raise ValueError("device= needs PyTorch's tensors")

    def stack(self, arrays: Rows, levels: Levels | None = None) -> Any:
        """One tensor of arrays that share a shape. It goes through `arrive` before it is used."""
        # Apple's GPUs have no float64, so there `transform` stays on the host.
        if self._device and not (self._device.type == "mps" and arrays[0].dtype == np.float64):
            return Staged(self._filled(arrays, None), levels)
        return self._filled(arrays, levels)

    def single(self, array: NDArray[Any], levels: Levels | None = None) -> Any:
        stacked = self.stack(array[None], levels)
        if isinstance(stacked, Staged):
            return Staged(stacked.tensor[0], levels)
        return stacked[0]

    def on_host(self, array: NDArray[Any]) -> Any:
        return array if self._torch is None else self._torch.from_numpy(array)

    @property
    def moves(self) -> bool:
        """Whether `arrive` has anything to do."""
        return self._device is not None

    def arrive(self, value: Any) -> Any:
        """Moves what was staged. The trainer's thread calls this, so it is on that one's stream."""
        if isinstance(value, Staged):
            tensor = value.tensor.to(self._device, non_blocking=True)
            if value.levels is None:
                return tensor
            scale, shift = (
                self.on_host(part).to(self._device, non_blocking=True) for part in value.levels
            )
            return self._torch.addcmul(shift, tensor, scale)
        if isinstance(value, list):
            return [self.arrive(item) for item in value]
        if isinstance(value, dict):
            return {key: self.arrive(item) for key, item in value.items()}
        return value

    def _filled(self, arrays: Rows, levels: Levels | None) -> Any:
        first = arrays[0]
        shape = (len(arrays), *first.shape)
        if (
            isinstance(arrays, np.ndarray)
            and arrays.flags.writeable
            and not (levels or self._pinned)
        ):
            result, target = self.on_host(arrays.view(_signed(first.dtype))), arrays
        else:
            result, target = self._empty(shape, np.dtype(np.float32) if levels else first.dtype)
            _fill(target, arrays, levels)
        if target.dtype != BFLOAT16:
            return result
        if self._torch is None:
            return (target.astype(np.uint32) << 16).view(np.float32)
        return result.view(self._torch.bfloat16)

    def _empty(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> tuple[Any, NDArray[Any]]:
        """A result, and the same memory as an array."""
        signed = _signed(dtype)
        if self._pinned:
            kind = getattr(self._torch, signed.name)
            with self._torch.cuda.device(self.gpu):
                tensor = self._torch.empty(shape, dtype=kind, device="cpu", pin_memory=True)
            return tensor, tensor.numpy().view(dtype)
        array = self._recycler.empty(shape, dtype)
        return self.on_host(array.view(signed)), array


def _signed(dtype: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype(np.int16) if dtype == BFLOAT16 else dtype


def _fill(target: NDArray[Any], arrays: Rows, levels: Levels | None) -> None:
    if levels:
        # An image at a time, so that the second and third passes find it in the cache.
        for image, array in zip(target, arrays, strict=True):
            image[...] = array
            image *= levels.scale
            image += levels.shift
    elif isinstance(arrays, np.ndarray):
        target[...] = arrays
    else:
        for row, array in enumerate(arrays):
            target[row] = array
