"""One case at a time, in this process: `check`, `gen` and `solve`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from pipeline.files.text import WIDE_TEXT, clean, is_wide_text, read_file
from pipeline.model.cases import EVERY, TINY, Case
from pipeline.model.errors import BrokenPromise, InvalidInput, JudgeError, UserError, suggest
from pipeline.model.facts import Limits
from pipeline.model.verdict import Finding, Verdict
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.no_effect import NoEffect, refuse
from pipeline.problems.builtin import REFERENCE
from pipeline.problems.input import Input
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.problem import Problem
from pipeline.settings.config import load_config
from pipeline.settings.request import ProblemOptions
from pipeline.settings.units import sizes_text

if TYPE_CHECKING:
    from pipeline.execution.machine import Machine

_DEFAULT_SIZE = 10
_TIME_FACTOR = 20
"""`solve` is asked for an answer, not a verdict, so it allows this multiple of the time limit."""


def check_output(
    problem: str,
    input: Path,
    output: Path,
    answer: Path | None,
    options: ProblemOptions,
    config: str | None,
) -> tuple[Finding, str]:
    """The finding, and a hint if the output is wrong."""
    catalogue = Catalogue(load_config(config, suites=False))
    loaded = catalogue.load(problem, options)
    with open_problem(catalogue, loaded) as opened, _naming(input):
        _require_one_output(opened, loaded, "judge")
        if answer and not opened.needs_answer:
            refuse([NoEffect("--answer", f"the checker of {loaded.name} takes no answer")])
        read, data = _read_input(opened, loaded, input, answer, output), clean(read_file(output))
        if is_wide_text(data):
            raise UserError(f"{output}: {WIDE_TEXT}")
        if opened.oracle.lacks_answer(read):
            raise UserError(f"{input}: {opened.checker.no_answer}")
        opened.self_test(read)
        finding = opened.check(read, data)
        if not finding.reason or opened.empty_is_right(read):
            return finding, ""
        return finding, opened.checker.hint(read, opened.answer_to_check(read), data)


def generate_input(
    problem: str,
    family: str,
    size: int | None,
    seed: int,
    form: str | None,
    options: ProblemOptions,
    config: str | None,
) -> bytes:
    """The input of a recipe. For a group of tests, such as the samples, the seed picks one."""
    catalogue = Catalogue(load_config(config, suites=False))
    loaded = _with_family(
        catalogue, catalogue.load(problem, replace(options, max_size=size)), family
    )
    with open_problem(catalogue, loaded) as opened:
        symmetries, tiny_cases = opened.symmetries, opened.tiny_cases if family == TINY else {}
        if form is not None and family not in opened.generators:
            refuse([NoEffect("--form", f"{family} is no generated family")])
        if family in opened.generators:
            if form is not None and form not in symmetries:
                raise UserError(f"no symmetry is called '{form}'; {suggest(form, symmetries)}")
            seed += 0 if form is None else symmetries.index(form) - seed % len(symmetries)
            size = _checked_size(family, opened.generators[family].sizes, size)
        elif family == EVERY and (every := opened.every_input):
            if not 0 <= seed < every.count:
                raise UserError(f"the inputs of {family} have the seeds 0 to {every.count - 1}")
        elif tiny_cases:
            size = _checked_size(family, range(min(tiny_cases), max(tiny_cases) + 1), size)
            if size is not None and seed >= (count := tiny_cases[size].count):
                raise UserError(f"the tiny cases of size {size} have the seeds 0 to {count - 1}")
        else:
            return _pick_test(opened, loaded, family, size, seed).data
        made = opened.input_of(Case(family, family, size, seed))
        with _naming(f"{family} with the seed {seed}"):
            opened.require_promise(made)
        return made.data


def solve_input(problem: str, input: Path, options: ProblemOptions, config: str | None) -> bytes:
    """The reference's answer."""
    catalogue = Catalogue(load_config(config, suites=False))
    loaded = catalogue.load(problem, options)
    with open_problem(catalogue, loaded) as opened, _naming(input):
        read = _read_input(opened, loaded, input)
        _require_one_output(opened, loaded, "print")
        if opened.reference:
            read.answer = None
        if opened.reference or not loaded.bundled:
            if (answer := opened.oracle.answer(read)) is None:
                raise UserError(f"{loaded.name} has no reference solver; name one with --ref")
            return answer
    return _run_bundled(catalogue, loaded, read)


def open_machine(catalogue: Catalogue) -> Machine:
    from pipeline.execution.launching.sandbox import choose_isolation
    from pipeline.execution.machine import Machine

    return Machine(choose_isolation(catalogue.config.values.sandbox))


@contextmanager
def open_problem(catalogue: Catalogue, loaded: LoadedProblem) -> Iterator[Problem]:
    """One that runs no programs starts quicker without a machine for them."""
    definition = loaded.definition
    with ExitStack() as stack:
        machine = stack.enter_context(open_machine(catalogue)) if definition.runs_programs else None
        yield definition.open(cast("Machine", machine))


def _read_input(
    problem: Problem,
    loaded: LoadedProblem,
    path: Path,
    answer: Path | None = None,
    output: Path | None = None,
) -> Input:
    """A file that is one of the problem's own tests brings its answer and its flags along."""
    test = next((each for each in loaded.tests if each.input.resolve() == path.resolve()), None)
    if answer is None and test:
        answer = test.answer
    elif answer is None and path.suffix == ".in" and path.with_suffix(".ans").is_file():
        answer = path.with_suffix(".ans")
    if answer and output and loaded.reference and answer.resolve() == output.resolve():
        answer = None  # An output is no witness to itself.
    with _naming(path):
        data = read_file(path)
        read = problem.load(data, read_file(answer) if answer else None, test.name if test else "")
        problem.require_promise(read)
    return read


@contextmanager
def _naming(input: Path | str) -> Iterator[None]:
    """Says which input is not legal."""
    try:
        yield
    except (InvalidInput, BrokenPromise) as error:
        raise UserError(f"{input}: {error}") from None


def _require_one_output(problem: Problem, loaded: LoadedProblem, verb: str) -> None:
    if not problem.is_batch:
        raise UserError(
            f"{loaded.name} is {problem.protocol.name}, so there is no single output to {verb}; to"
            " run a solver on one input, use"
            f" `hardcase grade {loaded.argument} SOLVER --tests FILE`"
        )


def _with_family(catalogue: Catalogue, loaded: LoadedProblem, family: str) -> LoadedProblem:
    """A family that the problem lacks may be one of the format that `stress` drafts for it."""
    with open_problem(catalogue, loaded) as problem:
        known = {*problem.generators, *(test.group for test in loaded.tests)}
    if family in known or loaded.bundled:
        return loaded
    from pipeline.planning.drafts import draft_now, kept_draft, with_draft
    from pipeline.planning.drafts.material import material_of

    material = material_of(loaded)
    with open_machine(catalogue) as machine:  # The last hunt's draft, however short its time was.
        return with_draft(loaded, kept_draft(material, 0) or draft_now(material, machine))


def _checked_size(family: str, sizes: range | None, size: int | None) -> int | None:
    if sizes is None:
        return None
    if size is None:
        return min(max(_DEFAULT_SIZE, sizes[0]), sizes[-1])
    if size not in sizes:
        raise UserError(f"{family} has no case of size {size}; its sizes are {sizes_text(sizes)}")
    return size


def _pick_test(
    problem: Problem, loaded: LoadedProblem, group: str, size: int | None, seed: int
) -> Input:
    tests = [test for test in loaded.tests if test.group == group]
    if not tests:
        known = {*problem.generators, *(test.group for test in loaded.tests)}
        raise UserError(f"no family is called '{group}'; {suggest(group, known)}")
    inputs = [_read_input(problem, loaded, test.input) for test in tests]
    fitting = [each for each in inputs if size in (None, problem.size(each))]
    if not fitting:
        sizes = ", ".join(map(str, sorted(set(map(problem.size, inputs)))))
        raise UserError(f"{group} has no case of size {size}; its sizes are {sizes}")
    return fitting[seed % len(fitting)]


def _run_bundled(catalogue: Catalogue, loaded: LoadedProblem, input: Input) -> bytes:
    from pipeline.judging.trial import our_fault
    from pipeline.judging.verdicts import decide
    from pipeline.planning.finder import SolverFinder

    source = SolverFinder(catalogue, loaded).named(REFERENCE)[0].source
    assert source is not None
    cpu_s = _TIME_FACTOR * (loaded.cpu_s or 1)
    limits = Limits(cpu_s, 2 * cpu_s, loaded.memory_mib, loaded.output_mib)
    with open_machine(catalogue) as machine, our_fault():
        execution = machine.run(source, input.data, limits)
    verdict, finding = decide(execution, limits, lambda _: Finding())
    if verdict is not Verdict.AC:
        raise JudgeError(f"the reference solver failed: {finding.message}", execution.stderr)
    return execution.stdout
