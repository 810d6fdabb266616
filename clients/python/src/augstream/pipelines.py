"""Which of a job's pipelines a loader uses, and that it stays the same."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from augstream.errors import ServiceError

# The digest that this process last found for each service and name.
_last_found: dict[tuple[str | None, str], str] = {}

_log = logging.getLogger("augstream")


class Pipeline(NamedTuple):
    """As the job describes it. `seed` is None unless the pipeline's file states one."""

    name: str
    digest: str
    seed: int | None

    def check(self, digest: str) -> None:
        if digest != self.digest:
            raise ServiceError(
                f"the pipeline changed: this training began with '{self.name}', of digest"
                f" {self.digest}, and is now answered with {digest}. Go back to the earlier"
                " pipeline, or call the loader's accept_pipeline_change() and iterate again"
            )


@dataclass
class PipelineChoice:
    """A loader's `pipeline=`, and what that turned out to be.

    Attributes:
        service: what messages call the job; None for the local engine.
        may_default: whether no name means the first of several.
    """

    service: str | None
    name: str | None
    may_default: bool
    found: Pipeline | None = None

    def settle(self, ask: Callable[[], list[Pipeline]]) -> Pipeline:
        """Asks the job only the first time, so that its later answers are held to that."""
        if self.found is None:
            self.found = self._choose(ask())
            key, digest = (self.service, self.found.name), self.found.digest
            if self.service and _last_found.get(key, digest) != digest:
                _log.warning("the pipeline '%s' changed; this loader uses the new one", key[1])
            _last_found[key] = digest
        return self.found

    def _choose(self, pipelines: list[Pipeline]) -> Pipeline:
        by_name = {pipeline.name: pipeline for pipeline in pipelines}
        holds = f"{self.service} has the pipelines {', '.join(by_name)}"
        if self.name is None:
            if len(pipelines) > 1 and not self.may_default:
                raise ServiceError(
                    f"{holds}: choose one with pipeline=. A loader with no shuffle or sampler may"
                    " be for validation, so it does not default to the first"
                )
            return pipelines[0]
        if self.name not in by_name:
            raise ServiceError(f"there is no pipeline '{self.name}': {holds}")
        return by_name[self.name]
