"""The reducers that serve every form of problem: over a generator's draws, and over raw text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from generators.reduce import draws, text
from generators.rows import Rows, join, split
from pipeline.problems.input import Input, Provenance
from pipeline.problems.parts import Candidate, Reducer
from pipeline.problems.problem import Problem
from pipeline.problems.reducers.views import ViewReducer

_MANY_DRAWS = 60


@dataclass(frozen=True)
class DrawReducer:
    """Runs an input's generator again, with fewer and smaller random draws."""

    problem: Problem
    simplify: Callable[[draws.Draws], Iterator[draws.Draws]]

    def propose(self, input: Input) -> Iterator[Candidate]:
        if input.origin and (made := _draws_of(self.problem, input)):
            steer = self.problem.generators[input.origin.family].steer
            yield from (partial(steer, input.origin, each) for each in self.simplify(made))


def reducers_of(problem: Problem) -> list[Reducer]:
    """The problem's own come first, since they know the most."""

    def rows(input: Input) -> Rows | None:
        return (split(input.data) or None) if _may_edit(problem, input) else None

    def edited(rows: Rows) -> Input:
        return Input(join(rows), Provenance.EDITED)

    return [
        *problem.reducers,
        *(DrawReducer(problem, each) for each in draws.PASSES),
        *(ViewReducer(rows, each, edited) for each in text.PASSES),
    ]


def shrink_advice(problem: Problem, input: Input, needs_answers: bool = True) -> str:
    """What the user could add so that this input shrinks further, if anything."""
    remedies = problem.remedies
    if problem.reducers or _may_edit(problem, input):
        if not needs_answers or problem.oracle.can_answer_changes(input):
            return ""
        return f"add {remedies.reference}, so that smaller inputs have answers"
    add = f"add {remedies.validator}, so that lines and numbers can be taken out"
    if not input.origin:
        return add
    made = _draws_of(problem, input)
    if sum(draw.value == draw.simplest for draw in made) > max(_MANY_DRAWS, 0.8 * len(made)):
        return f"if the generator prints a fixed number of tests, draw that too, or {add}"
    has_size = input.origin.size is not None
    if len(made) > has_size:  # The size counts as a draw.
        return ""
    sized = "" if has_size else "give the generator a {size} with --gen, or "
    return f"{sized}{remedies.draws}, or {add}"


def _may_edit(problem: Problem, input: Input) -> bool:
    """Where every rule is stated exactly, the reducers that know them leave nothing to guess."""
    return not problem.validity.is_exact and problem.validity.guards_reductions(input)


def _draws_of(problem: Problem, input: Input) -> draws.Draws:
    return problem.generators[input.origin.family].draws(input.origin) if input.origin else ()
