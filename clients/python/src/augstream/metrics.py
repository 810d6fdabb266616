"""How long the trainer waited for data, for the trainer itself and for Prometheus."""

import os
import threading
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_HELP = {
    "wait_seconds": "Time that the trainer spent waiting for its next batch.",
    "batches": "Batches handed to the trainer.",
    "images": "Samples handed to the trainer.",
    "resends": "Requests that were sent again for want of a reply.",
    "rejected": "Samples that could not be augmented.",
    "audits": "Samples that the local engine compared with the reference engine's.",
    "failed_audits": "Those of them that did not agree.",
}
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n"})


@dataclass
class Stats:
    """Totals since a loader or stream was made."""

    wait_seconds: float = 0.0
    batches: int = 0
    images: int = 0
    resends: int = 0
    rejected: int = 0
    audits: int = 0
    failed_audits: int = 0


# These outlive their loaders, since a counter may never fall.
_totals: dict[str, Stats] = {}
_lock = threading.RLock()


def _renew_lock() -> None:
    """A thread that held it does not exist in a forked child."""
    global _lock
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)


class Meter:
    """Counts for one loader, and into the process's totals for its labels."""

    def __init__(self, topic: str, pipeline: str | None, rank: int) -> None:
        labels = {"topic": topic, "pipeline": pipeline or "", "rank": str(rank)}
        self._labels = ",".join(f'{k}="{text.translate(_ESCAPES)}"' for k, text in labels.items())
        self.stats = Stats()
        self.add()

    def add(self, **amounts: float) -> None:
        with _lock:
            for stats in self.stats, _totals.setdefault(self._labels, Stats()):
                for name, amount in amounts.items():
                    setattr(stats, name, getattr(stats, name) + amount)


def serve_metrics(port: int, host: str = "127.0.0.1") -> ThreadingHTTPServer:
    """Serves `/metrics` for every loader and stream of this process, until `shutdown()` or exit.

    Port 0 takes a free one, which the result has as `server_port`.
    """
    server = ThreadingHTTPServer((host, port), _Scrape)
    threading.Thread(target=server.serve_forever, name="augstream-metrics", daemon=True).start()
    return server


def _exposition() -> str:
    lines = []
    with _lock:
        for field, meaning in _HELP.items():
            name = f"augstream_loader_{field}_total"
            lines += [f"# HELP {name} {meaning}", f"# TYPE {name} counter"]
            lines += [f"{name}{{{key}}} {getattr(stats, field)}" for key, stats in _totals.items()]
    return "\n".join(lines) + "\n"


class _Scrape(BaseHTTPRequestHandler):
    timeout = 10

    def do_GET(self) -> None:
        if self.path.partition("?")[0] != "/metrics":
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        body = _exposition().encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Scrapes would litter the training's output."""
