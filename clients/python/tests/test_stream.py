"""Reading an ordinary output topic."""

from itertools import islice

import numpy as np
import pytest
from admin import create_topics, settings_of
from confluent_kafka import Consumer, Producer, TopicPartition
from conftest import PIPELINES
from launch import command
from pictures import crops, ids
from safetensors.numpy import save

from augstream import AugstreamError, Loader, ServiceError, Stream


@pytest.fixture(scope="module")
def topic(bootstrap, folder):
    """Two epochs of the folder, written in transactions."""
    command(
        "ingest",
        folder,
        "--topic",
        "fed",
        "--epochs",
        2,
        "--partitions",
        2,
        "--bootstrap",
        bootstrap,
    )
    topics = ["--from", "fed", "--to", "fed.out", "--bootstrap", bootstrap]
    command("run", PIPELINES / "crop.yaml", *topics, "--until-end", "--exactly-once")
    return "fed.out"


def samples(batches):
    batches = list(batches)
    epochs = [epoch for batch in batches for epoch in batch["epoch"].tolist()]
    return sorted(zip(epochs, ids(batches), crops(batches), strict=True))


def test_each_trainer_gets_everything(service, dataset, bootstrap, topic):
    asked = service(dataset, 41)
    expected = [(n, *pair) for n in (0, 1) for pair in zip(dataset.ids, crops(asked), strict=True)]
    for _ in range(2):
        assert samples(Stream(topic, 8, bootstrap=bootstrap, until_end=True)) == expected


def test_ranks_divide_it(bootstrap, topic):
    shares = [
        samples(Stream(topic, 8, bootstrap=bootstrap, until_end=True, rank=rank, world_size=2))
        for rank in range(2)
    ]
    assert all(shares)
    assert len({*shares[0], *shares[1]}) == len(shares[0]) + len(shares[1]) == 82


def test_drop_last(bootstrap, topic):
    stream = Stream(topic, 8, bootstrap=bootstrap, until_end=True, drop_last=True)
    assert [len(batch["id"]) for batch in stream] == 10 * [8]


def test_following_a_topic_that_falls_silent(bootstrap, topic):
    assert len(list(islice(Stream(topic, 41, bootstrap=bootstrap), 2))) == 2
    with pytest.raises(ServiceError, match=r"nothing has arrived on the topic fed\.out"):
        list(Stream(topic, bootstrap=bootstrap, start="latest", timeout=3))


def test_an_output_written_twice_comes_once_but_equal_frames_all_come(bootstrap, topic):
    consumer = Consumer({"bootstrap.servers": bootstrap, "group.id": "test"})
    consumer.assign([TopicPartition(topic, partition, 0) for partition in range(8)])
    record = consumer.poll(60)
    consumer.close()
    create_topics(bootstrap, "twice")
    producer = Producer({"bootstrap.servers": bootstrap})
    for offset in "0", "0", "1":
        headers = {**dict(record.headers()), "source-offset": offset}
        producer.produce("twice", record.value(), record.key(), headers=headers)
    assert producer.flush(60) == 0
    assert ids(Stream("twice", bootstrap=bootstrap, until_end=True)) == 2 * [record.key().decode()]


def test_an_input_topic_is_refused(bootstrap, topic):
    with pytest.raises(AugstreamError, match="not one of augstream's tensor documents"):
        list(Stream("fed", bootstrap=bootstrap, until_end=True))


def test_a_loader_leaves_ingests_topics_alone(bootstrap, dataset, topic):
    with pytest.raises(ServiceError, match="holds records that are kept for ever"):
        list(Loader(dataset, bootstrap=bootstrap, topic="fed"))
    for name in "fed", topic:
        settings = settings_of(bootstrap, name)
        assert (settings["retention.ms"], settings["retention.bytes"]) == ("-1", "-1")


def test_stream_and_dump_agree_after_a_long_rerun(bootstrap, tmp_path):
    def document(level):
        metadata = {"format": "1", "id": "a", "epoch": "0", "pipeline": "0", "layout": "chw"}
        return save({"image": np.full((3, 1, 1), level, np.uint8)}, metadata | {"extra": "{}"})

    def write(topic, outputs):
        create_topics(bootstrap, topic)
        producer = Producer({"bootstrap.servers": bootstrap})
        for offset, value in outputs:
            place = {"source-partition": "0", "source-offset": str(offset), "position": "0"}
            producer.produce(topic, value, "a", headers={} if offset is None else place)
        assert producer.flush(60) == 0

    def streamed(topic):
        return len(ids(Stream(topic, 1000, bootstrap=bootstrap, until_end=True, normalize=False)))

    black, white = document(0), document(255)
    write("rerun", 2 * [(offset, black) for offset in range(20_100)])
    assert streamed("rerun") == 20_100
    # Another input topic's sample at the same place, and records that state no place, all count.
    write("rule", [(0, black), (0, white), (1, black), (0, black), (None, black), (None, black)])
    command("dump", "rule", tmp_path, "--bootstrap", bootstrap)
    assert streamed("rule") == len(list(tmp_path.glob("*.safetensors"))) == 5
