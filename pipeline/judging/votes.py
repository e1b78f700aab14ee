"""From several solvers' outputs for an input that has no answer, to a verdict for each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from pipeline.files.text import clean
from pipeline.judging.judge import Judge
from pipeline.judging.trial import Trial
from pipeline.model.records import AGREES, Doubt, OtherRun
from pipeline.model.solver import Solver
from pipeline.model.verdict import BETWEEN_NAMES, DISAGREEMENT, ODD_ONE_OUT, Finding, Verdict
from pipeline.problems.checkers.contrast import Contrast, contrast
from reports.wording import listed


def has_a_vote(trial: Trial) -> bool:
    """It kept to the limits, and nothing has checked its output."""
    return trial.verdict is Verdict.AC and trial.doubt is Doubt.UNCHECKED and bool(trial.execution)


class Vote:
    """Holds the trials that have a vote on one input. All are fresh, if any is to fail."""

    def __init__(self, judge: Judge, trials: Mapping[Solver, Trial]) -> None:
        self._judge, self._trials = judge, trials
        self._contrasts: dict[tuple[int, int], Contrast | None] = {}
        self._camps: list[list[Solver]] = []
        for voter in sorted(trials, key=lambda each: each.id):
            if camp := next((c for c in self._camps if not self._differ(voter, c[0])), None):
                camp.append(voter)
            else:
                self._camps.append([voter])

    @property
    def is_split(self) -> bool:
        return len(self._camps) > 1

    def verdicts(self) -> dict[Solver, Trial]:
        """A majority passes, and stays unchecked. Without one, all disagree."""
        majority = next((each for each in self._camps if 2 * len(each) > len(self._trials)), [])
        found = {}
        for camp in self._camps:
            others = [each for each in self._trials if each not in camp]
            for voter in camp:
                if camp is majority:
                    found[voter] = self._agreeing(voter, camp)
                else:
                    found[voter] = self._opposed(voter, majority or others, bool(majority))
        return found

    def _agreeing(self, voter: Solver, camp: Sequence[Solver]) -> Trial:
        trial = self._trials[voter]
        later = camp[-1] if voter is camp[0] else voter
        if not camp[1:] or self._contrast(later, camp[0]) is None:
            return trial
        ally = later if voter is camp[0] else camp[0]
        return trial._replace(finding=Finding(message=trial.finding.message + AGREES + ally.name))

    def _opposed(self, voter: Solver, opponents: Sequence[Solver], outvoted: bool) -> Trial:
        trial, opponents = self._trials[voter], sorted(opponents, key=lambda each: each.id)
        other = next((each for each in opponents if self._differ(voter, each)), None)
        if not (other and (found := self._contrast(voter, other))):
            return trial  # Within a tolerance, it may be near to both camps.
        if outvoted:
            reason, names = ODD_ONE_OUT, [each.name for each in opponents]
            said = (
                f"{voter.name} is the odd one out: it differs from the majority ({listed(names)})"
            )
        else:
            first, second = sorted((voter, other), key=lambda each: each.id)
            reason, names = DISAGREEMENT, [other.name]
            said = f"{first.name} and {second.name} disagree, so at least one of them is wrong"
        answerer = voter if found.first_is_answer else other
        finding = replace(
            Finding() if found.first_is_answer else found.finding,
            reason=reason,
            message=f"{said}. With {answerer.name} as the answer, {found.finding.message}",
            symptom=BETWEEN_NAMES.join(names),
        )
        theirs, checker = self._trials[other].output, self._judge.problem(voter).checker
        failure = trial._replace(
            verdict=Verdict.WA,
            finding=finding,
            doubt=Doubt.NONE,
            hint=checker.hint(trial.input, clean(theirs), trial.output),
            other=OtherRun(other.name, theirs),
        )
        return failure.held_against(voter, partial(self._in_its_place, failure, other))

    def _in_its_place(self, failure: Trial, other: Solver, previous: Solver) -> Trial:
        """The same failure, if the previous version differs from the other solver too."""
        then = self._judge.run_one(previous, failure.input)
        voters = {previous: then, other: self._trials[other]}
        return failure if has_a_vote(then) and Vote(self._judge, voters).is_split else then

    def _differ(self, first: Solver, second: Solver) -> bool:
        found = self._contrast(first, second)
        return found is not None and found.differs

    def _contrast(self, first: Solver, second: Solver) -> Contrast | None:
        if (key := (first.id, second.id)) not in self._contrasts:
            one, other = self._trials[first], self._trials[second]
            checker = self._judge.problem(first).checker
            self._contrasts[key] = contrast(checker, one.input, one.output, other.output)
        return self._contrasts[key]
