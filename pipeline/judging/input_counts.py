"""Counts what became of generated inputs, so that a run can say how few of them got through."""

from collections import Counter

LIKE_DISPUTED = "the problem's own programs treat it as they did disputed inputs"


class InputCounts:
    """Those of one task, or the sum over a solver's tasks."""

    def __init__(self) -> None:
        self.drawn = self.mutants = 0
        """Those that a solver ran on. An input with no recipe counts as a mutant."""
        self.invalid = 0
        """The draws that a validator refused."""
        self.refused = self.refused_mutants = 0
        """Those that the reference refused."""
        self.doubted = 0
        """Those that a hunt passed over, since they are `LIKE_DISPUTED`."""
        self.complaint = self.refusal = ""
        """An example of what a validator said, and of what the reference said."""
        self.sampled = 0
        self.branches = Counter[str]()
        """How many of the sampled inputs take each branch of the format."""

    @property
    def passed_over(self) -> int:
        return self.refused + self.refused_mutants + self.doubted

    def pass_over(self, refusal: str, is_mutant: bool = False) -> None:
        if refusal == LIKE_DISPUTED:
            self.doubted += 1
            return
        self.refusal = refusal
        self.refused_mutants += is_mutant
        self.refused += not is_mutant

    def add(self, other: "InputCounts") -> None:
        self.drawn += other.drawn
        self.mutants += other.mutants
        self.invalid += other.invalid
        self.refused += other.refused
        self.refused_mutants += other.refused_mutants
        self.doubted += other.doubted
        self.complaint = self.complaint or other.complaint
        self.refusal = self.refusal or other.refusal
        self.sampled += other.sampled
        self.branches.update(other.branches)
