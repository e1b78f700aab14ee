"""Which of the cases with one symptom is saved."""

from itertools import permutations

import pytest

from pipeline.model.cases import Case
from pipeline.model.records import Evidence, Record
from pipeline.store import failures
from pipeline.store.database import open_store
from tests.harness import OUT

FIRST = Case("earlier/ffff", "earlier", 2)
OTHERS = [Case("earlier/0000-original", "earlier", 2), Case("gen/1", "gen", 3)]


@pytest.mark.parametrize("earliest", [False, True])
def test_a_hunts_example_does_not_depend_on_which_worker_reports_first(hc, earliest):
    hc("grade tanks reference --cases 1")
    with open_store(OUT) as store:
        (solver,) = store.column("SELECT id FROM solvers")
        for cases in permutations([FIRST, *OTHERS]):
            store.execute("DELETE FROM failures")
            for case in cases:
                record = Record(solver, *case, "WA", "wrong", "WA/wrong/")
                failures.keep(store, Evidence(record), earliest)
            assert [each.original.name for each in failures.of_solver(store, solver)] == [
                FIRST.name
            ]
