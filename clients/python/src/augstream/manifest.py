"""What a folder of shards says of them: by `pack`'s manifest, or else by its classes.txt."""

import json
from array import array
from pathlib import Path
from typing import Any, NamedTuple

from augstream import tar
from augstream.listing import PackedShard

FILE = "augstream.json"

_FORMAT = 1


class Manifest(NamedTuple):
    """Each class is a name and its id in the annotations. `shards` go by their file names."""

    classes: tuple[tuple[str, int], ...]
    shards: dict[str, PackedShard]

    def shard(self, path: Path) -> PackedShard | None:
        """None for a shard that it does not describe."""
        shard = self.shards.get(path.name)
        if shard is not None and (size := path.stat().st_size) != shard.end + len(tar.END):
            raise ValueError(
                f"{path} is cut short or was changed: it has {size} bytes, and was packed with"
                f" {shard.end + len(tar.END)}"
            )
        return shard


def read_manifest(folder: Path, whole: bool) -> Manifest:
    """`whole` says that every shard that was packed must be there."""
    path = folder / FILE
    if not path.exists():
        names = folder / "classes.txt"
        lines = names.read_text("utf-8-sig", "replace").splitlines() if names.is_file() else []
        return Manifest(tuple((name, label) for label, name in enumerate(lines)), {})
    try:
        # An empty file is a mark that a kill or a full disk cut short.
        fields = json.loads(path.read_bytes() or b"{}", object_hook=_compact)
        if fields.get("format", _FORMAT) != _FORMAT:
            raise ValueError(f"a later augstream wrote it, in format {fields['format']}")
        manifest = Manifest(
            tuple((each["name"], each["id"]) for each in fields.get("classes", [])),
            dict(fields.get("shards", [])),
        )
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"{path} can't be read: {error}") from error
    if not fields.get("finished"):
        raise ValueError(
            f"{folder} is unfinished: its pack was stopped, or is still running; run the pack again"
        )
    for name in manifest.shards if whole else ():
        if not (folder / name).exists():
            raise FileNotFoundError(
                f"{folder / name} is missing, one of the {len(manifest.shards)} that were packed;"
                f" copy it there, or name the others by a pattern such as '{folder}/*.tar'"
            )
    return manifest


def read_ids(folder: Path) -> dict[str, list[str]]:
    """Each shard's, from a manifest that has been read before."""
    return {
        each["name"]: each["ids"] for each in json.loads((folder / FILE).read_bytes())["shards"]
    }


def _compact(fields: dict[str, Any]) -> Any:
    """Drops each shard's ids as soon as it is parsed, since there may be millions."""
    if not isinstance(fields.get("offsets"), list):
        return fields
    return fields["name"], PackedShard(array("q", fields["offsets"]), list(fields["members"]))
