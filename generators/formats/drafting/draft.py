"""A format in the making, and its text."""

from dataclasses import dataclass, field, replace

GUESSED = "# guessed"
UNREAD = "# unread:"
"""Opens a comment that holds a rule of the statement. It is a mark, as `GUESSED` is."""
WIDE = "10^1100"
HEADING = "# Check the lines that are marked against the statement, and then delete the marks."


@dataclass
class Draft:
    layout: list[str]
    kinds: list[str] = field(default_factory=list)
    """The conditions that make names words, tokens or decimals."""
    unbounded: list[str] = field(default_factory=list)
    """The numbers and lengths, as `n` and `len(s)`, that have no bounds among the conditions."""
    conditions: dict[str, bool] = field(default_factory=dict)
    """Each with whether it is only a guess."""

    def text(self) -> str:
        lines = [f"{line}  {GUESSED}" if guess else line for line, guess in self.conditions.items()]
        heading = [HEADING] if any(self.conditions.values()) else []
        return "\n".join([*heading, *self.layout, "where", *self.kinds, *lines]) + "\n"

    def with_guessed_kinds(self) -> "Draft":
        return replace(self, kinds=[], conditions=dict.fromkeys(self.kinds, True) | self.conditions)

    def loose_text(self, shortest: int = 0) -> str:
        """Its text, with bounds that refuse nothing for the names that have none yet."""
        lows = {n: shortest if n.startswith("len(") else f"-{WIDE}" for n in self.unbounded}
        return self.text() + "".join(f"{low} <= {name} <= {WIDE}\n" for name, low in lows.items())


def guessed_lines(text: str) -> set[int]:
    """The lines with either mark. Until there is none, the format may allow invalid inputs."""
    return {
        number
        for number, line in enumerate(text.split("\n"), 1)
        if (line.rstrip().endswith(GUESSED) and line.strip() != GUESSED)
        or line.lstrip().startswith(UNREAD)
    }


def marks_in(text: str) -> str:
    """The marks that a format has, for a message."""
    return " and ".join(f"`{mark.rstrip(':')}`" for mark in (GUESSED, UNREAD) if mark in text)


def letters_text(letters: str) -> str:
    """As it stands between brackets: runs of letters and digits become ranges."""
    runs: list[str] = []
    for letter in sorted(set(letters)):
        if runs and (runs[-1] + letter).isalnum() and ord(letter) == ord(runs[-1][-1]) + 1:
            runs[-1] += letter
        else:
            runs.append(letter)
    spelled = (f"{run[0]}-{run[-1]}" if len(run) > 3 else run for run in runs)
    return "".join(f"\\{each}" if each in ("-", "\\") else each for each in spelled)


def number_text(value: int) -> str:
    digits = str(abs(value))
    lead = digits.rstrip("0")
    zeros = len(digits) - len(lead)
    return f"{value // 10**zeros}e{zeros}" if zeros >= 4 and len(lead) < 3 else str(value)
