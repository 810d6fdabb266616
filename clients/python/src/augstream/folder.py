"""A folder of image files as a dataset."""

import logging
import os
from pathlib import Path
from typing import Any, Literal

from augstream.errors import RejectedError
from augstream.files import files_under, is_image, is_litter
from augstream.references import Reference, is_portable
from augstream.splits import refuse_mixed_folders

_log = logging.getLogger("augstream")


class ImageFolder:
    """The images under `root`, still encoded, with the ids and labels that `apply` gives them.

    Subfolders are classes, numbered in the order of their names. A flat folder has no labels.
    Where they are named for splits, as `train` and `val`, `subfolders` must say whether they are
    "classes" all the same, or are to "merge" into one dataset with no labels.
    """

    def __init__(
        self, root: str | os.PathLike[str], *, subfolders: Literal["classes", "merge"] | None = None
    ) -> None:
        if subfolders not in (None, "classes", "merge"):
            raise ValueError("subfolders must be 'classes', 'merge' or None")
        self.root = Path(root).expanduser().absolute()
        files = files_under(self.root)
        self.ids = [name for name in files if is_image(self.root, name)]
        if not self.ids:
            raise FileNotFoundError(f"{root} holds no images (shards are read by Shards)")
        if not subfolders:
            refuse_mixed_folders(self.ids)
        if len(files) > len(self.ids):
            others = set(files).difference(self.ids)
            _log.warning(
                "%s: left out %d files other than images, as %s",
                self.root,
                len(others),
                min(others),
            )
        self.classes = [] if subfolders == "merge" else _classes(self.root, self.ids)
        self.class_to_idx = {name: label for label, name in enumerate(self.classes)}
        self.targets = [self.class_to_idx.get(_subfolder(name)) for name in self.ids]

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, index: int) -> dict[str, Any]:
        name = self.ids[index]
        try:
            with (self.root / name).open("rb", buffering=0) as file:
                return {"id": name, "image": file.read(), "label": self.targets[index]}
        except OSError as error:
            raise RejectedError(name, f"can't read the file: {error}", "unreadable") from error

    def locate(self, index: int) -> Any:
        """A `Reference` to the item, or else the item."""
        name = self.ids[index]
        path = f"{self.root}/{name}"
        if not is_portable(path):
            return self[index]
        return Reference(path=path, id=name, label=self.targets[index])


def _classes(root: Path, images: list[str]) -> list[str]:
    """A subfolder with no image keeps its number, so that a split which lacks a class agrees."""
    with_images = set(map(_subfolder, images))
    if with_images == {""}:
        return []
    names = sorted(each.name for each in root.iterdir() if each.is_dir())
    classes = [name for name in names if not is_litter(name)]
    if empty := [f"{name}/ is {n}" for n, name in enumerate(classes) if name not in with_images]:
        _log.warning("%s has class folders with no image: %s", root, ", ".join(empty[:8]))
    if "" in with_images:
        _log.warning("%s has images beside the class folders, which have no label", root)
    return classes


def _subfolder(name: str) -> str:
    return name[: max(0, name.find("/"))]
