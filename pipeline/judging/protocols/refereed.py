"""The problem's referee runs the solver once or several times, and each run is judged alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pipeline.execution.alarm import unhurried
from pipeline.execution.launching.conversation import Party
from pipeline.judging.protocols.setup import Setup
from pipeline.judging.trial import Trial, judge_error
from pipeline.judging.verdicts import decide, doubt_of
from pipeline.model.dialogue import Dialogue
from pipeline.model.facts import Execution, Limits, Usage
from pipeline.model.verdict import Finding, Verdict
from pipeline.problems.input import Input
from pipeline.problems.protocols.batch import BatchProtocol
from pipeline.problems.protocols.referee import Pass

_FLUSH = (
    "flush the output after each line: print(..., flush=True), std::endl, fflush(stdout) or"
    " System.out.flush(). If it does, it reads more than it is sent, or the interactor does not"
    " flush"
)
_READ = "the interactor was blocked on a full pipe: read what it sends"


def run(setup: Setup, inputs: Sequence[Input]) -> Iterator[Trial]:
    yield _played(setup, inputs[0])


@unhurried()
def _played(setup: Setup, input: Input) -> Trial:
    """Its usage is the most that any pass used, as each has the limits."""
    solver, referee, dialogue = setup.solver, setup.problem.protocol, Dialogue()
    assert not isinstance(referee, BatchProtocol)
    party = Party(setup.source, solver.limits, start=setup.start, stop_cpu_s=solver.stop_cpu_s)
    runs: list[Execution] = []
    try:
        for each in referee.passes(input, party, dialogue):
            runs.append(each.solver)
            checked = replace(each, finding=partial(setup.finding, each.finding))
            trial = _judged(checked, input, solver.limits)
            trial = trial._replace(heard=each.heard, stderr=each.solver.stderr)
            if trial.verdict is not Verdict.AC:
                setup.problem.check_reference(input)
                break
    except Exception as error:
        trial = judge_error(error, input)
    if not runs:
        return trial
    if trial.verdict is not Verdict.AC:
        from pipeline.judging.protocols.telling import told

        where = f"pass {len(runs)}: " if len(runs) > 1 else ""
        finding = replace(trial.finding, message=where + trial.finding.message)
        last = each if dialogue.pass_number == len(runs) else None
        tell = partial(told, dialogue, last, trial.verdict, trial.finding)
        trial = trial._replace(finding=finding, dialogue=tell)
    usage = Usage(
        max(run.usage.cpu_s for run in runs),
        max(run.usage.wall_s for run in runs),
        max(run.usage.memory_mib for run in runs),
    )
    return trial._replace(execution=replace(runs[-1], usage=usage))


def _judged(each: Pass, input: Input, limits: Limits) -> Trial:
    """In a conversation, whichever side went wrong first decides."""
    talk = each.conversation
    if talk and talk.deadlock and talk.unread:
        message = "it does not read its input, so neither it nor the interactor can go on"
        return Trial(Verdict.TLE, Finding("deadlock", message, "unread"), input, hint=_READ)
    if talk and talk.deadlock:
        message = "it and the interactor each wait for the other; is its output flushed?"
        return Trial(Verdict.TLE, Finding("deadlock", message), input, hint=_FLUSH)
    if talk and talk.interactor_first and not talk.accepted and each.finding().reason:
        return Trial(Verdict.WA, each.finding(), input)
    verdict, finding = decide(each.solver, limits, lambda _: each.finding())
    hint = _READ if talk and talk.unread else ""
    return Trial(verdict, finding, input, doubt=doubt_of(verdict, each.solver), hint=hint)
