"""Tells the local engine where a sample is stored, so that the trainer never reads it."""

from typing import Any


class Reference(dict[str, Any]):
    """A file's `path`, with the `id` and `label` of its image, or `offset` and `length` in it."""


def is_portable(path: str) -> bool:
    """Whether Java can open it. It can't name a file whose name is not text."""
    return path.isprintable()
