"""Brings a random sampler back to where it was in a saved training."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any

from augstream.generators import Generators

# The batches that a run has drawn, and those that are still to come.
Drawn = tuple[list[list[int]], Iterator[list[int]]]


class SamplerRuns:
    """Counts the times that a sampler has run, and keeps its generators' state.

    Where a saved state lacks this rank's generators, the sampler is run as many times again.
    """

    def __init__(self, parts: list[Any]) -> None:
        self._generators = Generators(parts)
        self._count = 0
        self._to_replay = 0
        self._legacy = False
        # The epoch of the last run, and whether that run was the saved training's.
        self._epoch: int | None = None
        self._restored = False
        # A sampler with no length draws as it goes, so it is resumed from the epoch's start.
        self._before: dict[str, Any] | None = None

    def run(
        self,
        sampler: Callable[[], Drawn],
        epoch: int,
        saved: list[list[int]] | None,
        again: bool,
        whole: bool,
    ) -> Drawn:
        """Runs the sampler for an epoch. `whole` says that it runs to its end.

        `saved` and `again` are as for `Order.draw`.
        """
        generators = self._generators
        generators.take_global(afresh=again)
        resumed, self._restored = self._restored and epoch == self._epoch, False
        replays = self._to_replay if generators.can_replay() else 0
        self._to_replay, self._epoch, self._before = 0, epoch, None
        with generators.drawing():
            for _ in range(replays - resumed):
                # Format 1 counts epochs and not runs, so it may count too many.
                if (drawn := sampler())[0] == saved:
                    return drawn
        if not whole:
            self._before = self.save(in_epoch=False)
        self._count += not resumed
        had_it = saved is not None and not replays and not self._legacy
        with generators.drawing(), generators.unchanged() if had_it else nullcontext():
            return sampler()

    def save(self, in_epoch: bool) -> dict[str, Any]:
        if in_epoch and self._before:
            return self._before
        state = {"runs": self._count, "drawn": self._epoch if in_epoch or self._restored else None}
        return state if self._to_replay else {**state, "generators": self._generators.save()}

    def restore(self, saved: dict[str, Any], own: bool, legacy: bool) -> None:
        """`own` says that this rank saved it."""
        self._legacy = legacy
        self._generators.uses_global &= not legacy
        if own and "generators" in saved:
            self._generators.restore(saved["generators"])
            self._to_replay = 0
        else:
            self._to_replay = saved["runs"]
        self._count, self._epoch, self._before = saved["runs"], saved["drawn"], None
        self._restored = self._epoch is not None
