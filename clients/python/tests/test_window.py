"""What is in flight while the trainer works."""

import threading

import numpy as np
import psutil
from confluent_kafka import OFFSET_END, TopicPartition
from confluent_kafka.admin import AdminClient
from conftest import eventually
from pictures import encoded, ids

from augstream import exchange

PICTURE = encoded(np.zeros((2, 2, 3)))


class Counting:
    def __init__(self, size):
        self.size, self.reads = size, 0

    def __len__(self):
        return self.size

    def __getitem__(self, index):
        self.reads += 1
        return PICTURE


def test_replies_are_taken_in_while_the_trainer_and_collate_fn_work(
    service, bootstrap, monkeypatch
):
    taken_in, read_document, go_on = [], exchange.read_document, threading.Event()

    def counted(value):
        taken_in.append(len(value))
        return read_document(value)

    def collate(samples):
        if samples[0]["id"] == "8":
            go_on.wait(120)
        return {"id": [sample["id"] for sample in samples]}

    monkeypatch.setattr(exchange, "read_document", counted)
    batches = service(Counting(28), 4, pipeline="large", prefetch=4, collate_fn=collate)
    epoch = iter(batches)
    try:
        early = [next(epoch)]
        eventually(lambda: len(taken_in) == 28)
        # As retention would.
        admin = AdminClient({"bootstrap.servers": bootstrap})
        ends = [TopicPartition("images.out", number, OFFSET_END) for number in range(16)]
        for deleted in admin.delete_records(ends).values():
            deleted.result(60)
        resends = batches.stats.resends
    finally:
        go_on.set()
    assert ids([*early, *epoch]) == list(map(str, range(28)))
    assert batches.stats.resends == resends


def test_the_window_is_bounded_in_bytes(service):
    dataset = Counting(480)
    batches = service(dataset, 16, pipeline="large", prefetch=100, normalize=False)
    ahead = max(dataset.reads - 16 * taken for taken, _ in enumerate(batches, 1))
    # 14 batches pass 256 MiB, and two more wait for the trainer.
    assert 8 * 16 <= ahead <= (14 + 2) * 16


def test_a_long_pause_lets_go_of_the_broker_and_costs_no_resend(service, bootstrap, monkeypatch):
    def sockets():
        connections = psutil.Process().net_connections()
        return sum(":".join(map(str, each.raddr)) == bootstrap for each in connections)

    monkeypatch.setattr(exchange, "_IDLE_SECONDS", 0.2)
    batches, before = service(Counting(40), 2, prefetch=2), sockets()
    epoch = iter(batches)
    early = [next(epoch)]
    eventually(lambda: sockets() <= before)
    resends = batches.stats.resends
    assert ids([*early, *epoch]) == list(map(str, range(40)))
    assert batches.stats.resends == resends
