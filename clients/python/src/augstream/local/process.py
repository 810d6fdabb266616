"""One run of `augstream engine`, and the pipes to it."""

import json
import os
import shutil
import struct
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from augstream.errors import ServiceError
from augstream.local.memory import SharedMemory

Message = dict[str, Any]

_LENGTHS = struct.Struct(">II")
_to_json = json.JSONEncoder(separators=(",", ":")).encode


class EngineProcess:
    """It ends when its input closes, and so with this process. `sessions` are those open in it."""

    def __init__(self) -> None:
        launcher = _launcher()
        self.sessions: set[int] = set()
        self.memory = SharedMemory(lambda block: self.send({"kind": "free", "block": block}))
        self._outbox: SimpleQueue[tuple[Message, bytes] | None] = SimpleQueue()
        self._open = True
        self._last_line = ""
        theirs_in, self._requests = os.pipe()
        self._replies, theirs_out = os.pipe()
        self._output, theirs_err = os.pipe()
        passed = theirs_out, self.memory.descriptor
        try:
            self._child = subprocess.Popen(
                [launcher, "engine", *(f"/dev/fd/{each}" for each in passed)],
                stdin=theirs_in,
                stdout=theirs_err,
                stderr=theirs_err,
                pass_fds=passed,
                env=os.environ | {"LC_ALL": "C.UTF-8"},
                start_new_session=True,  # Ctrl-C is for the trainer, which may go on after it
            )
        finally:
            for descriptor in theirs_in, theirs_out, theirs_err:
                os.close(descriptor)
        self._threads = [
            threading.Thread(target=work, name="augstream-engine", daemon=True)
            for work in (self._write, self._relay)
        ]
        for thread in self._threads:
            thread.start()

    def send(self, message: Message, payload: bytes = b"") -> None:
        """Never waits, and takes no lock, so a finalizer may call it."""
        if self._open:
            self._outbox.put((message, payload))

    def messages(self) -> Iterator[tuple[Message, bytes]]:
        """Each with its payload, until the engine ends."""
        while len(lengths := _read(self._replies, _LENGTHS.size)) == _LENGTHS.size:
            text, size = _LENGTHS.unpack(lengths)
            message, payload = _read(self._replies, text), _read(self._replies, size)
            if len(message) + len(payload) < text + size:
                return
            yield json.loads(message), payload

    def end(self) -> str:
        """Waits for the process to end, and says how it did."""
        self._open = False
        self._outbox.put(None)
        status = self._child.wait()
        for thread in self._threads:
            thread.join()
        for descriptor in self._replies, self._output:
            os.close(descriptor)
        self.memory.close()
        how = f"signal {-status}" if status < 0 else f"status {status}"
        return f"{how} ({self._last_line})" if self._last_line else how

    def disown(self) -> None:
        """For a forked child, whose copy of the pipe would keep the engine alive."""
        if self._open:
            self._open = False
            for descriptor in self._requests, self._replies, self._output:
                os.close(descriptor)
            self.memory.close()

    def _write(self) -> None:
        with suppress(BrokenPipeError):
            for message, payload in iter(self._outbox.get, None):
                text = _to_json(message).encode()
                for part in _LENGTHS.pack(len(text), len(payload)) + text, payload:
                    rest = memoryview(part)
                    while rest:
                        rest = rest[os.write(self._requests, rest) :]
        self._open = False
        os.close(self._requests)

    def _relay(self) -> None:
        """Through Python, so that a notebook shows it."""
        while text := os.read(self._output, 1 << 16).decode(errors="replace"):
            said = [line for line in text.splitlines() if line.strip() and line[0] != "\t"]
            self._last_line = said[-1] if said else self._last_line
            with suppress(OSError, ValueError):
                print(text, end="", file=sys.stderr)


def _read(descriptor: int, size: int) -> bytes:
    """Fewer bytes only at the end. A buffered file's lock could be left held by a fork."""
    parts = []
    while size and (part := os.read(descriptor, size)):
        parts.append(part)
        size -= len(part)
    return b"".join(parts)


def _launcher() -> str:
    source, layout = Path(__file__).resolve(), "clients/python/src/augstream/local/process.py"
    checkout = f"{str(source).removesuffix(layout)}bin" if source.match(layout) else ""
    launcher = shutil.which("augstream", path=checkout) or shutil.which("augstream")
    if launcher is None:
        raise ServiceError(
            "there is no engine: put the bin folder of augstream's archive or checkout on PATH"
        )
    return launcher
