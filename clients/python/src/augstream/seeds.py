"""Which seed a training's draws and order come from."""

import sys
from dataclasses import dataclass


def torch_seed() -> int:
    """What `torch.manual_seed` was given, or else PyTorch's random choice; 0 without PyTorch."""
    torch = sys.modules.get("torch")
    return int(torch.initial_seed()) if torch else 0


def signed(seed: int) -> int:
    """PyTorch's seeds have 64 bits and no sign, and Java's have the same bits with one."""
    return (seed + 2**63) % 2**64 - 2**63


@dataclass
class Seeds:
    """One training's seeds. Each is None until it is known, and then stays.

    Attributes:
        given: the loader's argument.
        default: PyTorch's, for when neither the loader nor the pipeline states one.
        shuffle: that of the loader's own order. It outlasts a change of pipeline.
    """

    given: int | None
    default: int | None = None
    shuffle: int | None = None

    def settle(self, stated: int | None) -> tuple[int, int]:
        """The seeds of the draws and of the order, under a pipeline that states this one."""
        seed = next(seed for seed in (self.given, stated, self.default) if seed is not None)
        if self.shuffle is None or self.given is not None:
            self.shuffle = seed
        return seed, self.shuffle
