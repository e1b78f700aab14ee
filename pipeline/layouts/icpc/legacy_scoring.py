"""Reads the legacy format's scoring, and restates it as a sum over groups as far as it is one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.layouts.icpc.data import Node
from pipeline.model.expectations import Group
from pipeline.problems.points.graders import TOTALS, VERDICT_MODES, GradedFolder
from pipeline.problems.program import ProblemProgram

GRADER_FLAGS = (*TOTALS, *VERDICT_MODES, "ignore_sample", "accept_if_any_accepted")


@dataclass(frozen=True, slots=True)
class Share:
    """A term of the score: what all the tests in a folder, at any depth, are worth."""

    node: Node
    group: Group
    plain: bool = True
    """`group` says all about how its points are earned."""

    @property
    def step(self) -> float:
        """The least that it can earn, short of nothing."""
        return self.group.points / (len(self.node.all_cases()) if self.group.per_test else 1)


def graded_folder(node: Node, grader: ProblemProgram | None) -> GradedFolder:
    items: dict[str, str | GradedFolder] = {case.name: case.name for case in node.cases}
    items |= {f"{child.name}\0": graded_folder(child, grader) for child in node.children}
    if is_custom(node) and grader is None:
        table, key = node.settings.find("grading")
        raise table.error(key, "`grading: custom` needs one program in graders/")
    return GradedFolder(
        node.name,
        tuple(items[name] for name in sorted(items)),
        flags_at(node),
        grader if is_custom(node) else None,
        not _goes_on(node),
        _score(node, "accept_score", 1),
        _score(node, "reject_score", 0),
    )


def legacy_shares(node: Node, validator_scores: bool) -> list[Share]:
    """A group that is not accepted scores nothing, so a strict one is all or nothing."""
    flags, goes_on = flags_at(node), _goes_on(node)
    children: Sequence[Node] = node.children
    if not node.name and "ignore_sample" in flags:
        children = children[-1:]
    parts = [legacy_shares(child, validator_scores) for child in children]
    shares = [share for part in parts for share in part]
    worths = [_score(node, "accept_score", 1)] * len(node.cases)
    worths += [sum(share.group.points for share in part) for part in parts]
    mode = next((flag for flag in reversed(flags) if flag in TOTALS), "sum")
    whole = Share(node, Group(TOTALS[mode](worths)))
    unknown = is_custom(node) or (validator_scores and bool(node.cases))
    other = Share(node, Group(_most(node, 0 if unknown else whole.group.points), True), False)
    if unknown or _score(node, "reject_score", 0) or min(worths) < 0:
        return [other]
    plain = all(share.plain for share in shares)
    if plain and not any(worths):
        return [whole]
    if len(worths) == 1 and (goes_on or len(children) == len(node.children)):
        return shares or [whole]
    below = (each for child in children for each in child.all_nodes())
    if plain and not any(map(_lenient, [node, *below])):
        return [whole]
    if _lenient(node) and not children and (mode == "min" or (goes_on and mode != "max")):
        return [Share(node, Group(whole.group.points, per_test=mode != "min"))]
    if mode != "sum" or node.cases:
        return [other]
    # A strict group whose parts are always accepted is as good as a lenient one.
    forgiving = _lenient(node) or all(verdict_mode(c) == "always_accept" for c in children)
    return shares if forgiving and goes_on else [Share(s.node, s.group, False) for s in shares]


def flags_at(node: Node) -> tuple[str, ...]:
    table, key = node.settings.find("grader_flags")
    return table.words(key)


def is_custom(node: Node) -> bool:
    table, key = node.settings.find("grading")
    return table.text(key, "default", ("default", "custom")) == "custom"


def verdict_mode(node: Node) -> str:
    return next((flag for flag in reversed(flags_at(node)) if flag in VERDICT_MODES), "")


def _lenient(node: Node) -> bool:
    return verdict_mode(node) == "always_accept" or "accept_if_any_accepted" in flags_at(node)


def _goes_on(node: Node) -> bool:
    table, key = node.settings.find("on_reject")
    return table.text(key, "break", ("break", "continue")) == "continue"


def _score(node: Node, name: str, default: float) -> float:
    table, key = node.settings.find(name)
    numbers = table.numbers(key) or (default,)
    if len(numbers) > 1 or not abs(numbers[0]) < 1e18:
        raise table.error(key, f"'{key}' must be one number")
    return numbers[0]


def _most(node: Node, default: float) -> float:
    """By its own `range`. One that it inherits says little about this folder."""
    numbers = node.own.numbers("range")
    return numbers[-1] if numbers and not default and 0 < numbers[-1] < math.inf else default
