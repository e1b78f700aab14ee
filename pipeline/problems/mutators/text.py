"""Blind edits of an input's text, which reach problems whose rules no format can state."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from generators.mutate.edits import Editor
from generators.rows import join, split
from pipeline.problems.input import SMALL_BYTES, Input, Provenance
from pipeline.problems.parts import Rigour
from pipeline.problems.problem import Problem
from pipeline.problems.validators.validity import Validity

if TYPE_CHECKING:
    from numpy.random import Generator as Rng


class TextMutator:
    def __init__(self, validity: Validity) -> None:
        self._validity = validity
        self._examples: Sequence[Input] = ()
        self._editor: Editor | None = None

    @classmethod
    def of(cls, problem: Problem) -> TextMutator | None:
        """Where every rule is stated exactly, the mutator that knows them does better."""
        validity = problem.validity
        unguarded = validity.rigour in (None, Rigour.PARSER)
        return None if unguarded or validity.is_exact else cls(validity)

    def mutate(self, parent: Input, rng: Rng, examples: Sequence[Input]) -> Input | None:
        if not (_is_editable(parent) and self._validity.guards_mutants(parent)):
            return None
        if self._editor is None or examples != self._examples:
            lenders = list(filter(_is_editable, examples)) or [parent]
            self._examples = list(examples)
            self._editor = Editor([split(each.data) for each in lenders], Random(rng.bytes(8)))
        return Input(join(self._editor.vary(split(parent.data))), Provenance.EDITED)


def _is_editable(input: Input) -> bool:
    return len(input.data) <= SMALL_BYTES and bool(input.data.strip())
