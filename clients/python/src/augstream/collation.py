"""Turns outputs into a batch."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from augstream.columns import Column, Columns
from augstream.tensors import Levels, Rows, Tensors, levels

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

    def gather(self, outputs: Columns, **numbers: Sequence[int]) -> Any:
        """Each of `numbers` has a number or a flag for each sample, and stays on the host."""
        if self._collate_fn is None:
            batch = self._stacked(outputs)
            return batch | {k: self._tensors.on_host(np.array(v)) for k, v in numbers.items()}
        samples = [
            self._sample(outputs, row) | {name: values[row] for name, values in numbers.items()}
            for row in range(len(outputs.ids))
        ]
        return samples if self._tensors.moves else self._collate_fn(samples)

    def finish(self, gathered: Any) -> Any:
        if not self._tensors.moves:
            return gathered
        moved = self._tensors.arrive(gathered)
        return moved if self._collate_fn is None else self._collate_fn(moved)

    def _stacked(self, outputs: Columns) -> dict[str, Any]:
        batch: dict[str, Any] = {"id": outputs.ids}
        if any(extra != "{}" for extra in outputs.extras):
            batch["extra"] = [json.loads(extra) for extra in outputs.extras]
            if any(_CAPTION in extra for extra in batch["extra"]):
                batch[_CAPTION] = [extra.get(_CAPTION) for extra in batch["extra"]]
        one_pipeline = len({metadata["pipeline"] for metadata in outputs.metadata}) == 1
        for name, column in outputs.tensors.items():
            stacks = one_pipeline and name.partition(".")[0] not in _RAGGED
            if stacks and (arrays := _uniform(column)) is not None:
                first = self._levels(outputs.metadata[0], name, arrays[0])
                batch[name] = self._tensors.stack(arrays, first)
            else:
                batch[name] = [
                    None if array is None else self._single(metadata, name, array)
                    for metadata, array in zip(outputs.metadata, column, strict=True)
                ]
        return batch

    def _sample(self, outputs: Columns, row: int) -> dict[str, Any]:
        sample: dict[str, Any] = {"id": outputs.ids[row]}
        if extra := json.loads(outputs.extras[row]):
            sample["extra"] = extra
            if _CAPTION in extra:
                sample[_CAPTION] = extra[_CAPTION]
        return sample | {
            name: self._single(outputs.metadata[row], name, array)
            for name, column in outputs.tensors.items()
            if (array := column[row]) is not None
        }

    def _single(self, metadata: dict[str, str], name: str, array: NDArray[Any]) -> Any:
        return self._tensors.single(array, self._levels(metadata, name, array))

    def _levels(self, metadata: dict[str, str], name: str, array: NDArray[Any]) -> Levels | None:
        if not self._normalize or name.partition(".")[0] != "image" or array.dtype != np.uint8:
            return None
        mean, std = metadata.get("mean", "[0, 0, 0]"), metadata.get("std", "[1, 1, 1]")
        layout = metadata["layout"]
        return levels(mean, std, layout, array.shape[1] if layout == "hwc" else 0)


def _uniform(column: Column) -> Rows | None:
    """None unless every sample has a tensor, and of one form."""
    if isinstance(column, np.ndarray):
        return column
    arrays = [array for array in column if array is not None]
    alike = len(arrays) == len(column) and len({(a.shape, a.dtype) for a in arrays}) == 1
    return arrays if alike else None
