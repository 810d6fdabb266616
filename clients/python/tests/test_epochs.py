"""Order, draws and resuming."""

import hashlib
import json
import random
import subprocess
import sys
from itertools import islice

import pytest
import torch
from conftest import local
from pictures import crops, ids, noise
from torch.utils.data import (
    BatchSampler,
    ConcatDataset,
    DataLoader,
    DistributedSampler,
    RandomSampler,
)

from augstream import Loader, RankSampler, Shards


@pytest.fixture
def loader():
    """The order is drawn before either kind of engine is asked, and this one is quicker."""
    return local


@pytest.mark.parametrize("drop_last", [False, True])
def test_length_and_order_are_a_data_loaders(loader, dataset, drop_last):
    sampler = random.Random(0).sample(range(41), 41)
    ours = loader(dataset, 4, sampler=sampler, drop_last=drop_last, num_workers=3)
    theirs = DataLoader(dataset.ids, 4, sampler=sampler, drop_last=drop_last)
    assert len(ours) == len(theirs)
    assert [batch["id"] for batch in ours] == list(theirs)


def test_a_batch_sampler(loader, dataset):
    batches = loader(dataset, batch_sampler=[[5], torch.tensor([1, 2, 3])])
    assert len(batches) == 2
    assert [batch["index"].tolist() for batch in batches] == [[5], [1, 2, 3]]


def test_an_endless_sampler(loader, dataset):
    class Endless:
        def __iter__(self):
            while True:
                yield from range(3)

    assert len(set(crops(islice(loader(dataset, 2, sampler=Endless()), 6)))) == 12


def test_an_empty_epoch(loader, dataset):
    assert list(loader(dataset, 50, drop_last=True)) == []


def test_each_iterator_is_a_new_epoch_unless_it_is_numbered(loader, dataset):
    batches = loader(dataset, 41, shuffle=True)
    zero, one = list(batches), list(batches)
    assert ids(zero) != ids(one)
    assert sorted(ids(zero)) == sorted(ids(one)) == dataset.ids
    batches.set_epoch(0)
    assert crops(batches) == crops(zero)
    assert crops(batches) == crops(one)


def test_an_epoch_set_on_the_sampler_counts_too(loader, dataset):
    by_sampler, by_loader = (
        loader(dataset, 41, sampler=DistributedSampler(dataset, 2, 1)) for _ in range(2)
    )
    by_sampler.sampler.set_epoch(50)
    by_loader.set_epoch(50)
    assert crops(by_sampler) == crops(by_loader)


def test_copies_under_different_ids_differ_in_every_epoch_and_seed(loader):
    copies = 20 * [noise(0)]
    batches = loader(copies, 5)
    assert len({*crops(batches), *crops(batches), *crops(loader(copies, 5, seed=1))}) == 60


@pytest.mark.parametrize("packed", [False, True])
def test_an_index_drawn_four_times_gives_four_crops(loader, dataset, shards, packed):
    batches = list(loader(Shards(shards) if packed else dataset, 3, sampler=[7, 7, 7, 7]))
    assert len(set(crops(batches))) == 4
    assert len(set(ids(batches))) == 1
    assert len({label for batch in batches for label in batch["label"].tolist()}) == 1


def test_copies_on_different_ranks_differ(loader, dataset, monkeypatch):
    monkeypatch.setenv("WORLD_SIZE", "2")
    seen = []
    for rank in "01":
        monkeypatch.setenv("RANK", rank)
        seen += crops(loader(dataset, 2, sampler=[7, 7]))
    assert len(set(seen)) == 4


def test_two_packs_with_the_same_stems(loader, shards):
    both = ConcatDataset([Shards(shards), Shards(shards)])
    assert ids(loader(both, 2, sampler=[0, 41])) == 2 * [both[0]["id"]]


def test_21_images_on_2_ranks_are_scored_once_each(loader):
    images = [noise(n) for n in range(21)]
    exact, padded = [], []
    for rank in range(2):
        exact += loader(images, 10, sampler=RankSampler(images, rank=rank, num_replicas=2))
        padded += loader(images, 10, sampler=DistributedSampler(images, 2, rank, shuffle=False))
    assert sorted(map(int, ids(exact))) == list(range(21))
    real = torch.cat([batch["index"][~batch["filler"]] for batch in padded])
    assert sorted(real.tolist()) == list(range(21))


def test_rank_samplers_cover_the_dataset():
    draws = random.Random(0)
    for _ in range(200):
        size, world, shuffle = draws.randrange(30), draws.randrange(1, 9), draws.random() < 0.5
        samplers = [
            RankSampler(range(size), shuffle=shuffle, rank=rank, num_replicas=world)
            for rank in range(world)
        ]
        shares = [list(sampler) for sampler in samplers]
        assert list(map(len, shares)) == list(map(len, samplers))
        every = [index for share in shares for index in share]
        assert set(every) == set(range(size))
        assert len(every) == (world * len(shares[0]) if shuffle else size)


RESUME = """
import hashlib, json, sys
sys.modules["torch"] = None  # as if it were not installed
import augstream
folder, bootstrap, state = sys.argv[1:]
loader = augstream.Loader(
    augstream.ImageFolder(folder), 4, True, bootstrap=bootstrap, topic="images", pipeline="mix"
)
loader.load_state_dict(json.loads(state))
for epoch in 2, 3:
    loader.set_epoch(epoch)
    for batch in loader:
        print(hashlib.sha256(batch["image"].tobytes()).hexdigest())
left_open = iter(loader)
next(left_open)
"""


def test_a_new_process_without_pytorch_goes_on_at_batch_5(service, dataset, bootstrap):
    batches = service(dataset, 4, True, pipeline="mix")
    batches.set_epoch(2)
    epoch = iter(batches)
    assert len(list(islice(epoch, 4))) == 4
    state = json.dumps(batches.state_dict())
    unbroken = [
        hashlib.sha256(b["image"].numpy().tobytes()).hexdigest() for b in [*epoch, *batches]
    ]
    arguments = [sys.executable, "-c", RESUME, dataset.root, bootstrap, state]
    resumed = subprocess.run(arguments, capture_output=True, text=True, timeout=120)
    assert (resumed.returncode, resumed.stderr) == (0, "")
    assert resumed.stdout.split() == unbroken
    assert len(unbroken) == 7 + 11


def test_resuming_a_sampler_that_draws_from_global_state(loader, dataset):
    def make():
        sampler = RandomSampler(dataset, replacement=True, num_samples=60)
        return loader(dataset, batch_sampler=BatchSampler(sampler, 6, False))

    before, after = make(), make()
    epoch = iter(before)
    next(epoch), next(epoch)
    after.load_state_dict(before.state_dict())
    assert crops(after) == crops(epoch)


def test_a_sampler_that_counts_its_own_epochs(loader, dataset):
    class Counting(list):
        epoch = 0

        def __iter__(self):
            yield from super().__iter__()
            self.epoch += 1

    batches = loader(dataset, 2, sampler=Counting(range(4)))
    epoch = iter(batches)
    next(epoch), next(epoch)
    assert (batches.state_dict()["epoch"], batches.state_dict()["batch"]) == (0, 2)


def test_state_saved_between_epochs_starts_the_next(loader, dataset):
    before, after = loader(dataset, 30, True), loader(dataset, 30, True)
    list(before)
    after.load_state_dict(before.state_dict())
    assert crops(after) == crops(before)


def test_a_mid_epoch_state_needs_the_same_batches(loader, dataset):
    before = loader(dataset, 4)
    next(iter(before))
    with pytest.raises(ValueError, match="batch_size 4, not 8"):
        loader(dataset, 8).load_state_dict(before.state_dict())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"batch_size": 0}, "batch_size"),
        ({"shuffle": True, "sampler": [0]}, "not both"),
        ({"batch_size": 2, "batch_sampler": [[0]]}, "batch_sampler"),
        ({"on_error": "ignore"}, "on_error"),
        ({"reply_topic": "t"}, "reply_topic"),
        ({"device": "meta", "numpy": True}, "device"),
    ],
)
def test_wrong_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Loader([b""], topic="t", **arguments)
