"""`gen` makes the inputs, and `vis` or `tester` scores the outputs."""

from dataclasses import dataclass
from functools import cached_property

from pipeline.execution.machine import Machine
from pipeline.files.text import clean
from pipeline.model.cases import stored_digest
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Execution
from pipeline.model.verdict import Finding
from pipeline.problems.ahc.reading import read_score
from pipeline.problems.ahc.tester import TesterReferee
from pipeline.problems.checkers.tokens import WRONG_ANSWER
from pipeline.problems.interface import GARBAGE, Family, OpenProblem, output_text
from pipeline.problems.program import ProblemProgram
from pipeline.problems.protocols.referee import Referee

FAMILY = "gen"

_FIRST_INPUT = "in/0000.txt"
_PICTURES = ("vis.html", "out.svg")


@dataclass(frozen=True)
class AhcDefinition:
    """With a `tester`, the problem is interactive."""

    gen: ProblemProgram
    vis: ProblemProgram | None
    tester: ProblemProgram | None

    @cached_property
    def digest(self) -> str:
        return stored_digest([each and each.identity for each in (self.gen, self.vis, self.tester)])

    def open(self, machine: Machine) -> "AhcProblem":
        return AhcProblem(self, machine)


class AhcProblem(OpenProblem[bytes]):
    counts_seeds = True

    def __init__(self, tools: AhcDefinition, machine: Machine) -> None:
        self._tools, self._machine = tools, machine
        self.families = {FAMILY: Family(FAMILY, "what the tools' gen makes of each seed", None)}
        self.way = "interactive" if tools.tester else "batch"

    def load(self, data: bytes, answer: bytes | None = None, case: str = "") -> bytes:
        return clean(data)

    def render(self, instance: bytes) -> bytes:
        return instance

    def size(self, instance: bytes) -> int:
        return len(instance.split())

    def generate(self, family: str, size: int | None, seed: int) -> bytes:
        if family != FAMILY:
            raise KeyError(family)
        gen, files = self._tools.gen, {"seeds.txt": b"%d\n" % seed, "in/": b""}
        run = gen.succeeded(gen.run(self._machine, b"", ["seeds.txt"], files, [_FIRST_INPUT]))
        if _FIRST_INPUT not in run.files:
            raise JudgeError(f"{gen.title} wrote no {_FIRST_INPUT}", run.stderr)
        return clean(run.files[_FIRST_INPUT])

    def check(self, instance: bytes, output: bytes) -> Finding:
        finding = self._score(instance, output)
        # Where less is better, an invalid output that passed for a score of 0 would win.
        if finding.score == 0 and self._score(instance, GARBAGE).score == 0:
            return Finding(WRONG_ANSWER, "Score = 0, which is how vis rejects an output")
        return finding

    def referee(self, instance: bytes) -> Referee:
        assert self._tools.tester
        return TesterReferee(self._tools.tester, self._machine, instance)

    def visualise(self, instance: bytes, output: bytes) -> bytes | None:
        left = self._run_vis(instance, output, *_PICTURES).files
        return next((left[name] for name in _PICTURES if name in left), None)

    def self_test(self, instance: bytes) -> list[str]:
        """Builds the tool that judges, so that one that does not build is reported once."""
        if self._tools.tester:
            self._tools.tester.party(self._machine)
            return []
        run = self._run_vis(instance, GARBAGE)
        return ["vis crashes on a malformed output, so that will get JE"] if run.status else []

    def _score(self, instance: bytes, output: bytes) -> Finding:
        run, vis = self._run_vis(instance, output), self._tools.vis
        assert vis
        return read_score(vis.title, vis.succeeded(run).stdout, run.stderr)

    def _run_vis(self, instance: bytes, output: bytes, *collect: str) -> Execution:
        if not self._tools.vis:
            raise JudgeError("these tools have no vis, so a saved output cannot be judged")
        # Rust reads a file as a string only if it is UTF-8, and vis would blame the file's name.
        text = output_text(output).decode(errors="replace").encode()
        files = {"input.txt": instance, "output.txt": text}
        return self._tools.vis.run(self._machine, b"", list(files), files, collect)
