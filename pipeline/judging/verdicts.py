"""From facts to a verdict."""

from collections.abc import Callable

from pipeline.model.facts import Execution, Limits, Stop
from pipeline.model.records import Doubt
from pipeline.model.verdict import Finding, Verdict


def decide(
    execution: Execution, limits: Limits, check: Callable[[bytes], Finding]
) -> tuple[Verdict, Finding]:
    """Limits and the exit status come first: only a clean run's output is checked."""
    usage, stop = execution.usage, execution.stop
    if stop is Stop.CPU or usage.cpu_s > limits.cpu_s:
        used = f"{'stopped after' if stop else 'used'} {usage.cpu_s:.2f} s of CPU time"
        return Verdict.TLE, Finding("cpu_time", f"{used}; the limit is {limits.cpu_s:g} s")
    if stop is Stop.WALL:
        return Verdict.TLE, Finding(
            "wall_time",
            f"stopped at the wall time limit of {limits.wall_s:g} s with {usage.cpu_s:.2f} s of "
            "CPU time used: it sleeps or waits for something",
        )
    if stop is Stop.MEMORY or usage.memory_mib > limits.memory_mib:
        over = usage.memory_mib > limits.memory_mib
        used = f"used {usage.memory_mib:.0f} MiB" if over else "ran out of memory"
        return Verdict.MLE, Finding("memory", f"{used}; the limit is {limits.memory_mib:g} MiB")
    if stop is Stop.OUTPUT:
        return Verdict.OLE, Finding("output", f"printed more than {limits.output_mib:g} MiB")
    if execution.status != 0:
        from pipeline.execution.observers.crash import explain_crash

        crash = explain_crash(execution)
        return Verdict.RE, Finding(crash.reason, crash.message, crash.place)
    finding = check(execution.stdout)
    return Verdict.WA if finding.reason else Verdict.AC, finding


def doubt_of(verdict: Verdict, execution: Execution) -> Doubt:
    """A busy machine could explain a timeout that was not stopped for its CPU time."""
    narrow = verdict is Verdict.TLE and execution.stop is not Stop.CPU
    return Doubt.UNCONFIRMED if narrow else Doubt.NONE
