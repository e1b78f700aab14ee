"""The corpus of each solver's hunt."""

from collections.abc import Iterable

from pipeline.model.cases import Case
from pipeline.model.records import CorpusEntry
from pipeline.store.database import Store

_CASE = ("name", "family", "size", "seed", "input_hash", "answer_hash")
_COLUMNS = ", ".join([*CorpusEntry._fields[:-1], *_CASE])
_PUT = f"INSERT OR REPLACE INTO corpus ({_COLUMNS}) VALUES (?{', ?' * _COLUMNS.count(',')})"


def put(store: Store, entries: Iterable[CorpusEntry]) -> None:
    store.connection.executemany(_PUT, ((*each[:-1], *each.case[: len(_CASE)]) for each in entries))


def of_solver(store: Store, solver: int) -> list[CorpusEntry]:
    rows = store.rows(f"SELECT {_COLUMNS} FROM corpus WHERE solver = ?", solver)
    return [CorpusEntry._make([*row[: -len(_CASE)], Case(*row[-len(_CASE) :])]) for row in rows]
