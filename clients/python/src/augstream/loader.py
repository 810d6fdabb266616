"""The stand-in for PyTorch's `DataLoader`."""

import operator
import os
import threading
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, Literal

from augstream.cluster import Cluster
from augstream.collation import Collator
from augstream.connection import Service
from augstream.exchange import Exchange
from augstream.local.exchange import LocalExchange
from augstream.local.pipeline import LocalPipeline, Source, name_of
from augstream.metrics import Meter, Stats
from augstream.nesting import locator
from augstream.order import Batches, Order, OwnSampler
from augstream.pipelines import PipelineChoice
from augstream.prefetch import Prefetcher
from augstream.progress import Place, Progress
from augstream.properties import KafkaConfig
from augstream.reader import Reader, reader_for
from augstream.seeds import Seeds
from augstream.tensors import Tensors
from augstream.timeouts import Patience
from augstream.window import Augmenter, Window


class Loader:
    """Yields batches of tensors from a dataset of encoded images.

    An engine that it starts on this machine augments them, or with `topic` a running job does.

    Args:
        dataset: `ImageFolder`, `Shards`, or anything indexable whose items are a file's bytes,
            `(bytes, label)`, `(bytes, targets)` or a dict with `image`.
        batch_size, shuffle, sampler, batch_sampler, drop_last, collate_fn, pin_memory:
            as in `DataLoader`.
        pipeline: a preset's name, a file or a dict. With `topic`, a name that the job was given,
            and with `shuffle` or a sampler by default its first.
        engine: the local engine's `--engine`; by default "fused".
        topic: the job's `--from`.
        reply_topic: its `--to`; by default `TOPIC.out`.
        bootstrap: Kafka's address; by default the one in `kafka_config`, or `127.0.0.1:9092`.
        kafka_config: a file as `--kafka-config` takes, or a dict of such settings.
        seed: for the draws and `shuffle`; by default the one that the pipeline states, or else
            that of `torch.manual_seed`.
        device: where tensors go. Bytes are moved, and normalised there.
        normalize: False leaves uint8 images as they are.
        numpy: gives NumPy's arrays even where PyTorch is installed.
        on_error: "raise" or "skip", for a sample that can't be augmented.
        num_workers: the local engine's threads; by default this rank's share of the cores. With
            `topic`, threads that read the dataset, which must then be safe for that; by default 1.
        prefetch: batches in flight; by default 4, or as many as hold 64 samples. No more are
            asked for once 256 MiB are on their way.
        timeout: seconds to wait for a silent service; by default 45, and 300 once it has answered.
            The local engine has no limit by default.
    """

    def __init__(
        self,
        dataset: Any,
        batch_size: int = 1,
        shuffle: bool | None = None,
        sampler: Iterable[int] | None = None,
        batch_sampler: Iterable[Sequence[int]] | None = None,
        *,
        pipeline: Source | None = None,
        engine: str | None = None,
        topic: str | None = None,
        reply_topic: str | None = None,
        bootstrap: str | None = None,
        kafka_config: KafkaConfig = None,
        seed: int | None = None,
        drop_last: bool = False,
        collate_fn: Callable[[list[dict[str, Any]]], Any] | None = None,
        device: Any = None,
        pin_memory: bool = False,
        normalize: bool = True,
        numpy: bool = False,
        on_error: Literal["raise", "skip"] = "raise",
        num_workers: int | None = None,
        prefetch: int | None = None,
        timeout: float | None = None,
    ) -> None:
        refusals = {
            "batch_size must be 1 or more": operator.index(batch_size) < 1,
            "prefetch must be 1 or more": prefetch is not None and prefetch < 1,
            "timeout can't be negative": timeout is not None and timeout < 0,
            "on_error must be 'raise' or 'skip'": on_error not in ("raise", "skip"),
            "give shuffle or a sampler, not both": shuffle and sampler is not None,
            "batch_sampler replaces batch_size, shuffle, sampler and drop_last": (
                batch_sampler is not None
                and (batch_size != 1 or shuffle or sampler is not None or drop_last)
            ),
            "reply_topic must differ from topic": topic is not None and reply_topic == topic,
            "give a pipeline, such as pipeline='imagenet-train', or the topic of a job": (
                topic is None and pipeline in (None, "")
            ),
            "reply_topic, bootstrap and kafka_config are for a job: give its topic too": (
                topic is None and (reply_topic, bootstrap, kafka_config) != (None, None, None)
            ),
            "with a topic, the job has the engine and the pipelines: give pipeline= a name": (
                topic is not None and (engine is not None or not isinstance(pipeline, str | None))
            ),
            "pipeline must be a preset's name, a file or a dict": not isinstance(
                pipeline, str | os.PathLike | Mapping | None
            ),
            "the dataset must be indexable, as ImageFolder(path) and Shards(path) are": (
                isinstance(dataset, str) or not hasattr(dataset, "__getitem__")
            ),
        }
        for refusal, applies in refusals.items():
            if applies:
                raise ValueError(refusal)
        seed = None if seed is None else operator.index(seed)
        for_training = bool(shuffle) or sampler is not None or batch_sampler is not None
        if sampler is None and batch_sampler is None:
            sampler = OwnSampler(dataset, bool(shuffle), seed or 0)
        self.dataset = dataset
        self.batch_size = int(batch_size) if batch_sampler is None else None
        self.sampler = sampler
        self.batch_sampler = batch_sampler
        self.drop_last = drop_last
        self._order = Order(sampler, batch_size, drop_last, batch_sampler)
        rank, world_size = self._order.ranks()
        setup = {
            "samples": len(dataset) if hasattr(dataset, "__len__") else None,
            "batch_size": self.batch_size,
            "shuffle": bool(shuffle),
            "world_size": world_size,
            "sampler_seed": self._order.sampler_seed(),
        }
        tensors = Tensors(device, pin_memory, numpy)
        name = None if pipeline is None else name_of(pipeline)
        self._meter = Meter(topic or "", name, rank)
        self._connect: Callable[[Reader, threading.Event], Augmenter]
        if topic is None:
            assert pipeline is not None
            settings = {
                "engine": engine or "fused",
                "gpu": tensors.gpu or 0,
                "normalize": normalize and not tensors.moves,
                "threads": max(0, num_workers or 0) or None,
            }
            local = LocalPipeline(pipeline, settings, self._meter)
            choice = PipelineChoice(None, local.found.name, may_default=True)
            self._connect = partial(LocalExchange, local, timeout)
        else:
            cluster = Cluster(bootstrap, kafka_config)
            service = Service(cluster, topic, reply_topic or f"{topic}.out", rank)
            job = f"the job on the topic {topic} at {cluster.bootstrap}"
            choice = PipelineChoice(job, name, may_default=for_training)
            readers = max(1, num_workers or 1)
            self._connect = partial(Exchange, service, readers, Patience(timeout), self._meter)
        self._local = topic is None
        self._progress = Progress(self._order, setup, seed, choice)
        self._collator = Collator(tensors, normalize, collate_fn)
        self._skip = on_error == "skip"
        self._prefetch = prefetch or max(4, 64 // (self.batch_size or 64))

    @property
    def stats(self) -> Stats:
        return self._meter.stats

    def set_epoch(self, epoch: int) -> None:
        """Numbers the next iterator's epoch, for the sampler too. Without it, epochs count on."""
        self._progress.set_epoch(operator.index(epoch))

    def state_dict(self) -> dict[str, Any]:
        """The place after the last batch that the trainer took, in plain values."""
        return self._progress.save()

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """Makes the next iterator go on from that place."""
        self._progress.restore(state)

    def accept_pipeline_change(self) -> None:
        """Makes the next iterator go on from here, with the pipeline that the job has by then."""
        self.load_state_dict({**self.state_dict(), "pipeline": None})

    def __len__(self) -> int:
        return len(self._order)

    def __iter__(self) -> "Epoch":
        progress = self._progress
        place, batches = progress.begin()
        # As they are now, since the trainer moves on while the thread starts.
        training = replace(place), progress.seeds, progress.pipeline, progress.legacy
        prefetcher = Prefetcher(partial(self._gather, batches, *training), self._meter)
        return Epoch(prefetcher, place, progress, self._collator, self._meter)

    def _gather(
        self,
        batches: Batches,
        start: Place,
        seeds: Seeds,
        choice: PipelineChoice,
        legacy: bool,
        stop: threading.Event,
    ) -> Generator[tuple[Any, int], None, None]:
        stand_ins = len(self.dataset) if self._skip and self._order.in_lockstep() else 0
        seen = start.seen if self._order.ranks()[1] == 1 else None
        item_at = locator(self.dataset) if self._local else self.dataset.__getitem__
        reader = Reader(item_at) if legacy else reader_for(self.dataset, item_at, seen)
        with closing(self._connect(reader, stop)) as exchange:
            pipeline = choice.settle(exchange.pipelines)
            seed, shuffle_seed = seeds.settle(pipeline.seed)
            exchange.begin(choice.name, seed, start.epoch)
            window = Window(exchange, pipeline, self._prefetch, self._skip, stand_ins, self._meter)
            for delivered in window.deliver(islice(batches(shuffle_seed), start.batch, None)):
                if not delivered:
                    yield None, 0
                    continue
                picks, outputs = delivered
                index, _, filler, *_ = zip(*picks, strict=True)
                yield self._collator.gather(outputs, index=index, filler=filler), len(picks)


class Epoch:
    """An iterator over a loader. Dropping it, or `close()`, ends its threads and connections."""

    def __init__(
        self,
        prefetcher: Prefetcher[tuple[Any, int]],
        place: Place,
        progress: Progress,
        collator: Collator,
        meter: Meter,
    ) -> None:
        self._prefetcher = prefetcher
        self._place = place
        self._progress = progress
        self._collator = collator
        self._meter = meter

    def __iter__(self) -> "Epoch":
        return self

    def __next__(self) -> Any:
        images = 0
        while not images:
            try:
                gathered, images = self._prefetcher.take()
            except StopIteration:
                if self._progress.current is self._place and self._prefetcher.exhausted:
                    self._progress.current = None
                raise
            self._place.batch += 1
        self._progress.current = self._place
        self._meter.add(batches=1, images=images)
        return self._collator.finish(gathered)

    def close(self) -> None:
        self._prefetcher.close()
