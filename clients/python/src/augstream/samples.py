"""A dataset's items, as the tar members that a request carries."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from augstream import tar
from augstream.files import begins_as_image, named_as_image

BESIDE_IMAGE = ("json", "cls", "mask.png", "seek")

_FILES = {"mask": "mask.png", "seek": "seek", "image": "jpg"}
# A tar header has room for 100 characters, and no member that the service reads needs more.
_LONGEST_EXTENSION = 80


def is_caption(extension: str) -> bool:
    """Whether a member holds text, and so reaches the batch."""
    return extension.rpartition(".")[2] in ("txt", "text", "transcript", "caption")


class Sample(Mapping[str, Any]):
    """A shard's sample. As a mapping it has `id`, `image`, its targets, captions and other fields.

    `members` has the extension and bytes of each of its files.
    """

    default_id: str
    members: list[tuple[str, bytes]]

    def __getitem__(self, key: str) -> Any:
        return self._fields[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    @cached_property
    def _fields(self) -> dict[str, Any]:
        files = dict(self.members)
        fields = {"id": self.default_id, **json.loads(files.get("json", b"{}"))}
        if "cls" in files:
            fields["label"] = int(files["cls"].decode("utf-8-sig"))
        fields.update({key: files[_FILES[key]] for key in ("mask", "seek") if _FILES[key] in files})
        for name in sorted(files.keys() - BESIDE_IMAGE, key=lambda name: name.count(".")):
            if is_caption(name):
                text = files[name].decode("utf-8-sig", "replace")
                fields[f".{name}" if name in fields else name] = text
            elif named_as_image(name) or begins_as_image(files[name]):
                fields.setdefault("image", files[name])
        return fields


class Stem(Sample):
    """Members that were read one by one."""

    def __init__(self, default_id: str, members: list[tuple[str, bytes]]) -> None:
        self.default_id = default_id
        self.members = members


class Packed(Sample):
    """A stretch of one of `pack`'s shards, which a request can carry as it is."""

    def __init__(self, stretch: bytes) -> None:
        self.stretch = stretch
        self.default_id = stretch[: stretch.find(b".")].decode("latin-1")

    @cached_property
    def members(self) -> list[tuple[str, bytes]]:  # type: ignore[override]
        found = tar.members(lambda length, offset: self.stretch[offset : offset + length])
        return [
            (name.partition(b".")[2].decode(), self.stretch[start : start + size])
            for name, start, size in found
        ]


def encode(item: Any, index: int, repeat: int, stems: set[str]) -> list[bytes]:
    """The pieces to join for one item. `stems` has those in use in its request, and gains one."""
    if isinstance(item, Packed) and not repeat and item.default_id not in stems:
        stems.add(item.default_id)
        return [item.stretch]
    if isinstance(item, Sample):
        members = _restated(item, repeat)
    else:
        members = _written(_as_fields(item, index), repeat)
    stem = f"s{len(stems)}"
    stems.add(stem)
    return [piece for name, content in members for piece in tar.member(f"{stem}.{name}", content)]


def id_of(item: Any, index: int) -> str:
    return str(_as_fields(item, index)["id"])


def _as_fields(item: Any, index: int) -> dict[str, Any]:
    match item:
        case Mapping():
            fields = dict(item)
        case (image, Mapping() as targets):
            fields = {**targets, "image": image}
        case (image, label):
            fields = {"image": image, "label": label}
        case _:
            fields = {"image": item}
    if fields.get("id") is None:
        fields["id"] = index
    return fields


def _written(fields: dict[str, Any], repeat: int) -> list[tuple[str, bytes]]:
    name = fields["id"] = str(fields["id"])
    if fields.get("image") is None:
        raise TypeError(f"the sample {name} has no 'image', only {sorted(fields)}")
    files = [(file, fields.pop(key, None), key) for key, file in _FILES.items()]
    if repeat:
        fields["repeat"] = fields.get("repeat", 0) + repeat
    return [
        ("json", _to_json(fields).encode()),
        *((file, _file_bytes(value, key, name)) for file, value, key in files if value is not None),
    ]


def _file_bytes(value: Any, key: str, name: str) -> bytes:
    if isinstance(value, bytes | bytearray | memoryview):
        return bytes(value)
    # As `torchvision.io.read_file` and `numpy.fromfile` return a file.
    if getattr(value, "ndim", 0) == 1 and str(value.dtype).endswith("uint8"):
        return bytes(value.numpy() if hasattr(value, "numpy") else value)
    raise TypeError(
        f"the {key} of the sample {name} must be the bytes of its file, not {type(value).__name__}:"
        " the service decodes it"
    )


def _plain(value: Any) -> Any:
    # torchvision's BoundingBoxes say what their numbers mean.
    if (form := getattr(getattr(value, "format", None), "name", "XYXY")) != "XYXY":
        raise TypeError(f"boxes must be x1, y1, x2, y2, not {form}")
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a sample's fields must be arrays or JSON values, not {type(value).__name__}")


_to_json = json.JSONEncoder(default=_plain, separators=(",", ":")).encode


def _restated(sample: Sample, repeat: int) -> list[tuple[str, bytes]]:
    """The members, with an id and a `repeat` that hold under another stem."""
    members = [
        (name[-_LONGEST_EXTENSION:].encode("ascii", "replace").decode().replace("/", "?"), content)
        for name, content in sample.members
    ]
    if all(name != "json" for name, _ in members):
        members.insert(0, ("json", b"{}"))
    return [
        (name, _amended(content, sample.default_id, repeat) if name == "json" else content)
        for name, content in members
    ]


def _amended(text: bytes, default_id: str, repeat: int) -> bytes:
    try:
        fields = json.loads(text.decode("utf-8-sig"))
        added: dict[str, Any] = {} if fields.get("id") is not None else {"id": default_id}
        if repeat:
            added["repeat"] = (fields.get("repeat") or 0) + repeat
    except (ValueError, AttributeError, TypeError):
        # The service says what is wrong with it, under the id that it meets first.
        return _to_json({"id": default_id}).encode() + text
    if not added:
        return text
    if not fields or added.keys() & fields.keys():
        return _to_json(fields | added).encode()
    # Spliced, so that the other fields keep their digits and come out as they do from `apply`.
    return _to_json(added).encode()[:-1] + b"," + text.partition(b"{")[2]
