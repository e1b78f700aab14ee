"""The solver runs several times, each time on an input that the checker made from its output."""

from collections.abc import Iterator, Sequence

from pipeline.judging.trial import Prepared, Trial
from pipeline.judging.verdicts import decide, is_provisional
from pipeline.judging.ways.passes import run_passes
from pipeline.judging.ways.setting import Setting
from pipeline.model.facts import Limits
from pipeline.model.records import UNCONFIRMED
from pipeline.problems.protocols.referee import Pass


def run(setting: Setting, cases: Sequence[Prepared]) -> Iterator[Trial]:
    return run_passes(setting, cases, judge_pass)


def judge_pass(each: Pass, limits: Limits) -> Trial:
    verdict, finding = decide(each.solver, limits, lambda _: each.finding())
    return Trial(verdict, finding, doubt=UNCONFIRMED * is_provisional(verdict, each.solver))
