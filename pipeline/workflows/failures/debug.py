"""Prepares to open a saved failure in a debugger."""

from pipeline.execution.building.builds import BuildError
from pipeline.execution.debugging.session import DebugSession, Fault, prepare
from pipeline.execution.observers.runtime_errors import survived
from pipeline.execution.sanitizer import Checks
from pipeline.judging.judge import Judge
from pipeline.judging.sanitized import fault_of
from pipeline.model.errors import JudgeError, UserError
from pipeline.model.invocation import Invocation
from pipeline.model.notices import notices
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.problems.input import Input
from pipeline.problems.protocols.batch import BatchProtocol, Call
from pipeline.programs.submission import Submission
from pipeline.settings.request import Flags
from pipeline.store.failure_folder import SavedFailure
from pipeline.workflows.failures.reopened import Reopened, reopen


def debug_failure(
    saved: SavedFailure, argument: str | None, original: bool, flags: Flags
) -> DebugSession:
    now = reopen(saved, flags)
    submission = _own_solver(now) if argument is None else now.named_solver(argument)
    mode = now.settings.sandbox
    if mode == "on" or (submission.in_class and mode != "off"):
        raise UserError(
            f"a debugger runs {submission.name} outside the sandbox. If you trust it, pass "
            "--sandbox off"
        )
    case = now.case(original)
    with now.judging(submission) as (judge, solver):
        try:
            call = _call(judge, solver, judge.problem(solver).input_of(case, now.files(case)))
            invocation = Invocation(tuple(call.args), tuple(call.files.items()))
            source = judge.source(solver)
            return prepare(source, call.stdin, invocation, solver.limits, _fault(saved))
        except BuildError as error:
            raise UserError(f"{solver.name} does not build:\n{error}") from None


def _own_solver(now: Reopened) -> Submission:
    """As it is now, since that is what the user will edit."""
    try:
        return now.present_solver()
    except UserError:
        if not now.saved.row:
            raise
    notices.warning("%s is gone, so this is its source as it was then", now.saved.failure.solver)
    return now.stored_solver()


def _call(judge: Judge, solver: Solver, input: Input) -> Call:
    """An interactor would not wait for a debugger, so what it says in one run is the input."""
    protocol = judge.problem(solver).protocol
    if isinstance(protocol, BatchProtocol):
        return protocol.call(input)
    judge.machine.build(judge.source(solver))
    trial = judge.run_one(solver, input)
    if trial.heard is None:
        raise JudgeError(trial.finding.message or trial.refusal, trial.stderr)
    notices.warning("%s reads a recording of what the judge said to it", solver.name)
    return BatchProtocol().call(input)._replace(stdin=trial.heard)


def _fault(saved: SavedFailure) -> Fault | None:
    failure, undefined = saved.failure, fault_of(saved.then.symptom)
    crashed = failure.verdict == Verdict.RE and failure.reason != "exit_code"
    lost_a_thread = survived(failure.stderr.decode(errors="replace"))
    if not (crashed or lost_a_thread or failure.sanitizer):
        return None
    checks = undefined[0] if undefined else Checks.PLAIN
    return Fault(checks, code=failure.sanitizer.partition("\n")[2].strip())
