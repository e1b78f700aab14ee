"""Every command, flag, key, file, column, verdict and Python name of offered.toml is there."""

import inspect
import json
import signal
from pathlib import Path

import click
import pytest

import hardcase
from pipeline.cli.app import hardcase as group
from tests.harness import OUT, rows, spawn, stored_rows, wait_until
from tests.released.record import csv_rows, read, restore_folder, restore_store

OFFERED = read("offered.toml")
EXIT_CODES = OFFERED["exit_codes"]


def find_command(name):
    """The command, and the context that it is parsed in."""
    parent = group.make_context("hardcase", [name])
    command = group.get_command(parent, name)
    assert command is not None, f"the command {name} is gone"
    return command, parent


def objects_at(value, keys):
    if isinstance(value, list):
        return [found for item in value for found in objects_at(item, keys)]
    if not isinstance(value, dict):
        return []
    return objects_at(value.get(keys[0]), keys[1:]) if keys else [value]


def missing_keys(document, table):
    return [
        (path, key)
        for path, keys in OFFERED["keys"][table].items()
        for key in keys
        if not any(key in each for each in objects_at(document, path.replace(".", " ").split()))
    ]


def verdict_and_reason(result):
    return f"{result['verdict']} {result['reason']}".strip()


@pytest.mark.parametrize("flag", OFFERED["flags_before_a_command"])
def test_each_flag_before_a_command_is_taken(hc, flag):
    assert "hardcase" in hc(flag).out


@pytest.mark.parametrize("name", OFFERED["commands"])
def test_each_command_takes_its_arguments_and_every_value_of_its_flags(name):
    offered = OFFERED["commands"][name]
    command, parent = find_command(name)
    lines = [arguments.split() for arguments in offered["arguments"]]
    for flag, values in offered.get("flags", {}).items():
        lines += [[*lines[0], flag, value] for value in values]
    for words in lines:
        assert command.make_context(name, words, parent).args == []


@pytest.mark.parametrize("name", OFFERED["commands"])
def test_each_flag_keeps_its_spellings_and_its_kind(name):
    offered = OFFERED["commands"][name]
    command, parent = find_command(name)
    options = {
        spelling: option
        for option in command.get_params(click.Context(command, parent))
        if isinstance(option, click.Option)
        for spelling in (*option.opts, *option.secondary_opts)
    }
    assert set(offered["switches"]) <= {flag for flag in options if options[flag].is_flag}
    assert set(offered.get("flags", ())) <= {flag for flag in options if not options[flag].is_flag}
    assert set(offered["repeatable"]) <= {flag for flag in options if options[flag].multiple}


def write_config(table, values):
    lines = [f"[{table}]"] if table else []
    lines += [f"{key} = {json.dumps(value)}" for key, value in values.items()]
    Path("config.toml").write_text("\n".join(lines))


@pytest.mark.parametrize("table", OFFERED["config"])
def test_a_configuration_loads_with_every_key_and_value_of_a_table(hc, table):
    restore_folder()
    keys = OFFERED["config"][table]
    command = f"list {table.removeprefix('problems.') if 'problems.' in table else 'tanks'}"
    for turn in range(max(map(len, keys.values()))):
        values = {key: examples[turn % len(examples)] for key, examples in keys.items()}
        write_config(table, values)
        hc(command)
    # Loading proves something only if this command reads the table, and refuses what is unknown.
    write_config(table, values | {"no_such_key": 1})
    assert "no_such_key" in hc(command, code=EXIT_CODES["bad_input"]).err


@pytest.mark.parametrize("name", OFFERED["examples"])
def test_each_command_leaves_its_files_with_their_columns_and_keys(hc, name):
    example = OFFERED["examples"][name]
    if example["on_stored_runs"]:
        restore_store("finished.sql")
    else:
        restore_folder()
    result = hc(example["command"], code=example["exit_code"])
    assert [pattern for pattern in example["leaves"] if not any(Path().glob(pattern))] == []
    for table in example["prints"]:
        assert missing_keys(result.json, table) == []
    for path in OUT.glob("runs/*/summary.json"):
        assert json.loads(path.read_text()) == result.json
    for path in OUT.glob("runs/*/failures/*/failure.json"):
        assert missing_keys(json.loads(path.read_text()), "failure") == []
    for file, columns in OFFERED["columns"].items():
        for path in OUT.glob(f"runs/*/{file}"):
            assert set(columns) <= set(csv_rows(path)[0])


def test_doctor_prints_its_keys(hc, monkeypatch):
    monkeypatch.setenv("PATH", str(Path.cwd()))  # With no compiler to try, it is quick.
    assert missing_keys(hc("doctor --sandbox off --json", code=None).json, "doctor") == []


@pytest.mark.slow
def test_each_fault_of_a_solver_keeps_its_verdict_and_reason(hc):
    restore_folder()
    Path("cases").mkdir()
    Path("one.in").rename("cases/one.in")
    expected = {f"{number}.py": verdict for number, verdict in enumerate(OFFERED["verdicts"])}
    for solver, verdict in expected.items():
        Path(solver).write_text(OFFERED["verdicts"][verdict])
    command = "grade tanks --tests cases --time-limit 200ms --memory-limit 40 --output-limit 1"
    summary = hc(command, *expected, "--json", code=EXIT_CODES["solver_failed"]).json
    results = [*summary["solvers"], *summary["failures"], *rows()]
    found = {each["solver"]: verdict_and_reason({"reason": ""} | each) for each in results}
    assert found == expected


@pytest.mark.parametrize("verdict", OFFERED["checker_verdicts"])
def test_each_answer_of_a_checker_keeps_its_verdict_reason_and_exit_code(hc, verdict):
    checker = OFFERED["checker_verdicts"][verdict]
    restore_folder()
    Path("checker.py").write_text(checker["source"])
    command = "check tanks one.in one.out --checker checker.py --convention testlib --json"
    result = hc(command, code=EXIT_CODES[checker["exit"]])
    assert verdict_and_reason(result.json) == verdict


def test_an_interrupted_run_keeps_its_exit_code(hc):
    restore_folder()
    with spawn("grade tanks slow_collides.py --cases 200 --size 5..8") as process:
        try:
            wait_until(stored_rows)
        finally:
            process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
    assert process.returncode == EXIT_CODES["interrupted"]


def assert_takes_the_same_calls(function, signature):
    then = inspect.signature(eval(f"lambda {signature[1:-1]}: None")).parameters
    today = inspect.signature(function)
    by_position = [name for name in then if then[name].kind is then[name].POSITIONAL_OR_KEYWORD]
    assert list(today.parameters)[: len(by_position)] == by_position
    named = [name for name in then if then[name].kind is not then[name].VAR_POSITIONAL]
    required = [name for name in named if then[name].default is inspect.Parameter.empty]
    today.bind(*by_position, **dict.fromkeys(set(required) - set(by_position)))
    today.bind(**dict.fromkeys(required))
    today.bind(**dict.fromkeys(named))
    if len(named) < len(then):
        today.bind(*by_position, "any", "number", "more")
    defaults = {name: then[name].default for name in named if name not in required}
    assert {name: today.parameters[name].default for name in defaults} == defaults


@pytest.mark.parametrize("name", OFFERED["python"])
def test_each_python_name_keeps_its_parameters_methods_and_attributes(name):
    offered = OFFERED["python"][name]
    assert name in hardcase.__all__
    assert_takes_the_same_calls(getattr(hardcase, name), offered["parameters"])
    instance = getattr(hardcase, name)(*offered["example"])
    assert [each for each in offered["attributes"] if not hasattr(instance, each)] == []
    for method, signature in offered.get("methods", {}).items():
        assert_takes_the_same_calls(getattr(instance, method), signature)
