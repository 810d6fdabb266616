"""Restarts the service under several trainers, and fails if one dies or gets a wrong batch.

python dev/restart_drill.py --restarts 20

The service is `run --with-broker`. It is killed or stopped, and comes back with its state or with
new topics. Each trainer checks that every epoch has the sampler's samples, once each and in order,
with the bytes that `apply` writes. Epochs are short, so that many begin during a restart.
"""

import argparse
import multiprocessing
import os
import random
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count, cycle, product
from pathlib import Path
from typing import Any

import numpy as np
from launch import JOB_READY, Server, command
from PIL import Image
from safetensors import safe_open

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "src"))
import augstream

IMAGES = 60
EPOCHS = 2
PIPELINE = "seed: 7\nsteps: [random_resized_crop: {size: 32}, random_horizontal_flip]\n"
# Longer than a loader waits, so that a loader's own error comes first.
STALL_SECONDS = 400


def prepare(scratch: Path) -> None:
    (scratch / "images").mkdir()
    for number in range(IMAGES):
        pixels = np.random.default_rng(number).integers(0, 256, (60, 80, 3), np.uint8)
        Image.fromarray(pixels).save(scratch / "images" / f"{number}.jpg")
    (scratch / "crop.yaml").write_text(PIPELINE)
    for epoch in range(EPOCHS):
        out = scratch / f"applied-{epoch}"
        command("apply", scratch / "crop.yaml", scratch / "images", out, "--epoch", epoch)


def applied(folder: Path) -> dict[str, bytes]:
    images = {}
    for path in folder.glob("*.safetensors"):
        with safe_open(path, "np") as document:
            images[document.metadata()["id"]] = document.get_tensor("image").tobytes()
    return images


def train(number: int, scratch: Path, address: str, epochs: Any, finish: Any) -> None:
    """Counts its right epochs in `epochs[number]`, and ends with status 1 at a wrong one."""
    dataset = augstream.ImageFolder(scratch / "images")
    expected = [applied(scratch / f"applied-{epoch}") for epoch in range(EPOCHS)]
    sampler = augstream.RankSampler(dataset, shuffle=True, seed=number)
    options = {"topic": "images", "bootstrap": address, "numpy": True, "normalize": False}
    loader = augstream.Loader(dataset, 4 + number, sampler=sampler, **options)
    for turn in count(number):
        loader.set_epoch(turn % EPOCHS)
        ids = [dataset.ids[index] for index in sampler]
        got = []
        for batch in loader:
            got += zip(batch["id"], map(np.ndarray.tobytes, batch["image"]), strict=True)
            time.sleep(0.005 * number)
        if got != [(name, expected[turn % EPOCHS][name]) for name in ids]:
            sys.exit(f"trainer {number} lost, repeated or changed a sample")
        epochs[number] += 1
        if finish.is_set():
            return


def free_address() -> str:
    """Below the ports that the system lends to clients, which could take it during a restart."""
    for port in random.SystemRandom().sample(range(20_000, 30_000), 100):
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return f"127.0.0.1:{port}"
    raise RuntimeError("found no free port")


def watch(trainers: list[Any], done: Callable[[], bool]) -> float:
    """The seconds until `done`."""
    start = time.monotonic()
    while not done():
        if any(trainer.exitcode for trainer in trainers):
            sys.exit("FAILED: a trainer died")
        if time.monotonic() - start > STALL_SECONDS:
            sys.exit("FAILED: a trainer makes no progress")
        time.sleep(0.05)
    return time.monotonic() - start


def drill(scratch: Path, restarts: int, size: int, draws: random.Random) -> None:
    prepare(scratch)
    address = free_address()
    context = multiprocessing.get_context("spawn")
    epochs, finish = context.RawArray("q", size), context.Event()
    trainers = [
        context.Process(target=train, args=(n, scratch, address, epochs, finish), daemon=True)
        for n in range(size)
    ]
    run = ["run", scratch / "crop.yaml", "--with-broker", "--bootstrap", address]
    # Two lives in a row with the state, then two without, so that each kind follows each.
    lives = cycle(product((True, False), ("killed", "stopped")))
    for life, (has_state, end) in zip(range(restarts + 1), lives, strict=False):
        state = ["--state", scratch / "state"] if has_state else []
        with Server(scratch / f"service-{life}.log", *run, *state) as service:
            service.wait_for(JOB_READY)
            if life == 0:
                for trainer in trainers:
                    trainer.start()
            before = np.array(epochs)
            seconds = watch(trainers, lambda before=before: (np.array(epochs) > before + 1).all())
            time.sleep(draws.random())
            if life == restarts:
                finish.set()
                watch(trainers, lambda: all(trainer.exitcode == 0 for trainer in trainers))
            elif end == "killed":
                service.kill()
        kind = "with" if has_state else "without"
        print(f"life {life}, {kind} --state: all had two epochs in {seconds:.1f} s", flush=True)
    print(f"passed: {restarts} restarts, {size} trainers, {sum(epochs) * IMAGES} samples checked")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--restarts", type=int, default=20)
    parser.add_argument("--trainers", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0, help="for the moments of the restarts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        # A killed service leaves its topics in the temporary folder.
        os.environ["JAVA_OPTS"] = f"{os.environ.get('JAVA_OPTS', '')} -Djava.io.tmpdir={scratch}"
        drill(Path(scratch), options.restarts, options.trainers, random.Random(options.seed))


if __name__ == "__main__":
    main()
