"""This process's engine, which all its loaders share, and which is started again if it dies."""

import logging
import os
import threading
import weakref
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from augstream.errors import RejectedError, ServiceError
from augstream.local.process import EngineProcess, Message
from augstream.local.replies import Reply
from augstream.metrics import Meter

_PROTOCOL = 1
# So many deaths with no batch answered in between are not the fault of a few samples.
_MOST_DEATHS = 8

_numbers = count(1)
_log = logging.getLogger("augstream")


@dataclass(eq=False)
class Session:
    """A loader's pipeline in the engine. `request` opens it, in any process that lacks it."""

    request: Message
    meter: Meter
    number: int = field(default_factory=lambda: next(_numbers))


@dataclass(eq=False)
class Call:
    """A batch, or with no `request` the opening of its session. `answer` is a `Reply` or a message.

    `rejections`, by row, are the samples that its request leaves out.
    """

    session: Session
    request: Message | None = None
    payload: bytes = b""
    rejections: dict[int, RejectedError] = field(default_factory=dict)
    answer: Future[Any] = field(default_factory=Future)
    number: int = field(default_factory=lambda: next(_numbers))


class Engine:
    """Any thread may call it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: EngineProcess | None = None
        self._sessions: weakref.WeakValueDictionary[int, Session] = weakref.WeakValueDictionary()
        self._calls: dict[int, Call] = {}
        self._suspects: Message | None = None
        self._ready = False
        self._deaths = 0

    def submit(self, call: Call) -> None:
        with self._lock:
            self._send(call)
            self._calls[call.number] = call

    def cancel(self, call: Call) -> None:
        with self._lock:
            if self._calls.pop(call.number, None) and self._process:
                self._process.send({"kind": "cancel", "batch": call.number})

    def disown(self) -> None:
        if self._process:
            self._process.disown()

    def _send(self, call: Call) -> None:
        if self._process is None:
            self._process, self._ready = EngineProcess(), False
            threading.Thread(
                target=self._listen, args=(self._process,), name="augstream-engine", daemon=True
            ).start()
        process, session = self._process, call.session
        named = {"session": session.number}
        if session.number not in process.sessions:
            process.sessions.add(session.number)
            self._sessions[session.number] = session
            process.send({"kind": "open", **named, **session.request})
            weakref.finalize(session, process.send, {"kind": "close", **named})
        if call.request is not None:
            request = {"kind": "batch", "batch": call.number, **named, **call.request}
            process.send(request, call.payload)

    def _listen(self, process: EngineProcess) -> None:
        failure = None
        try:
            for message, payload in process.messages():
                with self._lock:
                    self._take(process, message, payload)
        except Exception as error:
            failure = error
        ending = process.end()
        with self._lock:
            self._process = None
            try:
                if failure:
                    raise failure
                self._recover(ending)
            except Exception as error:
                self._deaths = 0
                while self._calls:
                    self._calls.popitem()[1].answer.set_exception(error)

    def _take(self, process: EngineProcess, message: Message, payload: bytes) -> None:
        match message["kind"]:
            case "ready":
                if message["protocol"] != _PROTOCOL:
                    raise ServiceError("the engine and this package are of different releases")
                self._ready = True
            case "opened":
                for call in list(self._calls.values()):
                    if call.session.number == message["session"] and call.request is None:
                        self._calls.pop(call.number).answer.set_result(message)
            case "batch":
                self._deaths = 0
                reply = Reply(message, payload, process.memory)
                if message["batch"] in self._calls:
                    self._calls.pop(message["batch"]).answer.set_result(reply)
            case "suspects":
                self._suspects = message
            case "cleared":
                self._suspects = None
            case "audit":
                if session := self._sessions.get(message["session"]):
                    _count_audit(message, session.meter)

    def _recover(self, ending: str) -> None:
        """Sends every batch again, to run a sample at a time: the next death then names one."""
        suspects, self._suspects = self._suspects, None
        if not self._ready:
            raise ServiceError(f"the engine did not start: it ended with {ending}")
        self._deaths += 1
        if self._deaths >= _MOST_DEATHS:
            raise ServiceError(f"the engine died {self._deaths} times in a row, last with {ending}")
        _log.warning("the engine ended with %s, and is started again", ending)
        for call in self._calls.values():
            if call.request is not None:
                if suspects and suspects["batch"] == call.number:
                    reason = f"the engine died twice while it had this sample, with {ending}"
                    for row, id in suspects["samples"]:
                        call.rejections[row] = RejectedError(id, reason, "internal")
                rows = count()
                records = [
                    [None if next(rows) in call.rejections else entry for entry in record]
                    for record in call.request["records"]
                ]
                call.request = call.request | {"records": records, "alone": True}
                call.session.meter.add(resends=1)
            self._send(call)


def _count_audit(audit: Message, meter: Meter) -> None:
    meter.add(audits=1, failed_audits=audit["result"] != "pass")
    if audit["result"] != "pass":
        _log.error(
            "the audit of %s (seed %d, epoch %d) failed: %s",
            *(audit[name] for name in ("id", "seed", "epoch")),
            audit["reason"] or "the reference engine could not make it",
        )


_engine = Engine()


def engine() -> Engine:
    return _engine


def _renew_engine() -> None:
    """A forked child that loads anything starts an engine of its own."""
    global _engine
    _engine.disown()
    _engine = Engine()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_engine)
