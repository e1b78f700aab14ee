"""Every ability of a problem survives every option, in every form of problem.

A form or an option is one entry in `forms.py`. An ability is one test here, whose `over` says which
combinations must have it.
"""

from pathlib import Path

import pytest

from tests.contracts.forms import (
    COMPLAINT,
    FORMS,
    OPTIONS,
    REFUSED,
    SAMPLES,
    SIGNATURE,
    Combination,
    Part,
)
from tests.harness import OUT, failures, rows, summary
from tests.needs import needs
from tests.problems.files import write

PAIRS = [("format", "files"), ("format", "gen"), ("files", "validator")]
QUICK = {
    "builtin+format+files+gen+ref+checker+validator",
    "folder+files+validator",
    "interactive+format",
    "interactive+files",
    "module+format",
    "icpc+format+files",
    "polygon+format+gen",
    "library_checker+format",
    "atcoder+format",
}
"""The others are slow tests."""
SANITIZED = {
    "builtin+files",
    "folder+files+validator",
    "module+format+files",
    "icpc+format",
    "atcoder+files",
}
"""A hunt starts the sanitizers only after a second or two, which is too long to spend on all."""
HUNT = "--time 30s --shrink-time 0.01s --seed 1 --sanitize off"
SAMPLE, ANSWER = next(iter(SAMPLES.items()))


def combinations():
    for name, form in FORMS.items():
        together = tuple(each for each, option in OPTIONS.items() if option.needs in form.parts)
        for options in [(), *((each,) for each in OPTIONS), *PAIRS, together]:
            yield Combination(name, options)


def over(applies=lambda combination: True, refused=False, quick=QUICK):
    """Runs a test on each combination that it applies to."""

    def param(combination):
        slow = [] if str(combination) in quick else [pytest.mark.slow]
        marks = [needs(*combination.form.tools), *slow]
        return pytest.param(combination, id=str(combination), marks=marks)

    chosen = (each for each in combinations() if each.is_refused == refused and applies(each))
    return pytest.mark.parametrize("combination", [param(each) for each in chosen])


def having(part):
    return over(lambda combination: combination.has(part))


def given(option, part=Part.NONE):
    return over(lambda each: option in each.option_names and part in each.form.parts)


@pytest.fixture
def run(hc, combination):
    """Runs a command on the combination. Macros in capitals give its solver.c a fault."""
    settings = 'jobs = 1\nsandbox = "off"\ntime_multiplier = 10\n'
    write(Path(), combination.files() | {"config.toml": settings, "sample.in": SAMPLE})

    def run(command, arguments, code=0, **macros):
        Path("solver.c").write_text(combination.solver(**macros))
        return hc(f"{command} {combination.arguments} {arguments}", code=code)

    return run


def column(name):
    return {row[name] for row in rows()}


def doubts(combination):
    """Only where a validator or a parser is all that knows the rules does hardcase guess inputs."""
    guesses = combination.has(Part.VALIDATOR | Part.PARSER) and not combination.has(Part.RULES)
    return {"", "guessed"} if guesses else {""}


def size_if_valid(text, form):
    n, *lines = text.removesuffix("\n").split("\n")
    n, tanks = int(n), {tuple(map(int, line.split(" "))) for line in lines}
    assert form.least <= len(lines) == len(tanks) == n <= form.most, text
    assert all(1 <= row <= n and 1 <= column <= n for row, column in tanks), text
    return n


def test_the_quick_sample_touches_every_form_and_option():
    quick = [each for each in combinations() if str(each) in QUICK]
    assert set(map(str, quick)) == QUICK
    assert {each.form_name for each in quick} == set(FORMS)
    assert {name for each in quick for name in each.option_names} == set(OPTIONS)


@over()
def test_a_right_solver_passes_with_every_answer_checked(run):
    run("grade", "solver.c --cases 4")
    assert (column("verdict"), column("doubt")) == ({"AC"}, {""})


@over(quick={"icpc+format+files", "polygon+format+gen", "interactive+files", "atcoder+format"})
def test_a_hunt_finds_a_solver_that_passes_the_samples(run, combination):
    run("stress", f"solver.c {HUNT}", code=1, WRONG_IF="n > 6")
    (failure,) = failures()
    assert failure["verdict"] == "WA"
    assert failure["doubt"] in doubts(combination)
    assert size_if_valid(failure["input"], combination.form) > 6


@over(quick={"folder+files+validator", "interactive+format", "module+format"})
def test_a_failure_is_shrunk_explained_and_replayed(run, hc, combination):
    options = combination.option_names
    own_families = combination.has(Part.PARSER) and "gen" not in options
    takes_size = own_families or "format" in options or combination.has(Part.VALIDATOR)
    family = "gen" if "gen" in options else combination.form.family
    generated = "--size 8..12" if takes_size else f"--family {family}"
    plan = f"solver.c --cases 1 --shrink-time 1m {generated}"
    run("stress", plan, code=1, WRONG_IF="n > 1", OVERFLOWS_IF="n > 1")
    (failure,) = failures()
    assert failure["verdict"] == "WA"
    assert failure["doubt"] in doubts(combination)
    size = size_if_valid(failure["input"], combination.form)
    if combination.has(Part.PARSER | Part.VALIDATOR | Part.RULES):
        assert size == max(2, combination.form.least) < failure["original_size"]
    if combination.has(Part.VALIDATOR | Part.RULES):
        assert failure["size"] == size
    if combination.has(Part.BATCH):
        assert "overflow" in failure["sanitizer"]
    assert (COMPLAINT in failure["message"]) == ("checker" in combination.option_names)

    if combination.has(Part.PICTURE):
        assert combination.form.picture in hc("show").out
    if "format" in combination.option_names:
        assert "<figure data-kind=" in (OUT / "latest/report.html").read_text()

    hc("replay latest", code=1)
    Path("right.c").write_text(combination.solver())
    hc("replay latest right.c")


@over(lambda combination: str(combination) in SANITIZED)
def test_a_hunt_runs_the_sanitizers(run):
    """A harmless fault ends no hunt, so a machine that is too busy for one gets a longer one."""
    for time in "2.5s", "8s", "30s":
        result = run("stress", f"solver.c --time {time} --seed 1", OVERFLOWS_IF="n > 0")
        if "undefined behaviour" in result.out + result.err:
            return
    pytest.fail(result.out + result.err)


@having(Part.FAMILY)
def test_its_own_family_is_still_there(run, combination):
    family = combination.form.family
    run("grade", f"solver.c --family {family} --cases 3")
    assert any(row["family"] == family and row["seed"] for row in rows())


@having(Part.SEEDS)
def test_cases_are_still_named_for_their_seeds(run):
    run("grade", "solver.c --cases 2 --seed 5")
    assert [row["case"] for row in rows()] == ["0005", "0006"]


@having(Part.PAGES)
def test_the_visualisers_pages_are_still_kept(run):
    run("grade", "solver.c --cases 2 --keep-outputs")
    pages = [path.read_text() for path in (OUT / "latest/outputs").rglob("*.html")]
    assert ["the board" in page for page in pages] == [True, True]


@having(Part.MUTATION)
def test_its_own_mutation_is_still_used(run):
    rare = " && ".join(
        f"tanks[0][{i}] == {row} && tanks[1][{i}] == {column}"
        for i, (row, column) in enumerate([(8, 2), (3, 8), (8, 5)])
    )
    run("stress", f"solver.c {HUNT}", code=1, WRONG_IF=rare)
    assert failures()[0]["family"] in ("climb", "variant")


@having(Part.TINY_CASES)
def test_every_tiny_case_can_be_run(run, combination):
    size = max(2, combination.form.least)
    run("stress", f"solver.c --exhaustive --size {size} --shrink-time 0.01s", 1, WRONG_IF="n > 1")
    assert (column("family"), column("size")) == ({"tiny"}, {str(size)})


@having(Part.HINTS)
def test_a_common_mistake_still_gets_a_hint(run):
    Path("lower.out").write_text(ANSWER.lower())
    assert "case" in run("check", "sample.in lower.out --json", code=1).json["hint"]


@over(lambda each: each.is_drafted or "format" in each.option_names)
def test_a_written_or_drafted_format_gives_families_that_a_right_solver_passes(run, combination):
    run("stress", "solver.c --family mixed --size 7..8 --cases 4")
    assert (column("family"), column("verdict"), column("doubt")) == ({"mixed"}, {"AC"}, {""})
    assert any("drafted" in note for note in summary()["notes"]) == combination.is_drafted


@given("files")
def test_a_solver_that_ignores_the_named_files_fails(run):
    Path("streams.c").write_text("int main() {}")
    run("grade", "streams.c --cases 1", code=1)
    assert column("reason") == {"no_file"}


@given("gen")
def test_the_named_generator_makes_the_cases(run):
    run("grade", "solver.c --family gen --cases 2", WRONG_IF="n != 8")
    assert (column("family"), column("verdict")) == ({"gen"}, {"AC"})


@given("ref", Part.BATCH)
def test_the_named_reference_gives_the_answers(run):
    assert run("solve", "sample.in").out == ANSWER.replace("\n", f"{SIGNATURE}\n", 1)


@given("validator")
def test_the_named_validator_refuses_a_test(run):
    write(Path("given"), {"1.in": SAMPLE, "2.in": REFUSED})
    result = run("stress", "solver.c --tests given", code=2)
    assert "not this one" in result.out + result.err
    assert [row["case"] for row in rows()] == ["1"]


@over(refused=True)
def test_an_option_that_makes_no_sense_is_refused(run):
    said = run("stress", "solver.c --cases 1", code=2).err
    assert "--io-files does not apply to an interactive" in said
