"""Finds the samples of a dataset that share an id, since an id and a `repeat` decide a draw."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from augstream.folder import ImageFolder
from augstream.nesting import is_torchs, reads_as
from augstream.samples import id_of
from augstream.shards import Shards

Indexes = NDArray[np.int64]

# No dataset has this index, so `id_of` gives it back only for an item that states no id.
_NO_INDEX = -(2**63)


def stated_id(item: Any) -> str | None:
    """None for an item that needs no telling apart: it has no id, or a `repeat` of its own."""
    fields = item[1] if isinstance(item, tuple | list) and len(item) == 2 else item
    if not isinstance(fields, Mapping):
        return None
    try:
        name = id_of(item, _NO_INDEX)
        return None if name == str(_NO_INDEX) or fields.get("repeat") else name
    except (ValueError, TypeError):
        return None  # the service says what is wrong with it


def copy_numbers(dataset: Any) -> Indexes | None:
    """For each index, how many before it have the same id; those beyond the array have none.

    None if only reading the samples would tell.
    """
    if _has_distinct_ids(dataset):
        return np.zeros(0, np.int64)
    # Before any array is made, since a dataset that never ends may claim any length.
    if not (
        is_torchs(dataset, "Subset") or is_torchs(dataset, "ConcatDataset") or _lists_ids(dataset)
    ):
        return None
    every = np.arange(len(dataset))
    leaves = list(_leaves(dataset, every, every))
    keys = np.empty_like(every)
    by_index = len({id(leaf) for leaf, _, _ in leaves}) == 1 and _has_distinct_ids(leaves[0][0])
    numbers: dict[str | int, int] = {}
    for leaf, outer, inner in leaves:
        if by_index:
            keys[outer] = inner % len(leaf)
        elif _lists_ids(leaf):
            ids = _listed_ids(leaf, inner)
            names = (at if name is None else name for at, name in zip(outer, ids, strict=True))
            keys[outer] = [numbers.setdefault(name, len(numbers)) for name in names]
        else:
            return None
    order = np.argsort(keys, kind="stable")
    copies = np.empty_like(every)
    copies[order] = every - np.searchsorted(keys[order], keys[order])
    return copies


class SeenIds:
    """The ids that an epoch has read so far, as digests, for a dataset that doesn't list them."""

    def __init__(self, earlier: Iterable[int] = ()) -> None:
        self._first_batch = dict.fromkeys(earlier, -1)

    def add(self, name: str, batch: int) -> bool:
        """Whether it is new."""
        hashed = hashlib.blake2b(name.encode(errors="surrogatepass"), digest_size=8)
        digest = int.from_bytes(hashed.digest(), "little", signed=True)
        if digest in self._first_batch:
            return False
        self._first_batch[digest] = batch
        return True

    def before(self, batch: int) -> list[int]:
        # A copy, since the readers go on adding.
        return [digest for digest, first in self._first_batch.copy().items() if first < batch]


def _has_distinct_ids(dataset: Any) -> bool:
    return reads_as(dataset, ImageFolder) or (reads_as(dataset, Shards) and not dataset.joins_packs)


def _leaves(dataset: Any, outer: Indexes, inner: Indexes) -> Iterator[tuple[Any, Indexes, Indexes]]:
    """The datasets under every `Subset` and `ConcatDataset`, and where `outer` lands in each."""
    if not len(outer):
        return
    if is_torchs(dataset, "Subset"):
        yield from _leaves(dataset.dataset, outer, np.asarray(dataset.indices, np.int64)[inner])
    elif is_torchs(dataset, "ConcatDataset"):
        inner = inner % len(dataset)
        starts = [0, *dataset.cumulative_sizes]
        owners = np.searchsorted(starts, inner, side="right") - 1
        order = np.argsort(owners, kind="stable")
        shares = np.split(order, np.searchsorted(owners[order], range(1, len(dataset.datasets))))
        for part, start, share in zip(dataset.datasets, starts, shares, strict=False):
            yield from _leaves(part, outer[share], inner[share] - start)
    else:
        yield dataset, outer, inner


def _lists_ids(dataset: Any) -> bool:
    ids = getattr(dataset, "ids", None)
    return type(dataset) in (list, tuple) or (
        isinstance(ids, list | tuple | np.ndarray)
        and isinstance(dataset, Sized)
        and len(ids) == len(dataset)
    )


def _listed_ids(dataset: Any, indexes: Indexes) -> list[str | None]:
    if type(dataset) in (list, tuple):
        return [stated_id(dataset[index]) for index in indexes.tolist()]
    ids = dataset.ids
    return [str(ids[index]) for index in indexes.tolist()]
