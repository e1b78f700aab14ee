"""The tasks that build: a solver, a problem's own programs, and the precompiled header."""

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
class Built(Outcome):
    without_header: list[Source]
    """The builds that a precompiled header would speed up after the next edit."""


@dataclass(slots=True, kw_only=True)
class Unbuilt(Outcome):
    state: Literal["CE", "not run"]
    detail: str


@dataclass(frozen=True, kw_only=True)
class Build(Task):
    header_first: bool = False
    """Enough solvers need its standard header to repay compiling that."""
    debugged: bool = False
    """It will be edited and built again, and a failure will be run under the sanitizers."""

    def run(self, judge: Judge) -> Outcome:
        machine, source = judge.machine, judge.contents.sources[self.solver.source_hash]
        try:
            if self.header_first:
                machine.precompile(source)
            machine.build(source)
        except BuildError as error:
            log.info("%s does not build", self.solver.name)
            return Unbuilt(state="CE", detail=str(error))
        except MissingLanguage as error:
            return Unbuilt(state="not run", detail=str(error))
        log.info("%s is built", self.solver.name)
        wanted = [source] if self.debugged else []
        if self.debugged and source.language.sanitize:
            wanted.append(checked(source, Checks.PLAIN))
            if machine.has_header(wanted[-1]):  # It still takes longer than most hunts.
                judge.sanitizer_builds.begin(source, Checks.PLAIN)
        return Built(without_header=[each for each in wanted if machine.has_header(each) is False])


@dataclass(frozen=True, kw_only=True)
class BuildAhead(Task):
    """Only saves time: whoever needs the program will hear of any fault."""

    source: Source
    header_only: bool = False

    def run(self, judge: Judge) -> Outcome:
        with suppress(BuildError, MissingLanguage, JudgeError):
            machine = judge.machine
            (machine.precompile_detached if self.header_only else machine.build)(self.source)
        return Outcome()

    def fail(self, error: Exception) -> Outcome:
        return Outcome()
