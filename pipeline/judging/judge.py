"""A worker's one job: run a solver on an instance, and say how it did."""

import logging
import platform
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import Any

from pipeline.execution.machine import Machine
from pipeline.execution.sanitizer import SanitizerBuilds
from pipeline.judging.affordable import PLANNED, Affordability
from pipeline.judging.figures import figures_json
from pipeline.judging.file_hint import file_hint
from pipeline.judging.hints import Hints, Judged
from pipeline.judging.trial import Prepared, Trial, is_inherited, judge_error, our_fault
from pipeline.judging.ways import WAYS
from pipeline.judging.ways.setting import Setting
from pipeline.model.cases import Case
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Start
from pipeline.model.feedback import ShownGroups
from pipeline.model.records import FLAKY, NOT_CHECKED, UNCHECKED, Evidence, Record
from pipeline.model.solver import Solver
from pipeline.model.verdict import Finding, Verdict
from pipeline.problems.interface import OpenProblem, ProblemDefinition, make_instance
from pipeline.programs.source import Source

log = logging.getLogger(__name__)

SMALL_INPUT_BYTES = 4096
"""Larger cases always get a fresh process, since their time and memory matter."""
_FRESH_TRIES = 3
_MESSAGE_CHARS = 2000
_REMEMBERED_BYTES = 64 << 20
_UNCHECKED_OUTPUT_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class Contents:
    """The problems and programs of a run, by content hash. Sent to each worker once."""

    definitions: Mapping[str, ProblemDefinition]
    sources: Mapping[str, Source]
    shown: ShownGroups | None = None
    """None unless the run has pages for students."""


class Judge:
    """Holds one worker's open problems and launchers."""

    def __init__(self, contents: Contents, machine: Machine) -> None:
        self.contents = contents
        self.machine = machine
        self.sanitizer_builds = SanitizerBuilds(machine)
        self._references: dict[str, Affordability] = {}
        self._host = platform.node()
        self._hints = Hints(self)
        self._problems: dict[str, OpenProblem[Any]] = {}
        self._remembered: dict[tuple[str, Case], Prepared] = {}
        self._room_bytes = _REMEMBERED_BYTES
        self._always_fresh: set[str] = set()
        self._longest_fresh: dict[int, int] = {}

    def problem(self, digest: str) -> OpenProblem[Any]:
        if digest not in self._problems:
            self._problems[digest] = self.contents.definitions[digest].open(self.machine)
        return self._problems[digest]

    def reference(self, digest: str) -> Affordability:
        if digest not in self._references:
            self._references[digest] = Affordability(self.problem(digest))
        return self._references[digest]

    def setting(self, solver: Solver) -> Setting:
        """For one fresh run."""
        source = self.contents.sources[solver.source_hash]
        return Setting(
            self.machine, self.problem(solver.problem_hash), solver, source, Start.FRESH, 0
        )

    def prepare(self, solver: Solver, instance: Any, family: str = "") -> Prepared:
        problem = self.problem(solver.problem_hash)
        return Prepared(instance, problem.render(instance), problem.size(instance), family)

    def prepare_case(
        self, solver: Solver, case: Case, files: Mapping[str, bytes], remember: bool = False
    ) -> Prepared:
        """With `remember`, the next solver is spared the generator, validator and reference."""
        key = solver.problem_hash, case
        if remember and key in self._remembered:
            return self._remembered[key]
        instance = make_instance(self.problem(solver.problem_hash), case, files)
        prepared = self.prepare(solver, instance, case.family)
        if case.position is not None:
            prepared = prepared._replace(patience=PLANNED)
        answer_bytes = len(files.get(case.answer_hash, b""))
        if remember and self._room_bytes > len(prepared.input) + answer_bytes:
            self._remembered[key] = prepared
            self._room_bytes -= 2 * len(prepared.input) + answer_bytes + 1024
        return prepared

    def evaluate(
        self,
        solver: Solver,
        prepared: Prepared,
        start: Start = Start.FRESH,
        sought: str | None = None,
    ) -> Trial:
        return self.evaluate_some(solver, [prepared], start, 0, sought)[0]

    def evaluate_some(
        self,
        solver: Solver,
        batch: Sequence[Prepared],
        start: Start,
        within_s: float,
        sought: str | None = None,
    ) -> list[Trial]:
        """Judges at least the first of `batch`. No program gets a quicker start than `start`.

        A failure always comes from a fresh process, and never rests on a reused reference. If only
        one symptom is `sought`, that holds for it alone, and its first case is the last one judged.
        """
        source = self.contents.sources[solver.source_hash]
        problem = self.problem(solver.problem_hash)
        trials: list[Trial] = []
        try:
            if problem.needs_answer and start is Start.REUSED:
                cases = [(each.instance, each.family) for each in batch]
                self.reference(solver.problem_hash).obtain_together(cases)
            batch, own_start = self._alike(solver, source, batch, start)
            setting = Setting(self.machine, problem, solver, source, own_start, within_s)
            if problem.needs_answer:
                batch = self._answered(solver, batch, within_s)
            for prepared, trial in zip(batch, WAYS[problem.way](setting, batch), strict=False):
                failed = trial.verdict is not Verdict.AC and trial.verdict is not Verdict.JE
                if failed and trial.verdict is not Verdict.WA and not problem.needs_answer:
                    self._answer(solver, prepared)  # If the reference crashes too, blame the case.
                counts = trial.verdict is not Verdict.AC and sought in (None, trial.symptom)
                if counts and not problem.confirm_answer(prepared.instance):
                    return [*trials, self.evaluate(solver, prepared)]
                if failed and counts and trial.start:
                    trial = self._confirm_fresh(solver, prepared, trial)
                elif failed and counts and solver.earlier:
                    again = partial(self.evaluate, prepared=prepared)
                    trial = trial._replace(inherited=is_inherited(solver, trial, again))
                elif prepared.unchecked and trial.verdict is Verdict.AC:
                    finding = Finding(message=NOT_CHECKED + prepared.unchecked)
                    trial = trial._replace(finding=finding, doubt=UNCHECKED)
                trials.append(trial)
                if trial.symptom == sought:
                    break
        except Exception as error:
            trials.append(judge_error(error))
        return trials

    def _alike(
        self, solver: Solver, source: Source, batch: Sequence[Prepared], wanted: Start
    ) -> tuple[Sequence[Prepared], Start]:
        """The first cases that can all begin in one way, and that way."""
        wanted = min(wanted, source.language.quickest_start(of_solver=True))
        start = self.machine.possible_start(source, wanted)
        if not start or solver.source_hash in self._always_fresh:
            return batch, Start.FRESH
        # A short cut hides the cost and the faults of starting up, so each new largest input, the
        # first among them, gets a fresh process.
        seen_bytes = self._longest_fresh.get(solver.id, -1)
        if smaller := list(takewhile(lambda each: len(each.input) <= seen_bytes, batch)):
            return smaller, start
        self._longest_fresh[solver.id] = min(len(batch[0].input), SMALL_INPUT_BYTES)
        return batch[:1], Start.FRESH

    def _answered(
        self, solver: Solver, batch: Sequence[Prepared], within_s: float
    ) -> list[Prepared]:
        """As many as there is time for, each with its answer made or marked as unchecked."""
        reference, deadline = self.reference(solver.problem_hash), time.monotonic() + within_s
        ready: list[Prepared] = []
        for each in batch:
            try:
                why = reference.obtain(each.instance, each.family, each.patience)
            except JudgeError:
                if ready:
                    break  # Cases are reported in order, so this one waits its turn.
                raise
            ready.append(each._replace(unchecked=why) if why or each.unchecked else each)
            if time.monotonic() > deadline:
                break
        return ready

    def _answer(self, solver: Solver, prepared: Prepared) -> bytes | None:
        reference = self.reference(solver.problem_hash)
        return reference.answer(prepared.instance, prepared.family, prepared.patience)

    def _confirm_fresh(self, solver: Solver, prepared: Prepared, screened: Trial) -> Trial:
        for attempt in range(_FRESH_TRIES):
            trial = self.evaluate(solver, prepared)
            if screened.start is Start.REUSED and _seen(trial) != _seen(screened):
                self.machine.stop_reusing(self.contents.sources[solver.source_hash])
            if trial.verdict is not Verdict.AC:
                return trial._replace(doubt=trial.doubt or FLAKY) if attempt else trial
        # It fails at random, or the short cut misled it. Only fresh processes can tell which.
        log.info(
            "%s failed when %s and passed when fresh", solver.name, screened.start.name.lower()
        )
        self._always_fresh.add(solver.source_hash)
        return trial

    def record(self, solver: Solver, case: Case, size: int | None, trial: Trial) -> Record:
        finding, execution = trial.finding, trial.execution
        usage = execution.usage if execution else None
        return Record(
            solver.id,
            *(case._replace(size=size) if case.size is None else case),
            trial.verdict.value,
            finding.reason and _storable(finding.reason),
            trial.symptom and _storable(trial.symptom),
            finding.message and _storable(finding.message),
            _in_range(finding.moves),
            _in_range(finding.bound),
            _in_range(finding.lower_bound),
            finding.score,
            usage.cpu_s if usage else None,
            usage.wall_s if usage else None,
            usage.memory_mib if usage else None,
            trial.start is not Start.FRESH,
            trial.doubt,
            self._host,
            inherited=trial.inherited,
            score_is_share=finding.score_is_share,
        )

    def evidence(
        self,
        solver: Solver,
        record: Record,
        prepared: Prepared | None,
        trial: Trial,
        original: Judged | None = None,
    ) -> Evidence:
        """`original` is the failure that this one was shrunk from."""
        output = trial.execution.stdout if trial.execution else b""
        if trial.verdict is not Verdict.WA:
            output = output[:_UNCHECKED_OUTPUT_BYTES]
        evidence = Evidence(
            record,
            input=prepared.input if prepared else b"",
            output=output,
            stderr=trial.stderr,
            line=trial.finding.line,
            move=trial.finding.move,
            token=trial.finding.token,
            hint=trial.hint,
            dialogue=trial.dialogue,
        )
        if prepared is None or trial.verdict is Verdict.JE:
            return evidence
        problem, instance = self.problem(solver.problem_hash), prepared.instance
        # The verdict stands even if it cannot be illustrated.
        with suppress(JudgeError), our_fault():
            evidence = replace(evidence, answer=self._answer(solver, prepared))
            if trial.dialogue:  # Pictures and hints are made from one whole output.
                return evidence
            if trace := problem.trace(instance, output):
                evidence = replace(evidence, trace=trace.to_json())
            if trial.verdict is Verdict.WA:
                shown = Judged(prepared, trial)
                hint = self._hints.explain(solver, shown, original or shown, record.family)
                evidence = replace(evidence, hint=hint)
            figures = figures_json(problem, instance, len(prepared.input))
            evidence = replace(evidence, figures=figures)
            if hint := file_hint(self.setting(solver), prepared, trial):
                evidence = replace(evidence, hint=hint)
        return evidence


def _seen(trial: Trial) -> tuple[Verdict, bytes | None]:
    return trial.verdict, trial.execution.stdout if trial.execution else None


def _storable(text: str) -> str:
    return text[:_MESSAGE_CHARS].encode(errors="replace").decode()


def _in_range(number: int | None) -> int | None:
    """None for a number that a solver made too large for the store's floats to hold exactly."""
    return number if number is None or -(1 << 53) < number < 1 << 53 else None
