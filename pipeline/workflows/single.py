"""One case at a time, in this process: `check`, `gen` and `solve`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from pipeline.files.text import clean, read_file
from pipeline.model.cases import TINY, Case
from pipeline.model.errors import InvalidInput, JudgeError, NoReference, UserError, suggest
from pipeline.model.facts import Limits
from pipeline.model.verdict import Finding, Verdict
from pipeline.planning.catalogue import Catalogue
from pipeline.problems.interface import OpenProblem, make_instance
from pipeline.problems.loaded import LoadedProblem
from pipeline.settings.units import sizes_text

if TYPE_CHECKING:
    from pipeline.execution.machine import Machine

_DEFAULT_SIZE = 10
_PATIENCE = 20
"""`solve` is asked for an answer, not a verdict, so it allows this multiple of the time limit."""


def open_machine(catalogue: Catalogue) -> Machine:
    from pipeline.execution.launching.sandbox import choose_isolation
    from pipeline.execution.machine import Machine

    return Machine(choose_isolation(catalogue.config.values.sandbox))


@contextmanager
def open_problem(catalogue: Catalogue, loaded: LoadedProblem) -> Iterator[OpenProblem[Any]]:
    """One that runs no programs starts quicker without a machine for them."""
    with ExitStack() as stack:
        machine = stack.enter_context(open_machine(catalogue)) if loaded.runs_programs else None
        yield loaded.definition.open(cast("Machine", machine))


def read_instance(
    problem: OpenProblem[Any],
    loaded: LoadedProblem,
    path: Path,
    answer: Path | None = None,
    output: Path | None = None,
) -> Any:
    """A file that is one of the problem's own tests brings its answer and its flags along."""
    test = next((each for each in loaded.tests if each.input.resolve() == path.resolve()), None)
    if answer is None and test:
        answer = test.answer
    elif answer is None and path.suffix == ".in" and path.with_suffix(".ans").is_file():
        answer = path.with_suffix(".ans")
    if answer and output and loaded.reference and answer.resolve() == output.resolve():
        answer = None  # An output is no witness to itself.
    try:
        data = read_file(path)
        return problem.load(data, read_file(answer) if answer else None, test.name if test else "")
    except InvalidInput as error:
        raise UserError(f"{path}: {error}") from None


def check(
    catalogue: Catalogue, loaded: LoadedProblem, input: Path, output: Path, answer: Path | None
) -> tuple[Finding, str]:
    """The finding and a hint. A person saved this answer, so its encoding is forgiven."""
    with open_problem(catalogue, loaded) as problem:
        _require_one_output(problem, loaded, "judge")
        instance = read_instance(problem, loaded, input, answer, output)
        data = clean(read_file(output))
        try:
            problem.self_test(instance)
            finding = problem.check(instance, data)
        except NoReference as error:
            raise UserError(f"{input}: {error}") from None
        return finding, problem.hint(instance, data) if finding.reason else ""


def _require_one_output(problem: OpenProblem[Any], loaded: LoadedProblem, verb: str) -> None:
    if problem.way in ("interactive", "multi-pass"):
        raise UserError(
            f"{loaded.name} is {problem.way}, so there is no single output to {verb}; to run a"
            f" solver on one input, use `hardcase grade {loaded.argument} SOLVER --tests FILE`"
        )


def with_family(catalogue: Catalogue, loaded: LoadedProblem, family: str) -> LoadedProblem:
    """A family that the problem lacks may be one of the format that `stress` drafts for it."""
    with open_problem(catalogue, loaded) as problem:
        known = {*problem.families, *(test.group for test in loaded.tests)}
        if family in known or not (loaded.runs_programs and problem.validates):
            return loaded
    from pipeline.problems.formatted.drafting import with_draft

    with open_machine(catalogue) as machine:
        return with_draft(loaded, machine)


def generate(
    problem: OpenProblem[Any],
    loaded: LoadedProblem,
    family: str,
    size: int | None,
    seed: int,
    form: str | None,
) -> bytes:
    """The input of a recipe. For a group of tests, such as the samples, the seed picks one."""
    if family in problem.families:
        if form is not None:
            if form not in problem.forms:
                raise UserError(f"no form is called '{form}'; {suggest(form, problem.forms)}")
            seed += list(problem.forms).index(form) - seed % len(problem.forms)
        size = _checked_size(family, problem.families[family].sizes, size)
    elif family == TINY and problem.tiny_cases:
        sizes = range(min(problem.tiny_cases), max(problem.tiny_cases) + 1)
        size = _checked_size(family, sizes, size)
        if size is not None and seed >= (count := problem.tiny_cases[size].count):
            raise UserError(f"the tiny cases of size {size} have the seeds 0 to {count - 1}")
    else:
        return problem.render(_pick_test(problem, loaded, family, size, seed))
    return problem.render(make_instance(problem, Case(family, family, size, seed), {}))


def _checked_size(family: str, sizes: range | None, size: int | None) -> int | None:
    if sizes is None:
        return None
    if size is None:
        return min(max(_DEFAULT_SIZE, sizes[0]), sizes[-1])
    if size not in sizes:
        raise UserError(f"{family} has no case of size {size}; its sizes are {sizes_text(sizes)}")
    return size


def _pick_test(
    problem: OpenProblem[Any], loaded: LoadedProblem, group: str, size: int | None, seed: int
) -> Any:
    tests = [test for test in loaded.tests if test.group == group]
    if not tests:
        known = {*problem.families, *(test.group for test in loaded.tests)}
        raise UserError(f"no family is called '{group}'; {suggest(group, known)}")
    instances = [read_instance(problem, loaded, test.input) for test in tests]
    fitting = [instance for instance in instances if size in (None, problem.size(instance))]
    if not fitting:
        sizes = ", ".join(map(str, sorted({problem.size(instance) for instance in instances})))
        raise UserError(f"{group} has no case of size {size}; its sizes are {sizes}")
    return fitting[seed % len(fitting)]


def solve(
    catalogue: Catalogue, loaded: LoadedProblem, problem: OpenProblem[Any], instance: Any
) -> bytes:
    from pipeline.judging.trial import our_fault
    from pipeline.judging.verdicts import decide
    from pipeline.planning.finder import SolverFinder
    from pipeline.problems.builtin import REFERENCE

    _require_one_output(problem, loaded, "print")
    if not loaded.bundled and (not loaded.reference or any(problem.io_files)):
        if (answer := problem.answer(instance)) is None:
            raise UserError(f"{loaded.name} has no reference solver; name one with --ref")
        return answer
    source = loaded.reference or SolverFinder(catalogue, loaded).named(REFERENCE)[0].source
    assert source is not None
    cpu_s = _PATIENCE * (loaded.cpu_s or 1)
    limits = Limits(cpu_s, 2 * cpu_s, loaded.memory_mib, loaded.output_mib)
    with open_machine(catalogue) as machine, our_fault():
        execution = machine.run(source, problem.render(instance), limits)
    verdict, finding = decide(execution, limits, lambda _: Finding())
    if verdict is not Verdict.AC:
        raise JudgeError(f"the reference solver failed: {finding.message}", execution.stderr)
    return execution.stdout
