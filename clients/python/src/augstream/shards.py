"""WebDataset shards as a dataset with random access."""

import logging
import os
import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Literal

from augstream.errors import RejectedError
from augstream.files import files_under, is_litter
from augstream.listing import PackedShard, list_shard
from augstream.manifest import FILE as MANIFEST
from augstream.manifest import Manifest, read_ids, read_manifest
from augstream.references import Reference, is_portable
from augstream.samples import Sample
from augstream.splits import refuse_mixed_shards

_RANGE = re.compile(r"(.*)\{(\d{1,9})\.\.(\d{1,9})\}(.*)")
_CHOICE = re.compile(r"(.*)\{(.*,.*)\}(.*)")

_log = logging.getLogger("augstream")


class Shards:
    """The samples that `augstream pack` wrote, with their seek indexes and targets.

    `path` is a `.tar`, a folder of them, or a pattern: `train-*.tar`, `train-{000..127}.tar`.
    Other uncompressed WebDataset tars work too, at more cost for each sample. A folder whose
    shards are named for several splits is refused, unless `subfolders` is "merge".

    Label n stands for `classes[n]`, whose id in the annotations, as COCO's, was `class_ids[n]`.
    `joins_packs` says whether the samples come from several runs of `pack`, and so may share ids.
    """

    def __init__(
        self, path: str | os.PathLike[str], *, subfolders: Literal["merge"] | None = None
    ) -> None:
        if subfolders not in (None, "merge"):
            raise ValueError("subfolders must be 'merge' or None")
        given = Path(path).expanduser().absolute()
        folder, found = _find(given)
        manifests = {
            parent: read_manifest(parent, given.is_dir())
            for parent in dict.fromkeys((folder / name).parent for name in found)
        }
        names = [name for name in found if Path(name).name != MANIFEST]
        if given.is_dir() and not subfolders:
            refuse_mixed_shards(names)
        self._paths = [folder / name for name in names]
        self._shards = [
            manifests[file.parent].shard(file) or list_shard(file, name)
            for file, name in zip(self._paths, names, strict=True)
        ]
        self._starts = [0, *accumulate(map(len, self._shards))]
        if not len(self):
            raise FileNotFoundError(f"{path} holds no samples in shards (see `augstream pack`)")
        self._has_ids = all(file.name in manifests[file.parent].shards for file in self._paths)
        self.joins_packs = self._has_ids and len(manifests) > 1
        classes = _classes(manifests)
        self.classes = [name for name, _ in classes]
        self.class_ids = [id for _, id in classes]
        if unused := sorted({member for shard in self._shards for member in shard.unused}):
            _log.warning("%s: no batch will hold the members .%s", path, ", .".join(unused[:8]))
        if strays := [name for shard in self._shards for name in shard.strays]:
            _log.warning(
                "%s: left out %d members with no image, as %s", path, len(strays), strays[0]
            )

    @cached_property
    def ids(self) -> list[str] | None:
        """That of each index; None unless manifests list them all."""
        if not self._has_ids:
            return None
        listed = {folder: read_ids(folder) for folder in {file.parent for file in self._paths}}
        return [id for file in self._paths for id in listed[file.parent][file.name]]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, index: int) -> Sample:
        number, inner = self._place(index)
        path = self._paths[number]
        try:
            # Opened afresh, since a dataset may have more shards than a process may open files.
            descriptor = os.open(path, os.O_RDONLY)
            try:
                return self._shards[number].read(descriptor, inner)
            finally:
                os.close(descriptor)
        except OSError as error:
            reason = f"can't read the shard: {error}"
            raise RejectedError(f"sample {inner} of {path}", reason, "unreadable") from error

    def locate(self, index: int) -> Reference | Sample:
        """A `Reference` to the item, or else the item."""
        number, inner = self._place(index)
        path, shard = str(self._paths[number]), self._shards[number]
        if not isinstance(shard, PackedShard) or not is_portable(path):
            return self[index]
        offset, length = shard.extent(inner)
        return Reference(path=path, offset=offset, length=length, id=f"sample {inner} of {path}")

    def _place(self, index: int) -> tuple[int, int]:
        """The number of its shard, and its index there."""
        index = range(len(self))[index]
        number = bisect_right(self._starts, index) - 1
        return number, index - self._starts[number]


def _classes(manifests: dict[Path, Manifest]) -> tuple[tuple[str, int], ...]:
    """One label must mean one class throughout."""
    lists = {each.classes: folder for folder, each in manifests.items() if each.classes}
    if len(lists) > 1:
        first, second, *_ = lists.values()
        raise ValueError(
            f"{first} and {second} were packed with different classes, so a label means two"
            " things; pack their images together"
        )
    return next(iter(lists), ())


def _find(path: Path) -> tuple[Path, list[str]]:
    """The shards, and in a whole folder its manifests too."""
    if path.is_dir():
        tars = (".tar", ".tgz", ".tar.gz", ".tar.zst", ".tar.xz", ".tar.bz2")
        names = files_under(path)
        return path, [n for n in names if n.lower().endswith(tars) or Path(n).name == MANIFEST]
    if path.is_file():
        return path.parent, [path.name]
    if match := _RANGE.fullmatch(path.name):
        before, first, last, after = match.groups()
        numbers = range(int(first), int(last) + 1)
        return path.parent, [f"{before}{number:0{len(first)}}{after}" for number in numbers]
    patterns = [path.name]
    if match := _CHOICE.fullmatch(path.name):
        patterns = [f"{match[1]}{choice}{match[3]}" for choice in match[2].split(",")]
    matches = {file.name for each in patterns for file in path.parent.glob(each) if file.is_file()}
    return path.parent, sorted(name for name in matches if not is_litter(name))
