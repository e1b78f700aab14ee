"""The solver reads its input from a named file, and leaves its output in another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pipeline.judging.trial import Prepared, Trial
from pipeline.judging.ways.batch import judge_runs
from pipeline.judging.ways.setting import Setting
from pipeline.model.facts import Execution, IoFiles, Stop
from pipeline.model.verdict import Finding, Verdict


def run(setting: Setting, cases: Sequence[Prepared]) -> Iterator[Trial]:
    names = setting.problem.io_files
    execution = run_with_files(setting, cases[0].input, names)
    for trial in judge_runs(setting, cases, [execution]):
        if trial.verdict is Verdict.WA and names.output and names.output not in execution.files:
            trial = trial._replace(finding=Finding("no_file", f"it did not write {names.output}"))
        yield trial


def run_with_files(setting: Setting, data: bytes, names: IoFiles) -> Execution:
    """The output file takes the place of `stdout`."""
    execution = setting.machine.run(
        setting.source,
        b"" if names.input else data,
        setting.solver.limits,
        files={names.input: data} if names.input else {},
        collect=[names.output] if names.output else [],
        start=setting.start,
        stop_cpu_s=setting.solver.stop_cpu_s,
    )
    if not names.output:
        return execution
    output = execution.files.get(names.output, b"")
    too_long = len(output) > setting.solver.limits.output_mib * 2**20
    return replace(execution, stdout=output, stop=Stop.OUTPUT if too_long else execution.stop)
