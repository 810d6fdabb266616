"""Resuming PyTorch's random samplers."""

import io
from itertools import islice

import pytest
import torch
from conftest import local
from pictures import crops
from torch.utils.data import BatchSampler, RandomSampler, SubsetRandomSampler, WeightedRandomSampler

SAMPLERS = {
    "random": lambda generator: RandomSampler(range(12), generator=generator),
    "weighted": lambda generator: WeightedRandomSampler(range(1, 13), 12, generator=generator),
    "subset": lambda generator: SubsetRandomSampler(range(5, 17), generator=generator),
}


@pytest.fixture
def loader():
    """The order is drawn before either kind of engine is asked, and this one is quicker."""
    return local


def through_a_file(state):
    file = io.BytesIO()
    torch.save(state, file)
    return torch.load(io.BytesIO(file.getvalue()), weights_only=True)


def train(batches, epochs):
    for epoch in epochs:
        batches.set_epoch(epoch)
        for batch in batches:
            # As dropout does.
            torch.rand(3)
            yield batch


def orders(batches):
    return [batch["index"].tolist() for batch in batches]


@pytest.mark.parametrize("place", ["mid-epoch", "last batch", "between epochs"])
@pytest.mark.parametrize("own", [True, False])
@pytest.mark.parametrize("kind", SAMPLERS)
def test_a_resumed_run_has_the_orders_of_an_unbroken_one(loader, dataset, kind, own, place):
    def make(seed):
        torch.manual_seed(seed)
        sampler = SAMPLERS[kind](torch.Generator().manual_seed(seed) if own else None)
        if kind == "weighted":
            return loader(dataset, batch_sampler=BatchSampler(sampler, 6, False))
        return loader(dataset, 6, sampler=sampler)

    before = make(1)
    list(train(before, [0]))
    epoch = train(before, [1])
    list(islice(epoch, {"mid-epoch": 1, "last batch": 2, "between epochs": 3}[place]))
    state = through_a_file(before.state_dict())
    unbroken = [*epoch, *train(before, [2, 3])]

    after = make(2)
    after.load_state_dict(state)
    resumed = list(train(after, range(1 if place == "mid-epoch" else 2, 4)))
    assert orders(resumed) == orders(unbroken)
    assert crops(resumed) == crops(unbroken)


@pytest.mark.parametrize("own", [True, False])
@pytest.mark.parametrize("taken", [3, 4])
def test_another_rank_finds_its_own_orders_from_rank_0s_state(
    loader, dataset, monkeypatch, own, taken
):
    def make(rank):
        monkeypatch.setenv("RANK", str(rank))
        torch.manual_seed(rank)
        generator = torch.Generator().manual_seed(rank) if own else None
        return loader(dataset, 6, sampler=SAMPLERS["random"](generator))

    monkeypatch.setenv("WORLD_SIZE", "2")
    first = make(0)
    list(islice(train(first, [1, 2]), taken))
    state = first.state_dict()
    unbroken = crops(train(make(1), [1, 2, 3]))
    second = make(1)
    second.load_state_dict(state)
    assert crops(train(second, [2, 3] if taken == 3 else [3])) == unbroken[6 * taken :]


@pytest.mark.parametrize("own", [True, False])
def test_an_unbroken_run_has_the_samplers_own_orders(loader, dataset, own):
    def make():
        torch.manual_seed(1)
        return SAMPLERS["random"](torch.Generator().manual_seed(1) if own else None)

    sampler = make()
    expected = [list(sampler) for _ in range(3)]
    batches = loader(dataset, 12, sampler=make())
    assert orders([*batches, *batches, *batches]) == expected


def test_resuming_leaves_the_models_random_numbers_alone(loader, dataset):
    before, after = (loader(dataset, 6, sampler=SAMPLERS["random"](None)) for _ in range(2))
    next(iter(before))
    torch.manual_seed(5)
    state = torch.get_rng_state()
    after.load_state_dict(before.state_dict())
    assert len([*after, *after]) == 3
    assert torch.equal(torch.get_rng_state(), state)


@pytest.mark.parametrize("own", [True, False])
def test_a_sampler_that_is_too_long_to_run_ahead(loader, dataset, own):
    def make(seed):
        torch.manual_seed(seed)
        generator = torch.Generator().manual_seed(seed) if own else None
        return loader(dataset, 6, sampler=RandomSampler(dataset, True, 10**12, generator))

    before = make(1)
    epoch = iter(before)
    list(islice(epoch, 7))
    after = make(2)
    after.load_state_dict(through_a_file(before.state_dict()))
    assert crops(islice(after, 7)) == crops(islice(epoch, 7))
