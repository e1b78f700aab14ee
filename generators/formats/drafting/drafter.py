"""From examples and a validator to the text of a format."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from generators.chance import seeded
from generators.formats.drafting import conditions
from generators.formats.drafting.draft import Draft, letters_text
from generators.formats.drafting.layouts import guess_layouts, tokens_of_layout
from generators.formats.drafting.naming import draft_of
from generators.formats.drafting.probing import Prober, Validate, furthest
from generators.formats.drawing import draw_input
from generators.formats.errors import FormatError, Mismatch
from generators.formats.families import FormatFamily, families_of
from generators.formats.model import Format, Kind, Variable
from generators.formats.mutation import mutate
from generators.formats.parsing import parse_format
from generators.formats.reading import read_input
from generators.formats.reduction import drop_things
from generators.formats.roles import MAX_ITEMS, Roles
from generators.formats.values import Values
from generators.shapes import numbers

_SEARCHED = 12
_SEARCHED_BYTES = 20_000
_BASES = 3
_MUTANTS = 60
_DRAWS = 36
_EVIDENCE = 5
"""With no validator, a rule is guessed only if a list of this length meets it."""


def draft_format(
    examples: Sequence[bytes], validate: Validate | None, known: Draft | None = None
) -> str | None:
    """None if no layout fits all the examples. `known` is what a validator's text says."""
    examples = sorted(set(examples), key=lambda each: (len(each), each))
    drafters = []
    for draft in [known] if known else _layouts(examples):
        with suppress(FormatError, Mismatch):
            drafters.append(_Drafter(draft, examples, validate))
    if not drafters:
        return draft_format(examples, validate) if known else None
    return max(drafters, key=_Drafter.credit).finish()


def _layouts(examples: Sequence[bytes]) -> Iterator[Draft]:
    split = [
        [line.split() for line in each.decode(errors="replace").split("\n") if line.strip()]
        for each in examples
    ]
    small = [
        lines for data, lines in zip(examples, split, strict=True) if len(data) <= _SEARCHED_BYTES
    ]
    searched = small[:: max(1, len(small) // _SEARCHED)] or split[:2]
    for block in guess_layouts(searched) if split else ():
        if tokens := tokens_of_layout(block, split):
            yield draft_of(block, tokens)


@dataclass
class _Drafter:
    draft: Draft
    examples: Sequence[bytes]
    validate: Validate | None
    ends: dict[tuple[Variable, int], int] = field(default_factory=dict)
    """The bounds of counts that probing has found, by name and sign."""
    sure: set[tuple[Variable, int]] = field(default_factory=set)
    met: dict[str, int | None] = field(default_factory=dict)
    """How many of the valid inputs each rule is known to hold in. None once one has broken it."""

    def __post_init__(self) -> None:
        self.loose = parse_format(self.draft.loose_text())
        self.valid = [read_input(self.loose, each) for each in self.examples]
        self.bases = (
            list(dict.fromkeys([0, min(len(self.valid) - 1, 1), min(len(self.valid) - 1, 5)]))
            if self.valid
            else []
        )
        self.relations = conditions.Relations(self.valid)
        self.prober = self.validate and Prober(self.loose, self.validate, self.valid)
        self.open = [each for each in self.loose.variables if each.name in self.draft.unbounded]
        self.counts = {
            v for table in self.loose.tables if table.count for v in table.count.variables
        }

    def credit(self) -> float:
        """The share of its counts that the validator agrees count what this layout says."""
        if not self.prober or not self.counts:
            return 1
        with suppress(FormatError):
            roles = Roles(parse_format(self._text(rules=False)))
            counts = (roles.format.variables[each.number] for each in self.counts)
            return sum(self._follows(roles, each) for each in counts) / len(self.counts)
        return 0

    def finish(self) -> str | None:
        with suppress(FormatError):
            if self.prober:
                self._probe(self.prober)
            else:
                self.draft = self.draft.with_guessed_kinds()
            text = self._text(rules=True)
            if self.prober:
                text += self._sums(self.prober, text)
            parse_format(text)
            return text
        return None

    def _follows(self, roles: Roles, count: Variable) -> bool:
        assert self.prober
        tried = False
        for values in (self.valid[at] for at in reversed(self.bases)):
            proposals = (
                each
                for each in drop_things(roles, values)
                if getattr(each, "args", [None] * 3)[2] is count
            )
            for propose in islice(proposals, 12):
                with suppress(Mismatch):
                    tried = True
                    if self.prober.complaint(propose()) is None:
                        return True
        return not tried

    def _probe(self, prober: Prober) -> None:
        bases = [self.valid[at] for at in self.bases]
        for variable in self.open:
            word = next((each for each in self.loose.variables if each.length is variable), None)
            for sign in (-1, 1):
                if (
                    prober.push_length(word, bases, sign)
                    if word
                    else prober.push(variable, bases, sign)
                ):
                    self.sure.add((variable, sign))
            if word and (letters := prober.letters(word, bases)) and len(letters) < 90:
                seen = letters + "".join(w for values in bases for w in values[word])
                kinds = [
                    each for each in self.draft.kinds if not each.startswith(f"{word.name} in ")
                ]
                every = seen + "".join(
                    w for values in self.valid[: len(self.examples)] for w in set(values[word])
                )
                self.draft = replace(
                    self.draft, kinds=[*kinds, f"{word.name} in [{letters_text(every)}]"]
                )
        free = [each for each in self.open if each.kind is Kind.NUMBER and each not in self.counts]
        for sign in (-1, 1):
            bounded = [each for each in free if (each, sign) in self.sure]
            for values in bases[-2:] if len(bounded) > 1 else ():
                prober.push_together(bounded, values, sign)
        self._explore(prober, rules=False)
        for variables in conditions.ruled_names(parse_format(self._text(rules=False))):
            prober.challenge([self.loose.variables[each.number] for each in variables])
        self._explore(prober, rules=True)
        sizes = Roles(parse_format(self._text(rules=True))).sizes
        for size in (
            self.loose.variables[each.number] for each in sizes if each.kind is Kind.NUMBER
        ):
            for sign in (-1, 1) if size in self.open else ():
                self._push_size(prober, size, sign, bases)
        self._explore(prober, rules=False)

    def _explore(self, prober: Prober, rules: bool) -> None:
        """Tries changed examples and small drawn inputs, which refute rules that held by chance."""
        roles, rng = Roles(parse_format(self._text(rules))), seeded(len(self.valid))
        families = [
            each for each in families_of(roles).values() if each.sized and each.counts != "dense"
        ]
        small = [each for each in self.valid if sum(map(len, each.columns.values())) < 400]
        for turn in range(_MUTANTS if small and not rules else 0):
            prober.complaint(
                mutate(
                    roles,
                    small[
                        turn % len(self.bases or small)
                        if turn % 2
                        else int(rng.integers(len(small)))
                    ],
                    rng,
                )
            )
        for turn in range(_DRAWS):
            with suppress(Mismatch):
                size = roles.all_sizes[min(turn % 9, len(roles.all_sizes) - 1)]
                prober.complaint(
                    draw_input(roles, families[turn * (turn % 2) % len(families)], size, rng)
                )

    def _push_size(
        self, prober: Prober, size: Variable, sign: int, bases: Sequence[Values]
    ) -> None:
        """By the validator's complaints if they tell, and else by drawing ever larger inputs."""
        seen = conditions.extremes(size, self.valid)
        found = [
            end for values in bases if (end := prober.push_count(size, values, sign)) is not None
        ]
        if not seen or (size, sign) not in self.sure:
            return
        start = seen[sign > 0]
        told = sign * max((sign * end for end in found), default=MAX_ITEMS)
        # The complaints may have changed for another reason, which an input of that size shows.
        if (
            not found
            or abs(told) >= 2 * 10**9
            or (
                (abs(told) >= MAX_ITEMS or not self._can_be(prober, size, told))
                and self._can_be(prober, size, start)
            )
        ):
            found = [
                sign
                * furthest(
                    lambda n: 0 <= sign * n <= MAX_ITEMS and self._can_be(prober, size, sign * n),
                    sign * start,
                )
            ]
            if found[0] >= MAX_ITEMS or (sign > 0 and found[0] == start):
                self.sure.discard((size, sign))
                return
        self.ends[size, sign] = sign * max(sign * end for end in (*found, start))

    def _can_be(self, prober: Prober, size: Variable, count: int) -> bool:
        ends, self.ends = self.ends, self.ends | {(size, -1): count, (size, 1): count}
        try:
            text = self._text(rules=True)
        except FormatError:  # The layout itself rules this count out.
            return False
        finally:
            self.ends = ends
        for seed, shape in enumerate((numbers.uniform, None, numbers.least)):
            with suppress(FormatError, Mismatch):
                roles = Roles(parse_format(text))
                values = draw_input(
                    roles,
                    FormatFamily("", "", shape),
                    roles.all_sizes[min(2, len(roles.all_sizes) - 1)],
                    seeded(seed),
                )
                if prober.complaint(values, keep=count < 100) is None:
                    return True
        return False

    def _sums(self, prober: Prober, text: str) -> str:
        """Two tests of the largest size are refused if there is a bound on the sum."""
        roles = Roles(parse_format(text))
        found = ""
        for size in roles.sizes if roles.tests and roles.tests.most > 1 else ():
            if size.table.parent and 100 < size.most <= MAX_ITEMS // 2:
                complaints = []
                for tests in (1, 2):
                    fixed = f"{text}{found}{roles.tests and roles.tests.name} == {tests}\n"
                    fixed += f"{size.name} == {size.most}\n"
                    with suppress(FormatError, Mismatch):
                        values = draw_input(
                            Roles(parse_format(fixed)),
                            FormatFamily("", "", numbers.uniform),
                            2,
                            seeded(0),
                        )
                        complaints.append(prober.complaint(values, keep=False) is not None)
                if complaints == [False, True]:
                    found += f"sum({size.name}) <= {conditions.value_text(size, size.most)}\n"
        return found

    def _text(self, rules: bool) -> str:
        draft = replace(
            self.draft, conditions=self.draft.conditions | dict(map(self._bounds, self.open))
        )
        bounded, parsed = draft.text(), parse_format(draft.text())
        for group in conditions.possible_rules(parsed) if rules else ():
            rule = next((each for each in group if self._holds(bounded, each)), None)
            if rule and self._is_needed(parsed, bounded, rule, draft):
                draft.conditions.setdefault(rule, not self.prober)
        return draft.text()

    def _holds(self, text: str, rule: str) -> bool:
        if (met := self.met.get(rule, 0)) is not None and met < len(self.valid):
            holds = conditions.holds(text, rule, self.valid[met:])
            self.met[rule] = len(self.valid) if holds else None
        return self.met.get(rule) is not None

    def _is_needed(self, parsed: Format, text: str, rule: str, draft: Draft) -> bool:
        """Whether it could have failed in the inputs that were seen, and says something new."""
        table = parse_format(f"{text}{rule}\n").conditions[-1].table
        assert table
        longest = max((int(each.counts(table).max(initial=0)) for each in self.valid), default=0)
        names = rule.partition("(")[2].rstrip(")").split(", ")
        implied = (
            len(names) == 2
            and rule.startswith("distinct")
            and any(
                f"{word}({name})" in draft.conditions
                for name in names
                for word in ("distinct", "permutation")
            )
        )
        if "(" not in rule:
            first, sign, second = rule.split()
            bounds = [f"{first} + 1 <= {second} ", f"{first} <= {second} - 1"]
            bounds += [f"{first} <= {second} ", f"{first} <= {second}\n"] * (sign == "<=")
            implied = any(each in text for each in bounds)
            longest = sum(each.rows(table) for each in self.valid)
        probed = len(self.valid) > len(self.examples)
        return not implied and longest >= (2 if probed or rule.startswith("tree") else _EVIDENCE)

    def _bounds(self, variable: Variable) -> tuple[str, bool]:
        seen = conditions.extremes(variable, self.valid) or (1, 1)
        guess = conditions.rounded_out(*seen)
        others = [
            each
            for each in self.loose.variables
            if each.kind in (Kind.NUMBER, Kind.LENGTH, Kind.INDEX)
        ]
        if not self.prober:  # Few examples meet many relations by chance.
            tops = (
                each
                for each in others
                if each in self.counts or not each.number or variable.kind is Kind.LENGTH
            )
            others = [
                each
                for each in tops
                if (each.table is not variable.table and variable not in self.counts)
                or variable.kind is Kind.LENGTH
            ]
        low, high = self.relations.bounds(variable, others)
        if low == high != "":
            return f"{variable.name} == {low}", not self.prober
        fixed = [
            conditions.value_text(
                variable,
                self.ends.get(
                    (variable, sign), seen[at] if (variable, sign) in self.sure else guess[at]
                ),
            )
            for at, sign in enumerate((-1, 1))
        ]
        if variable.kind is Kind.LENGTH:
            low = ""
        if not self.prober:
            low, high = "", high * (" " not in high or seen[0] == 0)
        # A count that is found to go further than the examples did may still be tied to another.
        beyond = f" and {variable.name} <= {fixed[1]}" * bool(
            high
            and variable in self.counts
            and (variable, 1) in self.sure
            and self.ends.get((variable, 1), 0) > seen[1]
            and "*" in high
        )
        line = f"{low or fixed[0]} <= {variable.name} <= {high or fixed[1]}{beyond}"
        return line, not {(variable, -1), (variable, 1)} <= self.sure
