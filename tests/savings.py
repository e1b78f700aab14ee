"""Spares each of the thousands of runs in the tests what would be the same for all of them.

A command that a test starts in a process of its own gets none of this.
"""

import os
import sqlite3
from functools import cache

from pipeline.execution.launching import sandbox
from pipeline.programs import pypy
from pipeline.store import database

_set_up, _probe_command = database._set_up, sandbox._probe_command


def copy_new_stores(patch):
    """Spares making the tables, and waiting for the disk."""

    def set_up(store):
        store.execute("PRAGMA synchronous = OFF")
        if store.column("PRAGMA page_count") == [0]:
            _empty_store().backup(store.connection)
            store.execute("PRAGMA journal_mode = WAL")
        _set_up(store)
        store.execute("PRAGMA synchronous = OFF")

    patch.setattr(database, "_set_up", set_up)


def remember_the_sandboxs_probe(patch):
    def probe_command(isolation):
        return _remembered(isolation.bounded, os.environ.get("PATH"), os.environ.get("HOME"))

    patch.setattr(sandbox, "_probe_command", probe_command)


def keep_packages_on_cpython(patch):
    """PyPy is slow to start, and is never forked."""
    patch.setattr(pypy, "on_pypy", lambda source, _: (source, ""))


@cache
def _empty_store():
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    _set_up(database.Store(None, connection))
    return connection


@cache
def _remembered(bounded, *_environment):
    return _probe_command(sandbox.Isolation(True, "", bounded=bounded))
