"""PyTorch's seed, and those that win over it."""

import json
from itertools import islice

import pytest
import torch
from conftest import PIPELINES
from pictures import applied, assert_delivers, crops, ids
from torch.utils.data import DistributedSampler

from augstream import RankSampler


def training(make, seed):
    torch.manual_seed(seed)
    batches = list(make())
    return ids(batches), crops(batches)


def test_trainings_differ_by_seed_and_one_seed_repeats_itself(loader, dataset):
    one, two, again = (training(lambda: loader(dataset, 8, True), seed) for seed in (1, 2, 1))
    assert one == again
    assert one[0] != two[0]
    assert not set(one[1]) & set(two[1])


def test_seeding_after_the_loader_is_made_and_again_for_another_training(loader, dataset):
    batches = loader(dataset, 8, True)

    def from_the_start():
        batches.set_epoch(0)
        return batches

    for seed in 1, 2:
        assert training(from_the_start, seed) == training(lambda: loader(dataset, 8, True), seed)
    assert training(from_the_start, 1) != training(from_the_start, 2)


def test_pytorchs_seed_is_applys_even_beyond_63_bits(loader, dataset, folder, tmp_path):
    torch.manual_seed(2**64 - 5)
    expected = applied(PIPELINES / "crop.yaml", folder, tmp_path, "--seed=-5")
    assert_delivers(loader(dataset, 8, True, normalize=False), expected)


@pytest.mark.parametrize("stated", [{"seed": 0}, {"pipeline": "seeded"}])
def test_a_stated_seed_wins_even_if_it_is_0(loader, dataset, stated):
    expected = training(lambda: loader(dataset, 8, True), 0)
    assert training(lambda: loader(dataset, 8, True, **stated), 1) == expected


def test_the_loaders_seed_wins_over_the_pipelines(loader, dataset):
    expected = training(lambda: loader(dataset, 8, True), 5)
    assert training(lambda: loader(dataset, 8, True, seed=5, pipeline="seeded"), 1) == expected


@pytest.mark.parametrize("seed", [None, 9])
@pytest.mark.parametrize("taken", [0, 2, 7])
def test_a_state_keeps_the_seed_in_use(loader, dataset, seed, taken):
    torch.manual_seed(1)
    before = loader(dataset, 8, True, seed=seed)
    epoch = iter(before)
    list(islice(epoch, taken))
    state = json.loads(json.dumps(before.state_dict()))
    unbroken = crops([*epoch, *before, *before])

    torch.manual_seed(2)
    after = loader(dataset, 8, True)
    after.load_state_dict(state)
    torch.manual_seed(3)
    assert crops([*after, *after, *after])[: len(unbroken)] == unbroken


@pytest.mark.parametrize("kind", [DistributedSampler, RankSampler])
def test_ranks_seeded_apart_divide_one_order_and_all_resume_from_rank_0(loader, dataset, kind):
    def make(rank):
        torch.manual_seed(10 + rank)
        return loader(dataset, 4, sampler=kind(dataset, num_replicas=2, rank=rank, shuffle=True))

    unbroken = [list(make(rank)) for rank in range(2)]
    assert sorted(set(ids(unbroken[0] + unbroken[1]))) == dataset.ids
    first = make(0)
    list(islice(first, 2))
    for rank in range(2):
        resumed = make(rank)
        resumed.load_state_dict(first.state_dict())
        assert crops(resumed) == crops(unbroken[rank][2:])


def test_a_mid_epoch_state_needs_the_same_divided_order(loader, dataset):
    before, after = (
        loader(dataset, 4, sampler=DistributedSampler(dataset, 2, 0, seed=seed)) for seed in (1, 2)
    )
    next(iter(before))
    with pytest.raises(ValueError, match="sampler_seed 1, not 2"):
        after.load_state_dict(before.state_dict())
