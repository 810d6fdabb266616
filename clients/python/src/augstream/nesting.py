"""Sees through PyTorch's `Subset` and `ConcatDataset`."""

import sys
from bisect import bisect_right
from collections.abc import Callable
from typing import Any

from augstream.folder import ImageFolder
from augstream.shards import Shards


def reads_as(dataset: Any, kind: Any) -> bool:
    """Whether its items are those of this class, and not of a subclass that overrides them."""
    return getattr(type(dataset), "__getitem__", None) is kind.__getitem__


def is_torchs(dataset: Any, kind: str) -> bool:
    data = sys.modules.get("torch.utils.data")
    return data is not None and reads_as(dataset, getattr(data, kind))


def locator(dataset: Any) -> Callable[[int], Any]:
    """Like indexing the dataset, but gives a `Reference` for each item that has one."""
    if is_torchs(dataset, "Subset"):
        inner = locator(dataset.dataset)
        return lambda index: inner(dataset.indices[index])
    if is_torchs(dataset, "ConcatDataset"):
        parts, starts = list(map(locator, dataset.datasets)), [0, *dataset.cumulative_sizes]

        def locate(index: int) -> Any:
            index = range(starts[-1])[index]
            part = bisect_right(starts, index) - 1
            return parts[part](index - starts[part])

        return locate
    stored = reads_as(dataset, ImageFolder) or reads_as(dataset, Shards)
    read: Callable[[int], Any] = dataset.locate if stored else dataset.__getitem__
    return read
