"""Which files are samples. These rules are the command line's, so that ids and labels agree."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

_IMAGES = re.compile(r"jpe?g|jpe|jfif|png|webp|tiff?|bmp|gif|avif|hei[cf]|jxl|jp2|p[pgbn]m")
# These come by the thousand and need no look inside; camera raws would pass for TIFF.
_NEVER_IMAGES = re.compile(r"txt|json|xml|csv|npy|safetensors|tar|arw|cr2|dng|[np]ef")
_SIGNATURES = re.compile(
    rb"\xff\xd8\xff|\x89PNG\r\n\x1a\n|RIFF....WEBP|II[*+]\0|MM\0[*+]|BM.{12}[\x0c(48@l|]\0\0\0"
    rb"|P[1-6]\s*(?:#|\s\d+[\s#]+[\d#])",
    re.DOTALL,
)
_LITTER = {"__MACOSX", "@eaDir", "Thumbs.db", "desktop.ini"}

SIGNATURE_BYTES = 64


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name is hidden, or was left by a file browser."""
    return name.startswith(".") or name in _LITTER


def named_as_image(name: str) -> bool:
    return _IMAGES.fullmatch(_extension(name)) is not None


def begins_as_image(start: bytes) -> bool:
    return _SIGNATURES.match(start) is not None


def is_image(root: Path, name: str) -> bool:
    if named_as_image(name):
        return True
    if _NEVER_IMAGES.fullmatch(_extension(name)):
        return False
    try:
        with (root / name).open("rb") as file:
            return begins_as_image(file.read(SIGNATURE_BYTES))
    except OSError:
        return False


def files_under(root: Path) -> list[str]:
    """The paths from `root` of its files at any depth, through links, sorted."""
    return sorted(_walk(root.resolve(), "", frozenset()))


def _walk(folder: Path, prefix: str, ancestors: frozenset[Path]) -> Iterator[str]:
    if folder in ancestors:
        return
    with os.scandir(folder) as entries:
        for entry in entries:
            if is_litter(entry.name):
                continue
            if entry.is_dir():
                inner = Path(entry.path).resolve()
                yield from _walk(inner, f"{prefix}{entry.name}/", ancestors | {folder})
            # A broken link is listed, to be rejected by name. A pipe is not: reading it hangs.
            elif entry.is_file() or not Path(entry.path).exists():
                yield prefix + entry.name


def _extension(name: str) -> str:
    return name.rpartition(".")[2].lower()
