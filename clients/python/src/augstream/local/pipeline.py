"""Opens a loader's pipeline in the local engine."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from augstream.local.engine import Call, Session, engine
from augstream.metrics import Meter
from augstream.pipelines import Pipeline

Source = str | os.PathLike[str] | Mapping[str, Any]


class LocalPipeline:
    """Reads the pipeline once, so that a file which is edited later changes nothing.

    Args:
        settings: the rest of the request that opens a session.

    Raises:
        ValueError: if the engine refuses the pipeline or the settings.
    """

    def __init__(self, source: Source, settings: dict[str, Any], meter: Meter) -> None:
        ranks = int(os.environ.get("LOCAL_WORLD_SIZE", 1))
        self.session = Session({**_described(source), **settings, "ranks": ranks}, meter)
        opening = Call(self.session)
        engine().submit(opening)
        opened = opening.answer.result()
        if "error" in opened:
            raise ValueError(opened["error"])
        self.session.request |= {"name": opened["name"], "text": opened["text"]}
        self.metadata: dict[str, str] = opened["metadata"]
        self.found = Pipeline(opened["name"], self.metadata["pipeline"], opened.get("seed"))


def name_of(source: Source) -> str:
    return "pipeline" if isinstance(source, Mapping) else os.fspath(source)


def _described(source: Source) -> dict[str, str]:
    if isinstance(source, Mapping):
        return {"name": name_of(source), "text": json.dumps(dict(source), ensure_ascii=False)}
    # The engine's working directory is the one that this process had when it was started.
    path = Path(source).expanduser()
    is_file = path.is_file() or str(path) != source or len(path.parts) > 1
    return {"name": str(path.absolute() if is_file else path)}
