"""Many iterators on one service."""

import gc
import re
import subprocess
import sys
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import psutil
from conftest import eventually
from pictures import crops, ids

from augstream import serve_metrics


def test_trainings_on_one_reply_partition_get_only_their_own(service, dataset):
    def epoch(seed):
        return crops(service(dataset, 4, seed=seed))

    with ThreadPoolExecutor(3) as pool:
        at_once = list(pool.map(epoch, range(3)))
    assert at_once == [epoch(seed) for seed in range(3)]
    assert len({crop for seen in at_once for crop in seen}) == 3 * 41


def test_two_iterators_of_one_loader(loader, dataset):
    batches = loader(dataset, 8)
    one, other = zip(*zip(batches, batches, strict=True), strict=True)
    assert ids(one) == ids(other) == dataset.ids
    assert not set(crops(one)) & set(crops(other))


def test_1000_abandoned_iterators_leave_nothing_behind(loader, dataset):
    process = psutil.Process()

    def held():
        return threading.active_count(), process.num_threads(), process.num_fds()

    def abandon(count):
        for number in range(count):
            epoch = iter(batches)
            if number % 10 == 0:
                next(epoch)

    batches = loader(dataset, 4, shuffle=True)
    expected = crops(batches)
    gc.collect()
    before = held()
    # It must not take the collector to end them.
    gc.disable()
    try:
        abandon(100)
        memory = process.memory_info().rss
        abandon(900)
        # The system counts a thread for a moment after it has been joined.
        eventually(lambda: all(now <= then for now, then in zip(held(), before, strict=True)))
    finally:
        gc.enable()
    assert process.memory_info().rss - memory < 20 << 20
    batches.set_epoch(0)
    assert crops(batches) == expected


def test_waiting_is_counted_and_exported(service, dataset):
    batches = service(dataset, 10, pipeline="hwc")
    service(dataset, pipeline='a"b\\c\n')
    server = serve_metrics(0)

    def scrape():
        with urllib.request.urlopen(f"http://127.0.0.1:{server.server_port}/metrics") as page:
            return page.read().decode()

    def totals():
        line = r'augstream_loader_(\w+)_total\{topic="images",pipeline="hwc",rank="0"\} (\S+)'
        return {name: float(value) for name, value in re.findall(line, scrape())}

    try:
        before = totals()
        list(batches)
        gained = {name: value - before[name] for name, value in totals().items()}
        assert r'pipeline="a\"b\\c\n"' in scrape()
    finally:
        server.shutdown()
        server.server_close()
    assert (gained["batches"], gained["images"], gained["rejected"]) == (5, 41, 0)
    assert batches.stats.wait_seconds > 0
    assert abs(gained["wait_seconds"] - batches.stats.wait_seconds) < 1e-6
    assert gained["resends"] == batches.stats.resends


FORK = """
import os, signal, sys
import augstream
folder, bootstrap = sys.argv[1:]
options = dict(bootstrap=bootstrap, topic="images", pipeline="crop", numpy=True, timeout=120)
loader = augstream.Loader(augstream.ImageFolder(folder), 2, **options)
epoch = iter(loader)
next(epoch)
if os.fork() == 0:
    signal.alarm(60)
    try:
        list(epoch)
    except augstream.AugstreamError as error:
        print(error)
    print("child", len(list(loader)))
    sys.exit()
print("parent", os.wait()[1], len(list(epoch)))
"""


def test_a_forked_child_needs_an_iterator_of_its_own(service, dataset, bootstrap):
    python = [sys.executable, "-W", "ignore::DeprecationWarning"]
    arguments = [*python, "-c", FORK, dataset.root, bootstrap]
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=180)
    error, *counts = done.stdout.splitlines()
    assert "make a new iterator in the child" in error
    assert (counts, done.returncode) == (["child 21", "parent 0 20"], 0)
