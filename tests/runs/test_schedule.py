import math
import time

import pytest

from pipeline.judging.tasks import Outcome
from pipeline.model.cases import Case
from pipeline.model.facts import Limits
from pipeline.model.solver import Solver
from pipeline.planning.backlog import Backlog
from pipeline.runs.schedule import FixedSchedule, PlanLeft


def schedule(deadline=math.inf, total=10**6):
    solver = Solver(1, "s", "problem", "source", Limits(1, 1, 64, 1), 1)
    cases = (Case(str(place), "family", position=place) for place in range(total))
    left = PlanLeft(solver, None, Backlog(cases), total, remember=False)
    return FixedSchedule({1: left}, lambda _: {}, deadline=deadline)


@pytest.mark.parametrize(("slots", "cases"), [(2, 22), (25, 22), (100, 90)])
def test_many_workers_get_more_cases_at_a_time(slots, cases):
    dealing = schedule()
    first = dealing.next_task(slots)
    dealing.done(first, Outcome(seconds=0.01 * len(first.cases)))
    assert len(dealing.next_task(slots).cases) == cases


@pytest.mark.parametrize(("case_s", "cases"), [(0.01, 50), (3, 1)])
def test_the_end_of_a_plan_is_not_dealt_in_tiny_batches(case_s, cases):
    dealing = schedule(total=4000)
    first = dealing.next_task(200)
    dealing.done(first, Outcome(seconds=case_s * len(first.cases)))
    assert len(dealing.next_task(200).cases) == cases


def test_a_long_slice_ends_at_the_deadline():
    assert schedule(time.monotonic() + 100).next_task(100_000).slice_s <= 100
