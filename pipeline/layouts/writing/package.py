"""A test set as an ICPC package.

It is of the version 2023-07-draft, as problemtools reads that: the only one in which problemtools
takes a time limit from problem.yaml. Its groups have the keys of the legacy version, by which both
problemtools and DOMjudge count points.
"""

import math
import re
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from generators.formats.errors import Mismatch
from generators.formats.standalone.tidying import strictly_spelled
from pipeline.layouts.writing.judges import Judges
from pipeline.layouts.writing.pairs import SECRET, Folder, folders_of, pairs_in
from pipeline.layouts.writing.records import Files, Test, TestSet, Written
from pipeline.layouts.writing.statement import Statement, statement_of
from pipeline.layouts.writing.submissions import USUAL_TIMING, Timing, submissions_of, timing_of
from pipeline.model.facts import Limits
from pipeline.model.notices import notices
from pipeline.problems.format_parts import roles_of
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.problem import Problem

ENTRIES = "problem.yaml", "data", "submissions", "statement", "input_validators", "output_validator"


def check(folder: Path, loaded: LoadedProblem, problem: Problem) -> None:
    """Raises `UserError` if the problem has a part that no package can hold."""
    judges = Judges(loaded.definition, problem)
    judges.output_validator()
    judges.input_validators()
    statement_of(loaded)
    if not re.fullmatch(r"[a-z0-9]+", name := folder.resolve().name):
        notices.warning("judges allow only a-z and 0-9 in the name of a package, unlike '%s'", name)


def files_of(tests: TestSet, loaded: LoadedProblem, problem: Problem) -> tuple[Files, Written]:
    tidy = [_as_judges_want(each, loaded) for each in tests.tests]
    judges, folders = Judges(loaded.definition, problem, tidy), folders_of(tidy, problem)
    output_validator, statement = judges.output_validator(), statement_of(loaded)
    if not statement.is_own:
        notices.warning("the problem has no statement.*, so the package has a stand-in")
    stated = loaded.cpu_s and (loaded.states_limits or loaded.cpu_s != tests.limits.cpu_s)
    timing = timing_of(tests, folders, bool(stated))
    submissions, claims = submissions_of(tests, folders, timing.cpu_s)
    files, inputs = pairs_in(folders, "data")
    for test in (each for each in tidy if each.why):
        files[str(inputs[test.name].with_suffix(".desc"))] = f"{test.why}\n".encode()
    files |= submissions | statement.files | judges.input_validators() | output_validator.files
    tables = {
        "problem.yaml": _metadata(loaded, statement, folders, tests.limits, timing),
        "submissions/submissions.yaml": claims,
        **_groups(folders, output_validator.flags),
    }
    files |= {name: _as_yaml(table) for name, table in tables.items() if table}
    return files, Written(inputs, timing.cpu_s)


def _as_judges_want(test: Test, loaded: LoadedProblem) -> Test:
    """The user's own tests may be spelled loosely, and every test needs an answer file."""
    data, answer, written = test.input, test.answer or b"", loaded.definition.format
    if written and not (written.drafted and loaded.definition.validators):
        with suppress(Mismatch):  # A test may contradict a draft.
            data = strictly_spelled(roles_of(written.text).format, data)
    return replace(test, input=data, answer=answer)


def _metadata(
    loaded: LoadedProblem,
    statement: Statement,
    folders: Sequence[Folder],
    limits: Limits,
    timing: Timing,
) -> dict[str, Any]:
    passes, rule = loaded.definition.passes or 1, timing.rule
    kinds = {
        "scoring": any(each.points for each in folders),
        "interactive": loaded.definition.interactor,
        "multi-pass": passes > 1,
    }
    types = [name for name, applies in kinds.items() if applies] or ["pass-fail"]
    own: dict[str, Any] = {"time_limit": timing.cpu_s}
    if rule.resolution_s != USUAL_TIMING.resolution_s:
        own["time_resolution"] = rule.resolution_s
    own["time_multipliers"] = {
        "ac_to_time_limit": rule.accepted_factor,
        "time_limit_to_tle": rule.too_slow_factor,
    }
    own |= {"memory": math.ceil(limits.memory_mib), "output": math.ceil(limits.output_mib)}
    return {
        "problem_format_version": "2023-07-draft",
        "type": types if len(types) > 1 else types[0],
        "name": {statement.language: statement.name},
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, ascii(loaded.identity or loaded.name))),
        "limits": own | ({"validation_passes": passes} if passes > 1 else {}),
    }


def _groups(folders: Sequence[Folder], flags: Sequence[str]) -> dict[str, dict[str, Any]]:
    """A subtask earns its points if all its tests pass, whatever happens in another."""
    tables: dict[str, dict[str, Any]] = {each.path: {} for each in folders}
    if total := sum(each.points for each in folders):
        for each in folders:
            tables[each.path] = _scored(each.points, "break", "min") | {"accept_score": each.points}
        tables[""] = _scored(total, "continue", "ignore_sample")
        tables[SECRET] = _scored(total, "continue", "first_error accept_if_any_accepted")
    for each in folders:
        if each.subtask:
            tables[each.path]["input_validator_flags"] = f"--subtask {each.subtask}"
    if flags:  # Not every judge lets a folder inherit them.
        for path in ("", *tables):
            tables.setdefault(path, {})["output_validator_flags"] = " ".join(flags)
    return {str(Path("data", path, "testdata.yaml")): table for path, table in tables.items()}


def _scored(points: float, on_reject: str, flags: str) -> dict[str, Any]:
    return {"on_reject": on_reject, "grader_flags": flags, "range": f"0 {points:.12g}"}


def _as_yaml(table: Mapping[str, Any]) -> bytes:
    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {key: plain(each) for key, each in value.items()}
        return (
            (int(value) if value.is_integer() else round(value, 9))
            if isinstance(value, float)
            else value
        )

    return yaml.safe_dump(plain(table), sort_keys=False, allow_unicode=True).encode()
