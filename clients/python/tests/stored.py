"""What the first release stored, and the loaders that saved the states among it."""

import hashlib
from pathlib import Path

import torch
from torch.utils.data import ConcatDataset, DistributedSampler, RandomSampler, Subset

from augstream import RankSampler

STORED = Path(__file__).parents[3] / "fixtures" / "format-1"


def loader_arguments(dataset):
    """By the name of the saved state. Each goes with `pipeline="crop"`, unless it names another."""
    generator = torch.Generator().manual_seed(3)
    return {
        "in-order": {},
        "shuffled": {"shuffle": True},
        "shuffled-with-seed": {"shuffle": True, "seed": 5},
        "seed-in-pipeline": {"shuffle": True, "pipeline": "seeded"},
        "distributed": {"sampler": DistributedSampler(dataset, 2, 1, seed=4)},
        "rank-sampler": {"sampler": RankSampler(dataset, shuffle=True, rank=1, num_replicas=2)},
        "random": {"sampler": RandomSampler(dataset)},
        "random-with-generator": {"sampler": RandomSampler(dataset, True, generator=generator)},
        "concatenated": {"dataset": ConcatDataset([dataset] * 2), "shuffle": True},
        "repeating-subset": {"dataset": Subset(dataset, [0, 0, 3, 0, 3, 1, 0])},
    }


def make_loader(loader, dataset, name):
    shared = {"dataset": dataset, "batch_size": 2, "pipeline": "crop", "normalize": False}
    return loader(**shared | loader_arguments(dataset)[name])


def summary(batches):
    """For each batch, a line for each sample: its index, its id and a digest of its pixels."""
    return [
        [
            f"{index} {id} {hashlib.sha256(image.numpy().tobytes()).hexdigest()[:12]}"
            for index, id, image in zip(batch["index"], batch["id"], batch["image"], strict=True)
        ]
        for batch in batches
    ]
