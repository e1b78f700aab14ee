"""Reads the record of the releases, and puts a user's folder and store back as they were."""

import csv
import json
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

from tests.harness import OUT

HERE = Path(__file__).parent
FOLDER = "@FOLDER@"
"""In a dump, it stands for the folder in which the runs were made."""


def read(name):
    text = (HERE / name).read_text(encoding="utf-8")
    return json.loads(text) if name.endswith(".json") else tomllib.loads(text)


def restore_folder(listing="folder.toml"):
    for name, text in read(listing).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def restore_store(dump):
    """Restores the folder too, since a replay reads the problem from it."""
    restore_folder(str(Path(dump).with_name("folder.toml")))
    OUT.mkdir()
    in_sql = str(Path.cwd()).replace("'", "''")
    change_store((HERE / dump).read_text(encoding="utf-8").replace(FOLDER, in_sql))


def change_store(script):
    with closing(sqlite3.connect(OUT / "results.db")) as store:
        store.executescript(script)


def csv_rows(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def narrowed(today, then):
    """`today` without the keys that `then` lacks, at any depth: a release may add, but no more."""
    if isinstance(today, dict) and isinstance(then, dict):
        return {key: narrowed(today[key], then[key]) for key in then if key in today}
    if isinstance(today, list) and isinstance(then, list) and len(today) == len(then):
        return [narrowed(*pair) for pair in zip(today, then, strict=True)]
    return today
