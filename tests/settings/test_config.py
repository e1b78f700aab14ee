import re
from pathlib import Path

import pytest

from pipeline.model.errors import UserError
from pipeline.settings.config import Config, default_config_path, load_config
from pipeline.settings.units import parse_duration, parse_sizes
from tests.files import write_files
from tests.harness import rows, summary, tanks_solver, verdicts
from tests.needs import needs

TEXT = """jobs = 3

[suites.mine]
cases = 7
size = "5..9"
time = "2m"
[solvers."é"]
path = "a.py"
"""


def load(tmp_path, content):
    return load_config(write_files(tmp_path, {"config.toml": content}) / "config.toml")


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        f"\ufeff{TEXT}".encode("utf-16-be"),
        TEXT.replace(" = ", "\t=\t").replace("\n", "  \n\n").encode(),
        TEXT.rstrip().encode(),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(tmp_path, saved):
    values = load(tmp_path, saved).values
    assert values == load(tmp_path, TEXT).values
    assert (values.jobs, values.suites["mine"].size, values.suites["mine"].time) == (3, (5, 9), 120)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("\njobz = 2", "line 2: unknown key 'jobz'; did you mean 'jobs'?"),
        ("[suite.a]\ncases = 1", "line 1: unknown key 'suite'; did you mean 'suites'?"),
        (
            "[suites.a]\ncases = 1\n[suites.b]\ncasse = 1",
            "line 4: unknown key 'casse'; did you mean 'cases'?",
        ),
        ('[solvers.a]\npth = "x"', "line 2: unknown key 'pth'; did you mean 'path'?"),
        ("[solvers.a]", "line 1: solvers.a.path: this key is required"),
        (
            '[problems.tanks]\n\ntime_limit = "2 weeks"',
            "line 3: problems.tanks.time_limit: '2 weeks' is not a duration",
        ),
        ('[suites.a]\nsolvers = "x"', "line 2: suites.a.solvers: this must be a list"),
        ("[languages.c]\ntime_multiplier = 0", "line 2: languages.c.time_multiplier: '0' is not"),
        ("time_limit_s = 2", "line 1: unknown key 'time_limit_s'; did you mean 'time_limit'?"),
        ('config = "a.toml"', "line 1: unknown key 'config'"),
        ("[problems.tanks]\nswitches = []", "line 2: unknown key 'switches'"),
        ("[problems.tanks]\nallow_collisions = 2", "line 2: problems.tanks.allow_collisions: this"),
        ("[problems.a]\ngen = 5", "line 2: problems.a.gen: give a command in quotes"),
        ("jobs = 0", "line 1: jobs: '0' is not a whole number above zero"),
        ("memory_limit = nan", "line 1: memory_limit: 'nan' is not a number"),
        ('[solvers.a]\npath = "x"\nexpect = ["WRONG"]', "line 3: solvers.a.expect"),
        ("jobs = 2\nsandbox = on", "not valid TOML: Invalid value (at line 2"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(tmp_path, content, words):
    with pytest.raises(UserError, match=re.escape(f"config.toml: {words}")):
        load(tmp_path, content)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (
            "[problems.tank]\nallow_collisions = true",
            "line 1: problem 'tank' has no path and is not built in; did you mean 'tanks'?",
        ),
        ('[languages.cpp]\n\nbiuld = ["x"]', "did you mean 'build'?"),
        ('[languages.c]\n[languages.cpp]\nsuffixes = ["x"]', "line 3: [languages.cpp]: a suffix"),
        ("[languages.cpp]\ntime_multiplier = -1", "line 2: languages.cpp.time_multiplier"),
        ('[solvers.a]\npath = "gone.py"', "line 2: no solver, file or folder is called 'gone.py'"),
        (
            '[solvers.a]\npath = "a.py"\nproblem = "tank"',
            "line 3: no problem is called 'tank'; did you mean 'tanks'?",
        ),
    ],
)
def test_a_name_that_leads_nowhere_stops_the_run(hc, content, words):
    Path("config.toml").write_text(content)
    assert words in hc("run", code=2).err


def test_every_commented_example_is_a_real_key(tmp_path):
    text = re.sub(r"(?m)^# (\[|\w+ = )", r"\1", default_config_path().read_text())
    values = load(tmp_path, text).values
    assert values.time_limit_s == 2
    assert values.suites["nightly"].fail_on == "new"
    assert values.compare.min_cpu == 0.02


def test_the_shipped_file_changes_nothing_but_holds_the_two_suites():
    values = load_config(default_config_path()).values
    assert list(values.suites) == ["quick", "nightly"]
    assert values == Config(suites=values.suites)


def test_flags_beat_the_file_and_the_file_beats_the_defaults(hc):
    def limits(*flags):
        hc("grade tanks reference --cases 1", *flags)
        (solver,) = summary("results")["solvers"]
        return solver["cpu_limit_s"], solver["memory_limit_mib"]

    assert limits("--out", "results") == (1, 256)
    Path("config.toml").write_text(
        'out = "results"\nmemory_limit = 99\n[problems.tanks]\ntime_limit = "3s"'
    )
    assert limits() == (3, 99)
    assert limits("--time-limit", "1500ms", "--memory-limit", "64") == (1.5, 64)


def test_time_multipliers_stretch_the_limit_and_are_recorded(hc):
    Path("config.toml").write_text("time_multiplier = 1.5\n[languages.python]\ntime_multiplier = 2")
    hc("grade tanks reference --cases 1")
    assert summary()["solvers"][0]["cpu_limit_s"] == 3
    assert summary()["machine"]["Time multiplier"] == "1.5, python 3"


def test_a_suite_runs_configured_solvers_by_name_with_paths_relative_to_the_file(hc, tmp_path):
    config = """
        [suites.mine]
        problems = ["tanks", "color_tubes"]
        solvers = ["good", "bad", "reference"]
        cases = 6
        size = "5..6"
        [solvers.good]
        problem = "tanks"
        path = "good.py"
        size = 5
        [solvers.bad]
        problem = "tanks"
        path = "bad.py"
        expect = "RE"
    """
    write_files(
        tmp_path / "sub",
        {"c.toml": config, "good.py": tanks_solver("assert n == 5"), "bad.py": "1/0"},
    )
    hc("run mine --config sub/c.toml")
    assert verdicts() == {"good": {"AC"}, "bad": {"RE"}, "reference": {"AC"}}
    assert {row["solver"] for row in rows() if row["problem"] == "color_tubes"} == {"reference"}
    assert {row["size"] for row in rows() if row["solver"] == "good"} == {"5"}


@needs("awk")
def test_the_example_of_an_extra_language_works(hc):
    example = re.search(r"# \[languages.awk\].*?\n\n", default_config_path().read_text(), re.S)[0]
    Path("config.toml").write_text(example.replace("# ", ""))
    write_files(Path(), {"zero.awk": "END { print 0 }", "t/a.in": "1\n1\n"})
    hc("grade corrupted_order zero.awk --tests t")
    assert verdicts() == {"zero.awk": {"AC"}}


def test_collisions_can_be_allowed(hc):
    hc("grade tanks faulty/collides --cases 8 --size 5..9")
    assert "WA" in verdicts()["faulty/collides"]
    Path("config.toml").write_text("[problems.tanks]\nallow_collisions = true")
    hc("grade tanks faulty/collides --cases 8 --size 5..9", code=1)  # It is declared to fail.
    assert verdicts() == {"faulty/collides": {"AC"}}


def test_durations_and_sizes_are_read_as_people_write_them():
    assert [parse_duration(text) for text in ("500ms", "2s", 1.5, "10m", "1 h")] == [
        0.5,
        2,
        1.5,
        600,
        3600,
    ]
    assert [parse_sizes(text) for text in ("5..10", "5-10", 7)] == [(5, 10), (5, 10), (7, 7)]


def test_the_file_is_found_from_a_subfolder_and_the_results_lie_beside_it(hc, monkeypatch):
    write_files(Path(), {"a/b/x": "", "config.toml": '[problems.p]\npath = "a/p"'})
    monkeypatch.chdir("a/b")
    found = load_config(None)
    assert found.locate(found.values.problems["p"].path) == Path("../../a/p")
    assert found.out_folder() == Path("../../hardcase-out")
    Path("../../config.toml").write_text("[suites.nightly]\ncasse = 1")
    assert "../../config.toml: line 2: unknown key 'casse'" in hc("run", code=2).err


@pytest.mark.parametrize(
    "files",
    [
        {"config.toml": 'baseURL = "/"\n[languages.en]\nweight = 1', "a/x": ""},
        {"config.toml": "time_limit = 1", "a/.git/HEAD": ""},
    ],
)
def test_a_file_of_another_tool_or_outside_the_repository_is_not_taken(hc, monkeypatch, files):
    write_files(Path(), files)
    monkeypatch.chdir("a")
    assert (load_config(None).text, load_config(None).out_folder()) == ("", Path("hardcase-out"))
