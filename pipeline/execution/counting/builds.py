"""One worker's counting builds: made in the background, run, and read."""

import logging
import threading
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pipeline.execution.machine import BuildError, Machine, MissingLanguage
from pipeline.model.counts import Counts, Coverage, Line, StillBuilding
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Execution, Limits, Start
from pipeline.model.solver import Solver
from pipeline.programs.source import Source

log = logging.getLogger(__name__)

_SHOWN_BYTES = 200
_CPU_S, _WALL_S = 1.0, 2.0
"""The build stops itself sooner, unless it is asleep or inside one long call of Python's."""


class CountingBuild:
    """`lines` has the branches of the solver's own files, each with the lines that it runs."""

    def __init__(
        self, machine: Machine, source: Source, build: Source, lines: Mapping[int, set[Line]]
    ) -> None:
        self._machine, self._build, self._lines = machine, build, lines
        texts = {name: data.splitlines() for name, data in source.files.items()}
        self._code = {
            line: (source.real_path(line.file), _shown(texts[line.file][line.number - 1]))
            for line in set().union(*lines.values())
        }
        self._reached: set[int] = set()
        self._inputs = 0

    def count(self, inputs: Sequence[bytes], limits: Limits, within_s: float) -> list[Counts]:
        """For at least the first of the inputs."""
        runs = self._machine.run_many(
            self._build, inputs, _roomy(limits), start=Start.REUSED, within_s=within_s
        )
        return list(map(self._read, runs))

    def count_call(
        self, stdin: bytes, args: Sequence[str], files: Mapping[str, bytes], limits: Limits
    ) -> Counts:
        run = self._machine.run(
            self._build, stdin, _roomy(limits), args=args, files=files, start=Start.FORKED
        )
        return self._read(run)

    def take_coverage(self, solver: int) -> list[Coverage]:
        """Of the inputs that were counted since the last time, if there were any."""
        if not (self._inputs and self._lines):
            return []
        inputs, self._inputs = self._inputs, 0
        reached, self._reached = [self._lines[branch] for branch in self._reached], set()
        return [Coverage(solver, inputs, self._code, set().union(*reached))]

    def _read(self, run: Execution) -> Counts:
        """The solver could have written anything here."""
        numbers = array("I", run.stdout[: len(run.stdout) // 8 * 8])
        ended, length = numbers[:2] or (0, 0)
        rows = numbers[2 : 2 + 2 * length]
        times = dict(zip(rows[::2], rows[1::2], strict=True))
        own = {branch: times[branch] for branch in times.keys() & self._lines.keys()}
        self._reached.update(own)
        self._inputs += bool(times)
        return Counts(times, own, bool(ended) and not (run.status or run.stop))


class CountingBuilds:
    """Builds one at a time, so that no ordinary case waits for a compiler."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._ended: dict[str, CountingBuild | None] = {}
        self._thread: threading.Thread | None = None

    def of(self, source: Source) -> CountingBuild | None:
        """None if it cannot be built. Raises `StillBuilding`, and starts the build if it can."""
        if not _can_be_counted(source):
            return None
        if not (source.digest in self._ended or (self._thread and self._thread.is_alive())):
            self._thread = threading.Thread(target=self._build, args=[source], daemon=True)
            self._thread.start()
        if source.digest not in self._ended:
            raise StillBuilding
        return self._ended[source.digest]

    def take_coverage(self, solver: Solver) -> list[Coverage]:
        build = self._ended.get(solver.source_hash)
        return build.take_coverage(solver.id) if build else []

    def _build(self, source: Source) -> None:
        from pipeline.execution.counting import compiled, python

        built = None
        try:
            with self._machine.another() as machine:
                if source.language.syntax == "python":
                    build, lines = python.instrumented(source)
                    machine.build(build)
                else:
                    build = compiled.instrumented(machine, source)
                    lines = compiled.lines_of(machine, build, source)
            built = CountingBuild(self._machine, source, build, lines)
        except (BuildError, MissingLanguage, JudgeError, *python.UNREADABLE) as error:
            log.info("%s cannot be counted: %s", source.entry, error)
        finally:
            self._ended[source.digest] = built


def _can_be_counted(source: Source) -> bool:
    language = source.language
    is_compiled = language.run == ("{binary}",) and "{flags}" in language.build
    return language.syntax == "python" or (language.syntax == "c" and is_compiled)


def _shown(code: bytes) -> str:
    return code.strip()[:_SHOWN_BYTES].decode(errors="replace")


def _roomy(limits: Limits) -> Limits:
    """Without optimisation, a recursion needs several times the stack."""
    return replace(limits, cpu_s=_CPU_S, wall_s=_WALL_S, memory_mib=limits.memory_mib * 2 + 64)
