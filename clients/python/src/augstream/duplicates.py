"""Spots the outputs that a job wrote again, by the rule that `augstream dump` has."""

import sqlite3
import zlib
from typing import Any


class Duplicates:
    """A job may run a whole topic again, so nothing is ever forgotten.

    It is all kept in a temporary file, of which SQLite holds a few megabytes in memory.
    """

    def __init__(self) -> None:
        self._seen = sqlite3.connect("")
        self._seen.execute("PRAGMA journal_mode = OFF")
        self._seen.execute(
            "CREATE TABLE outputs (part INT, record INT, position INT, checksum INT,"
            " PRIMARY KEY (part, record, position, checksum)) WITHOUT ROWID"
        )

    def is_repeat(self, headers: dict[str, Any], value: bytes) -> bool:
        """Whether an earlier record came from the same place in the input, with the same bytes."""
        if "source-offset" not in headers:
            return False
        names = "source-partition", "source-offset", "position"
        place = [(headers.get(name) or b"").decode("latin-1") for name in names]
        insert = "INSERT OR IGNORE INTO outputs VALUES (?, ?, ?, ?)"
        return self._seen.execute(insert, (*place, zlib.crc32(value))).rowcount == 0

    def close(self) -> None:
        self._seen.close()
