"""Turns documents into a batch."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from augstream.documents import Document
from augstream.tensors import Levels, Tensors, levels

# These have a row for each object, so they are lists even when all the counts happen to agree.
_RAGGED = {"boxes", "box_labels", "box_index", "keypoints", "instance_masks"}
# It has a key of its own, as in WebDataset.
_CAPTION = "txt"


class Collator:
    """`gather` does the copying, ahead of the trainer; `finish` runs on the trainer's thread."""

    def __init__(
        self,
        tensors: Tensors,
        normalize: bool,
        collate_fn: Callable[[list[dict[str, Any]]], Any] | None,
    ) -> None:
        self._tensors = tensors
        self._normalize = normalize
        self._collate_fn = collate_fn

    def gather(self, documents: Sequence[Document], **columns: Sequence[int]) -> Any:
        """Each of `columns` has a number or a flag for each document, and stays on the host."""
        if self._collate_fn is None:
            batch = self._stacked(documents)
            return batch | {k: self._tensors.on_host(np.array(v)) for k, v in columns.items()}
        samples = [
            self._sample(document) | {name: values[row] for name, values in columns.items()}
            for row, document in enumerate(documents)
        ]
        return samples if self._tensors.moves else self._collate_fn(samples)

    def finish(self, gathered: Any) -> Any:
        if not self._tensors.moves:
            return gathered
        moved = self._tensors.arrive(gathered)
        return moved if self._collate_fn is None else self._collate_fn(moved)

    def _stacked(self, documents: Sequence[Document]) -> dict[str, Any]:
        batch: dict[str, Any] = {"id": [document.metadata["id"] for document in documents]}
        extras = [document.metadata.get("extra", "{}") for document in documents]
        if any(extra != "{}" for extra in extras):
            batch["extra"] = [json.loads(extra) for extra in extras]
            if any(_CAPTION in extra for extra in batch["extra"]):
                batch[_CAPTION] = [extra.get(_CAPTION) for extra in batch["extra"]]
        one_pipeline = len({document.metadata["pipeline"] for document in documents}) == 1
        for name in dict.fromkeys(name for document in documents for name in document.tensors):
            arrays = [d.tensors[name] for d in documents if name in d.tensors]
            if (
                one_pipeline
                and len(arrays) == len(documents)
                and name.partition(".")[0] not in _RAGGED
                and len({(array.shape, array.dtype) for array in arrays}) == 1
            ):
                batch[name] = self._tensors.stack(arrays, self._levels(documents[0], name))
            else:
                batch[name] = [
                    self._copy(d, name) if name in d.tensors else None for d in documents
                ]
        return batch

    def _sample(self, document: Document) -> dict[str, Any]:
        sample: dict[str, Any] = {"id": document.metadata["id"]}
        if extra := json.loads(document.metadata.get("extra", "{}")):
            sample["extra"] = extra
            if _CAPTION in extra:
                sample[_CAPTION] = extra[_CAPTION]
        return sample | {name: self._copy(document, name) for name in document.tensors}

    def _copy(self, document: Document, name: str) -> Any:
        return self._tensors.copy(document.tensors[name], self._levels(document, name))

    def _levels(self, document: Document, name: str) -> Levels | None:
        array: NDArray[Any] = document.tensors[name]
        if not self._normalize or name.partition(".")[0] != "image" or array.dtype != np.uint8:
            return None
        metadata = document.metadata
        mean, std = metadata.get("mean", "[0, 0, 0]"), metadata.get("std", "[1, 1, 1]")
        layout = metadata["layout"]
        return levels(mean, std, layout, array.shape[1] if layout == "hwc" else 0)
