"""Runs steps through `apply`, and the torchvision transforms that they are named after."""

import json
from collections import defaultdict
from itertools import permutations
from unittest.mock import patch

import numpy as np
import torch
from launch import command
from pictures import encoded, write_tar
from safetensors.numpy import load_file
from torchvision import tv_tensors
from torchvision.transforms import v2

CLASSES = {name.lower(): kind for name, kind in vars(v2).items() if isinstance(kind, type)}


def namesake(step):
    """The class of torchvision's that has the step's name, or None."""
    return CLASSES.get(step.replace("_", ""))


def transform(step, parameters):
    """torchvision's transform for a step, as a pipeline file gives it."""
    given = dict(parameters)
    if "transforms" in given:
        given["transforms"] = [transform(*inner.copy().popitem()) for inner in given["transforms"]]
    if "interpolation" in given:
        given["interpolation"] = v2.InterpolationMode(given["interpolation"])
    if "policy" in given:
        given["policy"] = v2.AutoAugmentPolicy(given["policy"])
    if "fill" in given:
        given["fill"] = {tv_tensors.Mask: given.pop("fill_mask", 0), "others": given["fill"]}
    elif step in ("random_affine", "random_perspective", "random_rotation"):
        # Black too, but under a fill of 0 torchvision fades the picture's rim twice.
        given["fill"] = None
    made = namesake(step)(**given)
    if step in ("gaussian_noise", "random_erasing"):
        # Their parameters are in the units of a float image.
        floats = v2.ToDtype({tv_tensors.Image: torch.float32, "others": None}, scale=True)
        levels = v2.Lambda(lambda image: (image * 255).round(), tv_tensors.Image)
        return v2.Compose([floats, made, levels])
    return made


def scene(height, width):
    """A picture of gradients, edges and noise that leaves out the extreme levels, and targets."""
    random = np.random.default_rng([height, width])
    y, x = np.mgrid[:height, :width] / np.reshape([height, width], (2, 1, 1))
    image = np.stack([40 + 170 * x, 200 - 140 * y, 110 + 70 * np.sin(7 * x + 4 * y)])
    mask = np.uint8(1 + (x + y > 0.8) + 2 * (np.hypot(x - 0.6, y - 0.4) < 0.25))
    image[:, mask == 4] = np.array([[215], [45], [70]])
    sides = np.float32([width, height])
    return {
        "image": np.uint8(image + random.uniform(-12, 12, image.shape)),
        "mask": mask,
        "boxes": np.float32([[0.36, 0.39, 0.61, 0.58]]) * np.tile(sides, 2),
        "keypoints": np.float32([[[0.3, 0.3], [0.7, 0.35], [0.4, 0.72], [0.62, 0.6]]]) * sides,
    }


def run_steps(folder, pipeline, samples, epochs):
    """What `apply` makes of the samples: by sample and view, the tensors of each epoch."""
    members = []
    for n, sample in enumerate(samples):
        fields = {"id": str(n), "label": n}
        if "boxes" in sample:
            joints = np.insert(sample["keypoints"], 2, 2, axis=-1)
            fields |= {"boxes": sample["boxes"].tolist(), "keypoints": joints.tolist()}
        members.append((f"{n}.png", encoded(sample["image"].transpose(1, 2, 0))))
        members.append((f"{n}.json", json.dumps(fields).encode()))
        if "mask" in sample:
            members.append((f"{n}.mask.png", encoded(sample["mask"])))
    file = folder / "pipeline.json"
    file.write_text(json.dumps({"targets": {"mask_fill": 0, "flip_pairs": []}} | pipeline))
    shard = write_tar(folder / "in.tar", members)
    command("apply", file, shard, folder / "out", "--epochs", epochs)

    results = defaultdict(list)
    for path in sorted((folder / "out").rglob("*.safetensors")):
        views = defaultdict(dict)
        for key, tensor in load_file(path).items():
            name, _, view = key.partition(".")
            views[int(view or 0)][name] = tensor[..., :2] if name == "keypoints" else tensor
        for view, tensors in views.items():
            results[int(path.stem), view].append(tensors)
        path.unlink()
    return results


def runner(step, parameters, sample):
    """A function that gives torchvision's tensors for the sample, with fresh draws at each call."""
    # torchvision counts keypoints from pixel centers in a flip, and from pixel edges elsewhere.
    half = 0 if step.endswith("_flip") else 0.5
    size = sample["image"].shape[1:]
    wrap = {
        "image": tv_tensors.Image,
        "mask": tv_tensors.Mask,
        "boxes": lambda boxes: tv_tensors.BoundingBoxes(boxes, format="XYXY", canvas_size=size),
        "keypoints": lambda points: tv_tensors.KeyPoints(points + half, canvas_size=size),
    }
    inputs = {name: wrap[name](tensor) for name, tensor in sample.items()}
    made = transform(step, parameters)

    def run():
        outputs = {name: tensor.numpy() for name, tensor in made(inputs).items()}
        if "keypoints" in outputs:
            outputs["keypoints"] = outputs["keypoints"] - half
        return outputs

    return run


def every_outcome(run):
    """Calls `run` once for each way in which PyTorch's random functions can answer it.

    Whole numbers and permutations take every value. A real number takes only the ends of its range,
    and for `uniform_` the middle too, so a case must leave no outcome between those.
    """
    pending = [[]]
    script, taken = [], []

    def choose(options):
        if len(taken) < len(script):
            choice = script[len(taken)]
        else:
            choice = 0
            pending.extend([*taken, other] for other in range(1, len(options)))
        taken.append(choice)
        return options[choice]

    def randint(*bounds, size=None, **named):
        if size is None:
            *bounds, size = bounds
        return torch.full(size, choose(range(*bounds, *named.values())))

    def rand(size):
        shares = torch.empty(size)
        return torch.tensor([choose([1e-4, 0.9999]) for _ in shares.flatten()]).view_as(shares)

    def uniform(tensor, low, high):
        return tensor.fill_(choose(sorted({float(low), float(low + high) / 2, float(high)})))

    outcomes = []
    with (
        patch.object(torch.Tensor, "uniform_", uniform),
        patch.multiple(
            torch,
            rand=rand,
            randint=randint,
            randperm=lambda count: torch.tensor(choose(list(permutations(range(count))))),
            multinomial=lambda weights, _: torch.tensor(choose(range(len(weights)))),
            _sample_dirichlet=lambda weights: weights / weights.sum(-1, keepdim=True),
        ),
    ):
        while pending:
            script, taken = pending.pop(), []
            outcomes.append(run())
    return outcomes
