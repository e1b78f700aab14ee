"""Brings the solvers of the last run along, to tell their failures from new ones."""

from dataclasses import replace

from pipeline.model.records import Standing
from pipeline.model.solver import PreviousVersion
from pipeline.planning.run_plan import RunPlan
from pipeline.programs.source import Source
from pipeline.store import results, solvers
from pipeline.store.database import Store


def recall(store: Store, plan: RunPlan, run_id: str) -> RunPlan:
    """The plan, with the previous version of each solver that failed in its last run."""
    if not (plan.request.policy.suite or plan.request.fail_on == "new"):
        return plan
    previous, sources = {}, []
    for problem in plan.problems:
        for submission in problem.submissions:
            before = solvers.in_last_run(store, plan.title, run_id, problem.name, submission.name)
            groups = results.failing(store, before.id) if before else {}
            symptoms = frozenset(g.symptom for g in groups if g.standing != Standing.DISPUTED)
            if before and symptoms:
                source = submission.source
                if source is None or source.digest != before.digest:
                    source = Source.from_bytes(store.get(before.source_hash))
                    sources.append(source)
                version = PreviousVersion(before.id, source.digest, symptoms)
                previous[problem.name, submission.name] = version
    return replace(plan, previous=previous, previous_sources=sources)
