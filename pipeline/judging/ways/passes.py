"""The problem's referee runs the solver once or several times, and each run is judged alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pipeline.execution.launching.conversation import Party
from pipeline.judging.trial import Prepared, Trial, judge_error
from pipeline.judging.ways.setting import Setting
from pipeline.model.dialogue import Dialogue
from pipeline.model.facts import Execution, Limits, Usage
from pipeline.model.verdict import Verdict
from pipeline.problems.protocols.referee import Pass


def run_passes(
    setting: Setting, cases: Sequence[Prepared], judge_pass: Callable[[Pass, Limits], Trial]
) -> Iterator[Trial]:
    """Judges the first case. Its usage is the most that any pass used, as each has the limits."""
    solver, dialogue = setting.solver, Dialogue()
    party = Party(setting.source, solver.limits, start=setting.start, stop_cpu_s=solver.stop_cpu_s)
    runs: list[Execution] = []
    try:
        referee = setting.problem.referee(cases[0].instance)
        for each in referee.passes(party, dialogue):
            runs.append(each.solver)
            trial = judge_pass(each, solver.limits)._replace(heard=each.heard)
            if trial.verdict is not Verdict.AC:
                referee.vouch()
                break
    except Exception as error:
        trial = judge_error(error)
    if not runs:
        yield trial
        return
    if trial.verdict is not Verdict.JE:
        trial = trial._replace(stderr=runs[-1].stderr)
    if trial.verdict is not Verdict.AC:
        where = f"pass {len(runs)}: " * (len(runs) > 1)
        finding = replace(trial.finding, message=where + trial.finding.message)
        trial = trial._replace(finding=finding, dialogue=dialogue.text())
    usage = Usage(
        max(run.usage.cpu_s for run in runs),
        max(run.usage.wall_s for run in runs),
        max(run.usage.memory_mib for run in runs),
    )
    yield trial._replace(execution=replace(runs[-1], usage=usage))
