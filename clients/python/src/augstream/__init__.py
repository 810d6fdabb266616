"""Feeds a training loop from augstream's local engine or service, which decode and augment."""

from augstream.errors import AugstreamError, RejectedError, ServiceError
from augstream.folder import ImageFolder
from augstream.loader import Loader
from augstream.metrics import Stats, serve_metrics
from augstream.ranks import RankSampler
from augstream.shards import Shards
from augstream.stream import Stream

__all__ = [
    "AugstreamError",
    "ImageFolder",
    "Loader",
    "RankSampler",
    "RejectedError",
    "ServiceError",
    "Shards",
    "Stats",
    "Stream",
    "serve_metrics",
]
