"""A format as it travels to a worker."""

from dataclasses import dataclass

from pipeline.model.identity import digest_of


@dataclass(frozen=True, slots=True)
class FormatText:
    text: str
    title: str
    drafted: bool = False
    unconfirmed: bool = False
    """It was drafted from the statement, and no validator checks its inputs."""
    subtask: str = ""
    """If it is set, inputs that lie outside it are passed over."""
    stated: bool = False
    """It was drafted from the statement, so it knows rules that a validator may not check."""

    @property
    def digest(self) -> str:
        """Comments and blank lines change no case."""
        lines = (line.partition(" #")[0].rstrip() for line in self.text.split("\n"))
        kept = [line for line in lines if line and not line.lstrip().startswith("#")]
        return digest_of("format", lines=kept, subtask=self.subtask)
