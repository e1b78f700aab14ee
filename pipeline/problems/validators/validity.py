"""Whether an input is valid, and whether that is certain or rests on a guess."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.problems.input import CaseFlags, Input, Provenance
from pipeline.problems.parts import GARBAGE, Rigour, Validator
from pipeline.problems.validators.spot_checks import SpotChecks, Undecided

DraftCheck = Callable[[Input, bool], Input]
"""Gives an edited input the form of a drafted format. If the flag is set, it must fit that."""


@dataclass(frozen=True)
class Validity:
    """Every input passes through here on its way to a solver. With no validator, all are valid."""

    validators: tuple[Validator, ...] = ()
    flags: tuple[CaseFlags, ...] = (CaseFlags(),)
    """An input gets the first of these under which it is valid, unless `test_flags` names it."""
    test_flags: Mapping[str, CaseFlags] = field(default_factory=dict)
    incomplete: bool = False
    """The problem has other validators, which cannot be run here."""
    draft: DraftCheck | None = None
    spot_checks: SpotChecks = field(default_factory=SpotChecks, init=False, compare=False)
    _garbage_refused: dict[CaseFlags, bool] = field(default_factory=dict, init=False)
    _layout_checked: dict[CaseFlags, bool] = field(default_factory=dict, init=False)

    @cached_property
    def rigour(self) -> Rigour | None:
        """That of the best validator. None if some rules have nothing to check them."""
        best = max((each.rigour for each in self.validators), default=None)
        return None if self.incomplete and best is not Rigour.EXACT else best

    @property
    def is_exact(self) -> bool:
        """Whether every rule is stated in a form from which inputs can be drawn."""
        return {each.rigour for each in self.validators} == {Rigour.EXACT}

    @property
    def may_guess(self) -> bool:
        """Whether what a hunt makes up may be illegal. Otherwise a mutant keeps the rules."""
        return self.rigour is Rigour.PROGRAM or self.draft is not None

    def is_guess(self, input: Input) -> bool:
        """Whether hardcase made it up, and nothing that is sure to know the rules has passed it."""
        made_up = input.provenance in (Provenance.DRAFTED, Provenance.EDITED)
        return made_up and self.rigour is not Rigour.EXACT

    def admit(self, input: Input, screens: bool = True) -> Input:
        """The input as a solver gets it, or else `InvalidInput`.

        If it `screens`, a reused process may decide. That is for inputs that nobody would miss.
        """
        if input.test:
            return self._accept(input, self.test_flags[input.test], screens)
        complaints = []
        for flags in self.flags:
            try:
                return self._accept(input, flags, screens)
            except InvalidInput as error:
                complaints.append(error)
        raise complaints[0]

    def admit_change(self, parent: Input, changed: Input) -> Input:
        """As `admit`, for a mutant or a reduction of `parent`, whose flags must allow it."""
        if changed.provenance is Provenance.EDITED and self.draft:
            changed = self.draft(changed, not self.checks_layout(parent) and self._fits(parent))
        changed = self._accept(changed, parent.flags, screens=True)
        if changed.provenance is Provenance.MADE and not changed.origin and self.is_guess(parent):
            changed.provenance = Provenance.DRAFTED  # It may keep whatever rule its parent breaks.
        # It is stored as its bytes and its test's name, so it must have the flags that those give.
        return changed if changed.test or parent.flags == self.flags[0] else self.admit(changed)

    def check_old_guess(self, admitted: Input) -> None:
        """Raises `InvalidInput` if a lax validator has let through what no hunt would now make."""
        if self.draft:
            self.draft(admitted, not self.checks_layout(admitted))
        elif not self.refuses_garbage(admitted.flags):
            raise InvalidInput("the validator accepts anything, so it cannot vouch for it")

    def confirm(self, input: Input) -> None:
        """Raises `InvalidInput` if only a short cut has admitted it."""
        if refusal := self.late_refusal(input):
            raise InvalidInput(refusal)
        for validator in self.validators:
            validator.confirm(input)

    def late_refusal(self, input: Input) -> str:
        """Validates an input that was spared. Empty if it is valid, or was not spared."""
        if SpotChecks not in input.views:
            return ""
        try:
            if self._validated(input, screens=False).data != input.data:
                return "a validator takes it only with other white space"
        except (InvalidInput, JudgeError) as error:
            return str(error)
        del input.views[SpotChecks]
        return ""

    def guards_reductions(self, parent: Input) -> bool:
        """Whether passing the validators means anything for a smaller copy of its text."""
        return self.rigour is not None and self.refuses_garbage(parent.flags)

    def guards_mutants(self, parent: Input) -> bool:
        """Most blind edits spoil the layout, so a validator or a draft has to notice that."""
        if self.rigour in (None, Rigour.PARSER) or not self.guards_reductions(parent):
            return False
        return self.checks_layout(parent) or self._fits(parent)

    def refuses_garbage(self, flags: CaseFlags) -> bool:
        if flags not in self._garbage_refused:
            self._garbage_refused[flags] = self._passed_on(GARBAGE, flags) is None
        return self._garbage_refused[flags]

    def checks_layout(self, valid: Input) -> bool:
        """Whether a token too few, a line too many and a blank line are all noticed."""
        if valid.flags not in self._layout_checked:
            *before, last = valid.data.rstrip().rpartition(b"\n")
            shorter = (b"".join(before) + last.rpartition(b" ")[0]).rstrip() + b"\n"
            spoilt = shorter, valid.data + last + b"\n", b"\n" + valid.data
            noticed = (self._passed_on(each, valid.flags) != each for each in spoilt)
            self._layout_checked[valid.flags] = all(noticed)
        return self._layout_checked[valid.flags]

    def self_test(self, valid: Input) -> list[str]:
        return [warning for each in self.validators for warning in each.self_test(valid)]

    def adding(
        self, *, first: Sequence[Validator] = (), last: Sequence[Validator] = ()
    ) -> "Validity":
        return replace(self, validators=(*first, *self.validators, *last))

    def _accept(self, input: Input, flags: CaseFlags, screens: bool = False) -> Input:
        input.flags = flags
        try:
            if not (screens and self.spot_checks.spare(input)):
                return self._validated(input, screens)
        except Undecided:
            if not self.spot_checks.are_on:
                return self._validated(input, screens=False)
        input.views[SpotChecks] = True
        return input

    def _validated(self, input: Input, screens: bool) -> Input:
        valid = input
        try:
            for validator in self.validators:
                valid = validator.screen(valid) if screens else validator.accept(valid)
        except (InvalidInput, JudgeError) as error:
            if not isinstance(error, Undecided):
                self.spot_checks.hear_of_refusal(input)
            raise
        if valid.data != input.data:
            self.spot_checks.hear_of_refusal(input)
        return valid

    def _fits(self, input: Input) -> bool:
        try:
            return self.draft is not None and bool(self.draft(input, True))
        except InvalidInput:
            return False

    def _passed_on(self, data: bytes, flags: CaseFlags) -> bytes | None:
        """What a solver would get of these bytes, if anything."""
        try:
            return self._accept(Input(data, Provenance.EDITED), flags).data
        except (InvalidInput, JudgeError):
            return None
