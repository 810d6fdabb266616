"""Each step that has the name of a torchvision transform is run beside the real one."""

import inspect
import json
import subprocess
from enum import Enum

import numpy as np
import pytest
import torch
from launch import LAUNCHER
from references import every_outcome, namesake, run_steps, runner, scene, transform
from torchvision.transforms import v2
from torchvision_cases import CROPS, ELASTIC, MIXES, MOVES, OUTCOMES, RECOLORS, TOLERANCES

COMPARED = sorted({case[0] for case in OUTCOMES + CROPS + MIXES + ELASTIC})
# Odd and even sides, wide, tall and square.
SCENES = [scene(37, 51), scene(48, 34), scene(33, 33)]
# Its box is the whole picture, since a box that is cropped away takes its keypoints along.
SMALL = scene(24, 32) | {"boxes": np.float32([[0, 0, 32, 24]])}
OUR_DRAWS, THEIR_DRAWS = 2000, 1000
VIEWS = 5
POLICIES = {"aug_mix", "auto_augment", "rand_augment", "trivial_augment_wide"}

# The differences that docs/torchvision.md states, as (torchvision's default, ours).
OTHER_DEFAULTS = {
    "interpolation": ("nearest", "bilinear"),
    "num_output_channels": (1, 3),
}


@pytest.fixture(scope="module", autouse=True)
def _one_thread():
    """More threads only slow PyTorch down on pictures this small."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="module")
def schemas():
    printed = subprocess.check_output([LAUNCHER, "steps", "--format", "schema"])
    return json.loads(printed)["definitions"]["step"]["anyOf"][1]["properties"]


def numbered(cases):
    return [pytest.param(n, case, id=f"{case[0]}-{n}") for n, case in enumerate(cases)]


def views_of(cases, count=1):
    views = [{"count": count, "steps": [{step: given}]} for step, given, *_ in cases]
    return {"steps": [], "views": views}


def only(sample, *names):
    return {name: sample[name] for name in names}


def test_every_step_with_such_a_name_is_compared(schemas):
    assert sorted(filter(namesake, schemas)) == COMPARED


@pytest.mark.parametrize("step", COMPARED)
def test_parameters_and_defaults(schemas, step):
    theirs = dict(inspect.signature(namesake(step)).parameters)
    theirs.pop("labels_getter", None)
    ours, required = schemas[step]["properties"], schemas[step].get("required", [])
    assert theirs.keys() <= ours.keys()
    assert all(theirs[name].default is inspect.Parameter.empty for name in required)
    for name, parameter in theirs.items():
        default, own = parameter.default, ours[name].get("default")
        if default is inspect.Parameter.empty:
            # torchvision's Resize wants a size even where it is None.
            assert name in required or step == "resize", name
            continue
        if isinstance(default, Enum):
            default = default.value
        elif isinstance(default, tuple):
            default = list(default)
        elif name == "sampler_options":
            default = v2.RandomIoUCrop().options
        elif name == "fill":
            default = default or 0
        assert own == default or (default, own) == OTHER_DEFAULTS.get(name), name
    if "p" not in theirs:
        assert ours["p"]["default"] == 1


def excess(ours, theirs, tolerance):
    """By how much the share of elements that are too far apart passes the tolerance's."""
    if ours.shape != theirs.shape:
        return np.inf
    amount, share = TOLERANCES[tolerance]
    return np.mean(np.abs(ours.astype(np.float32) - theirs) > amount) - share


def assert_among(ours, outcomes, pixels, points="coordinates"):
    mask = "exact" if pixels == "exact" else "ties"
    tolerances = {"image": pixels, "mask": mask, "boxes": points, "keypoints": points}
    misses = []
    for theirs in outcomes:
        excesses = {name: excess(ours[name], theirs[name], tolerances[name]) for name in theirs}
        if max(excesses.values()) <= 0:
            return
        misses.append(excesses)
    nearest = min(misses, key=lambda excesses: sum(excesses.values()))
    pytest.fail(f"none of torchvision's {len(outcomes)} outcomes is ours; the nearest: {nearest}")


def their_outcomes(step, parameters, sample):
    # torchvision refuses the targets that are left out.
    if step in POLICIES:
        sample = only(sample, "image")
    elif "padding_mode" in parameters:
        sample = only(sample, "image", "mask")
    theirs = every_outcome(runner(step, parameters, sample))
    if "antialias" in inspect.signature(namesake(step)).parameters:
        # A resized mask drifts from its image in torchvision, unless it is resized as an image.
        unblended = parameters | {"interpolation": "nearest-exact"}
        exact = runner(step, unblended, {"image": sample["mask"][None]})
        for outcome, other in zip(theirs, every_outcome(exact), strict=True):
            outcome["mask"] = other["image"][0]
    return theirs


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    return run_steps(tmp_path_factory.mktemp("outcomes"), views_of(OUTCOMES), SCENES, 48)


@pytest.mark.filterwarnings("ignore:.*passing through inputs")
@pytest.mark.parametrize(("view", "case"), numbered(OUTCOMES))
def test_every_outcome_is_one_of_torchvisions(outcomes, view, case):
    step, parameters, *tolerances = case
    for n, sample in enumerate(SCENES):
        theirs = their_outcomes(step, parameters, sample)
        distinct = {made["image"].tobytes(): made for made in outcomes[n, view]}
        assert (len(distinct) > 1) == (len({made["image"].tobytes() for made in theirs}) > 1)
        for ours in distinct.values():
            assert_among(ours, theirs, *tolerances)


@pytest.mark.parametrize(("step", "parameters"), CROPS)
def test_fixed_crops(tmp_path, step, parameters):
    made = run_steps(tmp_path, {"steps": [{step: parameters}]}, SCENES, 1)
    for n, sample in enumerate(SCENES):
        theirs = transform(step, parameters)(torch.from_numpy(sample["image"]))
        ours = [made[key][0]["image"] for key in sorted(made) if key[0] == n]
        np.testing.assert_array_equal(ours, torch.stack(theirs))


def assert_alike(ours, theirs, tolerance):
    """A Kolmogorov-Smirnov test of each measure, in which values that are close count as equal."""
    amount, share = TOLERANCES[tolerance]
    gaps = {}
    for name in theirs:
        pair = np.sort(ours[name]), np.sort(theirs[name])
        gaps[name] = max(
            np.max(np.arange(1, len(a) + 1) / len(a) - b.searchsorted(a + amount, "right") / len(b))
            for a, b in (pair, pair[::-1])
        )
    wide = [f"{name}: {gap:.3f}" for name, gap in gaps.items() if gap > share]
    assert not wide, f"the distributions differ in {wide}"


def geometry(draws):
    """Where the keypoints went, and how that stretched and turned the lines between them."""
    points = np.array([draw["keypoints"][0] for draw in draws], np.float64)
    height, width = np.transpose([draw["image"].shape[1:] for draw in draws])
    x, y = points[:, 0].T
    across, down = (points[:, 1] - points[:, 0]).T, (points[:, 2] - points[:, 0]).T
    return {
        "height": height,
        "width": width,
        "x": x,
        "y": y,
        "opposite x": points[:, 3, 0],
        "opposite y": points[:, 3, 1],
        "area": np.log(np.abs(across[0] * down[1] - across[1] * down[0])),
        "aspect": np.log(np.hypot(*across) / np.hypot(*down)),
        "angle across": np.arctan2(across[1], across[0]),
        "angle down": np.arctan2(down[1], down[0]),
    }


def levels(draws):
    """How bright, varied, colorful and sharp the pictures are, and how and where they changed."""
    images = np.array([draw["image"] for draw in draws], np.float32)
    change = np.abs(images - SMALL["image"])
    by_pixel = {
        "red": images[:, 0],
        "green": images[:, 1],
        "blue": images[:, 2],
        "color": np.ptp(images, axis=1),
        "detail across": 4 * np.abs(np.diff(images, axis=3)),
        "detail down": 4 * np.abs(np.diff(images, axis=2)),
        "change": change,
        "change on the left": change[..., :8],
        "change at the top": change[..., :6, :],
        "most change in each row": change.max(axis=3),
        "most change in each column": change.max(axis=2),
    }
    means = {name: values.reshape(len(images), -1).mean(1) for name, values in by_pixel.items()}
    return means | {"contrast": images.std(axis=(1, 2, 3))}


def draws_of(folder, cases, sample):
    made = run_steps(folder, views_of(cases, VIEWS), [sample], OUR_DRAWS // VIEWS)
    return [
        [draw for view in range(VIEWS) for draw in made[0, n * VIEWS + view]]
        for n in range(len(cases))
    ]


def their_draws(step, parameters, sample):
    torch.manual_seed(0)
    run = runner(step, parameters, sample)
    return [run() for _ in range(THEIR_DRAWS)]


@pytest.fixture(scope="module")
def moved(tmp_path_factory):
    sample = only(SMALL, "image", "boxes", "keypoints")
    return draws_of(tmp_path_factory.mktemp("moved"), MOVES, sample)


@pytest.fixture(scope="module")
def recolored(tmp_path_factory):
    return draws_of(tmp_path_factory.mktemp("recolored"), RECOLORS, only(SMALL, "image"))


@pytest.mark.parametrize(("n", "case"), numbered(MOVES))
def test_distribution_of_geometry(moved, n, case):
    step, parameters = case
    needed = ["boxes"] if step == "random_iou_crop" else []
    theirs = their_draws(step, parameters, only(SMALL, "image", "keypoints", *needed))
    assert_alike(geometry(moved[n]), geometry(theirs), "distribution of numbers")


@pytest.mark.parametrize(("n", "case"), numbered(RECOLORS))
def test_distribution_of_levels(recolored, n, case):
    theirs = their_draws(*case, only(SMALL, "image"))
    assert_alike(levels(recolored[n]), levels(theirs), "distribution of levels")


def shifts(draws):
    """The shift along each axis at the middle of a ramp, and how it differs a little way off."""
    images = np.array([draw["image"][:2] for draw in draws], np.float32)
    measures = {}
    for channel, axis in enumerate("xy"):
        middle = images[:, channel, 16, 16]
        measures[axis] = middle
        measures[f"{axis}, 3 pixels across"] = images[:, channel, 16, 19] - middle
        measures[f"{axis}, 3 pixels down"] = images[:, channel, 19, 16] - middle
    return measures


def test_distribution_of_elastic_shifts(tmp_path):
    y, x = 7 * np.mgrid[:33, :36]
    ramp = {"image": np.uint8([x, y, x])}
    for case, ours in zip(ELASTIC, draws_of(tmp_path, ELASTIC, ramp), strict=True):
        assert_alike(shifts(ours), shifts(their_draws(*case, ramp)), "distribution of levels")


@pytest.mark.parametrize(("step", "parameters"), MIXES)
def test_mixing(tmp_path, step, parameters):
    # No element of one equals the other's, so a pasted rectangle shows exactly.
    pair = [{"image": image} for image in (SMALL["image"], SMALL["image"] ^ 128)]
    pipeline = {"steps": [{step: parameters}], "views": VIEWS}
    ours = run_steps(tmp_path, pipeline, pair, OUR_DRAWS // VIEWS // len(pair))
    mix = transform(step, parameters)
    batch = torch.tensor(np.array([sample["image"] for sample in pair])).float()
    labels = torch.arange(2)

    for made in ours[0, 0][:50]:
        rows, columns = np.nonzero(made["image"][0] != SMALL["image"][0])
        box = (0,) * 4
        if len(rows):
            box = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
        own = float(made["mixed_weights"][0])
        drawn = {"lam": own, "box": box, "labels": labels, "batch_size": 2}
        assert_among(made, [{"image": mix.transform(batch, drawn)[0].numpy()}], "rounding")
        if step == "cut_mix":
            assert 1 - own == pytest.approx(len(rows) / SMALL["mask"].size, abs=1e-6)

    torch.manual_seed(0)
    theirs = [float(mix(batch, labels)[1][0, 0]) for _ in range(THEIR_DRAWS)]
    shares = [made["mixed_weights"][0] for draws in ours.values() for made in draws]
    assert_alike({"own share": shares}, {"own share": theirs}, "distribution of numbers")
