"""A service that is down, or goes down."""

import socket
import subprocess
import sys
from concurrent.futures import Future
from itertools import islice

import pytest
from admin import create_topics, settings_of
from confluent_kafka import KafkaError, KafkaException, Producer
from confluent_kafka.admin import AdminClient
from conftest import HERE, PIPELINES
from launch import BROKER_READY, Server
from pictures import crops

from augstream import Loader, ServiceError, Stream, exchange


def test_no_broker(dataset):
    # Bound but not listening, so the port is ours and refuses.
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(ServiceError, match=f"no Kafka broker answers at {address}"):
            list(Loader(dataset, bootstrap=address, topic="images", timeout=1))


def test_no_topic(bootstrap, dataset):
    with pytest.raises(ServiceError, match=r"no topic mistyped at .* the service is not running"):
        list(Loader(dataset, bootstrap=bootstrap, topic="mistyped", timeout=3))
    admin = AdminClient({"bootstrap.servers": bootstrap})
    assert "mistyped" not in admin.list_topics(timeout=60).topics


def test_no_job_and_an_operators_retention_is_kept(bootstrap, dataset):
    create_topics(bootstrap, "idle", {"retention.ms": "1234567"})
    with pytest.raises(
        ServiceError, match=r"is `augstream run --from idle --to idle\.out` running"
    ):
        list(Loader(dataset, bootstrap=bootstrap, topic="idle", timeout=3))
    assert settings_of(bootstrap, "idle")["retention.ms"] == "1234567"


def test_localhost_though_the_broker_has_only_one_of_its_addresses(service, dataset, bootstrap):
    batches = service(dataset, 8, bootstrap=bootstrap.replace("127.0.0.1", "localhost"))
    assert len(crops(batches)) == 41


def test_requests_and_replies_expire(service, dataset, bootstrap):
    next(iter(service(dataset)))
    for topic in "images", "images.out":
        settings = settings_of(bootstrap, topic)
        assert 0 < int(settings["retention.ms"]) <= 600_000
        assert 0 < int(settings["retention.bytes"]) <= 512 << 20


def test_an_epoch_outlives_a_killed_job(service, bootstrap, dataset, tmp_path, monkeypatch):
    """The first job starts late, and answers some requests twice. The second passes some over."""
    expected = crops(service(dataset, 2))
    monkeypatch.setattr(exchange, "QUIET_SECONDS", 0.2)
    create_topics(bootstrap, "killed")
    run = ["run", PIPELINES / "crop.yaml", "--from", "killed", "--bootstrap", bootstrap]
    batches = service(dataset, 2, topic="killed", prefetch=2)
    epoch = iter(batches)
    with Server(tmp_path / "first", *run) as job:
        before = list(islice(epoch, 4))
        job.kill()
    doubled = batches.stats.resends
    with Server(tmp_path / "second", *run, "--start", "latest"):
        assert crops([*before, *epoch]) == expected
    assert 0 < doubled < batches.stats.resends


def test_an_epoch_outlives_the_broker_and_its_topics(service, dataset, tmp_path):
    run = [
        "run",
        PIPELINES / "crop.yaml",
        "--from",
        "images",
        "--to",
        "images.out",
        "--with-broker",
    ]
    with Server(tmp_path / "first", *run, "--bootstrap", "127.0.0.1:0") as server:
        address = server.wait_for(BROKER_READY)[1]
        batches = service(dataset, 2, bootstrap=address, prefetch=2)
        epoch = iter(batches)
        before = list(islice(epoch, 4))
    with Server(tmp_path / "second", *run, "--bootstrap", address):
        assert crops([*before, *epoch]) == crops(service(dataset, 2))
        assert int(settings_of(address, "images.out")["retention.bytes"]) > 0
        assert len(crops(batches)) == 41


def test_the_short_restart_drill():
    drill = [sys.executable, HERE.parent / "dev" / "restart_drill.py", "--restarts", "3"]
    done = subprocess.run(drill, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "passed: 3 restarts, 5 trainers" in done.stdout


def refuse(monkeypatch, call, verdict):
    """Makes an admin call fail with the code that `verdict` gives for its subject, if any."""
    real = getattr(AdminClient, call)

    def refusing(admin, subject, **options):
        if (code := verdict(subject)) is None:
            return real(admin, subject, **options)
        future = Future()
        future.set_exception(KafkaException(KafkaError(code)))
        return {None: future}

    monkeypatch.setattr(AdminClient, call, refusing)


@pytest.mark.parametrize("call", ["describe_topics", "describe_configs", "list_offsets"])
def test_what_kafka_calls_retriable_is_retried(service, dataset, bootstrap, monkeypatch, call):
    passing = [KafkaError.UNKNOWN_LEADER_EPOCH, KafkaError._NOENT, KafkaError.NOT_CONTROLLER]
    codes = list(passing)
    refuse(monkeypatch, call, lambda _: codes.pop() if codes else None)
    assert len(crops(service(dataset, 8))) == 41
    assert not codes
    codes += passing
    assert not list(Stream("images.out", bootstrap=bootstrap, start="latest", until_end=True))
    codes[:] = [KafkaError.TOPIC_AUTHORIZATION_FAILED]
    with pytest.raises(ServiceError, match="authorization failed"):
        list(service(dataset))


KEEP_EVERYTHING = {"retention.ms": "-1", "retention.bytes": "-1"}


def test_requests_that_reached_new_topics_first_are_not_taken_for_ingests(bootstrap, dataset):
    create_topics(bootstrap, "stray", KEEP_EVERYTHING)
    producer = Producer({"bootstrap.servers": bootstrap})
    for topic in "stray", "stray.out":
        producer.produce(topic, b"", headers={"request": "another-0"})
    assert producer.flush(60) == 0
    with pytest.raises(ServiceError, match="has not answered"):
        list(Loader(dataset, bootstrap=bootstrap, topic="stray", timeout=3))
    assert settings_of(bootstrap, "stray")["retention.ms"] == "600000"


def test_a_broker_that_forbids_the_settings_that_msk_serverless_does(
    bootstrap, dataset, monkeypatch
):
    def verdict(resources):
        names = {entry.name for entry in resources[0].incremental_configs}
        allowed = {"retention.ms", "retention.bytes", "max.message.bytes", "compression.type"}
        return None if names <= allowed else KafkaError.POLICY_VIOLATION

    create_topics(bootstrap, "managed", KEEP_EVERYTHING)
    refuse(monkeypatch, "incremental_alter_configs", verdict)
    with pytest.raises(ServiceError, match="has not answered"):
        list(Loader(dataset, bootstrap=bootstrap, topic="managed", timeout=3))
    for topic in "managed", "managed.out":
        settings = settings_of(bootstrap, topic)
        assert settings["retention.ms"] == "600000"
        assert int(settings["retention.bytes"]) > 0
        assert int(settings["segment.bytes"]) != 64 << 20
