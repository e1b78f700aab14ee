"""Finds and replaces the digests of runs that have an earlier identity version."""

from pipeline.model import identity
from pipeline.store.database import Store
from pipeline.store.solvers import SolverRow, get_solver

_OLD_RUN = f"run IN (SELECT id FROM runs WHERE identity_version < {identity.VERSION})"


def of_problems(store: Store) -> list[str]:
    return store.column(f"SELECT DISTINCT digest FROM problems WHERE {_OLD_RUN}")


def last_solvers(store: Store) -> list[SolverRow]:
    """Each solver as its title last ran it, if that was in an old run."""
    last = (
        "SELECT max(s.id) FROM solvers s JOIN runs r ON r.id = s.run "
        "WHERE s.source_hash != '' GROUP BY r.title, s.problem, s.name"
    )
    ids = store.column(f"SELECT id FROM solvers WHERE {_OLD_RUN} AND id IN ({last})")
    return [get_solver(store, each) for each in ids]


def renew_problem(store: Store, old: str, new: str) -> None:
    store.update("problems", {"digest": old}, digest=new)


def renew_solver(store: Store, old: str, new: str) -> None:
    store.update("solvers", {"hash": old}, hash=new)
