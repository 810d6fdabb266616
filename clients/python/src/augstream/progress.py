"""Where a loader is in its training, and the saved form of that."""

from dataclasses import dataclass, field, replace
from typing import Any

from augstream.order import Batches, Order
from augstream.pipelines import Pipeline, PipelineChoice
from augstream.repeats import SeenIds
from augstream.seeds import Seeds, torch_seed

_FORMAT = 2


@dataclass
class Place:
    """`batch` counts those that the trainer has had. `indexes` are as `Order.draw` gives them."""

    epoch: int
    batch: int = 0
    indexes: list[list[int]] | None = None
    seen: SeenIds = field(default_factory=SeenIds)


class Progress:
    """`setup` has the settings that a place means nothing without.

    A `legacy` training began with a state of format 1, and keeps that format's draws: PyTorch's
    seed is not used, and only the turns of one index are told apart.
    """

    def __init__(
        self, order: Order, setup: dict[str, Any], seed: int | None, pipeline: PipelineChoice
    ) -> None:
        self._order = order
        self._setup = setup
        self._given_seed = seed
        self._next = Place(order.first_epoch())
        self._last_epoch: int | None = None
        self._torch_seed: int | None = None
        self.current: Place | None = None
        self.seeds = Seeds(seed)
        self.pipeline = pipeline
        self.legacy = False

    def set_epoch(self, epoch: int) -> None:
        """A restored place is kept if it lies in this epoch."""
        if epoch != self._next.epoch:
            self._next = Place(epoch)
        self._order.set_epoch(epoch)
        self.current = None

    def begin(self) -> tuple[Place, Batches]:
        self._follow_sampler()
        place, self._next = self._next, Place(self._next.epoch + 1)
        # An epoch that comes again starts another training, which may have been seeded anew.
        again = self._last_epoch is not None and place.epoch <= self._last_epoch
        if again and self._torch_seed != torch_seed():
            self.seeds, self.legacy = Seeds(self._given_seed), False
        if again or self._last_epoch is None:
            self._torch_seed = torch_seed()
        if self.seeds.default is None:
            self.seeds.default = self._torch_seed
        self._last_epoch = place.epoch
        batches, place.indexes = self._order.draw(place.epoch, place.indexes, again)
        self.current = place
        return place, batches

    def save(self) -> dict[str, Any]:
        self._follow_sampler()
        place, seeds, found = self.current or self._next, self.seeds, self.pipeline.found
        return {
            "format": _FORMAT,
            "epoch": place.epoch,
            "batch": place.batch,
            "indexes": place.indexes,
            "ids": place.seen.before(place.batch),
            "rank": self._order.ranks()[0],
            "setup": {**self._setup, "seed": seeds.given},
            "default_seed": torch_seed() if seeds.default is None else seeds.default,
            "shuffle_seed": seeds.shuffle,
            "pipeline": found._asdict() if found else None,
            "sampler": self._order.runs.save(in_epoch=self.current is not None),
            "legacy": self.legacy,
        }

    def restore(self, state: dict[str, Any]) -> None:
        if state.get("format") == 1:
            state = _upgraded(state)
        elif state.get("format") != _FORMAT:
            raise ValueError(f"this is not the state of a loader, in format 1 or {_FORMAT}")
        given = state["setup"]["seed"] if self._given_seed is None else self._given_seed
        same_setup = self._compare_setup(state, {**self._setup, "seed": given})
        # Every rank may load the state that one saved, but that one's seed and order are its own.
        own = state["rank"] == self._order.ranks()[0]
        self.legacy = state["legacy"]
        self.seeds = Seeds(given)
        if own or self.legacy:
            self.seeds = Seeds(given, state["default_seed"], state["shuffle_seed"])
        found = Pipeline(**state["pipeline"]) if state["pipeline"] else None
        # A loader that names another pipeline means the change.
        meant = found is not None and self.pipeline.name not in (None, found.name)
        self.pipeline = replace(self.pipeline, found=None if meant else found)
        self._order.runs.restore(state["sampler"], own, self.legacy)
        self._next = Place(state["epoch"], state["batch"])
        if own and same_setup:
            self._next.indexes, self._next.seen = state["indexes"], SeenIds(state["ids"])
        self._last_epoch = None
        self.set_epoch(state["epoch"])

    def _compare_setup(self, state: dict[str, Any], setup: dict[str, Any]) -> bool:
        for name, value in setup.items():
            saved = state["setup"].get(name, value)
            if saved == value:
                continue
            if not state["batch"]:
                return False
            raise ValueError(
                f"the state was saved in mid-epoch with {name} {saved}, not {value};"
                " to start that epoch again, call set_epoch in its place"
            )
        return True

    def _follow_sampler(self) -> None:
        if (epoch := self._order.epoch_set_by_hand()) is not None:
            self.set_epoch(epoch)


def _upgraded(state: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had no generators, so they are brought back by running the epochs before."""
    drawn = state["indexes"] is not None
    return {
        **state,
        "ids": [],
        "default_seed": 0,
        "shuffle_seed": 0,
        "pipeline": None,
        "sampler": {"runs": state["epoch"] + drawn, "drawn": state["epoch"] if drawn else None},
        "legacy": True,
    }
