"""The steps through which every suspected failure passes, in the order of `STEPS`.

A worker makes the fresh runs and tries the solver's previous version as soon as it meets a
failure, since that is cheap there and shrinking needs it too. The steps for those read the result.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Collection

from pipeline.model.records import Doubt, FailureGroup, Record, Standing
from pipeline.model.verdict import CONTRADICTION, ODD_ONE_OUT, WITHOUT_ANSWER, Verdict
from pipeline.triage.suspect import Lab, Suspect

GUESSED = "hardcase guessed that this input is legal; check it against the statement"
UNDECIDED = "the limit is a guess, and no time was left to check it"
"""The store knows such a timeout by these words."""

_STATED = "this input rests on hardcase's reading of the statement, and no validator has checked it"
_NOT_VALIDATED = "it may be illegal, since a validator was not run; check it against the statement"
_CONFIRM_THE_READING = "check the format that `hardcase init format` writes, and run again"
_ENOUGH = 3
"""Once so many failures of one kind have stood up to a costly step, the rest are spared it."""
_VOTERS, _ON_A_GUESS = 3, 6
"""The accepted submissions that are asked. Each may have to be built."""
_OVER_A_LIMIT = (Verdict.TLE, Verdict.MLE)
_WITH_NO_OUTPUT = (*_OVER_A_LIMIT, Verdict.RE)
REFUSALS = (Verdict.WA, Verdict.RE, Verdict.JE)


class Step(ABC):
    """One is made for each run."""

    name: str

    def __init__(self, lab: Lab) -> None:
        self.lab = lab

    def waits(self, suspect: Suspect) -> bool:
        """Whether it has to run programs for this suspect."""
        return False

    @abstractmethod
    def examine(self, suspect: Suspect) -> str:
        """Gives what it found, and why. Empty if it does not apply."""


class Afresh(Step):
    name = "afresh"

    def examine(self, suspect: Suspect) -> str:
        if suspect.record.doubt == Doubt.FLAKY:
            return "it fails in some fresh processes, and passes in others"
        return "it fails with no short cut"


class Answer(Step):
    """Another run's output is a weaker witness than an answer."""

    name = "answer"

    def examine(self, suspect: Suspect) -> str:
        if (reason := suspect.record.reason) not in WITHOUT_ANSWER:
            return ""
        if reason == CONTRADICTION:
            suspect.dispute()
            return (
                "the reference ignores this change on small inputs, and could not answer both of"
                " these; if the statement ignores it too, one of the outputs is wrong"
            )
        if suspect.guessed and not suspect.shrunk:
            suspect.dispute()
            return f"right solvers may differ on an illegal input, and {GUESSED}"
        suspect.warned_by.add(self.name)
        lack = "no answer confirms the majority" if reason == ODD_ONE_OUT else "no answer decides"
        return f"{lack}; if several outputs can be right, the problem needs a checker"


class Promise(Step):
    """A right solver may do anything on an input that the reference would have refused."""

    name = "promise"

    def examine(self, suspect: Suspect) -> str:
        record = suspect.record
        if not suspect.unanswered or record.verdict == Verdict.JE or self.lab.is_test(record):
            return ""
        if not self.lab.reference_may_refuse(record):
            return ""
        if suspect.likely_legal:
            suspect.warned_by.add(self.name)
            suspect.record = record._replace(doubt=record.doubt or Doubt.GUESSED)
            return suspect.likely_legal
        suspect.dispute()
        return "it may be illegal, since the reference refuses some inputs and could not afford it"


class Accepted(Step):
    """It comes before the steps that run programs, whose seconds would change nothing."""

    name = "accepted"

    def examine(self, suspect: Suspect) -> str:
        record = suspect.record
        if not suspect.guessed or record.verdict == Verdict.JE:
            return ""
        if not (self.lab.has_others(record) and self.lab.is_accepted(record)):
            return ""
        suspect.dispute()
        return (
            "hardcase guessed this input, and the solver is an accepted submission; if the"
            " statement allows the input, that submission is wrong"
        )


class Solvable(Step):
    """Right solvers may search for ever, or give up, on an input that breaks a promise such as an
    answer's existence, and few validators check those."""

    name = "solvable"

    def waits(self, suspect: Suspect) -> bool:
        record = suspect.record
        is_in_doubt = suspect.guessed and suspect.unanswered and record.verdict in _WITH_NO_OUTPUT
        return is_in_doubt and self.lab.has_witnesses(record)

    def examine(self, suspect: Suspect) -> str:
        if not self.waits(suspect):
            return ""
        if self.lab.is_late_for_doubts(suspect.record):
            suspect.dispute()
            return "the input may be illegal as an earlier one was, and no time was left to ask"
        if witness := self.lab.solved_by(suspect.record):
            return f"{witness} passes it"
        suspect.dispute()
        return "the input may be illegal, since no accepted submission that was tried passes it"


class TimeLimit(Step):
    """A limit that is only assumed, or was worked out from samples alone, is likely too low."""

    name = "time limit"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._upheld: set[FailureGroup] = set()

    def waits(self, suspect: Suspect) -> bool:
        record = suspect.record
        fresh = record.verdict == Verdict.TLE and record.group not in self._upheld
        return fresh and self.lab.limit_is_a_guess(record)

    def examine(self, suspect: Suspect) -> str:
        if not self.waits(suspect):
            return ""
        limits = self.lab.reconsider_limit(suspect.record, hurries=not suspect.shrunk)
        if limits is None:
            suspect.dispute()
            return UNDECIDED
        if limits == suspect.limits:
            self._upheld.add(suspect.record.group)
            return "the accepted submissions are quick enough for the limit to stand"
        suspect.record = suspect.record._replace(doubt=Doubt.UNCONFIRMED)
        return f"the accepted submissions' times make the limit {limits.cpu_s:g} s"


class Alone(Step):
    """A busy machine could explain a narrow timeout."""

    name = "alone"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._upheld = defaultdict[FailureGroup, list[Record]](list)

    def waits(self, suspect: Suspect) -> bool:
        record = suspect.record
        if record.doubt != Doubt.UNCONFIRMED:
            return False
        held = self._upheld[record.group]
        return len(held) < _ENOUGH or self.lab.could_change_marks(record, held)

    def examine(self, suspect: Suspect) -> str:
        if suspect.record.doubt != Doubt.UNCONFIRMED:
            return ""
        if not self.waits(suspect):
            return "not run again, since other timeouts have held and this one changes no marks"
        group, again = suspect.record.group, self.lab.run_alone(suspect.record)
        if again is None:
            suspect.dispute()
            return "not run again, since its input was refused the second time"
        suspect.record, suspect.evidence, suspect.again = again.record, again.evidence, again.again
        suspect.answer, suspect.guessed = again.answer, suspect.guessed or again.guessed
        if again.record.verdict == Verdict.TLE:
            self._upheld[group].append(again.record)
        return f"with nothing else running, it gets {again.record.verdict}"


class Certain(Step):
    name = "input"

    def examine(self, suspect: Suspect) -> str:
        record = suspect.record
        is_test = self.lab.is_test(record)
        unchecked = not is_test and self.lab.skips_a_validator(record)
        unsure = not is_test and (suspect.guessed or unchecked or self.lab.has_others(record))
        if self.lab.answer_is_no_number(suspect, unsure):
            suspect.dispute()
            return "it may be illegal, since the reference's answer is no number"
        if is_test:
            return "it is one of the tests"
        if suspect.guessed and record.verdict == Verdict.JE:
            suspect.dispute()
            return "it may be illegal, since the problem's own programs fail on it"
        if said := Accepted(self.lab).examine(suspect):  # A run alone may have shown it a guess.
            return said
        if suspect.guessed or (unchecked and record.verdict != Verdict.JE):
            suspect.warned_by.add(self.name)
            suspect.record = record._replace(doubt=record.doubt or Doubt.GUESSED)
            if not suspect.guessed:
                return _NOT_VALIDATED
            return _STATED if self.lab.has_only_a_statement(record) else GUESSED
        return "it was given, or made by the problem's own rules"


class Agreement(Step):
    """With no validator, only the accepted submissions can show that a drawn input is legal."""

    name = "agreement"

    def waits(self, suspect: Suspect) -> bool:
        return self._applies(suspect) and self.lab.has_others(suspect.record)

    def examine(self, suspect: Suspect) -> str:
        if not self._applies(suspect):
            return ""
        verdicts = dict(self.lab.ask_others(suspect.record, _VOTERS) if self.waits(suspect) else ())
        said = ", ".join(f"{name} gets {verdict}" for name, verdict in sorted(verdicts.items()))
        if Verdict.AC in verdicts.values() and set(verdicts.values()).isdisjoint(REFUSALS):
            return f"the accepted submissions agree on it: {said}"
        suspect.dispute()
        why = said or "no second accepted solution vouches for it"
        return f"the input may be illegal, since {why}; {_CONFIRM_THE_READING}"

    def _applies(self, suspect: Suspect) -> bool:
        return suspect.guessed and self.lab.has_only_a_statement(suspect.record)


class Others(Step):
    """A validator seldom checks all that a statement promises."""

    name = "others"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._upheld = Counter[FailureGroup]()
        self._disputed: set[int] = set()
        """The solvers that have met an illegal input, and so may well meet more."""

    def waits(self, suspect: Suspect) -> bool:
        record = suspect.record
        if not self._applies(suspect):
            return False
        spared = self._upheld[record.group] >= _ENOUGH and record.solver not in self._disputed
        return not spared or suspect.shrunk or self.lab.would_be_example(record)

    def examine(self, suspect: Suspect) -> str:
        if not self.waits(suspect):
            spared = f"not asked, since {_ENOUGH} such failures have held"
            return spared if self._applies(suspect) else ""
        verdicts, is_guess = dict[str, Verdict](), suspect.guessed
        is_wary = is_guess and suspect.record.solver in self._disputed
        for name, verdict in self.lab.ask_others(
            suspect.record, _ON_A_GUESS if is_guess else _VOTERS
        ):
            verdicts[name] = verdict
            if is_guess and _tell_against_a_guess(verdicts.values()):
                break
        failing = sorted(name for name, verdict in verdicts.items() if verdict in REFUSALS)
        votes = len(failing) + list(verdicts.values()).count(Verdict.AC)
        is_vetoed = is_guess and _tell_against_a_guess(verdicts.values())
        if is_vetoed or (failing and (is_wary or 2 * len(failing) >= votes)):
            suspect.dispute()
            self._disputed.add(suspect.record.solver)
            return f"the input may be illegal, since {', '.join(failing)} failed on it too"
        self._upheld[suspect.record.group] += 1
        if failing:
            suspect.warned_by.add(self.name)
        said = (f"{name} gets {verdict}" for name, verdict in sorted(verdicts.items()))
        return ", ".join(said) or "there is no other accepted submission to ask"

    def _applies(self, suspect: Suspect) -> bool:
        record = suspect.record
        if suspect.findings.get(Agreement.name):
            return False
        if record.verdict in _OVER_A_LIMIT:  # An accepted submission may be slow too.
            return False
        # With no input, a generator or hardcase is at fault.
        has_input = suspect.input is not None or bool(record.input_hash)
        return has_input and self.lab.has_others(record)


def _tell_against_a_guess(verdicts: Collection[Verdict]) -> bool:
    """Most right solutions agree on an illegal input too, so a few that fail are enough.

    One wrong answer is not, since an accepted submission may well have a small bug.
    """
    failures = [each for each in verdicts if each in REFUSALS]
    return failures not in ([], [Verdict.WA])


class Known(Step):
    name = "known"

    def examine(self, suspect: Suspect) -> str:
        known = suspect.record.standing == Standing.KNOWN
        return "the solver's previous version fails this input in the same way" if known else ""


STEPS: list[type[Step]] = [
    Afresh,
    Answer,
    Promise,
    Accepted,
    Solvable,
    TimeLimit,
    Alone,
    Certain,
    Agreement,
    Others,
    Known,
]
