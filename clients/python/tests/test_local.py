"""What is particular to a loader with no topic. Most other tests run on both kinds."""

import gc
import os
import random

import numpy as np
import pytest
import torch
from conftest import PIPELINES, eventually
from pictures import applied, assert_delivers, crops, ids, noise, write_files

from augstream import ImageFolder, Loader, RejectedError, ServiceError, Shards
from augstream.local.engine import engine

# Large enough for a batch to lie in shared memory.
LARGE = {"steps": [{"random_resized_crop": {"size": 160}}, "random_horizontal_flip"]}


@pytest.mark.parametrize("name", ["fused", "native"])
def test_a_preset_on_each_engine(dataset, folder, tmp_path, name):
    batches = Loader(dataset, 16, pipeline="imagenet-train", engine=name, normalize=False)
    assert_delivers(batches, applied("imagenet-train", folder, tmp_path, "--engine", name))


def test_a_dict_and_a_relative_path_are_the_file(dataset, monkeypatch):
    steps = [{"random_resized_crop": {"size": 24}}, "random_horizontal_flip"]
    from_dict = Loader(dataset, 8, pipeline={"steps": steps}, normalize=False)
    monkeypatch.chdir(PIPELINES)
    assert crops(from_dict) == crops(Loader(dataset, 8, pipeline="crop.yaml", normalize=False))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "give a pipeline"),
        ({"pipeline": {}}, "steps"),
        ({"pipeline": "imagenet-trian"}, "imagenet-train"),
        ({"pipeline": {"steps": ["random_flop"]}}, "random_flop"),
        ({"pipeline": "cifar", "engine": "quick"}, "quick"),
        ({"pipeline": "cifar", "bootstrap": "127.0.0.1:1"}, "give its topic too"),
        ({"pipeline": LARGE, "topic": "images"}, "give pipeline= a name"),
        ({"pipeline": print}, "a preset's name, a file or a dict"),
    ],
)
def test_a_mistake_is_named_when_the_loader_is_made(dataset, arguments, message):
    with pytest.raises(ValueError, match=message):
        Loader(dataset, **arguments)


def test_a_state_is_held_to_its_pipeline(dataset):
    first = Loader(dataset, 8, pipeline=LARGE)
    next(iter(first))
    second = Loader(dataset, 8, pipeline={"steps": LARGE["steps"][:1]})
    second.load_state_dict(first.state_dict())
    with pytest.raises(ServiceError, match="the pipeline changed"):
        list(second)
    second.accept_pipeline_change()
    assert ids(second) == dataset.ids[8:]


@pytest.mark.parametrize("seed", range(4))
def test_what_is_kept_of_a_batch_is_never_written_over(dataset, seed):
    draws = random.Random(seed)
    batches = Loader(dataset, draws.randint(1, 9), pipeline=LARGE, normalize=seed % 2, seed=seed)
    kept = []
    for _ in range(4):
        for batch in batches:
            view = draws.choice([batch["image"], batch["image"][-1, 1], batch["image"].numpy()])
            kept.append((view, np.array(view.tolist()[-1])))
            if draws.random() < 0.6:
                kept.pop(draws.randrange(len(kept)))
    assert kept
    for view, copy in kept:
        np.testing.assert_array_equal(view[-1], copy)


def test_memory_does_not_grow_with_epochs_or_abandoned_iterators(dataset):
    batches = Loader(dataset, 8, pipeline=LARGE)
    list(batches)
    shared = engine()._process.memory.descriptor
    before = os.fstat(shared).st_blocks * 512
    for _ in range(30):
        assert sum(len(batch["id"]) for batch in batches) == 41
        next(iter(batches))
        gc.collect(0)
    # The abandoned batches alone would take 60 times as much as one.
    assert os.fstat(shared).st_blocks * 512 - before < 15 * (8 * 3 * 160 * 160 * 4)


def test_the_rows_after_a_rejected_one_move_up(tmp_path):
    root = write_files(tmp_path / "in", {f"{n}.jpg": noise(n) for n in range(6)})
    dataset = ImageFolder(root)
    (root / "1.jpg").write_bytes(b"no picture")
    (root / "4.jpg").unlink()
    batches = Loader(dataset, 6, pipeline="imagenet-train", on_error="skip", normalize=False)
    assert_delivers(batches, applied("imagenet-train", root, tmp_path / "out"))
    with pytest.raises(RejectedError, match=r"4\.jpg: the file can't be read"):
        list(Loader(dataset, sampler=[4], pipeline=LARGE))


def test_a_file_whose_name_is_not_text(tmp_path):
    dataset = ImageFolder(write_files(tmp_path, {os.fsdecode(b"caf\xe9.jpg"): noise(0)}))
    assert ids(Loader(dataset, pipeline=LARGE)) == dataset.ids


def test_a_mixture_of_datasets(dataset, shards):
    class Mirrored(ImageFolder):
        def __getitem__(self, index):
            return super().__getitem__(-1 - index)

    parts = [dataset, Shards(shards), Mirrored(dataset.root), [(noise(0), 7)]]
    mixture = torch.utils.data.ConcatDataset(parts)
    (batch,) = Loader(mixture, batch_sampler=[[40, 41, 82, 123]], pipeline=LARGE)
    assert batch["label"].tolist() == [2, parts[1][0]["label"], 2, 7]


def test_outputs_are_audited(dataset):
    batches = Loader(dataset, 8, pipeline=LARGE)
    list(batches)
    eventually(lambda: batches.stats.audits >= 3)
    assert batches.stats.failed_audits == 0
