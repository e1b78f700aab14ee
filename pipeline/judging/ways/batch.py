"""The solver reads the whole input and ends, and then its output is checked."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pipeline.judging.trial import Prepared, Trial, judge_error
from pipeline.judging.verdicts import decide, is_provisional
from pipeline.judging.ways.setting import Setting
from pipeline.model.facts import Execution, Stop
from pipeline.model.records import UNCONFIRMED
from pipeline.model.verdict import Finding
from pipeline.problems.interface import OpenProblem


def run(setting: Setting, cases: Sequence[Prepared]) -> Iterator[Trial]:
    machine, _, solver, source, start, within_s = setting
    inputs, limits = [case.input for case in cases], solver.limits
    executions = machine.run_many(
        source, inputs, limits, start=start, stop_cpu_s=solver.stop_cpu_s, within_s=within_s
    )
    return judge_runs(setting, cases, executions)


def judge_runs(
    setting: Setting, cases: Sequence[Prepared], executions: Sequence[Execution]
) -> Iterator[Trial]:
    problem, solver = setting.problem, setting.solver
    for case, execution in zip(cases, executions, strict=False):
        limits = solver.limits
        if solver.memory_first and execution.stop is Stop.MEMORY:
            limits = replace(limits, cpu_s=math.inf)
        try:
            verdict, finding = decide(execution, limits, partial(_check, problem, case))
        except Exception as error:
            yield judge_error(error)._replace(execution=execution)
            return
        doubt = UNCONFIRMED if is_provisional(verdict, execution) else ""
        yield Trial(verdict, finding, execution, doubt, execution.stderr)


def _check(problem: OpenProblem[Any], case: Prepared, output: bytes) -> Finding:
    return Finding() if case.unchecked else problem.check(case.instance, output)
