import json
import subprocess
import sys
from pathlib import Path

import pytest

from pipeline.settings import request
from pipeline.settings.config import load_config
from pipeline.settings.request import Flags, ProblemOptions
from tests.files import write_files

NEW_FIELDS = {
    "class ProblemOptions:\n": 'legend: Annotated[str | None, Option("A", path="file")] = None',
    "class Settings(LimitOptions):\n": 'nap_s: Annotated[Duration, Option("Zz.", name="nap")] = 0',
}

WITH_NEW_FIELDS = """
import json, sys, types
from pathlib import Path

request = sys.modules["pipeline.settings.request"] = types.ModuleType("pipeline.settings.request")
exec(Path("request.txt").read_text(), vars(request))

from pipeline.cli.app import run_command
from pipeline.settings.config import load_config
from pipeline.store.database import open_store
from pipeline.store.runs import find_run

assert run_command("grade tanks reference --cases 1 --legend a.txt --nap 2m".split()) == 0
with open_store(Path("hardcase-out")) as store:
    stored = find_run(store, "latest").request
config = load_config("sub/c.toml")
table = config.values.problems["p"]
print(json.dumps([
    (config.problem_options(table, request.ProblemOptions()).legend, config.values.nap_s),
    (config.problem_options(table, stored.options).legend, config.settings(stored.flags).nap_s),
]))
"""


@pytest.mark.slow
def test_an_option_declared_once_is_a_flag_a_key_and_part_of_the_stored_request(tmp_path):
    source = Path(request.__file__).read_text()
    for header, declaration in NEW_FIELDS.items():
        source = source.replace(header, f"{header}    {declaration}\n")
    config = 'nap = "500ms"\n[problems.p]\nlegend = "b.txt"'
    write_files(tmp_path, {"request.txt": source, "sub/c.toml": config})
    printed = subprocess.check_output([sys.executable, "-c", WITH_NEW_FIELDS], cwd=tmp_path)
    from_keys, from_stored_flags = json.loads(printed.splitlines()[-1])
    assert from_keys == ["sub/b.txt", 0.5]
    assert from_stored_flags == ["a.txt", 120]


def test_paths_in_a_table_are_relative_to_its_file_and_flags_beat_them(hc):
    table = """[problems.p]
        gen = ["a.py {seed}", "'b c.py' 2"]
        ref = "my ref.py"
        checker = "check.py"
        format = "f.txt"
    """
    write_files(Path("sub"), {"c.toml": table, "my ref.py": ""})
    config = load_config("sub/c.toml")
    options = config.problem_options(config.values.problems["p"], ProblemOptions(checker="c.py"))
    assert options == ProblemOptions(
        gen=("sub/a.py '{seed}'", "'sub/b c.py' 2"),
        ref="sub/my ref.py",
        checker="c.py",
        format="sub/f.txt",
    )


def test_a_flag_beats_the_file_even_where_it_gives_the_default(tmp_path):
    write_files(tmp_path, {"c.toml": 'sandbox = "off"\ncflags = "-DX"\njobs = 3'})
    settings = load_config(tmp_path / "c.toml").settings(Flags(sandbox="auto", cflags=""))
    assert (settings.sandbox, settings.cflags, settings.jobs) == ("auto", "", 3)
