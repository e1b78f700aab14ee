"""Makes an interactor of a `tester`, which wants to start the solver itself.

    solver ══ worker ══ cat, cat ══ tester

The command that the tester gets only passes lines on. So the solver has its own sandbox, limits
and figures, and cannot read the input's hidden part. A tester that starts the solver a second
time, for a further score, finds that it ends at once; what it then says is ignored.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from pipeline.execution.launching.conversation import Conversation, Party
from pipeline.execution.machine import Machine
from pipeline.model.dialogue import Dialogue
from pipeline.model.verdict import Finding
from pipeline.problems.checkers.scores import read_atcoder_score
from pipeline.problems.input import Input
from pipeline.problems.program import ProblemProgram
from pipeline.problems.protocols.referee import Pass

# The conversation moves to the descriptors 3 and 4. Descriptor 6 is held by the `cat` that feeds
# the solver, so that the script outlasts it and no last reply is lost. The script exits with 0 if
# the solver is to run to its own end, which is unless it has been rejected.
#
# An early contest's tester wants the input's name before the command, and starts nothing without.
# Some testers reject with a reason and no score. One that panics, with 101, has rejected nothing.
_START = b"""
exec 3<&0 4>&1
lead() {
    : >said.txt
    { "$@" sh pass-on.sh 6>&1 <input.txt >/dev/null 2>>said.txt; echo $? >status; } | cat
}
lead "$1"
[ -e started ] || lead "$1" input.txt
sed '/^started again$/,$d' said.txt >first.txt
if [ -e started ] && [ "$(cat status)" -le 1 ] && grep -q '[[:alpha:]]' first.txt; then
    grep -qi 'score.*[0-9]' first.txt || printf '\\nScore = 0\\n' >>first.txt
fi
cat first.txt >&2
grep -q '^Score = ' first.txt || exit 1
! { grep -qx 'Score = 0' first.txt && grep -v '^Score = ' first.txt | grep -q '[^[:space:]]'; }
"""
_PASS_ON = b"""
if [ -e started ]; then printf '\\nstarted again\\n' >>said.txt; exit; fi
: >started
exec 5<&0
cat <&5 >&4 2>/dev/null &
exec cat <&3 5<&- 6>&- 2>/dev/null
"""


def as_interactor(tester: ProblemProgram) -> ProblemProgram:
    language = replace(tester.source.language, run=("sh", "start.sh", "{binary}"))
    files = {"start.sh": _START, "pass-on.sh": _PASS_ON}
    return replace(tester, source=replace(tester.source, language=language), files=files)


@dataclass
class TesterReferee:
    """`tester` has been through `as_interactor`."""

    tester: ProblemProgram
    machine: Machine
    name: str = "interactive"

    def passes(self, input: Input, solver: Party, dialogue: Dialogue) -> Iterator[Pass]:
        interactor = self.tester.party(self.machine, files={"input.txt": input.data})
        talk = self.machine.converse(solver, interactor, dialogue, accepting=(0,))
        reading = partial(self.machine.reading, interactor, talk.solver.stdout, talk.interactor)
        yield Pass(talk.solver, talk.interactor.stdout, partial(self._read, talk), talk, reading)

    def self_test(self, input: Input, answer: bytes | None) -> list[str]:
        """Builds the tester, so that one that does not build is reported once."""
        self.tester.party(self.machine)
        return []

    def _read(self, talk: Conversation) -> Finding:
        return read_atcoder_score(self.tester.title, self.tester.unstopped(talk.interactor).stderr)
