"""The client reads what the first release stored: shards, output records and loaders' states."""

import base64
import gzip
import hashlib
import json
import re
from functools import partial
from itertools import islice
from urllib.request import urlopen

import numpy as np
import pytest
import torch
from confluent_kafka import Producer
from confluent_kafka.admin import AdminClient, NewTopic
from launch import JOB_READY, Server
from stored import STORED, make_loader, summary

from augstream import Loader, Shards, Stream

STATES = json.loads((STORED / "loaders.json").read_text("utf-8"))
TYPES = {"U8": "uint8", "I64": "int64", "F32": "float32", "F64": "float64"}
METADATA = {"format", "id", "epoch", "layout", "mean", "std", "extra"}


@pytest.fixture(scope="module")
def job(bootstrap, tmp_path_factory):
    log = tmp_path_factory.mktemp("stored") / "log"
    pipelines = sorted((STORED / "pipelines").iterdir())
    with Server(log, "run", *pipelines, "--from", "stored", "--bootstrap", bootstrap) as job:
        job.wait_for(JOB_READY)
        yield job


@pytest.fixture(scope="module")
def loader(job, bootstrap):
    return partial(Loader, bootstrap=bootstrap, topic="stored", timeout=120)


@pytest.fixture(scope="module")
def dataset():
    return Shards(STORED / "shards" / "classes")


def assert_holds(batches, name):
    """Batches of one sample hold all that the release's documents did."""
    expected = json.loads((STORED / "expected" / f"{name}.json").read_text("utf-8"))
    for batch in batches:
        document = expected.pop(f"{batch.get('epoch', [0])[0]}/{batch['id'][0]}")
        extra = json.loads(document.get("extra", "{}"))
        assert extra.items() <= batch.get("extra", [{}])[0].items()
        for key in document.keys() - METADATA:
            tensor = np.asarray(batch[key][0])
            digest = hashlib.sha256(tensor.tobytes()).hexdigest()[:12]
            kind, rest = document[key].split(" ", 1)
            assert (tensor.dtype, f"{list(tensor.shape)} {digest}") == (TYPES[kind], rest), key
    assert not expected


def indexed_decodes(job):
    with urlopen(job.wait_for(r"metrics are at (\S+)")[1]) as response:
        metrics = response.read().decode()
    counts = re.findall(r'^augstream_decodes_total{.*route="indexed".*} (\S+)', metrics, re.M)
    return sum(map(float, counts))


@pytest.mark.parametrize(("name", "indexes"), [("classes", 9), ("objects", 6), ("people", 3)])
def test_shards_are_read_whole_and_through_their_seek_indexes(job, loader, name, indexes):
    before = indexed_decodes(job)
    assert_holds(loader(Shards(STORED / "shards" / name), pipeline="whole", normalize=False), name)
    assert indexed_decodes(job) - before >= indexes


def test_shards_keep_their_class_names(dataset):
    assert dataset.classes == ["cat", "dog", "émeu"]


def test_a_stream_reads_output_records(bootstrap):
    admin = AdminClient({"bootstrap.servers": bootstrap})
    admin.create_topics([NewTopic("released", 16)])["released"].result(60)
    producer = Producer({"bootstrap.servers": bootstrap})
    with gzip.open(STORED / "topics" / "images.out.jsonl.gz") as lines:
        # Twice, as after a restart, since the records' headers must still tell a repeat.
        for record in 2 * [json.loads(line) for line in lines]:
            producer.produce("released", **record | {"value": base64.b64decode(record["value"])})
    assert producer.flush(60) == 0
    stream = Stream("released", bootstrap=bootstrap, until_end=True, normalize=False)
    assert_holds(stream, "images.out")


def resumed(loader, dataset, case, state, torch_seed):
    torch.manual_seed(torch_seed)
    batches = make_loader(loader, dataset, case.split()[0])
    batches.load_state_dict(state)
    return batches


@pytest.mark.parametrize("case", STATES)
def test_a_loader_resumes_with_its_old_order_and_draws(loader, dataset, case):
    rest, following = STATES[case]["epochs"]
    batches = resumed(loader, dataset, case, STATES[case]["state"], torch_seed=1234)
    assert summary(batches) == rest
    if case == "random mid-epoch":
        # This sampler takes each new order from PyTorch's global generator, which is not saved.
        assert sorted(sum(summary(batches), [])) == sorted(sum(following, []))  # noqa: RUF017
    else:
        assert summary(batches) == following


@pytest.mark.parametrize("case", ["shuffled between-epochs", "concatenated mid-epoch"])
def test_the_old_draws_outlast_another_save(loader, dataset, case):
    rest, following = STATES[case]["epochs"]
    first = resumed(loader, dataset, case, STATES[case]["state"], torch_seed=1)
    taken = summary(islice(first, 1))
    second = resumed(loader, dataset, case, first.state_dict(), torch_seed=2)
    assert taken + summary(second) == rest
    assert summary(second) == following
