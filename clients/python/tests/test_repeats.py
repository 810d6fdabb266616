"""Datasets in which an id comes more than once."""

import json
import random
import time
from collections import Counter
from itertools import islice

import pytest
import torch
from pictures import crops, ids, write_classes
from torch.utils.data import ConcatDataset, DistributedSampler, Subset

from augstream import ImageFolder, Shards
from augstream.repeats import copy_numbers


class Own:
    """A user's dataset, which shows its ids only by being read."""

    def __init__(self, dataset, times):
        self.dataset, self.times, self.reads = dataset, times, []

    def __len__(self):
        return self.times * len(self.dataset)

    def __getitem__(self, index):
        self.reads.append(index)
        # So that threads finish out of turn.
        time.sleep(random.random() / 500)
        return self.dataset[index % len(self.dataset)]


@pytest.fixture(scope="module")
def twelve(tmp_path_factory):
    return ImageFolder(write_classes(tmp_path_factory.mktemp("twelve"), 12))


@pytest.fixture(params=["concat", "subset", "nested", "folders", "packs", "joined", "list", "own"])
def repeating(request, twelve, shards, tmp_path):
    for name in "ab":
        (tmp_path / name).symlink_to(shards)
    return {
        "concat": ConcatDataset([twelve] * 3),
        "subset": Subset(twelve, [0, 0, 0, 1] * 3),
        "nested": Subset(Subset(Shards(shards), [3, -38, 5]) + Subset(twelve, [1]), [0, 1, 3] * 4),
        "folders": ConcatDataset([twelve, ImageFolder(twelve.root)]),
        "packs": ConcatDataset([Subset(Shards(shards), torch.arange(6)) for _ in range(2)]),
        "joined": Subset(Shards(tmp_path), [*range(6), *range(41, 47)]),
        "list": 3 * list(twelve),
        "own": Own(twelve, 3),
    }[request.param]


@pytest.mark.parametrize("ranks", [1, 3])
def test_every_turn_has_its_own_draw_and_the_same_after_resuming(loader, repeating, ranks):
    def make(rank):
        sampler = DistributedSampler(repeating, ranks, rank)
        return loader(repeating, 2, sampler=sampler, num_workers=3)

    unbroken = [crops(make(rank)) for rank in range(ranks)]
    assert len({crop for seen in unbroken for crop in seen}) == len(repeating)
    first, taken = make(0), len(unbroken[0]) // 4
    list(islice(first, taken))
    for rank in range(ranks):
        resumed = make(rank)
        resumed.load_state_dict(json.loads(json.dumps(first.state_dict())))
        assert crops(resumed) == unbroken[rank][2 * taken :]


def test_a_sampler_that_repeats_the_copies_too(loader, repeating):
    assert len(set(crops(loader(repeating, 8, sampler=3 * [*range(12)])))) == 36


def test_an_ids_first_turn_keeps_its_bytes(loader, twelve):
    plain = crops(loader(twelve, 4))
    for dataset in ConcatDataset([twelve, Subset(twelve, [5])]), 2 * list(twelve), Own(twelve, 2):
        assert crops(loader(dataset, 4))[:12] == plain


def test_listed_ids_give_the_same_bytes_on_any_number_of_ranks(loader, twelve):
    own = Own(twelve, 2)
    own.ids = 2 * twelve.ids
    expected = crops(loader(ConcatDataset([twelve] * 2), 4))
    for rank in range(2):
        sampler = DistributedSampler(own, 2, rank, shuffle=False)
        assert crops(loader(own, 4, sampler=sampler)) == expected[rank::2]


def test_nothing_is_read_to_find_the_copies(loader, twelve):
    before, after = (loader(Own(twelve, 3), 4) for _ in range(2))
    list(islice(before, 5))
    after.load_state_dict(before.state_dict())
    assert len(ids(after)) == 16
    assert after.dataset.reads == list(range(20, 36))


def test_copies_are_numbered_in_any_nesting(twelve, shards):
    draws = random.Random(0)

    def nest(depth, leaves):
        if depth == 0:
            return draws.choice(leaves)
        if draws.random() < 0.5:
            return ConcatDataset([nest(depth - 1, leaves) for _ in range(draws.randint(1, 3))])
        inner = nest(depth - 1, leaves)
        size = len(inner)
        count = draws.randrange(9) if size else 0
        return Subset(inner, [draws.randrange(-size, size) for _ in range(count)])

    mixed = [twelve, ImageFolder(twelve.root), [{"id": "a/0.jpg"}, {"id": "other"}]]
    for leaves in 50 * [mixed, [Shards(shards)]]:
        dataset, counts, expected = nest(draws.randint(1, 4), leaves), Counter(), []
        for index in range(len(dataset)):
            expected.append(counts[dataset[index]["id"]])
            counts[dataset[index]["id"]] += 1
        assert copy_numbers(dataset).tolist() == expected
