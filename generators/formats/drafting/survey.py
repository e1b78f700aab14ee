"""Asks a validator about every bound and rule of a layout."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from generators.chance import pick, seeded
from generators.formats.drafting import conditions
from generators.formats.drafting.draft import letters_text
from generators.formats.drafting.findings import Findings
from generators.formats.drafting.probing import (
    NoMoreQuestions,
    Prober,
    Validate,
    furthest,
    with_value,
)
from generators.formats.drawing.families import FormatFamily, families_of
from generators.formats.drawing.inputs import draw_input
from generators.formats.editing.mutation import mutate
from generators.formats.errors import FormatError, Mismatch
from generators.formats.model.arithmetic import magnitude
from generators.formats.model.terms import Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Numeric, Word
from generators.formats.roles import MAX_ITEMS, Roles
from generators.shapes import Counts, numbers

_MOST_TURNS = 300_000
"""A validator that takes so many before a sentinel does not count them."""
_MUTANTS = 60
_SMALL_BULK, _EXPLORED_BULK = 400, 20_000
_SMALL_SIZE = 100
_DRAWS = 36
_DRAWS_BEYOND = 12
_PLAIN_SHAPES = (numbers.uniform, None, numbers.least, numbers.small_values, numbers.near_bounds)
_MANY_EDGES = (Counts.DENSE, Counts.COMPLETE, Counts.TWO_SIDES)
_ANY_LETTER = 90
"""A validator that takes so many letters does not check them."""


class Survey:
    """Writes what it learns into `found`."""

    def __init__(self, found: Findings, validate: Validate) -> None:
        self._found, examples = found, found.examples
        self._prober = Prober(found.loose, validate, found.valid)
        places = dict.fromkeys(min(at, len(examples) - 1) for at in (0, 1, 5) if examples)
        self._bases = [examples[at] for at in places]

    def format_text(self) -> str:
        found = self._found
        try:
            self._probe()
            return (text := found.text(rules=True)) + self._sums(text)
        except NoMoreQuestions:
            found.sure -= {(each, 1) for each in found.counts} - found.ends.keys()
            return found.text(rules=True)

    def _probe(self) -> None:
        bases = self._bases
        words: dict[Variable, Word] = {each.length: each for each in Roles(self._found.loose).words}
        for variable in self._found.open:
            word, prober = words.get(variable), self._prober
            push = partial(prober.push_length, word) if word else partial(prober.push, variable)
            for sign in (-1, 1):
                if variable in self._found.unprinted or push(bases, sign):
                    self._found.sure.add((variable, sign))
            if word:
                self._find_letters(word)
        numeric = [each for each in self._found.open if isinstance(each, Numeric)]
        free = [each for each in numeric if each not in self._found.counts]
        for sign in (-1, 1):
            bounded = [each for each in free if (each, sign) in self._found.sure]
            for values in bases[-2:] if len(bounded) > 1 else ():
                self._prober.push_together(bounded, values, sign)
        self._explore(rules=False)
        for variables in conditions.ruled_names(self._roles(rules=False).format):
            self._prober.challenge([self._found.loose.variables[each.number] for each in variables])
        self._explore(rules=True)
        self._test_promises()
        self._test_ties()
        sizes = {each.number for each in self._roles(rules=True).sizes}
        for size in (each for each in numeric if each.number in sizes):
            for sign in (-1, 1):
                self._push_size(size, sign, bases)
        self._explore(rules=False)

    def _roles(self, rules: bool) -> Roles:
        return Roles(conditions.parse_once(self._found.text(rules)))

    def _find_letters(self, word: Word) -> None:
        draft, letters = self._found.draft, self._prober.letters(word, self._bases)
        if 0 < len(letters) < _ANY_LETTER:
            letters += "".join(w for values in self._found.examples for w in set(values[word]))
            kinds = [each for each in draft.kinds if not each.startswith(f"{word.name} in ")]
            own = f"{word.name} in [{letters_text(letters)}]"
            self._found.draft = replace(draft, kinds=[*kinds, own])

    def _explore(self, rules: bool) -> None:
        """Tries changed examples and small drawn inputs, which refute rules that held by chance."""
        roles, rng = self._roles(rules), seeded(len(self._found.valid))
        sized = (each for each in families_of(roles).values() if each.sized)
        families = [each for each in sized if each.counts not in _MANY_EDGES]
        small = [each for each in self._found.valid if each.bulk <= _SMALL_BULK]
        if roles.size:  # A validator may take long over a great n, however few edges follow.
            small = [each for each in small if roles.size_of(each) <= _SMALL_SIZE] or small
        for turn in range(_MUTANTS if small and not rules else 0):
            base = small[turn // 2 % min(3, len(small))] if turn % 2 else pick(rng, small)
            self._prober.complaint(mutate(roles, base, rng))
        for turn in range(_DRAWS):
            with suppress(Mismatch):
                size = roles.all_sizes[min(turn % 9, len(roles.all_sizes) - 1)]
                family = families[turn % len(families) if turn % 2 else 0]
                # Where the size has a low bound, the other counts may reach their high ones.
                if (drawn := draw_input(roles, family, size, rng)).bulk <= _EXPLORED_BULK:
                    self._prober.complaint(drawn)

    def _test_promises(self) -> None:
        """Draws without each such rule, or with a weaker one, to see if the validator minds."""
        groups = conditions.possible_promises(self._roles(rules=False).format)
        weaker = {rule: ["", *each[at + 1 :]] for each in groups for at, rule in enumerate(each)}
        for rule, others in weaker.items():
            for turn in range(_DRAWS_BEYOND):
                if f"\n{rule}\n" not in (text := self._found.text(rules=True)):
                    break
                eased = text.replace(rule, others[turn % len(others)])
                self._accepts(eased, turn, 2 + turn // 2, keep=True)

    def _test_ties(self) -> None:
        """A bound by another name often holds by chance, so inputs are drawn just beyond it."""
        tested: set[tuple[Variable, int, str]] = set()
        while tie := next((each for each in self._ties() if each not in tested), None):
            tested.add(tie)
            variable, sign, formula = tie
            step, beyond = ("+", ">") if sign > 0 else ("-", "<")
            eased = f"{formula} {step} 1"
            lines = self._found.bounds(variable)[0], self._found.bounds(variable, {sign: eased})[0]
            texts = [self._found.text(rules=True).replace(f"\n{lines[0]}", f"\n{lines[1]}", 1)]
            texts.append(f"{texts[0]}{variable.name} {beyond} {formula}\n")
            for turn in range(_DRAWS_BEYOND):
                if tie in self._ties():
                    self._accepts(texts[turn % 2], turn, turn // 2, keep=True)

    def _ties(self) -> Iterator[tuple[Variable, int, str]]:
        for variable in self._found.open:
            for sign, formula in zip((-1, 1), self._found.tied(variable), strict=True):
                if formula:
                    yield variable, sign, formula

    def _accepts(self, text: str, seed: int, size: int, keep: bool) -> bool:
        """Whether the validator takes an input of that format, of its `size`th size."""
        with suppress(FormatError, Mismatch):
            roles = Roles(conditions.parse_once(text))
            family = FormatFamily("", "", _PLAIN_SHAPES[seed % len(_PLAIN_SHAPES)])
            sizes = roles.all_sizes
            values = draw_input(roles, family, sizes[min(size, len(sizes) - 1)], seeded(seed))
            return self._prober.complaint(values, keep) is None
        return False

    def _push_size(self, size: Variable, sign: int, bases: Sequence[Values]) -> None:
        """Finds a count's bound from the validator's complaints, or by drawing larger inputs."""
        seen, tied = self._found.extremes(size), self._found.tied(size)[sign > 0]
        if not seen or (size, sign) not in self._found.sure or (tied and sign < 0):
            return
        start = seen[sign > 0]
        if tied:  # Under `m <= 2 * n`, a small example only tells its own n.
            earlier = [each for each in self._found.open if each.number < size.number]
            bases = [max(self._found.valid, key=lambda v: sum(magnitude(v[e]) for e in earlier))]
        told = [
            sign * end
            for values in bases
            if (end := self._prober.push_count(size, values, sign)) is not None
            and not (tied and self._is_at(size, tied, with_value(values, size, 0, end)))
        ]
        end = sign * max([*told, sign * start])
        # The complaints may have changed for another reason, which an input of that size shows.
        if (
            not told
            or abs(end) >= 2 * 10**9
            or (sign < 0 < end and self._can_be(size, end - 1))
            or (
                not tied
                and (abs(end) >= MAX_ITEMS or not self._can_be(size, end))
                and self._can_be(size, start)
            )
        ):
            most = _MOST_TURNS if size in self._found.unprinted else MAX_ITEMS
            end = sign * furthest(
                lambda n: 0 <= sign * n <= most and self._can_be(size, sign * n), sign * start
            )
            if tied and (end % 10 or end == start):  # Such a number is no statement's bound.
                return
            if end >= most or (sign > 0 and end == start and not self._can_be(size, end)):
                self._found.sure.discard((size, sign))
                return
        self._found.ends[size, sign] = end

    def _is_at(self, size: Variable, formula: str, values: Values) -> bool:
        return not conditions.holds(
            self._found.draft.loose_text(), f"{size.name} < {formula}", [values]
        )

    def _can_be(self, size: Variable, count: int) -> bool:
        ends = self._found.ends
        self._found.ends = ends | {(size, -1): count, (size, 1): count}
        try:
            text = f"{self._found.text(rules=True)}{size.name} == {count}\n"
        except FormatError:  # The layout itself rules this count out.
            return False
        finally:
            self._found.ends = ends
        # Another count is best kept low: a long list may be hard to get right.
        tries = ((0, 2), (1, 0), (2, 2), (3, 2))
        return any(self._accepts(text, *each, keep=count < 100) for each in tries)

    def _sums(self, text: str) -> str:
        """Two tests of the largest size are refused if there is a bound on the sum."""
        roles = Roles(conditions.parse_once(text))
        if not roles.tests or roles.tests.bounds.most <= 1:
            return ""
        found, family = "", FormatFamily("", "", numbers.uniform)
        for size in roles.sizes:
            if size.table.parent and 100 < size.bounds.most <= MAX_ITEMS // 2:
                accepted = []
                for tests in (1, 2):
                    fixed = f"{text}{found}{roles.tests.name} == {tests}\n"
                    fixed += f"{size.name} == {size.bounds.most}\n"
                    with suppress(FormatError, Mismatch):
                        pinned = Roles(conditions.parse_once(fixed))
                        values = draw_input(pinned, family, 2, seeded(0))
                        accepted.append(self._prober.is_valid(values))
                if accepted == [True, False]:
                    most = conditions.value_text(size, size.bounds.most)
                    found += f"sum({size.name}) <= {most}\n"
        return found
