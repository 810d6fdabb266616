"""Finds the samples in a shard, and leaves their images unread."""

import os
import tarfile
from array import array
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

from augstream import tar
from augstream.files import SIGNATURE_BYTES, begins_as_image, is_litter, named_as_image
from augstream.samples import BESIDE_IMAGE, Packed, Sample, Stem, is_caption

# Not every hidden folder: a tar may have been made from the whole path of a cache.
_LITTER_FOLDERS = {"__MACOSX", "@eaDir", ".ipynb_checkpoints"}
_REMEDIES = {".gz": "gunzip", ".tgz": "gunzip", ".zst": "unzstd", ".xz": "unxz", ".bz2": "bunzip2"}


class PackedShard:
    """A shard as `pack` wrote it, where each sample is one stretch of the file.

    `unused` has the extensions of the members that no batch holds, and `strays` the names of those
    that belong to no sample.
    """

    strays: Sequence[str] = ()

    def __init__(self, bounds: "array[int]", unused: Collection[str]) -> None:
        self._bounds = bounds
        self.end = bounds[-1]
        self.unused = unused

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def extent(self, index: int) -> tuple[int, int]:
        """A sample's offset and length."""
        return self._bounds[index], self._bounds[index + 1] - self._bounds[index]

    def read(self, descriptor: int, index: int) -> Sample:
        start, length = self.extent(index)
        stretch = _read(descriptor, start, length)
        if not tar.is_ours(stretch[: tar.BLOCK]):
            raise OSError(f"it is damaged, or was changed: no sample begins at byte {start}")
        return Packed(stretch)


class ForeignShard:
    """Any other WebDataset tar. A sample's members may lie apart, or be links."""

    def __init__(self, path: Path, name: str, descriptor: int) -> None:
        self._name = name
        self._stems = []
        self.unused: set[str] = set()
        self.strays: list[str] = []
        for stem, extents in _group(path):
            extensions = [extension for extension, _, _ in extents]
            if any(_makes_a_sample(descriptor, *member) for member in extents):
                self._stems.append((stem, extents))
                self.unused.update(_unused(extensions))
            else:
                self.strays.extend(f"{stem}.{extension}".rstrip(".") for extension in extensions)

    def __len__(self) -> int:
        return len(self._stems)

    def read(self, descriptor: int, index: int) -> Sample:
        stem, extents = self._stems[index]
        members = [(extension, _read(descriptor, *extent)) for extension, *extent in extents]
        return Stem(f"{self._name}/{stem}", members)


def list_shard(path: Path, name: str) -> PackedShard | ForeignShard:
    """`name` is the shard's part in the ids of samples that state none."""
    with path.open("rb", buffering=0) as file:
        descriptor = file.fileno()
        size = os.fstat(descriptor).st_size
        if remedy := _REMEDIES.get(path.suffix.lower()):
            raise ValueError(f"{path} is compressed, so its samples can't be shuffled; {remedy} it")
        if os.pread(descriptor, tar.BLOCK, max(0, size - tar.BLOCK)) != bytes(tar.BLOCK):
            raise ValueError(f"{path} is cut short, or is no tar: it has no end marker")
        try:
            packed = _packed(descriptor)
            if packed.end + len(tar.END) == size:
                return packed
            return ForeignShard(path, name, descriptor)
        except (tarfile.TarError, ValueError) as error:
            raise ValueError(f"{path} is damaged: {error}") from error


def _packed(descriptor: int) -> PackedShard:
    """As much of the shard as `pack` wrote. It puts a sample's JSON first, and its image last."""
    bounds, start, size = array("q"), 0, 0
    before_last, previous = set(), b"json"
    for name, start, size in tar.members(partial(os.pread, descriptor)):  # noqa: B007
        extension = name.partition(b".")[2]
        if extension == b"json":
            bounds.append(start - tar.BLOCK)
        else:
            before_last.add(previous)
        previous = extension
    bounds.append(start + tar.padded(size))
    return PackedShard(bounds, _unused(["jpg", *map(bytes.decode, before_last)]))


def _unused(extensions: list[str]) -> list[str]:
    """A sample's members, less its image and all that reaches a batch."""
    others = [each for each in extensions if each not in BESIDE_IMAGE and not is_caption(each)]
    return sorted(others, key=lambda each: (not named_as_image(each), "." in each))[1:]


class _Strict(tarfile.TarInfo):
    """`tarfile` passes over a damaged header when it is told to pass over blank ones."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> "_Strict":
        try:
            return super().fromtarfile(archive)
        except tarfile.InvalidHeaderError as error:  # type: ignore[attr-defined]
            raise tarfile.ReadError(f"the header at byte {archive.offset} is bad") from error


def _group(path: Path) -> list[tuple[str, list[tuple[str, int, int]]]]:
    """Each stem, with its members' extensions, offsets and sizes."""
    stems: list[tuple[str, list[tuple[str, int, int]]]] = []
    by_stem: dict[str, list[tuple[str, int, int]]] = {}
    extents: dict[str, tuple[int, int]] = {}
    previous = None
    with tarfile.open(path, "r:", ignore_zeros=True, tarinfo=_Strict, encoding="utf-8") as archive:
        for info in archive:
            if info.isreg():
                extents[info.name] = info.offset_data, info.size
            elif info.islnk() or info.issym():
                extents[info.name] = extents.get(info.linkname, (0, 0))
            else:
                continue
            folder, slash, base = info.name.removeprefix("./").rpartition("/")
            if is_litter(base) or _LITTER_FOLDERS.intersection(folder.split("/")):
                continue
            title, _, extension = base.partition(".")
            stem, extension = folder + slash + title, extension.lower()
            group = by_stem.get(stem)
            # A name that comes round again starts another sample, as it does in WebDataset.
            if group is None or (group is not previous and any(m[0] == extension for m in group)):
                group = by_stem[stem] = []
                stems.append((stem, group))
            group.append((extension, *extents[info.name]))
            previous = group
    return stems


def _makes_a_sample(descriptor: int, extension: str, offset: int, size: int) -> bool:
    return (
        extension in BESIDE_IMAGE
        or named_as_image(extension)
        or begins_as_image(os.pread(descriptor, min(size, SIGNATURE_BYTES), offset))
    )


def _read(descriptor: int, offset: int, size: int) -> bytes:
    content = os.pread(descriptor, size, offset)
    if len(content) < size:
        raise OSError("it has shrunk since it was listed")
    return content
