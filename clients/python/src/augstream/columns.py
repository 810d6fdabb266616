"""A batch's outputs, by tensor name."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from augstream.documents import Document

# Either one array, whose rows are the samples', or a list with None where a sample has no tensor.
Column = NDArray[Any] | list[NDArray[Any] | None]


class Columns(NamedTuple):
    """Each list has an entry for each sample. `extras` are JSON, and `metadata` is a document's."""

    ids: list[str]
    extras: list[str]
    metadata: list[dict[str, str]]
    tensors: dict[str, Column]


def columns_of(documents: Sequence[Document]) -> Columns:
    metadata = [document.metadata for document in documents]
    names = dict.fromkeys(name for document in documents for name in document.tensors)
    return Columns(
        [each["id"] for each in metadata],
        [each.get("extra", "{}") for each in metadata],
        metadata,
        {name: [document.tensors.get(name) for document in documents] for name in names},
    )
