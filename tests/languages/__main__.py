"""Exits with 1 unless each named language, or every one, is installed and gets four verdicts."""

import sys
import tomllib
from pathlib import Path

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import BuildError, Machine, MissingLanguage
from pipeline.judging.verdicts import decide
from pipeline.model.facts import Limits
from pipeline.model.verdict import Finding
from pipeline.programs.languages import load_languages
from pipeline.programs.source import Source

LIMITS = Limits(cpu_s=3, wall_s=20, memory_mib=128, output_mib=1)
PROGRAMS = tomllib.loads(Path(__file__).with_name("programs.toml").read_text())
VERDICTS = {"right": "AC", "crash": "RE", "timeout": "TLE", "memory": "MLE"}


def check(output):
    return Finding() if output.split() == [b"42"] else Finding("wrong_answer", repr(output))


def passes(machine, language, trial):
    programs = PROGRAMS[language.name] | {"right": language.sample}
    name = "my sol" + (language.suffixes or [".py"])[0]
    source = Source(language, {name: programs[trial].encode() + b"\n"}, name)
    try:
        verdict, finding = decide(machine.run(source, b"41\n", LIMITS), LIMITS, check)
        words = finding.message
        right = verdict == VERDICTS[trial]
        right &= trial != "crash" or finding.reason == programs["reason"]
    except (BuildError, MissingLanguage) as error:
        verdict, words, right = "-", error, False
    print(f"{'ok' if right else 'FAILED':7}{language.name:11}{trial:8}{verdict:4}{words}")
    return right


def main(names):
    languages = load_languages()
    with Machine(choose_isolation("on")) as machine:
        results = [
            passes(machine, languages[name], trial)
            for name in names or languages
            for trial in VERDICTS
        ]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
