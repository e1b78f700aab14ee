"""Takes every suspected failure through the steps, and stores how it ends. None is dropped."""

import json
import logging
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace

from pipeline.judging.tasks import Outcome
from pipeline.model.facts import Limits
from pipeline.model.records import Doubt, Evidence, Record, Results
from pipeline.model.verdict import Verdict
from pipeline.store import failures, results
from pipeline.store.journal import Journal
from pipeline.triage.steps import GUESSED, STEPS
from pipeline.triage.suspect import Lab, Suspect

log = logging.getLogger(__name__)

_Key = tuple[int, str, int]

_STOPPED = "the run was stopped before this failure was confirmed; `hardcase resume` goes on"


def suspects_in(outcome: Outcome, limits: Limits, every: bool = False) -> Iterator[Suspect]:
    """Its failures, or else `every` record, each with all that the worker said of it."""
    evidence = {_key(each.record): each for each in outcome.evidence}
    for record in outcome.records:
        if record.symptom or every:
            yield Suspect(
                record,
                evidence.get(_key(record)),
                input=outcome.inputs.get(record.name),
                answer=outcome.answers.get(record.name),
                guessed=record.name in outcome.guesses,
                unanswered=record.name in outcome.unanswered,
                likely_legal=outcome.likely_legal,
                limits=limits,
            )


class Triage:
    """A suspect that needs idle workers waits in the store, as unconfirmed and with its input.

    `earliest` keeps each symptom's first case as its example, and not its smallest.
    """

    def __init__(self, journal: Journal, lab: Lab, earliest: bool) -> None:
        self.excused = 0
        """How many suspects have turned out not to count."""
        self._excused_when_settled = 0
        self._journal, self._store, self._lab = journal, journal.store, lab
        self._earliest = earliest
        self._steps = [step(lab) for step in STEPS]
        self._waiting: dict[_Key, Suspect] = {}

    @property
    def is_waiting(self) -> bool:
        """Whether a suspect waits for `settle`, or a solver that an excused one has stopped."""
        return bool(self._waiting) or self.excused > self._excused_when_settled

    def save(self, outcome: Outcome, limits: Limits) -> None:
        suspects = list(suspects_in(outcome, limits))
        places = [place for place, record in enumerate(outcome.records) if record.symptom]
        outcome.evidence = []
        for digest in {each.record.input_hash for each in suspects} & outcome.files.keys():
            self._store.put(outcome.files[digest])  # A step may read any input that has a hash.
        for place, suspect in zip(places, suspects, strict=True):
            if self.examine(suspect, idle=False):
                outcome.records[place] = suspect.record
                outcome.evidence += _evidence(suspect)
            else:
                self._waiting[_key(suspect.record)] = suspect
                outcome.records[place] = suspect.record._replace(doubt=Doubt.UNCONFIRMED)
        self._journal.save(outcome, self._earliest)

    def settle(self, solvers: Iterable[int]) -> None:
        """Finishes with the suspects that wait, and sees that every failure has an example.

        No worker may be busy.
        """
        for solver in solvers:
            # In the order of the plan, since a timeout that holds settles only the tests after it.
            waiting = results.untriaged(self._store, solver).items()
            rows = sorted(waiting, key=lambda row: row[1].position or 0)
            if self._journal.paired:  # Only the first get evidence, which should show what changed.
                rows.sort(
                    key=lambda r: not results.rival_passed(self._store, solver, r[1].position)
                )
            for row_id, record in rows:
                suspect = self._waiting.get(_key(record)) or self._recover(record)
                self.examine(suspect)
                log.info("%s: %s", record.name, "; ".join(filter(None, suspect.findings.values())))
                self._replace(row_id, suspect)
            for row_id, record in results.without_example(self._store, solver).items():
                self._replace(row_id, Suspect(record))
        self._waiting.clear()
        self._excused_when_settled = self.excused

    def show_waiting(self, solvers: Iterable[int]) -> None:
        """For the report of a stopped run, saves examples of the suspects that still wait.

        `resume` forgets these examples, and takes their suspects up again.
        """
        for solver in solvers:
            for record in results.untriaged(self._store, solver).values():
                if failures.has(self._store, record.group):
                    continue
                suspect = self._waiting.get(_key(record)) or Suspect(record)
                warnings = {"stopped": _STOPPED, "input": GUESSED if suspect.guessed else ""}
                record = record._replace(triage=_as_json(warnings, warnings))
                evidence = suspect.evidence or _bare_evidence(record, suspect)
                evidence = replace(evidence, record=record, guessed=suspect.guessed)
                self._journal.save(Results(evidence=[evidence]))

    def examine(self, suspect: Suspect, idle: bool = True) -> bool:
        """Takes it through the steps that it has left. False if one has to wait for `idle`."""
        for step in self._steps:
            if not suspect.counts or step.name in suspect.findings:
                continue
            if step.waits(suspect):
                self._keep_input(suspect)
                if not idle:
                    return False
            suspect.findings[step.name] = step.examine(suspect)
        suspect.record = suspect.record._replace(
            triage=_as_json(suspect.findings, suspect.warned_by)
        )
        self.excused += not suspect.counts
        return True

    def _keep_input(self, suspect: Suspect) -> None:
        """A generator that is seeded by the clock would not make it again."""
        if suspect.input is not None:
            suspect.record = suspect.record._replace(input_hash=self._store.put(suspect.input))
            suspect.input = None

    def _recover(self, record: Record) -> Suspect:
        """One that was waiting when its run was stopped. A timeout is run again by its own step."""
        if record.verdict == Verdict.TLE:
            return Suspect(record)
        return self._illustrated(Suspect(record._replace(doubt=Doubt.NONE)))

    def _illustrated(self, suspect: Suspect) -> Suspect:
        """Runs it again for its evidence. The failure stands even if it does not come again."""
        record, again = suspect.record, self._lab.run_alone(suspect.record)
        if again and again.record.symptom == record.symptom:
            return replace(again, record=record, again=None)
        record = record._replace(doubt=record.doubt or Doubt.FLAKY)
        known = again or suspect
        return replace(known, record=record, evidence=_bare_evidence(record, known), again=None)

    def _replace(self, row_id: int, suspect: Suspect) -> None:
        record = suspect.record
        if record.symptom and not (suspect.evidence or failures.has(self._store, record.group)):
            suspect = self._illustrated(suspect)
        found = suspect.again or Results()
        found = replace(found, records=[suspect.record], evidence=_evidence(suspect))
        self._journal.replace(row_id, found, self._earliest)


def _key(record: Record) -> _Key:
    return record.solver, record.name, record.repeat


def _as_json(findings: Mapping[str, str], warned_by: Container[str]) -> str:
    found = [
        {"step": name, "text": text, "warns": name in warned_by}
        for name, text in findings.items()
        if text
    ]
    return json.dumps(found)


def _bare_evidence(record: Record, known: Suspect) -> Evidence:
    """The input and its answer, where the solver's output is not at hand."""
    bare = Evidence(record, known.input or b"", known.answer)
    return replace(bare, input_hash=record.input_hash, answer_hash=record.answer_hash)


def _evidence(suspect: Suspect) -> list[Evidence]:
    shown = suspect.evidence if suspect.record.symptom else None
    return [replace(shown, record=suspect.record, guessed=suspect.guessed)] if shown else []
