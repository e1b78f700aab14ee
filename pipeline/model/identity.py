"""What makes two problems, programs or plans the same one: a hash of named facts."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass

VERSION = 1
"""Rises whenever the same thing would get other facts, so that no two versions share a digest."""


def digest_of(kind: str, **facts: object) -> str:
    """Depends on the names and values of the facts, and on no order or class name.

    A fact is JSON data, bytes, a range, a set, a record of such, or has a `digest` of its own.
    """
    named = {"kind": kind, "version": VERSION, "facts": _plain(facts)}
    text = json.dumps(named, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def _plain(fact: object) -> object:
    match fact:
        case float() if fact.is_integer():
            return int(fact)
        case None | int() | float() | str():
            return fact
        case bytes():
            return {"sha256": hashlib.sha256(fact).hexdigest()}
        case range():
            return [fact.start, fact.stop, fact.step]
        case object(digest=str(digest)):
            return digest
        case Mapping():
            return {str(name): _plain(value) for name, value in fact.items()}
        case set() | frozenset():
            return sorted(map(_plain, fact), key=json.dumps)
        case list() | tuple():
            return list(map(_plain, fact))
    if is_dataclass(fact):
        return {each.name: _plain(getattr(fact, each.name)) for each in fields(fact)}
    raise TypeError(f"a {type(fact).__name__} cannot be part of an identity")
