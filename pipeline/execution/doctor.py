"""Finds out what this machine can build, measure and isolate, by trying it."""

import statistics
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from pipeline.execution.launching.sandbox import Isolation
from pipeline.execution.machine import BuildError, Machine, MissingLanguage
from pipeline.execution.observers.crash import explain_crash
from pipeline.execution.toolchain import PYTHON, find_tool, tool_names
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Limits, Stop, Usage
from pipeline.programs.languages import Language, load_languages
from pipeline.programs.placeholders import fill
from pipeline.programs.source import one_file

_ROOMY = Limits(cpu_s=10, wall_s=20, memory_mib=256, output_mib=1)
# Each of these ends by itself, in case its limit does not work.
_TRIALS = {
    Stop.CPU: ("import time\nwhile time.process_time() < 3: pass", replace(_ROOMY, cpu_s=0.1)),
    Stop.WALL: ("import time; time.sleep(3)", replace(_ROOMY, wall_s=0.2)),
    Stop.MEMORY: (
        "import time; held = b'x' * (96 << 20); time.sleep(3)",
        replace(_ROOMY, memory_mib=48),
    ),
    Stop.OUTPUT: ("print('x' * (2 << 20))", _ROOMY),
}
_STEADY_WORK = "for _ in range(1_000_000): pass"
_TIMINGS = 9


class Health(StrEnum):
    OK = "ok"
    MISSING = "missing"
    BROKEN = "broken"
    UNTRIED = "untried"
    """Its tools are there, but it has no `sample` to run."""


@dataclass(frozen=True, slots=True)
class LanguageCheck:
    """`usage` is that of a program which does next to nothing, if it ran."""

    name: str
    health: Health
    version: str = ""
    detail: str = ""
    usage: Usage | None = None


@dataclass(frozen=True, slots=True)
class Checkup:
    languages: tuple[LanguageCheck, ...]
    enforced: Mapping[Stop, bool]
    """Whether a program that passed each limit was stopped for it."""
    isolation: Isolation
    timing_noise: float
    """The standard deviation of the CPU time of a fixed loop, as a fraction of its mean."""

    @property
    def healthy(self) -> bool:
        """A missing language is no fault."""
        broken = any(check.health is Health.BROKEN for check in self.languages)
        return all(self.enforced.values()) and not broken


def examine(isolation: Isolation, languages: Mapping[str, Language]) -> Checkup:
    python = load_languages()["python"]
    with Machine(isolation) as machine:
        checks = tuple(_check(machine, language) for language in languages.values())
        enforced = {
            stop: machine.run(one_file(python, code), b"", limits).stop is stop
            for stop, (code, limits) in _TRIALS.items()
        }
        steady = one_file(python, _STEADY_WORK)
        times = [machine.run(steady, b"", _ROOMY).usage.cpu_s for _ in range(_TIMINGS)]
    return Checkup(checks, enforced, isolation, statistics.stdev(times) / statistics.mean(times))


def _check(machine: Machine, language: Language) -> LanguageCheck:
    version = ""
    try:
        version = _version(language)
        if not language.sample:
            detail = "give it a 'sample' that reads a number and prints the next"
            return LanguageCheck(language.name, Health.UNTRIED, version, detail)
        source = one_file(language, language.sample)
        # The first run also pays for reading the runtime from disk.
        run = [machine.run(source, b"41\n", _ROOMY) for _ in range(2)][-1]
    except MissingLanguage as error:
        return LanguageCheck(language.name, Health.MISSING, version, str(error))
    except (BuildError, JudgeError) as error:
        return LanguageCheck(language.name, Health.BROKEN, version, str(error))
    if run.stop:
        detail = f"its sample passed the {run.stop} limit"
    elif run.status:
        detail = f"its sample crashed: {explain_crash(run).message}"
    elif run.stdout.split() != [b"42"]:
        detail = f"its sample printed {run.stdout[:40].decode(errors='replace')!r}, not 42"
    else:
        return LanguageCheck(language.name, Health.OK, version, usage=run.usage)
    return LanguageCheck(language.name, Health.BROKEN, version, detail, run.usage)


def _version(language: Language) -> str:
    for name in tool_names(language):
        find_tool(name)
    if not language.version:
        return ""
    name, *arguments = fill(language.version, {"python": PYTHON})
    command_line = [find_tool(name).path, *arguments]
    try:
        done = subprocess.run(command_line, input=b"", capture_output=True, timeout=_ROOMY.wall_s)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return (done.stdout or done.stderr).decode(errors="replace").strip().partition("\n")[0]
