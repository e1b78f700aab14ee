"""As a batch run, where each test gives the solver arguments or files of its own."""

from collections.abc import Iterator, Sequence

from pipeline.judging.trial import Prepared, Trial
from pipeline.judging.ways.batch import judge_runs
from pipeline.judging.ways.setting import Setting


def run(setting: Setting, cases: Sequence[Prepared]) -> Iterator[Trial]:
    args, files = setting.problem.invocation(cases[0].instance)
    execution = setting.machine.run(
        setting.source,
        cases[0].input,
        setting.solver.limits,
        args=args,
        files=dict(files),
        start=setting.start,
        stop_cpu_s=setting.solver.stop_cpu_s,
    )
    return judge_runs(setting, cases, [execution])
