"""What all the runs of each hunted solver have come to. `prune` changes none of it."""

import json
from collections.abc import Callable, Iterator

from pipeline.store import coverage
from pipeline.store.corpus import SLOWEST
from pipeline.store.database import Row, Store
from reports.model import SlowestInput, Totals
from reports.outcomes import count_cases

_SOLVERS = """
    SELECT c.id AS corpus, s.hash = c.source AS is_current, s.tally,
        (SELECT coalesce(sum(cases), 0) FROM efforts WHERE solver = s.id) AS hunted
    FROM runs r JOIN solvers s ON s.run = r.id
    JOIN problems p ON p.run = s.run AND p.name = s.problem
    JOIN corpora c ON c.identity = p.identity AND c.solver = s.name
    WHERE r.status != 'pruned'
"""


def remember(store: Store, run_id: str) -> None:
    """Before a run's rows are removed."""
    for row in store.rows(f"{_SOLVERS} AND r.id = ?", run_id):
        cases = _cases(row)
        store.execute(
            "UPDATE corpora SET pruned_runs = pruned_runs + 1, pruned_cases = pruned_cases + ?, "
            "pruned_of_source = pruned_of_source + ? WHERE id = ?",
            *(cases, cases if row["is_current"] else 0, row["corpus"]),
        )


def load(store: Store, input_command: Callable[[str], str]) -> Iterator[Totals]:
    """The last that was hunted comes first. `input_command` takes the hash of a stored input."""
    corpora = store.rows("SELECT * FROM corpora ORDER BY last_solver DESC")
    stored: dict[int, list[Row]] = {each["id"]: [] for each in corpora}
    for row in store.rows(_SOLVERS):
        stored.setdefault(row["corpus"], []).append(row)
    for each in corpora:
        cases = [(_cases(row), row["is_current"]) for row in stored[each["id"]]]
        names = each["problem"], each["solver"]
        yield Totals(
            *names,
            runs=each["pruned_runs"] + len(cases),
            cases=each["pruned_cases"] + sum(count for count, _ in cases),
            of_source=each["pruned_of_source"] + sum(count for count, own in cases if own),
            slowest=_slowest(store, each, input_command),
            unreached=coverage.unreached_in(store, each["identity"], each["source"], *names),
        )


def _cases(solver: Row) -> int:
    tally = json.loads(solver["tally"])
    return count_cases(tally, tally.get("planned", 0), solver["hunted"]).total()


def _slowest(store: Store, corpus: Row, input_command: Callable[[str], str]) -> SlowestInput | None:
    row = store.row(
        "SELECT * FROM corpus WHERE (corpus, feedback, source) = (?, ?, ?) ORDER BY score DESC",
        *(corpus["id"], SLOWEST, corpus["source"]),
    )
    if row is None:
        return None
    return SlowestInput(
        row["score"], row["size"], row["command"] or input_command(row["input_hash"])
    )
