"""The random state of PyTorch's samplers, which an epoch's number can't bring back."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Generators:
    """The generators that a sampler and a batch sampler draw from, as text that can be saved.

    The model draws from PyTorch's global generator too. So a sampler that has no generator takes
    its first epoch from the global one, and later epochs from a private copy of what that left.
    """

    def __init__(self, parts: list[Any]) -> None:
        self._torch: Any = sys.modules.get("torch")
        stated = (getattr(part, "generator", None) for part in parts)
        self._own = list(filter(self._is_own, stated))
        self._initial = list(map(_state, self._own))
        self._private: str | None = None
        self.uses_global = not self._own and all(map(_is_torchs, parts))

    def save(self) -> dict[str, Any]:
        return {"own": list(map(_state, self._own)), "global": self._private}

    def restore(self, saved: dict[str, Any]) -> None:
        for generator, state in zip(self._own, saved["own"], strict=False):
            self._set(generator, state)
        self._private = saved["global"] if self.uses_global else None

    def can_replay(self) -> bool:
        """Whether running the sampler leads where it led before: nobody has set its generator."""
        return self.uses_global or (bool(self._own) and self.save()["own"] == self._initial)

    def take_global(self, afresh: bool) -> None:
        """Makes the private copy."""
        if self.uses_global and (afresh or self._private is None):
            self._private = _state(self._torch.default_generator)

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """Puts the private copy in the global generator's place."""
        if self._private is None or not self.uses_global:
            yield
            return
        shared = self._torch.default_generator
        outside = _state(shared)
        self._set(shared, self._private)
        try:
            yield
        finally:
            # Where the copy is new, the global generator moves on as well, as under `DataLoader`.
            is_new, self._private = outside == self._private, _state(shared)
            if not is_new:
                self._set(shared, outside)

    @contextmanager
    def unchanged(self) -> Iterator[None]:
        """Undoes the draws of an epoch that a restored state has had already."""
        every = [*self._own, self._torch.default_generator] if self._torch else []
        states = list(map(_state, every))
        try:
            yield
        finally:
            for generator, state in zip(every, states, strict=True):
                self._set(generator, state)

    def _is_own(self, generator: Any) -> bool:
        torch = self._torch
        return (
            bool(torch)
            and isinstance(generator, torch.Generator)
            and generator is not torch.default_generator
        )

    def _set(self, generator: Any, state: str) -> None:
        generator.set_state(
            self._torch.frombuffer(bytearray.fromhex(state), dtype=self._torch.uint8)
        )


def _state(generator: Any) -> str:
    return bytes(generator.get_state().numpy()).hex()


def _is_torchs(part: Any) -> bool:
    """Another class may divide an order among ranks that keep their global generators in step."""
    data = sys.modules.get("torch.utils.data")
    names = "RandomSampler", "SubsetRandomSampler", "WeightedRandomSampler", "BatchSampler"
    kinds = [getattr(data, name) for name in names] if data else []
    return any(getattr(type(part), "__iter__", None) is kind.__iter__ for kind in kinds)
