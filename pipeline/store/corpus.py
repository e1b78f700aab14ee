"""One corpus for each problem and solver name, which outlasts the runs that have added to it."""

import json
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from pipeline.model.cases import Case
from pipeline.store.database import Store

SLOWEST = "slowest"
"""Stands for a feedback in the rows that hold the slowest accepted cases of a run."""

MOST_CORPORA = 2000
MOST_ENTRIES, MOST_ENTRIES_IN_ALL = 8000, 500_000
MOST_BYTES, MOST_BYTES_IN_ALL = 16 << 20, 256 << 20
"""Of inputs, as they are packed."""
_KEPT_VERSIONS = 16


class StoredEntry(NamedTuple):
    """A row of the table `corpus`, which says what each field is."""

    scale: str
    feedback: str
    niche: str
    score: float
    wall_s: float
    source: str
    problem: str
    recipes: str
    family: str
    size: int | None
    seed: int | None
    input_hash: str
    command: str = ""


class Hunted(NamedTuple):
    corpus: int
    seconds: float
    """How long it has been hunted since its last edit."""


_FIELDS = ", ".join(StoredEntry._fields)
_VALUES = ", ".join("?" * len(StoredEntry._fields))
_NEW_VALUES = ", ".join(f"excluded.{name}" for name in StoredEntry._fields)
# Another run may be adding to the same corpus, or may have evicted it.
_PUT = f"""
    INSERT INTO corpus ({_FIELDS}, corpus) SELECT {_VALUES}, id FROM corpora WHERE id = ?
    ON CONFLICT (corpus, scale, feedback, niche) DO UPDATE SET ({_FIELDS}) = ({_NEW_VALUES})
    WHERE excluded.score > score
"""
_OPEN = """
    INSERT INTO corpora (identity, solver, problem, source, last_solver)
    SELECT p.identity, s.name, p.name, s.hash, s.id FROM solvers s
    JOIN problems p ON p.run = s.run AND p.name = s.problem WHERE s.id = ?
    ON CONFLICT (identity, solver) DO UPDATE SET
        problem = excluded.problem, source = excluded.source, last_solver = excluded.last_solver,
        seconds = CASE source WHEN excluded.source THEN seconds ELSE 0 END,
        pruned_of_source = CASE source WHEN excluded.source THEN pruned_of_source ELSE 0 END
"""
_EVICT = """
    DELETE FROM corpora WHERE id IN (SELECT id FROM (
        SELECT id, count() OVER newer AS corpora, sum(entries) OVER newer AS entries,
            sum(bytes) OVER newer AS bytes
        FROM corpora WINDOW newer AS (ORDER BY last_solver DESC)
    ) WHERE corpora > ? OR entries > ? OR bytes > ?)
"""


def open_for(store: Store, solver: int) -> Hunted:
    """That of a run's solver, whose source it belongs to from now on."""
    with store.transaction():
        store.execute(_OPEN, solver)
        return Hunted(
            *store.rows("SELECT id, seconds FROM corpora WHERE last_solver = ?", solver)[0]
        )


def entries(store: Store, corpus: int) -> list[StoredEntry]:
    """Oldest first."""
    rows = store.rows(f"SELECT {_FIELDS} FROM corpus WHERE corpus = ? ORDER BY rowid", corpus)
    return list(map(StoredEntry._make, rows))


def put(store: Store, corpus: int, found: Iterable[StoredEntry]) -> None:
    """Each takes its niche from a lower score on the same scale."""
    store.connection.executemany(_PUT, ((*each, corpus) for each in found))


def remove(store: Store, corpus: int, found: Iterable[StoredEntry]) -> None:
    """Unless another run has put a better one in its place."""
    store.connection.executemany(
        "DELETE FROM corpus WHERE (corpus, scale, feedback, niche, score) = (?, ?, ?, ?, ?)",
        ((corpus, each.scale, each.feedback, each.niche, each.score) for each in found),
    )


def slowest_cases(store: Store, solver: int, count: int) -> list[tuple[Case, float]]:
    """Different accepted cases of a run's solver, each with its CPU time in a fresh process."""
    rows = store.rows(
        "SELECT name, family, size, seed, input_hash, cpu_s FROM results WHERE solver = ? "
        "AND symptom = '' AND NOT warm AND cpu_s >= 0 ORDER BY cpu_s DESC LIMIT ?",
        *(solver, 10 * count),
    )
    found: dict[object, tuple[Case, float]] = {}
    for *fields, cpu_s in rows:
        case = Case(*fields)
        found.setdefault(case.input_hash or case[1:], (case, cpu_s))
    return list(found.values())[:count]


def lengths(store: Store, corpus: int) -> dict[str, int]:
    """Of its inputs as they are packed, by hash."""
    own = "SELECT input_hash FROM corpus WHERE corpus = ?"
    query = f"SELECT hash, length(packed) FROM blobs WHERE hash IN ({own})"
    return dict(map(tuple, store.rows(query, corpus)))


def trim(store: Store, corpus: int, best_first: Collection[StoredEntry], among: int) -> None:
    """Keeps what fits in its share, as one `among` so many of a run, and in any case the first."""
    most_entries = min(MOST_ENTRIES, MOST_ENTRIES_IN_ALL // among)
    most_bytes = min(MOST_BYTES, MOST_BYTES_IN_ALL // among)
    uncounted, kept, kept_bytes, dropped = lengths(store, corpus), 0, 0, []
    for each in best_first:
        length = uncounted.get(each.input_hash, 0)
        if kept and (kept >= most_entries or (length and kept_bytes + length > most_bytes)):
            dropped.append(each)
        else:
            kept += 1
            kept_bytes = min(most_bytes, kept_bytes + uncounted.pop(each.input_hash, 0))
    remove(store, corpus, dropped)
    store.update("corpora", {"id": corpus}, entries=kept, bytes=kept_bytes)


def evict(store: Store) -> None:
    """While all of them together are too large, forgets the one that was hunted longest ago."""
    store.execute(_EVICT, MOST_CORPORA, MOST_ENTRIES_IN_ALL, MOST_BYTES_IN_ALL)


def add_time(store: Store, corpus: int, source: str, seconds: float) -> None:
    query = "UPDATE corpora SET seconds = seconds + ? WHERE id = ? AND source = ?"
    store.execute(query, seconds, corpus, source)


def progress(store: Store, corpus: int, name: str, version: str) -> Any:
    """What `set_progress` was given, as JSON reads it back. None if there is nothing."""
    query = "SELECT state FROM progress WHERE (corpus, name, version) = (?, ?, ?)"
    row = store.row(query, corpus, name, version)
    return row and json.loads(row[0])


def set_progress(store: Store, corpus: int, name: str, version: str, state: object) -> None:
    """Only the latest few versions are kept, and the empty one."""
    store.execute(
        "INSERT OR REPLACE INTO progress SELECT id, ?, ?, ? FROM corpora WHERE id = ?",
        *(name, version, json.dumps(state), corpus),
    )
    store.execute(
        "DELETE FROM progress WHERE rowid IN (SELECT rowid FROM progress "
        "WHERE corpus = ? AND name = ? AND version != '' ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        *(corpus, name, _KEPT_VERSIONS),
    )
