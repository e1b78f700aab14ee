"""Takes every suspected failure through the steps, and stores how it ends. None is dropped."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from pipeline.judging.tasks import Outcome
from pipeline.model.facts import Limits
from pipeline.model.records import Doubt, Evidence, Record, Results
from pipeline.store import failures, results
from pipeline.store.journal import Journal
from pipeline.triage.steps import STEPS, Lab, Suspect

log = logging.getLogger(__name__)

_Key = tuple[int, str, int]


def suspects_in(outcome: Outcome, limits: Limits | None = None) -> dict[int, Suspect]:
    """By their places among the records."""
    evidence = {_key(each.record): each for each in outcome.evidence}
    return {
        place: Suspect(record, evidence.get(_key(record)), record.name in outcome.guesses, limits)
        for place, record in enumerate(outcome.records)
        if record.symptom
    }


class Triage:
    """A suspect that needs idle workers is saved as unconfirmed, so a resumed run finds it again.

    `earliest` keeps each symptom's first case as its example, and not its smallest.
    """

    def __init__(self, journal: Journal, lab: Lab, earliest: bool) -> None:
        self.excused = 0
        """How many suspects have turned out not to count."""
        self._journal, self._store, self._lab = journal, journal.store, lab
        self._earliest = earliest
        self._steps = [step(lab) for step in STEPS]
        self._waiting: dict[_Key, Suspect] = {}

    @property
    def is_waiting(self) -> bool:
        return bool(self._waiting)

    def save(self, outcome: Outcome, limits: Limits) -> None:
        suspects, outcome.evidence = suspects_in(outcome, limits), []
        for place, suspect in suspects.items():
            if self.waits(suspect):
                self._waiting[_key(suspect.record)] = suspect
                outcome.records[place] = suspect.record._replace(doubt=Doubt.UNCONFIRMED)
            else:
                self.examine(suspect)
                outcome.records[place] = suspect.record
                outcome.evidence += _evidence(suspect)
        self._journal.save(outcome, self._earliest)

    def settle(self, solvers: Iterable[int]) -> None:
        """Finishes with the suspects that wait. No worker may be busy."""
        for solver in solvers:
            rows = list(results.untriaged(self._store, solver).items())
            if self._journal.paired:  # Only the first get evidence, which should show what changed.
                rows.sort(
                    key=lambda r: not results.rival_passed(self._store, solver, r[1].position)
                )
            for row_id, record in rows:
                self._settle(row_id, self._waiting.get(_key(record)) or Suspect(record))
        self._waiting.clear()

    def waits(self, suspect: Suspect) -> bool:
        return any(step.waits(suspect) for step in self._steps)

    def examine(self, suspect: Suspect) -> None:
        lines = []
        for step in self._steps:
            if suspect.counts and (reason := step.examine(suspect)):
                lines.append(f"{step.name}: {reason}")
        suspect.record = suspect.record._replace(triage="\n".join(lines))
        self.excused += not suspect.counts

    def _settle(self, row_id: int, suspect: Suspect) -> None:
        self.examine(suspect)
        record = suspect.record
        log.info("%s: %s", record.name, "; ".join(record.triage.splitlines()))
        if record.symptom and not (suspect.evidence or failures.has(self._store, record.group)):
            suspect.evidence = self._lab.run_alone(suspect).evidence
        found = replace(suspect.again or Results(), records=[record], evidence=_evidence(suspect))
        self._journal.replace(row_id, found, self._earliest)


def _key(record: Record) -> _Key:
    return record.solver, record.name, record.repeat


def _evidence(suspect: Suspect) -> list[Evidence]:
    shown = suspect.evidence if suspect.record.symptom else None
    return [replace(shown, record=suspect.record)] if shown else []
