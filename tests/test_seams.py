"""A new thing plugs in with no edit to the engine."""

import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from pipeline import layouts as loaders
from pipeline.judging.trial import Trial
from pipeline.judging.ways import WAYS
from pipeline.model.verdict import Finding, Verdict
from pipeline.problems.builtin import load_builtin
from pipeline.problems.builtin.problem import TableProblem
from reports.measures import MEASURES, Measure, Thresholds
from reports.statistics.comparing import compare
from tests.harness import rows
from tests.reports import samples


def test_a_new_loader_gives_a_problem(hc, monkeypatch):
    loader = SimpleNamespace(
        recognises=lambda path: path.suffix == ".board",
        load=lambda path, options, _: replace(load_builtin("tanks", options), name=path.stem),
    )
    monkeypatch.setitem(sys.modules, f"{loaders.__name__}.board", loader)
    monkeypatch.setattr(loaders, "LOADERS", ("board", *loaders.LOADERS))
    Path("mine.board").touch()
    hc("grade mine.board reference --cases 2")
    assert [(row["problem"], row["verdict"]) for row in rows()] == [("mine", "AC")] * 2


def test_a_problem_chooses_how_its_cases_are_run(hc, monkeypatch):
    def refuse(setting, cases):
        return (Trial(Verdict.WA, Finding("refused", setting.solver.name)) for _ in cases)

    monkeypatch.setitem(WAYS, "refuse", refuse)
    monkeypatch.setattr(TableProblem, "way", "refuse")
    hc("grade tanks reference --cases 2", code=1)
    assert {(row["reason"], row["message"]) for row in rows()} == {("refused", "reference")}


def test_a_measure_has_a_direction(monkeypatch):
    room = Measure("room", "room", "Room", "bound", 0.01, 1, higher_is_better=True)
    monkeypatch.setitem(MEASURES, "room", room)
    old, new = samples.rows("a", 9, bound=200, moves=200), samples.rows("b", 9, bound=99, moves=99)
    result = compare("tanks", "a", "b", old, new, Thresholds(gate=["room", "moves"]))
    assert result.conclusion == "Regressed: room worse; but moves better"
