"""Runs the examples of docs/detection.md as they are written, on small generated datasets."""

import json
import re
import shlex
import socket
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import torch
from launch import JOB_READY, Server, command
from pictures import encoded, write_files
from torchvision.datasets import Cityscapes

import augstream

PAGE = (Path(__file__).parents[3] / "docs" / "detection.md").read_text()
# Each category's objects fill one channel, so that a picture shows its own answer.
CATEGORIES = {1: "red", 2: "green", 13: "blue"}


def blocks(heading, language):
    (section,) = [text for text in PAGE.split("\n## ") if text.startswith(heading)]
    return re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)


@contextmanager
def service(heading, monkeypatch):
    """Writes the section's files and runs its commands. Only Kafka's port is another."""
    for text in blocks(heading, "yaml"):
        Path(text.splitlines()[0].removeprefix("# ")).write_text(text)
    *packs, run = (shlex.split(line)[1:] for line in blocks(heading, "sh")[0].splitlines())
    for arguments in packs:
        command(*arguments)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        bootstrap = f"127.0.0.1:{probe.getsockname()[1]}"
    monkeypatch.setattr(augstream, "Loader", partial(augstream.Loader, bootstrap=bootstrap))
    with Server(Path("log"), *run[:-1], "--bootstrap", bootstrap) as job:
        job.wait_for(JOB_READY)
        yield


def write_coco(root, split, count):
    draws = np.random.default_rng(count)
    images, annotations = [], []
    for number in range(count):
        pixels = np.zeros((80, 100 + 4 * number, 3))
        for channel in draws.choice(3, min(number, 2), replace=False):
            x, y, width, height = draws.integers(20, 40, 4).tolist()
            pixels[y : y + height, x : x + width, channel] = 255
            annotations.append(
                {
                    "id": len(annotations) + 1,
                    "image_id": 70 + number,
                    "category_id": list(CATEGORIES)[channel],
                    "bbox": [x, y, width, height],
                    "area": width * height,
                    "iscrowd": 0,
                }
            )
        images.append({"id": 70 + number, "file_name": f"{number}.png"})
        write_files(root / split, {f"{number}.png": encoded(pixels)})
    categories = [{"id": id, "name": name} for id, name in CATEGORIES.items()]
    coco = {"info": {}, "images": images, "annotations": annotations, "categories": categories}
    write_files(root, {f"annotations/instances_{split}.json": json.dumps(coco).encode()})


class Oracle(torch.nn.Module):
    """Finds every object, and answers as torchvision's detectors do."""

    def forward(self, images):
        assert all(image.min() == 0 and image.max() <= 1 for image in images)
        return [self.find(image) for image in images]

    def find(self, image):
        spots = {c + 1: plane.nonzero().flip(1) for c, plane in enumerate(image) if plane.any()}
        boxes = [[*at.amin(0).tolist(), *(at.amax(0) + 1).tolist()] for at in spots.values()]
        found = {"boxes": boxes, "labels": list(spots), "scores": [1.0] * len(spots)}
        return {key: torch.tensor(value) for key, value in found.items()}


def test_faster_rcnn_trains_and_is_scored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_coco(tmp_path, "train2017", 6)
    write_coco(tmp_path, "val2017", 5)
    training, scoring = blocks("Faster R-CNN", "python")
    names = {}
    torch.manual_seed(0)
    with service("Faster R-CNN", monkeypatch):
        exec(training, names)
        assert names["train"].classes == list(CATEGORIES.values())
        assert torch.isfinite(names["loss"])
        assert {int(state["step"]) for state in names["optimizer"].state.values()} == {3}
        assert all(image.min() >= 0 and image.max() <= 1 for image in names["batch"]["image"])

        exec(scoring, names)
        assert names["results"]
        assert 0 <= names["scores"].stats[0] <= 1

        # Three steps teach a network nothing, so this is what shows the ids and boxes to be right.
        names["model"] = Oracle()
        exec(scoring, names)
        assert names["scores"].stats[0] > 0.999


def test_cityscapes_gives_train_ids(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    labels = [label for label in Cityscapes.classes if label.id >= 0]
    # Every stretch of 34 pixels has every id, so every crop does.
    ids = np.tile(np.arange(256) % len(labels), (128, 1))
    for name in "ulm/ulm_000000_000019", "bonn/bonn_000001_000019":
        files = {
            f"leftImg8bit/train/{name}_leftImg8bit.png": encoded(np.dstack([ids] * 3)),
            f"gtFine/train/{name}_gtFine_labelIds.png": encoded(ids),
            f"gtFine/train/{name}_gtFine_color.png": encoded(np.dstack([ids, ids + 1, ids])),
        }
        write_files(tmp_path, files)
    names = {}
    with service("Cityscapes", monkeypatch):
        exec(blocks("Cityscapes", "python")[0], names)

    assert torch.isfinite(names["loss"])
    assert names["batch"]["mask"].unique().tolist() == [*range(19), 255]
    renamed = re.findall(r"(\d+): (\d+)", Path("city.yaml").read_text())
    assert {int(a): int(b) for a, b in renamed} == {label.id: label.train_id for label in labels}
