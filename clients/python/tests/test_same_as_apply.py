"""A sample and an epoch give the bytes that `apply` writes, from every kind of dataset."""

import json

import numpy as np
import pytest
import torch
from conftest import PIPELINES
from launch import command
from pictures import applied, assert_delivers, encoded, ids, noise, write_files, write_tar

from augstream import ImageFolder, Shards

CROP = PIPELINES / "crop.yaml"


@pytest.fixture(scope="module")
def expected(folder, tmp_path_factory):
    return applied(CROP, folder, tmp_path_factory.mktemp("out"), "--epoch", 3)


@pytest.mark.parametrize("kind", ["folder", "shards", "subset"])
def test_a_shuffled_epoch(loader, dataset, shards, expected, kind):
    source = {
        "folder": dataset,
        "shards": Shards(shards),
        "subset": torch.utils.data.Subset(Shards(shards), range(40, -1, -1)),
    }[kind]
    batches = loader(source, 36, shuffle=True, normalize=False)
    batches.set_epoch(3)
    assert_delivers(batches, expected)


def test_any_number_of_ranks(loader, dataset, expected):
    batches = []
    for rank in range(3):
        sampler = torch.utils.data.DistributedSampler(dataset, 3, rank, drop_last=True)
        sampler.set_epoch(3)
        batches += loader(dataset, 5, sampler=sampler, normalize=False)
    assert len(set(ids(batches))) == 39
    assert_delivers(batches, {id: expected[id] for id in ids(batches)})


def test_an_untidy_folder(loader, tmp_path):
    png = noise(0, kind="PNG")
    root = write_files(
        tmp_path / "in",
        {
            "cat/1.jpg": noise(1),
            "cat/1.png": png,
            "cat/deep/a b.c é.JPEG": png,
            "cat/no extension": noise(2),
            "cat/bitmap": noise(2, kind="BMP"),
            "cat/pixmap": noise(8, kind="PPM"),
            "cat/2.ppm": noise(9, kind="PPM"),
            "cat/._1.jpg": b"litter",
            "cat/notes.txt": b"text",
            "cat/README": b"BM is how this begins",
            "dog/1.jpg": noise(3),
            'dog/"quoted"\\.jpg': noise(4),
            "annotations/a.xml": b"<a/>",
            "__MACOSX/1.jpg": noise(5),
            ".hidden/1.jpg": noise(6),
            "loose.jpg": noise(7),
        },
    )
    (root / "cow").mkdir()
    (root / "dog" / "loop").symlink_to(root)
    (root / "linked").symlink_to(root / "cat" / "deep")
    dataset = ImageFolder(root)
    assert dataset.classes == ["annotations", "cat", "cow", "dog", "linked"]
    assert_delivers(loader(dataset, 20, normalize=False), applied(CROP, root, tmp_path / "out"))


def test_shards_of_other_writers(loader, tmp_path):
    long = "folder/" + "x" * 120
    members = [
        ("./a.jpg", noise(0)),
        ("b.cls", b"\xef\xbb\xbf7\r\n"),
        ("c.json", b'\xef\xbb\xbf {"weight": 1.10, "label": 2}'),
        ("b.PNG", noise(1, kind="PNG")),
        ("c.jpg", noise(2)),
        ("d.json", b'{"id": "own", "repeat": 2}'),
        ("d.jpg", noise(3)),
        (f"{long}.input.jpg", noise(4)),
        (f"{long}.json", b"{ }"),
        ("é.img", noise(5)),
        ("._a.jpg", b"litter"),
        (".ipynb_checkpoints/a-checkpoint.jpg", noise(6)),
        ("README.txt", b"stray"),
    ]
    (tmp_path / "in").mkdir()
    write_tar(tmp_path / "in" / "s-0.tar", members)
    write_tar(tmp_path / "in" / "s-1.tar", members[:1])
    dataset = Shards(tmp_path / "in" / "s-{0..1}.tar")
    assert len(dataset) == 7
    batches = list(loader(dataset, 20, normalize=False))
    assert_delivers(batches, applied(CROP, tmp_path / "in", tmp_path / "out"))
    assert batches[0]["extra"][2] == {"weight": 1.1}


@pytest.mark.parametrize("packed", [False, True])
def test_captions_and_class_names_reach_the_batch(loader, tmp_path, caplog, packed):
    members = [
        ("0.jpg", noise(0)),
        ("0.txt", "un café".encode()),
        ("0.cls", b"3"),
        ("0.json", b'{"label": "goldfish"}'),
        ("0.meta.json", b"[]"),
        ("1.jpg", noise(1)),
        ("1.cls", b"4"),
    ]
    source = write_tar(tmp_path / "s.tar", members)
    if packed:
        command("pack", source, source := tmp_path / "shards")
    dataset = Shards(source)
    assert "no batch will hold the members .meta.json" in caplog.text
    assert {sample.get("txt") for sample in dataset} == {"un café", None}
    # A repeated sample is written again under another stem.
    (batch,) = loader(dataset, batch_sampler=[[0, 1, 0, 1]])
    rows = zip(batch["label"].tolist(), batch["txt"], batch["extra"], strict=True)
    found = sorted((label, text, extra.get("label")) for label, text, extra in rows)
    assert found == 2 * [(3, "un café", "goldfish")] + 2 * [(4, None, None)]


def test_packed_masks_boxes_and_joints(loader, tmp_path):
    sizes = [(30, 40), (50, 20), (30, 40)]
    images = {f"{n}.jpg": noise(n, *size) for n, size in enumerate(sizes)}
    masks = {f"{n}.png": encoded(np.eye(*size) * 5) for n, size in enumerate(sizes)}
    annotation = {
        "category_id": 9,
        "bbox": [2, 3, 10, 12],
        "keypoints": [4, 5, 2, 6, 7, 1],
        "segmentation": [[2, 3, 12, 3, 12, 15]],
    }
    coco = {
        "images": [{"id": n, "file_name": name} for n, name in enumerate(images)],
        "categories": [{"id": 9, "name": "thing"}],
        "annotations": [{**annotation, "id": n, "image_id": n // 2} for n in range(3)],
    }
    (tmp_path / "coco.json").write_text(json.dumps(coco))
    source = write_files(tmp_path / "in", images)
    targets = ["--masks", write_files(tmp_path / "masks", masks), "--coco", tmp_path / "coco.json"]
    command("pack", source, tmp_path / "shards", *targets)
    dataset = Shards(tmp_path / "shards")
    (batch,) = loader(dataset, 3, pipeline="flip", normalize=False)
    assert_delivers([batch], applied(PIPELINES / "flip.yaml", source, tmp_path / "out", *targets))
    assert sorted(tuple(boxes.shape) for boxes in batch["boxes"]) == [(0, 4), (1, 4), (2, 4)]
    assert [extra["image_id"] for extra in batch["extra"]] == [int(id[0]) for id in batch["id"]]
    assert isinstance(batch["image"], list)
