"""Brings a run into line with a format that was drafted after its first cases."""

import json
from collections.abc import Callable, Sequence

from pipeline.store.database import Store


def set_recipes(store: Store, run_id: str, problem: str, recipes: str) -> None:
    store.update("problems", {"run": run_id, "name": problem}, recipes=recipes)


def remeasure(
    store: Store, solver: int, size_of: Callable[[bytes], int], sized: Sequence[str]
) -> None:
    """Sizes were counted in tokens until now, but for the recipes of the `sized` families.

    A case whose input was not kept is left with no size.
    """
    own = "solver = ? AND family NOT IN (SELECT value FROM json_each(?))"
    which = solver, json.dumps(sized)
    store.execute(f"UPDATE results SET size = NULL WHERE {own}", *which)
    for table, size, digest in (
        ("results", "size", "input_hash"),
        ("failures", "size", "input_hash"),
        ("failures", "original_size", "original_hash"),
    ):
        query = f"SELECT DISTINCT {digest} FROM {table} WHERE {own} AND {digest} != ''"
        for each in store.column(query, *which):
            change = f"UPDATE {table} SET {size} = ? WHERE {own} AND {digest} = ?"
            store.execute(change, size_of(store.get(each)), *which, each)
