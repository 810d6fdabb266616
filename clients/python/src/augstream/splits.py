"""Stops a folder whose names say that it holds several splits, as the command line does."""

import re
from collections.abc import Iterable

_SPLIT = re.compile(r"(?:(train)(?:ing)?|(val)(?:id|idation)?|(test)(?:ing)?)\d*", re.IGNORECASE)
_PART = re.compile(
    r"images|masks|labels|annotations|JPEGImages|Segmentation(Class|Object)", re.IGNORECASE
)


def refuse_mixed_folders(images: list[str]) -> None:
    """One such folder alone may be a class: many datasets have trains."""
    folders = dict.fromkeys(name[: name.rfind("/") + 1] for name in images)
    tops = dict.fromkeys(folder.partition("/")[0] for folder in folders)
    for mixed in _named(folders, "/"), [f"{top}/" for top in tops if _PART.fullmatch(top)]:
        if len(mixed) > 1:
            raise ValueError(
                f"{' and '.join(mixed)} look like a dataset's splits or parts; name one of them,"
                " or pass subfolders='classes' to take subfolders as classes, or 'merge' for no"
                " labels"
            )


def refuse_mixed_shards(names: list[str]) -> None:
    if len(mixed := _named(names, "[/._-]")) > 1:
        raise ValueError(
            f"{' and '.join(mixed)} are of different splits; name one by its folder or a pattern,"
            " or pass subfolders='merge' to read them as one"
        )


def _named(paths: Iterable[str], between_words: str) -> list[str]:
    """A path for each split. The first word that names one decides."""
    by_split: dict[int | None, str] = {}
    for path in paths:
        if word := next(filter(None, map(_SPLIT.fullmatch, re.split(between_words, path))), None):
            by_split.setdefault(word.lastindex, path)
    return list(by_split.values())
