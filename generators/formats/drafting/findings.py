"""What is known of the inputs of one layout, and the format that says so."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from generators.formats.codec.reading import read_input
from generators.formats.drafting import conditions
from generators.formats.drafting.draft import Draft
from generators.formats.errors import Mismatch
from generators.formats.model.layout import Repeat, nodes_in
from generators.formats.model.terms import Variable
from generators.formats.model.variables import Index, Length, Numeric
from generators.formats.syntax.parsing import parse_format

_BY_BOUNDS = ("tree", "connected", "reachable", "permutation")
"""What these rules mean depends on the bounds."""
_EVIDENCE = 5
"""With no validator, a rule is guessed only if a list of this length meets it."""


class Findings:
    """Raises `Mismatch` unless the `examples` fit. `more` are valid inputs that need not."""

    def __init__(
        self, draft: Draft, examples: Sequence[bytes], more: Sequence[bytes], has_validator: bool
    ) -> None:
        self.draft, self.has_validator = draft, has_validator
        self.loose = parse_format(draft.loose_text())
        self.examples = [read_input(self.loose, each) for each in examples]
        self.valid = list(self.examples)
        """Gains each input that the validator accepts."""
        for data in more:
            with suppress(Mismatch):
                self.valid.append(read_input(self.loose, data))
        self.open = [each for each in self.loose.variables if each.name in draft.unbounded]
        self.counts = self.loose.counts
        repeats = (each for each in nodes_in(self.loose.layout) if isinstance(each, Repeat))
        self.unprinted = {each.until.turns for each in repeats if each.until}
        """The counts that only drawing can change, and that bound no other name."""
        self.ends: dict[tuple[Variable, int], int] = {}
        """The bounds of counts that probing has found, by name and sign."""
        self.sure: set[tuple[Variable, int]] = set()
        """The bounds that the validator checks."""
        self._relations = conditions.Relations(self.valid)
        self._extremes: dict[Variable, tuple[int, tuple[int, int] | None]] = {}
        self._met: dict[str, int | None] = {}
        """In how many of the valid inputs each rule holds. None once one has broken it."""

    def text(self, rules: bool) -> str:
        bounds = dict(map(self.bounds, self.open))
        draft = replace(self.draft, conditions=self.draft.conditions | bounds)
        bounded, parsed = draft.text(), conditions.parse_once(draft.text())
        promises = conditions.possible_promises(parsed) if self.has_validator else ()
        for group in chain(conditions.possible_rules(parsed), promises) if rules else ():
            rule = next((each for each in group if self._holds(bounded, each)), None)
            if rule and self._is_needed(bounded, rule, draft):
                draft.conditions.setdefault(rule, not self.has_validator)
        for group in conditions.possible_patterns(parsed) if rules and self.has_validator else ():
            rule = next((each for each in group if self._holds(bounded, each)), None)
            if rule and conditions.can_fail(draft.text(), rule):
                draft.conditions.setdefault(rule, False)
        return draft.text()

    def _holds(self, text: str, rule: str) -> bool:
        key = rule + text if rule.startswith(_BY_BOUNDS) else rule
        if (met := self._met.get(key, 0)) is not None and met < len(self.valid):
            if (holds := conditions.holds(text, rule, self.valid[met:])) is None:
                return False
            self._met[key] = len(self.valid) if holds else None
        return self._met.get(key) is not None

    def _is_needed(self, text: str, rule: str, draft: Draft) -> bool:
        """Whether it could have failed in the inputs that were seen, and says something new."""
        table = conditions.parse_once(f"{text}{rule}\n").rules[-1].table
        longest = max((int(each.counts(table).max(initial=0)) for each in self.valid), default=0)
        if "(" in rule:
            names = rule.partition("(")[2].rstrip(")").split(", ")
            alone = {f"{word}({name})" for name in names for word in ("distinct", "permutation")}
            of_pairs = len(names) == 2 and rule.startswith("distinct")
            implied = of_pairs and not alone.isdisjoint(draft.conditions)
        else:
            first, sign, second = rule.split()
            bounds = [f"{first} + 1 <= {second} ", f"{first} <= {second} - 1"]
            if sign == "<=":
                bounds += [f"{first} <= {second} ", f"{first} <= {second}\n"]
            implied = any(each in text for each in bounds)
            longest = sum(each.rows(table) for each in self.valid)
        probed = len(self.valid) > len(self.examples)
        return not implied and longest >= (2 if probed or rule.startswith("tree") else _EVIDENCE)

    def extremes(self, variable: Variable) -> tuple[int, int] | None:
        """Its least and greatest value in the valid inputs, each of which is looked at once."""
        looked, old = self._extremes.get(variable, (0, None))
        ends = [*(old or ()), *(conditions.extremes(variable, self.valid[looked:]) or ())]
        self._extremes[variable] = len(self.valid), (min(ends), max(ends)) if ends else None
        return self._extremes[variable][1]

    def tied(self, variable: Variable) -> tuple[str, str]:
        """Its lower and its upper bound by an earlier name, if it seems to have one."""
        others = [
            each for each in self.loose.variables if isinstance(each, Numeric | Length | Index)
        ]
        others = [each for each in others if each not in self.unprinted and each.room]
        if not self.has_validator and not isinstance(variable, Length):
            # Few examples meet many relations by chance.
            tops = (each for each in others if each in self.counts or not each.number)
            others = [each for each in tops if each.table is not variable.table]
            if variable in self.counts:
                others = []
        stated = "".join(f"{line}\n" for line in self.draft.conditions)
        low, high = self._relations.bounds(variable, others, stated)
        seen = set(self.extremes(variable) or ())
        # One that never changes seems tied to whatever can have its value.
        return ("", "") if self.has_validator and len(seen) == 1 and low != high else (low, high)

    def bounds(self, variable: Variable, eased: Mapping[int, str] = {}) -> tuple[str, bool]:
        """The line that bounds a name, and whether that is a guess.

        `eased` replaces its lower (-1) or its upper (1) bound by another name.
        """
        seen = self.extremes(variable) or (1, 1)
        # Where the validator sets no bound, only the true examples say what is plausible.
        shown = conditions.extremes(variable, self.examples) or seen
        guess = conditions.rounded_out(*(seen if variable in self.counts else shown))
        if self.has_validator and isinstance(variable, Length):  # Solvers size buffers by it.
            guess = guess[0], shown[1]
        low, high = self.tied(variable)
        low, high = eased.get(-1, low), eased.get(1, high)
        if low == high != "":
            return f"{variable.name} == {low}", not self.has_validator
        ends = [
            self.ends.get((variable, sign), (seen if (variable, sign) in self.sure else guess)[at])
            for at, sign in enumerate((-1, 1))
        ]
        fixed = [conditions.value_text(variable, end) for end in (min(ends), max(ends))]
        if isinstance(variable, Length):
            low = ""
        if not self.has_validator:
            low, high = "", high if " " not in high or seen[0] == 0 else ""
        line = f"{low or fixed[0]} <= {variable.name} <= {high or fixed[1]}"
        if -1 in eased:
            line += f" and {fixed[0]} <= {variable.name}"
        if high and (variable, 1) in self.ends:
            line += f" and {variable.name} <= {fixed[1]}"
        return line, not {(variable, -1), (variable, 1)} <= self.sure
