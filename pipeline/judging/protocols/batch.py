"""The solver reads the whole input and ends, and then its output is checked."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from pipeline.execution.alarm import unhurried
from pipeline.judging.protocols.setup import Setup
from pipeline.judging.trial import Trial, judge_error
from pipeline.judging.verdicts import decide, doubt_of
from pipeline.model.facts import Execution, Stop
from pipeline.model.verdict import Finding, Verdict
from pipeline.problems.input import Input
from pipeline.problems.protocols.batch import BatchProtocol, Call


def run(setup: Setup, inputs: Sequence[Input]) -> Iterator[Trial]:
    machine, problem, solver, source, start, within_s, *_ = setup
    protocol = problem.protocol
    assert isinstance(protocol, BatchProtocol)
    if plain := [each.data for each in takewhile(protocol.is_plain, inputs)]:
        with unhurried():  # Only its own limit may end a solver, or a hang would go unseen.
            executions = machine.run_many(
                source,
                plain,
                solver.limits,
                start=start,
                stop_cpu_s=solver.stop_cpu_s,
                within_s=within_s,
            )
    else:
        executions = [run_call(setup, protocol.call(inputs[0]))]
    for input, execution in zip(inputs, executions, strict=False):
        yield _judged(setup, input, execution, protocol.files.output)


@unhurried()
def run_call(setup: Setup, call: Call) -> Execution:
    """A file that the call asks for takes the place of `stdout`."""
    limits = setup.solver.limits
    execution = setup.machine.run(
        setup.source,
        call.stdin,
        limits,
        args=call.args,
        files=call.files,
        collect=call.collect,
        start=setup.start,
        stop_cpu_s=setup.solver.stop_cpu_s,
    )
    if not call.collect:
        return execution
    output = execution.files.get(call.collect[0], b"")
    too_long = len(output) > limits.output_mib * 2**20
    return replace(execution, stdout=output, stop=Stop.OUTPUT if too_long else execution.stop)


def _judged(setup: Setup, input: Input, execution: Execution, output_file: str) -> Trial:
    def check(output: bytes) -> Finding:
        if input in setup.unanswered:
            return Finding()
        return setup.finding(lambda: setup.problem.check(input, output, setup.screens))

    limits = setup.solver.limits
    if setup.solver.memory_first and execution.stop is Stop.MEMORY:
        limits = replace(limits, cpu_s=math.inf)
    try:
        verdict, finding = decide(execution, limits, check)
    except Exception as error:
        return judge_error(error, input)._replace(execution=execution)
    if verdict is Verdict.WA and output_file and output_file not in execution.files:
        finding = Finding("no_file", f"it did not write {output_file}")
    return Trial(verdict, finding, input, execution, doubt_of(verdict, execution), execution.stderr)
