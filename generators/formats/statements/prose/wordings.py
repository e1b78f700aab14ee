"""The table of phrases. To teach the reader another, add an entry.

A pattern is matched against a sentence's mask, whatever its case. Among those that begin at one
place, the first that finds its names wins. These groups fill the conditions:

    who         the names that it speaks of; without it, they are looked for beside the phrase
    low, high   bounds
    choices     letters or tokens, such as "lowercase letters and `?`"
    term        what is summed

In a condition, `{x}` is each name in turn, `{names}` all of them, and `{u}` and `{v}` the first
two. `{total}` is the sum of `{x}` or the term, over the whole input if the group `whole` matched.
"""

from enum import Enum, auto
from typing import NamedTuple

from generators.formats.statements.prose.formulas import RUN
from generators.formats.statements.prose.vocabulary import (
    AND,
    LETTER,
    LINES,
    NUMBER,
    NUMERAL,
    OR,
    STRING,
    TEST,
)


class Subject(Enum):
    """What a phrase can speak of."""

    NOTHING = auto()
    NUMBERS = auto()
    ALL_NUMBERS = auto()
    REALS = auto()
    """Numbers, or else all that have decimals in the samples."""
    WORDS = auto()
    LETTERS = auto()
    """Words of one letter."""
    TOKENS = auto()
    """Numbers or words, of which each is just one of the choices."""
    LIST = auto()
    """One name that has many values."""
    LISTS = auto()
    """One such name or several, each by itself."""
    ROW = auto()
    """Several names that go together, as the coordinates of a point do."""
    VALUES = auto()
    """Several names that each have one value on their line."""
    TESTS = auto()
    """The number of tests, where the input does not give it."""
    EDGES = auto()
    TREE = auto()
    """Edges, of which there is one less than some count."""


class Wording(NamedTuple):
    pattern: str
    subject: Subject = Subject.NOTHING
    conditions: tuple[str, ...] = ()
    unless: str = ""
    """It means something else in a statement in which this is found."""
    is_guess: bool = False


_AMOUNT = rf"(?:§++|(?!(?:an?|single|en|ett|une?)\b){NUMBER})"
_LOW, _HIGH = rf"(?P<low>{_AMOUNT})", rf"(?P<high>{_AMOUNT})"
_NOT = r"(?:(?:does|do|will|would|shall) not|(?:does|do|wo)n\Wt|never|not|no)"
_AT_MOST = (
    rf"(?:at most|up to|(?:less|smaller) than or equal to|{_NOT} exceed(?:s|ing)?|bounded by"
    rf"|{_NOT} (?:be )?(?:more|greater|larger|bigger|longer) than|högst|max|au plus|au maximum)"
)
_AT_LEAST = (
    rf"(?:at least|greater than or equal to|{_NOT} (?:less|smaller|fewer) than|minst|au moins)"
)
_INCLUSIVE = r"(?:,? \(?(?:both )?(?:inclusive|included|inklusive|inclus)\)?)?"
_RANGE = (
    r"(?:between|mellan|entre|(?:ranging |in the range )?from|in the range(?: of)?)"
    rf" {_LOW} (?:{AND}|to|through) {_HIGH}{_INCLUSIVE}"
)
_END = (
    r"(?=$|[.;:)]|,(?! ?exclu)| [-–—]| \((?!exclu)"
    rf"| (?:{AND}|with|which|that|where|each|respectively|\w+ing|qui|som|pour)\b)"
)
"""A bound must end here, and not go on as in "at most 3 times m"."""
_ABSOLUTE = r"(?:absolute values?|magnitude)"

_CASE = r"(?:lower|small|upper|capital)[- ]?(?:case)?"
LETTER_CLASSES = {
    rf"{_CASE} (?:and/or|and|or) {_CASE}": "a-zA-Z",
    r"lower[- ]?case|small|små": "a-z",
    r"upper[- ]?case|capital|stora": "A-Z",
}
"""What goes before "letters"."""
NAMED_LETTERS = {
    r"(?:decimal )?digits|siffror|chiffres": "0-9",
    r"lettres minuscules": "a-z",
    r"lettres majuscules": "A-Z",
    r"zero(?:e?s)? and ones|ones and zeroe?s": "01",
    r"underscores?": "_",
    r"hyphens?|dash(?:es)?": r"\-",
    r"question marks?": "?",
    r"(?:round )?parentheses|round brackets": "()",
}
_LANGUAGE = r"(?:(?:english|latin|engelska|ascii) )?"
_ALPHABET = r"(?: (?:of|from|in) the (?:english|latin) alphabet)?"
_CLASS = rf"{_LANGUAGE}(?:{'|'.join(LETTER_CLASSES)}) {_LANGUAGE}(?:alphabet )?{LETTER}{_ALPHABET}"
_ONE = r"(?:¤++|§++)"
SPAN = (
    rf"(?:(?:from|från) )?{_ONE}(?: ?[-–…] ?| (?:to|through|till) ){_ONE}|between {_ONE} and {_ONE}"
    r"|¤++, ¤++, (?:§++|\.\.\.),? (?:or |and )?¤++"
)
"""A range of letters."""
_CHOICE = (
    rf"(?:(?:the|an?|en) )?(?:\w+ kinds of )?"
    rf"(?:{_CLASS}(?: (?:{SPAN}|¤++))?|(?:{LETTER} )?(?:{SPAN}|{_ONE}s?)"
    rf"|{'|'.join(NAMED_LETTERS)})(?: {LETTER})?(?: \([^()]{{0,60}}\))?"
)
_JOINT = rf"(?:,? (?:and/or|{AND}|{OR}) |, |,(?=¤))"
_CHOICES = (
    rf"(?P<choices>(?>{_CHOICE}(?:{_JOINT}{_CHOICE})*))(?: only)?"
    rf"(?!{_JOINT}(?!(?:and|has|have|is|are|its|the|of|each|where|which|with|\w+ing|har)\b))"
    r"(?=$|[.,;:)]| [-–—(]| (?:and|with|of length|each|that|which|where|\w+ing)\b)"
)
"""All of them: a list that goes on with something unknown, such as spaces, is not read."""
_ONLY = r"(?:(?:only|solely|entirely|just|endast|bara|uniquement) )?"
_MADE_OF = (
    rf"{_ONLY}(?:consist(?:s|ing)?|composed|made(?: up)?|består|composée?s?) {_ONLY}(?:of|av|de)"
    rf" {_ONLY}|{_ONLY}(?:contain(?:s|ing)?|innehåller|innehålla) {_ONLY}"
)
_LETTERS_LONG = (
    rf"(?= (?:{_CLASS}|{LETTER})(?! after))(?: (?:characters|letters|tecken)(?: l[oå]ng)?)?"
)
_LENGTH = r"(?:(?:of|with|has|have|having) (?:an? )?lengths?(?: of)?|(?:whose|its) length(?: is)?)"
_LENGTH_OF = (
    rf"(?:the )?lengths? of (?:the |each |every )?(?:{STRING} ?)?(?P<who>{RUN})?(?: \(?≶++\)?)?"
    r" ?(?:is |are )?(?:each |both |all )?"
)

_IN_ALL_TESTS = rf"(?:over|for|across|in|among|from|of) all (?:the )?(?:§++ )?{TEST}"
_WHOLE = rf"(?:,? (?P<whole>{_IN_ALL_TESTS}|in (?:the|one|a single) (?:input|test|file)),?)?"
_OTHER_SUM = r"(?: and (?:the )?sum of (?:all )?(?P<other>§++))?"
_SUM = (
    rf"(?:the )?(?:total )?sum of (?:all )?(?:the )?(?:values (?:of )?)?(?P<term>§++){_OTHER_SUM}"
)
_TOTAL_LENGTH = (
    r"(?:the )?(?:total length|sum of (?:the )?lengths?) of (?:all )?(?:the )?(?:given |input )?"
    rf"(?:{STRING} ?)?(?P<who>§++)?"
)
_LIMIT = rf" ?(?:both |each )?(?:is |are |will be )?{_AT_MOST} {_HIGH}"

_DISTINCT = (
    r"(?:pairwise |mutually )?(?:distinct|different|unique|olika|unika|distincte?s|uniques)\b"
)
_NOT_FROM = r"(?! (?:from|than|within|in each|for each|across|among))"
_THE_SAME = r"(?:(?:are|will be) (?:the same|equal|identical)|coincide)(?=\.|$)"
_ORDER = r"(?:(?:sorted|given|listed) )?in (?:{}) order(?! (?:of|by))"

_EDGE = r"(?:edges?|roads?|links?|connections?|bridges?|flights?|cables?)"
_VERTEX = r"(?:vert(?:ex|ices)|nodes?|cit(?:y|ies)|towns?|rooms?|computers?|islands?|stations?)"
_LOOPS = r"(?:self[- ]?)?loops?"
_REPEATS = rf"(?:multiple|multi-?|parallel|duplicate|double|repeated) ?{_EDGE}"
_LACKS = rf"(?:no|without|neither|{_NOT} (?:contain|have|has)(?: any)?)"
_NOR = r",? (?:and|or|nor)(?: no)? "
_AT_MOST_ONE_EDGE = (
    rf"(?:at most|no more than) one {_EDGE} (?:between|connecting) (?:any|each|every)"
    rf" (?:two|pair of) {_VERTEX}|each pair of {_VERTEX} is connected by at most one {_EDGE}"
)
_DIRECTED = r"\b(?:directed|one-way|unidirectional|riktad|orienté)"
_MAY_LOOP = rf"\b(?:may|can|possibly)\b[^.]*\b{_LOOPS}"
_TREE = r"\b(?:forms? )?(?:(?:an?|the|this) (?:[\w-]+ ){0,2}tree|ett träd|un arbre)\b"
_GRAPH = r"(?=[\w ,-]{0,40}\bgraph)"
_SIMPLE = (
    rf"{_LACKS} (?:{_LOOPS}{_NOR}{_REPEATS}|{_REPEATS}{_NOR}{_LOOPS})"
    rf"|simple{_GRAPH}|(?<=graph is )simple"
)

WORDINGS = (
    # These only sound like rules.
    Wording(rf"the number of {_DISTINCT}|unique ligne|exactly §++(?= (?:{NUMERAL}|lines))"),
    Wording(r"not necessarily (?:\w+ )?\w+|possibly (?:equal|the same)"),
    Wording(
        rf"(?:may|can|might) (?:also )?(?:be|contain|have) (?:{_LOOPS}|{_REPEATS}|duplicates)"
        rf"(?:{_NOR}(?:{_LOOPS}|{_REPEATS}))?"
    ),
    Wording(r"(?:may|can|might) be empty|possibly empty", Subject.WORDS, ("0 <= len({x})",)),
    Wording(rf"each test contains multiple {TEST}|description of (?:the )?{TEST} follows"),
    # Totals.
    Wording(rf"{_AT_MOST} {_HIGH} {TEST}", Subject.TESTS, ("1 <= {x} <= {high}",)),
    *(
        Wording(pattern, subject, ("{total} <= {high}",))
        for total, subject in ((_SUM, Subject.NOTHING), (_TOTAL_LENGTH, Subject.WORDS))
        for pattern in (
            rf"{total}{_WHOLE}{_LIMIT}{_END}",
            rf"{total}{_LIMIT} (?P<whole>{_IN_ALL_TESTS})",
        )
    ),
    # Lengths, decimals and other bounds.
    *(
        Wording(pattern, Subject.WORDS, (condition,))
        for bound, condition in (
            (_RANGE, "{low} <= len({x}) <= {high}"),
            (rf"{_AT_LEAST} {_LOW} and {_AT_MOST} {_HIGH}", "{low} <= len({x}) <= {high}"),
            (rf"an odd number {_RANGE}", "{low} <= len({x}) <= {high} and len({x}) % 2 == 1"),
            (rf"{_AT_MOST} {_HIGH}", "len({x}) <= {high}"),
            (rf"{_AT_LEAST} {_LOW}", "{low} <= len({x})"),
            (rf"(?:exactly )?{_HIGH}", "len({x}) == {high}"),
        )
        for pattern in (
            rf"(?:{_LENGTH} |{_LENGTH_OF}){bound}{_END}",
            rf"(?:(?:of|with|has|have|is|are) |(?:{_MADE_OF})){bound}{_LETTERS_LONG}",
        )
    ),
    Wording(rf"{_HIGH}-(?:character|letter)(?= {STRING})", Subject.WORDS, ("len({x}) == {high}",)),
    Wording(
        r"^(?P<who>§++ and §++) have (?:equal lengths?|the same length)\b",
        Subject.WORDS,
        ("len({u}) == len({v})",),
    ),
    Wording(r"non-?empty", Subject.WORDS, ("1 <= len({x})",)),
    Wording(
        rf"(?:{_AT_MOST}|exactly|with|has) {_HIGH} (?:decimals|decimaler|décimales"
        r"|decimal (?:places|digits)|digits? after the (?:decimal point|decimal|point|comma))",
        Subject.REALS,
        ("decimals({x}) <= {high}",),
    ),
    Wording(
        rf"(?:real|decimal|floating[- ]point)(?= {NUMERAL})|flyttal|reella|réels?",
        Subject.NUMBERS,
        ("decimals({x}) <= {decimals}",),
    ),
    *(
        Wording(pattern, Subject.NUMBERS, ("abs({x}) <= {high}",))
        for pattern in (
            rf"{_AT_MOST} {_HIGH} (?:in|by) {_ABSOLUTE}",
            rf"(?:of|with|have|has|whose) (?:an )?{_ABSOLUTE} (?:is |of )?"
            rf"{_AT_MOST} {_HIGH}{_END}",
        )
    ),
    Wording(
        rf"^all (?:input )?{NUMERAL}(?: in (?:the )?input)? are (?:integers )?{_RANGE}{_END}",
        Subject.ALL_NUMBERS,
        ("{low} <= {x} <= {high}",),
        unless=r"\b(?:lines?|rows?) (?:contains?|has)",
    ),
    Wording(rf"{_RANGE}{_END}", Subject.NUMBERS, ("{low} <= {x} <= {high}",)),
    Wording(rf"{_AT_MOST} {_HIGH}{_END}", Subject.NUMBERS, ("{x} <= {high}",)),
    Wording(rf"{_AT_LEAST} {_LOW}{_END}", Subject.NUMBERS, ("{low} <= {x}",)),
    Wording(
        rf"(?:strictly )?(?:less|smaller) than {_HIGH}{_END}", Subject.NUMBERS, ("{x} < {high}",)
    ),
    Wording(
        rf"(?:strictly )?(?:greater|larger) than {_LOW}{_END}", Subject.NUMBERS, ("{low} < {x}",)
    ),
    Wording(r"non-?negative|icke-?negativ\w*", Subject.NUMBERS, ("0 <= {x}",)),
    Wording(r"positiv[eta]?\b(?! or)", Subject.NUMBERS, ("0 < {x}",)),
    Wording(r"non-?zero", Subject.NUMBERS, ("{x} != 0",)),
    Wording(rf"even(?= {NUMERAL}|{_END})|jämnt(?!\w| antal)", Subject.NUMBERS, ("{x} % 2 == 0",)),
    Wording(rf"odd(?= {NUMERAL}|{_END})|udda(?! antal)", Subject.NUMBERS, ("{x} % 2 == 1",)),
    Wording(
        rf"(?:divisible by|multiples? of) {_HIGH}{_END}", Subject.NUMBERS, ("{x} % {high} == 0",)
    ),
    Wording(rf"primes?(?= {NUMERAL}| §|{_END})", Subject.NUMBERS, ("prime({x})",)),
    # Letters and tokens.
    Wording(
        rf"(?:is|are|be|either|antingen|one of:?) (?:either )?{_CHOICES}",
        Subject.TOKENS,
        ("{x} in {tokens}",),
    ),
    Wording(rf"(?:is|are) {_CHOICES}", Subject.LETTERS, ("{x} in [{letters}]", "len({x}) == 1")),
    Wording(
        rf"(?:is|are) (?:either |one of (?:the following {LETTER}: )?)?{_CHOICES}",
        Subject.WORDS,
        ("{x} in [{letters}]",),
    ),
    Wording(
        rf"(?:{_MADE_OF}|of |(?=[\w ]*{_CLASS})){_CHOICES}", Subject.WORDS, ("{x} in [{letters}]",)
    ),
    Wording(
        rf"(?:each|every|all)(?: (?:{LETTER}|cell|square|entry)"
        rf"(?: (?:of|in) (?:each of )?(?:the )?(?:{STRING} ?)?(?P<who>{RUN})?)?"
        r"| of (?:which|them))?"
        rf" ?(?:is |are |being )?(?:either |one of )?{_CHOICES}",
        Subject.WORDS,
        ("{x} in [{letters}]",),
    ),
    Wording(rf"{LETTER},? (?:either )?(?=¤){_CHOICES}", Subject.WORDS, ("{x} in [{letters}]",)),
    Wording(r"digit(?= (?:sequence|string))", Subject.WORDS, ("{x} in [0-9]",)),
    Wording(rf"binary(?= {STRING})", Subject.WORDS, ("{x} in [01]",)),
    Wording(
        r"(?:regular|balanced|correct|valid) (?:bracket|parenthes[ie]s) (?:sequence|string)",
        Subject.WORDS,
        ("{x} in [()]", "balanced({x})"),
    ),
    # Lists.
    Wording(
        rf"^(?P<who>{RUN}) (?:is|are) (?:a |both )?permutations? of"
        rf" (?:(?:size|length) §++|the {NUMERAL} {_RANGE}|\{{?§++\}}?)",
        Subject.LISTS,
        ("permutation({x})",),
    ),
    Wording(
        rf"permutation of (?:the )?(?:{NUMERAL} )?(?:{_RANGE}|§++)",
        Subject.LIST,
        ("permutation({x})",),
    ),
    Wording(r"permutation\b(?! of (?!length|size))", Subject.LIST, ("permutation({x})",)),
    Wording(_DISTINCT + _NOT_FROM, Subject.LIST, ("distinct({x})",)),
    Wording(_DISTINCT + _NOT_FROM, Subject.ROW, ("distinct({names})",)),
    Wording(_DISTINCT + _NOT_FROM, Subject.VALUES, ("{unequal}",)),
    Wording(
        rf"no two (?:of the )?(?:(?P<who>{RUN})|{NUMERAL}|{STRING}) {_THE_SAME}",
        Subject.LIST,
        ("distinct({x})",),
    ),
    Wording(
        rf"no two (?:of the )?(?:points|pairs) {_THE_SAME}", Subject.ROW, ("distinct({names})",)
    ),
    Wording(
        r"no two \w+ (?:will )?(?:have|share) (?:the same|equal) (?:value of )?(?P<who>§++)"
        r"(?:[ -](?:value|coordinate)s?)?(?=\.|$)",
        Subject.LIST,
        ("distinct({x})",),
    ),
    Wording(_ORDER.format("non-?decreasing|ascending|sorted"), Subject.LIST, ("sorted({x})",)),
    Wording(
        _ORDER.format("(?:strictly )?increasing|strictly ascending") + "|strictly increasing",
        Subject.LIST,
        ("sorted({x})", "distinct({x})"),
    ),
    Wording(_ORDER.format("non-?increasing|descending"), Subject.LIST, ("{x}[i] >= {x}[i + 1]",)),
    Wording(_ORDER.format("(?:strictly )?decreasing"), Subject.LIST, ("{x}[i] > {x}[i + 1]",)),
    # Graphs.
    Wording(_TREE, Subject.TREE, ("tree({u}, {v})",)),
    # Many statements speak of n - 1 roads, and leave it to the reader that they are a tree.
    Wording(LINES, Subject.TREE, ("tree({u}, {v})",), unless=_TREE, is_guess=True),
    Wording(
        _SIMPLE,
        Subject.EDGES,
        ("simple({u}, {v})",),
        unless=_DIRECTED,
    ),
    Wording(
        _SIMPLE,
        Subject.EDGES,
        ("{u} != {v}", "distinct({u}, {v})"),
    ),
    Wording(
        rf"{_LACKS} {_LOOPS}|(?:connects|joins|between) two (?:different|distinct) {_VERTEX}",
        Subject.EDGES,
        ("{u} != {v}",),
    ),
    Wording(
        rf"{_LACKS} {_REPEATS}|{_AT_MOST_ONE_EDGE}"
        rf"|no two {_EDGE} connect the same pair of {_VERTEX}",
        Subject.EDGES,
        ("simple({u}, {v})",),
        unless=f"{_DIRECTED}|{_MAY_LOOP}",
    ),
    Wording(
        rf"(?<!strongly )connected{_GRAPH}|(?:graph|network) is connected|(?<=simple and )connected"
        rf"|(?:route|path) between (?:any|every) (?:two|pair of) {_VERTEX}"
        rf"|(?:possible to|can) (?:reach|(?:get|travel|go) from) (?:any|every|each) {_VERTEX}"
        r" (?:from|to) (?:any|every) other"
        r"|(?:one can travel between any two \w+|any two (?:different )?\w+ are connected"
        r"|any \w+ can be reached from any other \w+)"
        r"(?: (?:by|using|through) (?:\w+ing |the |some number of )?\w+)?(?=\.|$)",
        Subject.EDGES,
        ("connected({u}, {v})",),
        unless=_DIRECTED,
    ),
    Wording(
        rf"directed acyclic graph|{_LACKS} directed cycles", Subject.EDGES, ("acyclic({u}, {v})",)
    ),
)
