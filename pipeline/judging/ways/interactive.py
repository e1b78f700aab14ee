"""The solver talks with an interactor, which alone sees the input; perhaps in several passes."""

from collections.abc import Iterator, Sequence

from pipeline.judging.trial import Prepared, Trial
from pipeline.judging.ways import multi_pass
from pipeline.judging.ways.passes import run_passes
from pipeline.judging.ways.setting import Setting
from pipeline.model.facts import Limits
from pipeline.model.verdict import Finding, Verdict
from pipeline.problems.protocols.referee import Pass

_FLUSH = (
    "flush the output after each line: print(..., flush=True), std::endl, fflush(stdout) or"
    " System.out.flush(). If it does, it reads more than it is sent, or the interactor does not"
    " flush"
)
_READ = "the interactor was blocked on a full pipe: read what it sends"


def run(setting: Setting, cases: Sequence[Prepared]) -> Iterator[Trial]:
    return run_passes(setting, cases, judge_pass)


def judge_pass(each: Pass, limits: Limits) -> Trial:
    """Whichever went wrong first decides."""
    talk = each.conversation
    assert talk
    if talk.deadlock and talk.unread:
        message = "it does not read its input, so neither it nor the interactor can go on"
        return Trial(Verdict.TLE, Finding("deadlock", message, "unread"), hint=_READ)
    if talk.deadlock:
        message = "it and the interactor each wait for the other; is its output flushed?"
        return Trial(Verdict.TLE, Finding("deadlock", message), hint=_FLUSH)
    if talk.interactor_first and not talk.accepted and (finding := each.finding()).reason:
        return Trial(Verdict.WA, finding)
    trial = multi_pass.judge_pass(each, limits)
    return trial._replace(hint=_READ) if talk.unread else trial
