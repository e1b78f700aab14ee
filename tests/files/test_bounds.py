import subprocess
import tomllib
from pathlib import Path

import pytest

from pipeline.files.bounds import load_toml
from pipeline.layouts.icpc.layout import Layout
from pipeline.layouts.icpc.table import read_table
from pipeline.model.errors import UserError
from pipeline.problems.testsets.testset import find_tests
from pipeline.programs.languages import load_languages
from pipeline.programs.source import read_source
from tests.needs import needs


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a = " + "{a = " * 5000, "nested too deeply"),
        ("[" + '"a".' * 5000 + "a]", "nested too deeply"),
        ("a = " + "9" * 5000, "too many digits"),
        ("a = 0x" + "f" * 5000, "too many digits"),
        ("#" * (1 << 20), "1 MiB"),
    ],
    ids=range(6),
)
def test_toml_past_a_limit_is_refused_by_it(line, limit):
    with pytest.raises(UserError, match=f"^a.toml: .*{limit}"):
        load_toml(Path("a.toml"), f"b = 1\n{line}")


def test_strings_comments_and_long_lists_are_under_no_limit():
    odd = "[." * 50 + "9" * 200
    text = f'a = \'{odd}\' # {odd}\nb = """\\"""\n{odd}"""\nc = [{"[0.5], " * 50}]'
    assert load_toml(Path(), text) == tomllib.loads(text)


@pytest.mark.parametrize("text", ["a: " + "[" * 5000, "a:\n" + "- " * 5000], ids=range(2))
def test_deep_yaml_is_refused(tmp_path, text):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(UserError, match="limit of 32 levels"):
        read_table(tmp_path / "a.yaml")


@pytest.mark.parametrize(
    "read",
    [find_tests, lambda p: list(Layout(p).files(p)), lambda p: read_source(p, load_languages())],
)
def test_deep_folders_are_refused(tmp_path, read):
    tmp_path.joinpath(*"d" * 45).mkdir(parents=True)
    with pytest.raises(UserError, match="limit of 40 levels"):
        read(tmp_path)


@needs("git")
def test_a_revision_is_read_inside_a_git_hook(tmp_path, monkeypatch):
    (tmp_path / "a.py").write_text("old\n")
    who = "-c user.name=t -c user.email=t@example.com"
    for command in ("init -q", "add a.py", f"{who} commit -qm one"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)
    (tmp_path / "a.py").write_text("new\n")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "another"))
    assert read_source(tmp_path / "a.py", load_languages(), "HEAD").files == {"a.py": b"old\n"}
