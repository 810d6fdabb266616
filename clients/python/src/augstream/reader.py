"""Reads an epoch's samples, and gives each turn of an id a `repeat` of its own."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from augstream.errors import RejectedError
from augstream.order import REPEAT_LIMIT, Pick
from augstream.repeats import SeenIds, copy_numbers, stated_id


class Turn(NamedTuple):
    """A dataset's item, or the `RejectedError` that it raised instead."""

    item: Any
    at: int
    repeat: int


class Reader:
    """Reads by `Pick.repeat` alone, which tells apart the turns of one index."""

    def __init__(self, item_at: Callable[[int], Any]) -> None:
        self._item_at = item_at

    def task(self, picks: Sequence[Pick]) -> Callable[[], list[Turn]]:
        """Tasks are made in the epoch's order, and started in it, on any number of threads."""
        return partial(self._read, picks)

    def _read(self, picks: Sequence[Pick]) -> list[Turn]:
        return [Turn(self._item(pick.item), pick.item, self._repeat(pick)) for pick in picks]

    def _item(self, index: int) -> Any:
        try:
            return self._item_at(index)
        except RejectedError as rejection:
            return rejection

    def _repeat(self, pick: Pick) -> int:
        return pick.repeat


def reader_for(dataset: Any, item_at: Callable[[int], Any], seen: SeenIds | None) -> Reader:
    """One that also tells apart the indexes of one id. `seen` is None on several ranks.

    `item_at` stands in for the dataset, unless the ids have to be read from its items.
    """
    copies = copy_numbers(dataset)
    if copies is None:
        return _UnlistedIds(dataset.__getitem__, seen)
    return _ListedIds(item_at, copies.tolist()) if copies.any() else Reader(item_at)


class _ListedIds(Reader):
    """The first index of each id keeps `repeat` 0, on any rank and in any order."""

    def __init__(self, item_at: Callable[[int], Any], copies: list[int]) -> None:
        super().__init__(item_at)
        self._copies = copies
        self._most = max(copies) + 1

    def _repeat(self, pick: Pick) -> int:
        if pick.serial is None:
            return pick.repeat
        return (pick.repeat * self._most + self._copies[pick.item]) % REPEAT_LIMIT


class _UnlistedIds(Reader):
    """A turn's serial number is its `repeat`, unless it is known to be its id's first.

    One of several ranks never knows that, since it doesn't see the others' ids.
    """

    def __init__(self, item_at: Callable[[int], Any], seen: SeenIds | None) -> None:
        super().__init__(item_at)
        self._seen = seen
        self._latest = threading.Event()
        self._latest.set()

    def task(self, picks: Sequence[Pick]) -> Callable[[], list[Turn]]:
        previous, self._latest = self._latest, threading.Event()
        return partial(self._read_after, previous, self._latest, picks)

    def _read_after(
        self, previous: threading.Event, done: threading.Event, picks: Sequence[Pick]
    ) -> list[Turn]:
        try:
            try:
                turns = self._read(picks)
            finally:
                # Which turn is an id's first must not depend on the threads' speed.
                previous.wait()
            return list(map(self._numbered, picks, turns))
        finally:
            done.set()

    def _numbered(self, pick: Pick, turn: Turn) -> Turn:
        name = stated_id(turn.item)
        if name is None or pick.serial is None or (self._seen and self._seen.add(name, pick.batch)):
            return turn
        return Turn(turn.item, turn.at, pick.serial % REPEAT_LIMIT)
