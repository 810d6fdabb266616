"""Which samples make up each batch of an epoch."""

import operator
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sized
from copy import copy
from functools import partial
from itertools import chain, count, islice
from typing import Any, NamedTuple

from augstream.ranks import RankSampler, current_rank
from augstream.sampler_runs import SamplerRuns

# A sampler that claims more batches than this is taken to be endless.
_MOST_BATCHES = 10_000_000
# A `repeat` has 31 bits. Those from here on are kept for stand-ins.
REPEAT_LIMIT = 1 << 30


class Pick(NamedTuple):
    """One turn of a sample. `repeat` tells its turns in an epoch apart, so that each is drawn anew.

    A `filler` is there only to keep the ranks in step. `serial` numbers the epoch's turns over all
    ranks, and is None for a stand-in, which no sampler gave.
    """

    item: int
    repeat: int
    filler: bool
    batch: int = 0
    serial: int | None = None


# Takes the seed of `shuffle=True`, which is not known until the job has been asked.
Batches = Callable[[int], Iterator[list[Pick]]]


class OwnSampler(RankSampler):
    """For a loader that was given none: the whole dataset, in an order of this rank's own."""

    def __init__(self, dataset: Sized, shuffle: bool, seed: int) -> None:
        super().__init__(dataset, shuffle=shuffle, pad=True, rank=0, num_replicas=1)
        self._offset = current_rank()[0] << 32
        self.set_seed(seed)

    def set_seed(self, seed: int) -> None:
        self.seed = seed + self._offset


class Order:
    """A sampler and a batch size, or a batch sampler, as `DataLoader` takes them."""

    def __init__(self, sampler: Any, batch_size: int, drop_last: bool, batch_sampler: Any) -> None:
        self._sampler = sampler
        self._batch_size = batch_size
        self._drop_last = drop_last
        self._batch_sampler = batch_sampler
        inner = getattr(batch_sampler, "sampler", None)
        self._parts = [part for part in (sampler, batch_sampler, inner) if part is not None]
        self._stated = self._stated_epochs()
        self._dealt = batch_sampler is None and _deals_in_turn(sampler)
        self.runs = SamplerRuns(self._parts)

    def __len__(self) -> int:
        if self._batch_sampler is not None:
            return len(self._batch_sampler)
        whole, rest = divmod(len(self._sampler), self._batch_size)
        return whole + (rest > 0 and not self._drop_last)

    def ranks(self) -> tuple[int, int]:
        """The rank and the world's size, as the sampler has them if it does."""
        for part in self._parts:
            if hasattr(part, "rank") and getattr(part, "num_replicas", 1) > 1:
                return part.rank, part.num_replicas
        return current_rank()

    def in_lockstep(self) -> bool:
        """Whether other ranks wait for this one at each step."""
        uneven = any(isinstance(part, RankSampler) and not part.pad for part in self._parts)
        return self.ranks()[1] > 1 and not uneven

    def first_epoch(self) -> int:
        """The sampler's own, if it was given one before the loader was made."""
        return next((epoch for epoch in self._stated if isinstance(epoch, int)), 0)

    def epoch_set_by_hand(self) -> int | None:
        """The epoch, if `sampler.set_epoch` has changed it, as loops for `DataLoader` do."""
        pairs = zip(self._stated_epochs(), self._stated, strict=True)
        return next((now for now, before in pairs if now != before), None)

    def set_epoch(self, epoch: int) -> None:
        for part in self._parts:
            if hasattr(part, "set_epoch"):
                part.set_epoch(epoch)
        self._stated = self._stated_epochs()

    def sampler_seed(self) -> int | None:
        """That of an order which ranks divide."""
        divided = self._dealt and not isinstance(self._sampler, OwnSampler)
        return int(self._sampler.seed) if divided else None

    def draw(
        self, epoch: int, saved: list[list[int]] | None, again: bool
    ) -> tuple[Batches, list[list[int]] | None]:
        """The epoch's batches, and their indexes if the epoch's number alone can't bring them back.

        The sampler runs now as far as its length, so that it takes its random numbers at a fixed
        point of the training. `saved` indexes replace what it draws. `again` starts a new training.
        """
        if isinstance(self._sampler, OwnSampler):
            self.set_epoch(epoch)
            return partial(self._shuffled, copy(self._sampler)), None
        length = self._length()

        def run() -> tuple[list[list[int]], Iterator[list[int]]]:
            self.set_epoch(epoch)
            batches = self._batches(self._sampler)
            # One more, so that a sampler that ends there has finished.
            return list(islice(batches, length + 1)), batches

        drawn, rest = self.runs.run(run, epoch, saved, again, whole=length > 0)
        if saved is not None:
            drawn = saved
        # A sampler may count its own epochs as it runs.
        self._stated = self._stated_epochs()
        picks = (self._deal if self._dealt else self._count)(chain(drawn, rest))
        return lambda _: picks, None if self._dealt or not length else drawn

    def _shuffled(self, sampler: OwnSampler, seed: int) -> Iterator[list[Pick]]:
        """`sampler` is a copy, since the loader's may be in its next epoch by now."""
        sampler.set_seed(seed)
        self._sampler.set_seed(seed)
        return self._deal(self._batches(sampler))

    def _stated_epochs(self) -> list[int | None]:
        return [getattr(part, "epoch", None) for part in self._parts]

    def _length(self) -> int:
        try:
            return len(self) if len(self) <= _MOST_BATCHES else 0
        except TypeError:
            return 0

    def _batches(self, sampler: Any) -> Iterator[list[int]]:
        if self._batch_sampler is not None:
            yield from (list(map(operator.index, batch)) for batch in self._batch_sampler)
            return
        indexes = map(operator.index, sampler)
        while batch := list(islice(indexes, self._batch_size)):
            if len(batch) == self._batch_size or not self._drop_last:
                yield batch

    def _deal(self, batches: Iterable[list[int]]) -> Iterator[list[Pick]]:
        """Only the padding repeats, so a sample's bytes are the same on any number of ranks."""
        dataset: Sized = self._sampler.dataset
        places, size = count(self._sampler.rank, self._sampler.num_replicas), len(dataset)
        # Where every rank is dealt the whole dataset, each still gets draws of its own.
        rank, world_size = current_rank() if self._sampler.num_replicas == 1 else (0, 1)
        serials = count(*self.ranks())
        for number, batch in enumerate(batches):
            laps = zip(batch, (place // size for place in places), serials, strict=False)
            yield [
                Pick(item, lap * world_size + rank, lap > 0, number, serial)
                for item, lap, serial in laps
            ]

    def _count(self, batches: Iterable[list[int]]) -> Iterator[list[Pick]]:
        """Another rank may draw the same index, as under repeated augmentation."""
        rank, world_size = self.ranks()
        turns: Counter[int] = Counter()
        serials = count(rank, world_size)
        for number, batch in enumerate(batches):
            picks = []
            for item, serial in zip(batch, serials, strict=False):
                picks.append(Pick(item, turns[item] * world_size + rank, False, number, serial))
                turns[item] += 1
            yield picks


def _deals_in_turn(sampler: Any) -> bool:
    """Whether it deals out one order, padded at its end, that depends only on seed and epoch."""
    kinds = [RankSampler]
    if data := sys.modules.get("torch.utils.data"):
        kinds.append(data.DistributedSampler)
    return any(type(sampler).__iter__ is kind.__iter__ for kind in kinds)
