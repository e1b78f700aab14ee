"""The tasks that build: a solver, and a problem's own programs."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from pipeline.execution.machine import BuildError, MissingLanguage
from pipeline.execution.sanitizer import Checks, checked
from pipeline.judging.judge import Judge
from pipeline.judging.tasks import Outcome, Task
from pipeline.model.errors import JudgeError
from pipeline.programs.source import Source

log = logging.getLogger(__name__)


@dataclass(slots=True, kw_only=True)
class Unbuilt(Outcome):
    state: Literal["CE", "not run"]
    detail: str


@dataclass(frozen=True, kw_only=True)
class Build(Task):
    debugged: bool = False
    """A failure will be run under the sanitizers."""

    def run(self, judge: Judge) -> Outcome:
        machine, source = judge.machine, judge.contents.sources[self.solver.source_hash]
        try:
            machine.build(source)
        except BuildError as error:
            log.info("%s does not build", self.solver.name)
            return Unbuilt(state="CE", detail=str(error))
        except MissingLanguage as error:
            return Unbuilt(state="not run", detail=str(error))
        log.info("%s is built", self.solver.name)
        sanitized = self.debugged and source.language.sanitize
        if sanitized and machine.has_header(checked(source, Checks.PLAIN)):
            # Even with its header, this build takes longer than most hunts.
            judge.sanitizer_builds.begin(source, Checks.PLAIN)
        return Outcome()


@dataclass(frozen=True, kw_only=True)
class BuildAhead(Task):
    """Only saves time: whoever needs the program will hear of any fault."""

    source: Source

    def run(self, judge: Judge) -> Outcome:
        with suppress(BuildError, MissingLanguage, JudgeError):
            judge.machine.build(self.source)
        return Outcome()

    def fail(self, error: Exception) -> Outcome:
        return Outcome()
