from pathlib import Path

import pytest

from pipeline.problems.builtin import NAMES
from pipeline.settings.config import default_config_path


def test_list_shows_problems_families_solvers_suites_and_languages(hc):
    said = hc("list").out
    for word in (*NAMES, "samples", "uniform", "reference", "faulty/greedy", "nightly", "rust"):
        assert word in said
    families = hc("list tanks --json").json["problems"][0]["families"]
    assert len(families) >= 10
    assert all(family["summary"] for family in families)


def test_list_names_the_symmetries_of_one_problem(hc):
    names = hc("list tanks --json").json["problems"][0]["forms"]
    assert f"\nsymmetries: {names[0]}, {names[1]}," in hc("list tanks").out


def test_init_writes_the_configuration_and_never_over_one(hc):
    hc("init")
    assert Path("config.toml").read_text() == default_config_path().read_text()
    Path("config.toml").write_text("# mine")
    assert "nothing was written" in hc("init", code=2).err
    assert Path("config.toml").read_text() == "# mine"


@pytest.mark.slow
def test_doctor_reports_languages_limits_isolation_and_noise(hc):
    Path("config.toml").write_text(
        '[languages.none]\nsuffixes = [".no"]\nrun = ["no-such-tool", "{entry}"]\nsample = "x"'
    )
    lines = hc("doctor").out.splitlines()
    states = {line.split()[0]: line.split()[1] for line in lines if line}
    assert (states["python"], states["none"]) == ("ok", "missing")
    assert "limits: cpu enforced, wall enforced, memory enforced, output enforced" in lines
    assert {"isolation:", "timing"} <= set(states)
