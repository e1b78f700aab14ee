"""What a step of triage found, and the line of text that the store keeps of it."""

from dataclasses import dataclass

_WARNING = " [warning]"


@dataclass(frozen=True, slots=True)
class StepFinding:
    step: str
    text: str
    warns: bool = False
    """It casts doubt on a failure that stands, so the user is told without having to ask."""

    def __str__(self) -> str:
        return f"{self.step}: {self.text}{_WARNING if self.warns else ''}"

    @classmethod
    def parse(cls, line: str) -> "StepFinding":
        step, _, text = line.partition(": ")
        return cls(step, text.removesuffix(_WARNING), text.endswith(_WARNING))
