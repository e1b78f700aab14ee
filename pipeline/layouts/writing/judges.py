"""A package's input validators and its output validator, in the ICPC convention."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files as resources
from pathlib import PurePosixPath
from string import Template
from typing import NamedTuple

from generators.formats.errors import FormatError
from generators.formats.standalone.validator import validator_of
from pipeline.execution.machine import BuildError, Machine
from pipeline.layouts.writing import templates
from pipeline.layouts.writing.pairs import free_name
from pipeline.layouts.writing.records import Files, Test
from pipeline.layouts.writing.single_file import single_file
from pipeline.model.errors import InvalidInput, UserError
from pipeline.model.notices import notices
from pipeline.problems.checkers.comparing import ComparingChecker
from pipeline.problems.checkers.program import ICPC_ACCEPTED, CheckerProgram
from pipeline.problems.checkers.programs import ProgramChecker
from pipeline.problems.comparison.tokens import Spacing, TokenComparison
from pipeline.problems.definition import Definition
from pipeline.problems.input import Input
from pipeline.problems.problem import Problem
from pipeline.problems.program import ProblemProgram
from pipeline.problems.protocols.program import ProgramReferee
from pipeline.problems.validators.ctd.source import CTD
from pipeline.problems.validators.program import ProgramValidator

_CALLS = {
    "testlib": ("argv[1]", "output", "argv[2]"),
    "answer-first": ("argv[1]", "argv[2]", "output"),
}
"""Its first arguments, as both adapters name them."""


class Unwritable(UserError):
    def __init__(self, cause: str, remedy: str = "use --as tests") -> None:
        super().__init__(f"--as icpc: {cause}; {remedy}")


class OutputValidator(NamedTuple):
    files: Files
    """Empty for the format's default one."""
    flags: Sequence[str] = ()


@dataclass(frozen=True)
class Judges:
    """Before there are `tests`, a convention that takes one to tell is guessed."""

    definition: Definition
    problem: Problem
    tests: Sequence[Test] = ()

    def output_validator(self) -> OutputValidator:
        definition, flags = self.definition, self.definition.flags
        if any(definition.io_files) or any(any(each.invocation) for each in flags):
            raise Unwritable("the solvers need files or arguments beside their standard input")
        if len({(each.comparison, each.checker_args) for each in flags}) > 1:
            raise Unwritable("the problem judges its groups of tests in different ways")
        if not (judge := self._judge()):
            return _comparing(flags[0].comparison)
        program = judge.program
        code = program.source.files[program.source.entry]
        in_part = flags[0].full_points is not None and (b"quitp" in code or b"_pc(" in code)
        if definition.score or program.gives_points or in_part:
            raise Unwritable(f"{program.title} gives scores, which hardcase does not carry over")
        if self.tests and judge.convention == "auto":
            test = self._smallest
            self.problem.self_test(self.problem.load(test.input, test.answer))
            if judge.convention == "auto":
                raise Unwritable(f"it is unclear how to call {program.title}", "give --convention")
        args = *flags[0].checker_args, *program.args
        if judge.convention == "icpc":
            if any(len(each.split()) != 1 for each in args):
                raise Unwritable(f"an argument of {program.title} is empty or holds a space")
            name, text = _joined(program, "", judge.machine)
            return OutputValidator({f"output_validator/{name}": text}, args)
        if (definition.passes or 1) > 1 and judge.convention != "auto":
            raise Unwritable(f"{program.title} leads several passes in testlib's way")
        call = *_CALLS.get(judge.convention, _CALLS["testlib"]), *map(_literal, args)
        prelude = _adapter(program, "interactor" if definition.interactor else "checker", call)
        name, text = _joined(program, prelude, judge.machine)
        return OutputValidator({f"output_validator/{name}": text})

    def input_validators(self) -> Files:
        """A drafted format is a guess, so it gives way to the problem's own validators."""
        written, found = self.definition.format, Files()
        if written and not (written.drafted and self.definition.validators):
            try:
                found["format.py"] = validator_of(written.text).encode()
            except FormatError as error:
                raise Unwritable(f"{written.title}: {error}") from None
        elif not self.definition.validators:
            raise Unwritable("a package needs an input validator", "add format.txt or validator.*")
        for own in self._own_validators():
            stem, dot, rest = next(iter(own)).partition("/")[0].partition(".")
            taken = [each.partition("/")[0].partition(".")[0] for each in found]
            name = free_name(stem, taken) + dot + rest
            found |= {name + "".join(path.partition("/")[1:]): own[path] for path in own}
        if self.tests and self.definition.validators_missing:
            notices.warning("a validator that cannot be run here is left out of the package")
        return {f"input_validators/{name}": text for name, text in found.items()}

    @property
    def _smallest(self) -> Test:
        return min(self.tests, key=lambda each: (not each.answer, len(each.input)))

    def _judge(self) -> CheckerProgram | None:
        """None if outputs are compared."""
        protocol, checker = self.problem.protocol, self.problem.checker
        if isinstance(protocol, ProgramReferee):
            if protocol.checker:
                cause = "a package has one output validator, and here a checker follows"
                raise Unwritable(f"{cause} the interactor", "move its checks into the interactor")
            return protocol.leader
        if self.problem.is_batch and isinstance(checker, ComparingChecker):
            return None
        if not (self.problem.is_batch and isinstance(checker, ProgramChecker)):
            raise Unwritable(
                "the problem's checker needs hardcase", "name a program with --checker"
            )
        if len(checker.programs) > 1:
            raise Unwritable("a package has one output validator, and the problem has several")
        return checker.programs[0]

    def _own_validators(self) -> Iterator[Files]:
        """Each under its name. A judge gives them the format's `--subtask`, so that is dropped."""
        definition = self.definition
        parts = self.problem.validity.validators
        validator = next((each for each in parts if isinstance(each, ProgramValidator)), None)
        if not (validator and self._one_set_of_arguments_fits()):
            return
        each_args = iter(definition.flags[0].validator_args)
        for program in definition.validators:
            source = program.source
            if source.language == CTD:
                yield {
                    free_name(PurePosixPath(source.entry).stem) + ".ctd": source.files[source.entry]
                }
                continue
            args, accepting = [*next(each_args, ()), *program.args], ICPC_ACCEPTED
            if not definition.icpc_validators:
                tried = replace(program, args=tuple(args))
                run = tried.run(validator.machine, self._smallest.input) if self.tests else None
                accepting = ICPC_ACCEPTED if run and run.status == ICPC_ACCEPTED else 0
            as_it_is = accepting == ICPC_ACCEPTED and not (args or self.problem.subtasks)
            if as_it_is and (program.files or single_file(source) is None):
                stem = free_name(PurePosixPath(source.entry).stem)
                yield {f"{stem}/{name}": text for name, text in source.files.items()}
                continue
            call = list(map(_literal, args))
            prelude = "" if as_it_is else _adapter(program, "validator", call, accepting)
            yield dict([_joined(program, prelude, validator.machine)])

    def _one_set_of_arguments_fits(self) -> bool:
        """A package may have other arguments for each group, and its groups are not kept."""
        flags, validity = self.definition.flags, self.problem.validity
        if len({each.validator_args for each in flags}) == 1:
            return True
        try:
            for test in self.tests:
                replace(validity, flags=flags[:1]).admit(Input(test.input))
        except InvalidInput:
            notices.warning("the problem's validators are left out: their arguments vary by group")
            return False
        return True


def _comparing(comparison: TokenComparison) -> OutputValidator:
    absolute, relative = comparison.absolute, comparison.relative
    if comparison.spacing not in (Spacing.TOKENS, Spacing.BYTES):
        how = f"{comparison.spacing.value!r}, ignore_case={comparison.ignore_case}"
        made = f"Comparison({how}, absolute={absolute}, relative={relative})"
        text = _template("compare.py")
        text += f'\n\nif __name__ == "__main__":\n    sys.exit({made}.main())\n'
        return OutputValidator({"output_validator/compare.py": text.encode()})
    flags = [] if comparison.ignore_case else ["case_sensitive"]
    flags += ["space_change_sensitive"] if comparison.spacing is Spacing.BYTES else []
    tolerances = (
        {"": absolute} if absolute == relative else {"absolute_": absolute, "relative_": relative}
    )
    for kind, tolerance in tolerances.items():
        flags += [] if tolerance is None else [f"float_{kind}tolerance", repr(tolerance)]
    return OutputValidator({}, flags)


def _template(name: str) -> str:
    return resources(templates).joinpath(name).read_text(encoding="utf-8")


def _literal(argument: str) -> str:
    """In C and in Python."""
    return json.dumps(argument, ensure_ascii=False)


def _adapter(program: ProblemProgram, role: str, call: Sequence[str], accepting: int = 0) -> str:
    in_c = program.source.language.syntax == "c"
    template = Template(_template("adapter.c" if in_c else "adapter.py.txt"))
    call = [*call, "NULL"] if in_c else call
    return template.substitute(role=role, call=", ".join(call), accepting=accepting)


def _joined(program: ProblemProgram, prelude: str, machine: Machine) -> tuple[str, bytes]:
    """The name and the text of its one file, which has been seen to build."""
    source = program.source
    if (text := single_file(source, prelude)) is None:
        raise Unwritable(f"judges do not all run {program.title}", "write it in C, C++ or Python")
    name = free_name(PurePosixPath(source.entry).stem) + (source.language.suffixes or [".py"])[0]
    alone = replace(source, files={name: text}, entry=name, flags=(), standard="", places={})
    try:
        machine.build(alone.by_standard("gnu++2b"))
    except BuildError as error:
        cause = f"{program.title} does not build as one file in the judges' way"
        raise Unwritable(cause, f"the compiler says:\n{error}") from None
    return name, text
