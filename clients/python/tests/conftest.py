"""One real broker and job for all tests, and a small dataset."""

import os
import time
from functools import partial
from pathlib import Path

import pytest
import torch
from launch import BROKER_READY, JOB_READY, Server, command
from pictures import write_classes

import augstream

HERE = Path(__file__).parent
PIPELINES = HERE / "pipelines"


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="session", autouse=True)
def _environment():
    """Child processes import the package that the tests do."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(augstream.__file__).parents[1]), prepend=os.pathsep)
        yield


@pytest.fixture(autouse=True)
def _seed():
    """Loaders then have the seed that `apply` has by default."""
    torch.manual_seed(0)


@pytest.fixture(scope="session")
def bootstrap(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("broker") / "log", "broker", "--port", 0) as broker:
        yield broker.wait_for(BROKER_READY)[1]


@pytest.fixture(scope="session")
def service(bootstrap, tmp_path_factory):
    """Makes loaders for a job that has every test pipeline, and the example's.

    They name `crop` unless told otherwise, which is also the job's first.
    """
    others = [*PIPELINES.glob("*.yaml"), *(HERE.parent / "examples").glob("*.yaml")]
    files = sorted(others, key=lambda file: file.stem != "crop")
    topics = ["--from", "images", "--to", "images.out", "--bootstrap", bootstrap]
    log = tmp_path_factory.mktemp("job") / "log"
    with Server(
        log, "run", *files, *topics, "--parallelism", 2, "--max-record-bytes", 2 << 20
    ) as job:
        job.wait_for(JOB_READY)
        yield partial(
            augstream.Loader, bootstrap=bootstrap, topic="images", pipeline="crop", timeout=120
        )


def local(*arguments, pipeline="crop", **options):
    """A loader on the local engine, which takes the same names of pipelines."""
    file = PIPELINES / f"{pipeline}.yaml"
    return augstream.Loader(*arguments, pipeline=file, **{"timeout": 120, **options})


@pytest.fixture(scope="session", params=["local", "service"])
def loader(request):
    return local if request.param == "local" else request.getfixturevalue("service")


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """41 JPEGs in three classes."""
    return write_classes(tmp_path_factory.mktemp("folder"), 41)


@pytest.fixture(scope="session")
def dataset(folder):
    return augstream.ImageFolder(folder)


@pytest.fixture(scope="session")
def shards(folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("shards")
    command("pack", folder, path, "--shard-size", 16)
    return path
