"""Has a validator confirm the format that was read from a statement.

A few inputs are drawn, up to the statement's bounds. If the validator refuses one, or a bound is
only guessed, a survey looks into the names that are still in doubt. An input must satisfy the
statement too, so a lax validator never widens what that says.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from generators.chance import seeded
from generators.formats.codec.reading import read_input, read_layout
from generators.formats.codec.writing import write_input
from generators.formats.drafting.conditions import extremes, parse_once
from generators.formats.drafting.draft import GUESSED, Draft
from generators.formats.drafting.findings import Findings
from generators.formats.drafting.initials import with_initials
from generators.formats.drafting.naming import outline_of
from generators.formats.drafting.picks import with_picks
from generators.formats.drafting.probing import (
    NoMoreQuestions,
    Prober,
    TooSlow,
    Validate,
    with_value,
)
from generators.formats.drafting.survey import Survey
from generators.formats.drawing.families import FormatFamily, families_of
from generators.formats.drawing.inputs import draw_input
from generators.formats.errors import FormatError, Mismatch
from generators.formats.model.checking import check
from generators.formats.model.terms import Number, Ref, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Length, Numeric
from generators.formats.roles import Roles
from generators.shapes import Counts, numbers

_SHAPES = (numbers.uniform, numbers.least, numbers.greatest, numbers.near_bounds)
_SMALL_SIZES = (0, 2, 7)
"""As places among the format's sizes."""
_SMALL_BULK = 2000
_QUICKLY_READ_BYTES = 20_000
_TRIES_AT_A_BOUND = 3
_KIND = re.compile(r"decimals\(|[\w, ]{1,200} in [\[{]")
_LETTERS = re.compile(r" in \[.*")
_NAME = re.compile(r"len\(\w{1,100}\)|\w+")
_PLAIN_BOUNDS = re.compile(r"[-0-9.e^* ]{1,99}<=? ([\w(), ]{1,200}) <=?[-0-9.e^* ]{1,99}")


def confirm_format(stated: str, examples: Sequence[bytes], validate: Validate) -> str | None:
    """None if the statement gives no bounds, or its format fits neither examples nor validator."""
    draft, guesses = _as_draft(stated)
    if all(line.lstrip().startswith("#") for line in draft.conditions):
        return None
    try:
        return _confirmed(stated, draft, guesses, sorted(examples, key=len), validate)
    except NoMoreQuestions:
        return stated
    except (FormatError, Mismatch):
        return None


def held_to(stated: str, validate: Validate) -> Validate:
    """For a draft from the examples: what is sure of the statement still rules inputs out."""
    with suppress(FormatError):
        if sure := _sure_part(stated):
            within = _within(*sure, validate)
            return lambda data: (within if len(data) <= _QUICKLY_READ_BYTES else validate)(data)
    return validate


def says_more(stated: str, known: Draft) -> bool:
    """Whether what is sure of a statement forbids an input that a validator's text allows."""
    try:
        if not (part := _sure_part(stated)):
            return False
        roles, sure = Roles(parse_once(known.loose_text())), parse_once(part[0].loose_text())
        for values in _small_draws(roles):
            read_input(sure, write_input(roles.format, values))
    except FormatError:
        return False
    except Mismatch:
        return True
    return False


def _sure_part(stated: str) -> tuple[Draft, list[str]] | None:
    """As `_as_draft`, with no bounds where those are guessed. None if even the layout is."""
    if GUESSED in stated.partition("\nwhere\n")[0]:
        return None
    draft, guesses = _as_draft(stated)
    named = {name for line in guesses for name in _names(line)}
    draft.unbounded = [each.name for each in parse_once(stated).variables if each.name in named]
    return draft, guesses


def _confirmed(
    stated: str, draft: Draft, guesses: list[str], examples: list[bytes], validate: Validate
) -> str | None:
    roles = Roles(parse_once(stated))
    prober = Prober(roles.format, validate, [read_input(roles.format, each) for each in examples])
    if any(outline_of(w for each in prober.valid for w in each[word]) for word in roles.words):
        return None  # It takes a date or a time for letters, which the examples' layout will not.
    lacks_a_rule = _refuses_any(prober, _small_draws(roles))
    refused = _refuses_any(prober, _large_draws(roles)) or lacks_a_rule
    if not (refused or guesses):
        return draft.text()
    named = {name for line in guesses for name in _names(line)}

    def is_in_doubt(each: Variable) -> bool:
        # The rule that is lacking may be what holds it back, as any long list may break that rule.
        if not refused or (lacks_a_rule and not _moves_alone(each, prober)):
            return False
        return not _reaches_its_bounds(each, prober)

    draft.unbounded = [
        each.name
        for each in roles.format.variables
        if isinstance(each, Numeric | Length) and (each.name in named or is_in_doubt(each))
    ]
    draft.unbounded = list(dict.fromkeys(draft.unbounded))
    picked = with_picks(draft, examples, validate)
    draft = with_initials(picked, examples, validate)
    named |= set(draft.unbounded) - set(picked.unbounded)
    more = [write_input(roles.format, each) for each in filter(_is_small, prober.valid)]
    found = Findings(draft, examples, sorted(set(more) - set(examples)), has_validator=True)
    text = Survey(found, _within(picked, guesses, validate)).format_text()
    text = _without_guesses(text, set(draft.unbounded) - named)
    roles = Roles(parse_once(text := _without_idle_bounds(text, draft.unbounded)))
    prober = Prober(roles.format, validate, [])
    with suppress(NoMoreQuestions):
        if not any(map(prober.is_valid, _small_draws(roles))):
            return None
    return text


def _refuses_any(prober: Prober, inputs: Iterator[Values]) -> bool:
    """Asks about them all, or up to one that takes too long."""
    refused = False
    with suppress(TooSlow):
        for each in inputs:
            refused |= prober.complaint(each) is not None
    return refused


def _as_draft(stated: str) -> tuple[Draft, list[str]]:
    """What the statement says, and the conditions that are guessed. A guessed kind is in both."""
    layout, _, rest = stated.partition("\nwhere\n")
    lines = (line.removesuffix(GUESSED).rstrip() for line in layout.split("\n"))
    draft, guesses = Draft([line for line in lines if line and not line.startswith("#")]), []
    for line in filter(None, rest.split("\n")):
        bare = line.removesuffix(GUESSED).rstrip()
        if bare != line:
            guesses.append(bare)
        if _KIND.match(bare):
            draft.kinds.append(bare)
        elif bare == line:
            draft.conditions[line] = False
    return draft, guesses


def _names(guess: str) -> list[str]:
    """A survey finds the letters of a word along with its length."""
    names = _NAME.findall(_LETTERS.sub("", guess))
    return [f"len({name})" for name in names] if _LETTERS.search(guess) else names


def _small_draws(roles: Roles) -> Iterator[Values]:
    sizes = roles.all_sizes
    for place in _SMALL_SIZES:
        for seed, shape in enumerate(_SHAPES, place * len(_SHAPES)):
            with suppress(Mismatch):
                family, size = FormatFamily("", "", shape), sizes[min(place, len(sizes) - 1)]
                yield draw_input(roles, family, size, seeded(seed))


def _large_draws(roles: Roles) -> Iterator[Values]:
    """One for each way in which a count or a sum can reach its bound."""
    wanted = (Counts.MANY_TESTS, Counts.MOST_TESTS, Counts.DENSE, Counts.LEAST_SIZE)
    families = [each for each in families_of(roles).values() if each.counts in wanted]
    for family in (FormatFamily("", ""), *(each for each in families if not each.shape)):
        with suppress(Mismatch):
            size = roles.all_sizes[-1 if family.sized else 0]
            yield draw_input(roles, replace(family, shape=numbers.uniform), size, seeded(0))


def _is_small(values: Values) -> bool:
    return values.bulk <= _SMALL_BULK


def _moves_alone(variable: Variable, prober: Prober) -> bool:
    """Whether the validator lets a value in an example become one more, or one less."""
    if variable in prober.format.counts:
        return False
    if not isinstance(variable, Numeric):
        return True
    with suppress(TooSlow):
        for base in list(filter(_is_small, prober.valid))[:_TRIES_AT_A_BOUND]:
            for row in base.rows_with(Ref(variable), variable.table)[:1].tolist():
                near = (base[variable][row] + step for step in (1, -1))
                if any(prober.is_valid(with_value(base, variable, row, int(e))) for e in near):
                    return True
    return False


def _reaches_its_bounds(variable: Variable, prober: Prober) -> bool:
    """Whether the validator accepts each bound that is a plain number."""
    bounds, seen = variable.bounds, extremes(variable, prober.valid) or ()
    for end, formulas in (bounds.least, bounds.lows), (bounds.most, bounds.highs):
        scaled = round(end * 10**variable.decimals)
        if scaled in seen or not all(isinstance(each, Number) for each in formulas):
            continue
        if variable in prober.format.counts or not isinstance(variable, Numeric):
            return False
        # There is none if it can go there only along with another name, as l does with r.
        tries = list(islice(_set_to(variable, scaled, prober), _TRIES_AT_A_BOUND))
        with suppress(TooSlow):  # The statement is then taken at its word.
            if tries and not any(prober.complaint(each) is None for each in tries):
                return False
    return True


def _set_to(variable: Variable, value: int, prober: Prober) -> Iterator[Values]:
    """Valid inputs with one value changed, where the format allows that."""
    for base in list(filter(_is_small, prober.valid)):
        rows = base.rows_with(Ref(variable), variable.table).tolist()
        for row in dict.fromkeys(rows[:1] + rows[-1:]):
            with suppress(Mismatch):
                check(prober.format, changed := with_value(base, variable, row, value))
                yield changed


def _within(draft: Draft, guesses: Sequence[str], validate: Validate) -> Validate:
    """Refuses what the statement rules out, and asks the validator about the rest."""

    def with_any_letters(kinds: Sequence[str]) -> str:
        eased = [_LETTERS.sub(" in [!-~]", each) if each in kinds else each for each in draft.kinds]
        # If words could be empty, any count would fit, and a million blank rows would be read.
        return replace(draft, kinds=eased).loose_text(shortest=1)

    layout = parse_once(with_any_letters(draft.kinds))
    stated = parse_once(with_any_letters(guesses))

    def ask(data: bytes) -> str | None:
        try:
            return validate(data)
        except TooSlow:  # Only an accepted input refutes a rule, so this teaches nothing false.
            return "it takes too long"

    def complaint(data: bytes) -> str | None:
        try:
            read_input(stated, data)
        except Mismatch as error:
            # The validator's words about a wrong count tell that count's bound.
            with suppress(Mismatch):
                read_layout(layout, data)
                return error.cause
        return ask(data)

    return complaint


def _without_guesses(text: str, stated: set[str]) -> str:
    """Where the validator would not tell a name's bounds, those of the statement stand."""
    bounds = (f" <= {name} <= " for name in stated)
    guessed = re.compile("|".join(f".*{re.escape(each)}.*{GUESSED}" for each in bounds) or "(?!)")
    return "\n".join(line for line in text.split("\n") if not guessed.fullmatch(line))


def _without_idle_bounds(text: str, surveyed: Sequence[str]) -> str:
    """Where both the statement and the survey bound a name, one line often implies the other."""

    def spans(lines: Sequence[str]) -> list[tuple[float, float]]:
        variables = parse_once("\n".join(lines)).variables
        return [(each.bounds.least, each.bounds.most) for each in variables]

    lines = text.split("\n")
    for line in reversed(lines.copy()):
        found = _PLAIN_BOUNDS.fullmatch(line.removesuffix(GUESSED).rstrip())
        if found and set(found[1].split(", ")) <= set(surveyed):
            others = [each for each in lines if each != line]
            with suppress(FormatError):
                lines = others if spans(others) == spans(lines) else lines
    return "\n".join(lines)
