"""Does what the guide's page on a library says, block by block."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.harness import ROOT, blocks

PAGE = ROOT / "docs/guide/run-every-night.md"


@pytest.mark.slow
def test_the_page_leads_from_nothing_to_a_night_a_pull_request_and_a_debugger(tmp_path):
    people = {
        f"GIT_{who}_{what}": "a" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
    }
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    environment |= people | {"GITHUB_STEP_SUMMARY": str(tmp_path / "step.md")}
    environment["PATH"] = f"{Path(sys.executable).parent}:{environment['PATH']}"

    def shell(script, code=0):
        streams = {"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(
            ["bash", "-ec", script], cwd=tmp_path, env=environment, text=True, **streams
        )
        assert done.returncode == code, done.stdout
        return done.stdout

    codes = iter([0, 1, 1, 0])
    for kind, text in re.findall(r"^```(\w+)\n(.*?)^```", PAGE.read_text(), re.M | re.S):
        if kind == "toml":
            assert len(text.splitlines()) < 10
            (tmp_path / "config.toml").write_text(text)
        elif kind == "sh":
            shell(text)
        elif kind == "console":
            typed, _, shown = text.partition("\n")
            said = shell(typed.removeprefix("$ "), next(codes))
            assert [part for part in shown.split("…") if part.strip() not in said] == [], said
    assert next(codes, None) is None

    (workflow,) = blocks(PAGE, "yaml")
    steps = yaml.safe_load(workflow)["jobs"]["test"]["steps"]
    _, pull_request, night, summary = (step["run"] for step in steps if "run" in step)
    cached = [step["with"]["path"] for step in steps if "actions/cache" in step.get("uses", "")]
    assert cached == ["hardcase-out"] * 2  # Restored and saved, and the corpus with it.
    shell("git commit -qam 'A bug'")
    shell(pull_request, 1)
    shell(summary)
    assert "| subarray | verify/subarray/sol.py | 30 |" in (tmp_path / "step.md").read_text()
    assert "still failing" in shell(f"{night} --problem subarray --time 1s --shrink-time 0")
