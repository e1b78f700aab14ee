"""Reads how a package gives points: its groups, and the rule where a plain sum will not do."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import cast

from pipeline.layouts.icpc.data import LEGACY_FILE, Node
from pipeline.layouts.icpc.layout import SAMPLE, SECRET, Layout
from pipeline.layouts.icpc.legacy_scoring import (
    GRADER_FLAGS,
    Share,
    flags_at,
    graded_folder,
    is_custom,
    legacy_shares,
    verdict_mode,
)
from pipeline.layouts.icpc.metadata import Version
from pipeline.layouts.icpc.programs import Programs, Unsupported
from pipeline.model.errors import UserError, suggest
from pipeline.model.expectations import Group
from pipeline.model.verdict import Direction
from pipeline.problems.loaded import PointsRule
from pipeline.problems.points.graders import GraderPoints
from pipeline.problems.points.groups import GroupPoints, ScoredGroup, Total
from pipeline.problems.program import ProblemProgram
from pipeline.programs.source import NotAProgram

_CURRENT_KEYS = {"max_score", "score_aggregation", "require_pass"}
_SLIVER = 1e-6


@dataclass(frozen=True, slots=True)
class Scoring:
    shares: Mapping[str, Share]
    accepts_zero: bool = False
    """A submission may be accepted, in the legacy sense, with no points at all."""
    rule: PointsRule | None = None
    open_ended: Direction | None = None
    """Which way is better, if there is no full score."""

    @property
    def partial_points(self) -> tuple[float, float]:
        """The scores of a partially accepted submission."""
        if self.open_ended:
            return -math.inf, math.inf
        steps = [share.step for share in self.shares.values() if share.step]
        total = sum(share.group.points for share in self.shares.values())
        least = _SLIVER if self.rule else min(steps, default=0)
        return 0 if self.accepts_zero else least, total - least


def counted_tests(root: Node, programs: Programs) -> Node:
    """Without the samples, where a pass-fail problem's verdict ignores them."""
    if programs.metadata.scoring or len(root.children) < 2:
        return root
    if "ignore_sample" not in flags_at(root) and verdict_mode(root.children[0]) != "always_accept":
        return root
    programs.layout.note(root.children[0].own.path.parent, "is not run: the grader ignores it")
    return replace(root, children=root.children[1:])


def read_scoring(root: Node, programs: Programs, has_validator: bool) -> Scoring | None:
    """None for a pass-fail problem."""
    layout, metadata = programs.layout, programs.metadata
    for node in root.all_nodes():
        for flag in () if is_custom(node) else node.own.words("grader_flags"):
            if flag not in GRADER_FLAGS:
                layout.note(
                    node.own.path, f"has the unknown grader flag '{flag}', which is ignored"
                )
    if not metadata.scoring:
        _check_pass_fail(root, layout)
        return None
    if root.children[-1].name != SECRET:
        return Scoring({}, accepts_zero=True)
    tables = [node.own for node in root.all_nodes() if node.own.nodes]
    if metadata.version is Version.LEGACY or any(
        table.path.name == LEGACY_FILE and not _CURRENT_KEYS & {*table} for table in tables
    ):
        return _legacy(root, programs)
    return _current(root, has_validator)


def _check_pass_fail(root: Node, layout: Layout) -> None:
    for node in root.all_nodes():
        for key in sorted({*_CURRENT_KEYS, "accept_score"} & {*node.own}):
            layout.note(node.own.path, f"has '{key}', which only a scoring problem uses")
        if is_custom(node):
            raise node.settings.find("grading")[0].refusal("grading", "pass-fail custom graders")
        any_one = "accept_if_any_accepted" in flags_at(node)
        if verdict_mode(node) == "always_accept" or (
            any_one and len(node.cases + node.children) > 1
        ):
            table, key = node.settings.find("grader_flags")
            raise table.refusal(key, "`grader_flags` that excuse failed tests, without points")


def _legacy(root: Node, programs: Programs) -> Scoring:
    metadata = programs.metadata
    shares = legacy_shares(root, metadata.validator_scores)
    accepts_zero = any(
        (verdict_mode(node) == "always_accept" or is_custom(node)) and node.name != SAMPLE
        for node in root.all_nodes()
    ) or any(not share.group.points for share in shares if _counts_for_verdict(share, root))
    minimised = metadata.objective == "min"
    if not minimised and all(share.plain for share in shares):
        return Scoring({s.node.name or SECRET: s for s in shares if s.group.points}, accepts_zero)
    if minimised:
        shares = [Share(share.node, Group(0, per_test=True), False) for share in shares]
    named = {s.node.name or SECRET: s for s in shares if s.group.points or not s.plain}
    grader = _grader(programs) if any(map(is_custom, root.all_nodes())) else None
    shown = {name: share.node.name for name, share in named.items()}
    rule = GraderPoints(graded_folder(root, grader), shown, metadata.validator_scores)
    # A sample that states no range is commonly worth nothing.
    bounded = all(s.group.points or s.node.name == SAMPLE for s in named.values())
    return Scoring(named, accepts_zero, rule, None if bounded else metadata.objective)


def _counts_for_verdict(share: Share, root: Node) -> bool:
    """Whether passing these tests can be enough for the verdict "accepted"."""
    return share.node.name != SAMPLE or "accept_if_any_accepted" in flags_at(root)


def _grader(programs: Programs) -> ProblemProgram | None:
    paths = programs.within(programs.layout.root / "graders")
    try:
        found = programs.validator(paths[0], "output") if len(paths) == 1 else None
    except (Unsupported, NotAProgram) as error:
        raise UserError(f"{paths[0]}: cannot run this grader: {error}") from None
    return found and replace(found, title=f"the grader {paths[0].name}")


def _current(root: Node, has_validator: bool) -> Scoring:
    secret = root.children[-1]
    total, mode = _max_score(secret, 100), _aggregation(secret, "sum")
    nodes = [child for child in secret.children if child.own.path.exists()]
    if nodes and mode != "pass-fail" and (secret.cases or len(nodes) < len(secret.children)):
        raise secret.own.error("", "data/secret must hold either tests or groups, and holds both")
    parts = [(secret, total, mode)]
    if nodes and mode != "pass-fail":
        parts = [(node, _max_score(node, None), _aggregation(node, "pass-fail")) for node in nodes]
    groups, shares = [], []
    known: dict[str, frozenset[str]] = {}
    for node, most, how in parts:
        if most is None and (total is not None or how == "pass-fail" or not has_validator):
            raise node.own.error("max_score", f"data/{node.name} needs a number as its `max_score`")
        names = [case.name for case in node.all_cases()]
        worth = most / len(names) if most and how == "sum" else most
        needs = known[node.name] = _needs(node, root, known) | _needs(secret, root, known)
        groups.append(ScoredGroup(node.name, dict.fromkeys(names, worth), how, needs))
        shares.append(Share(node, Group(most or 0, per_test=how == "sum")))
    plain = not any(
        group.needs or (has_validator and group.total != "pass-fail") for group in groups
    )
    least = mode == "min" and parts[0][0] is not secret
    unbounded = [node for node, most, _ in parts if most is None]
    if least:
        by_test = any(share.group.per_test for share in shares)
        shares = [Share(secret, Group(min(share.group.points for share in shares), by_test))]
        plain = plain and not by_test
    elif (
        total is not None and (found := sum(share.group.points for share in shares)) > total + 1e-9
    ):
        raise secret.own.error("max_score", f"the groups are worth {found:g}, over {total:g}")
    return Scoring(
        {share.node.name: share for share in shares if share.group.points or unbounded},
        any(not share.group.points for share in shares),
        None if plain else GroupPoints(groups, SECRET if least else ""),
        "max" if unbounded else None,
    )


def _needs(node: Node, root: Node, known: dict[str, frozenset[str]]) -> frozenset[str]:
    """The tests of the groups in its `require_pass`, and of those that these require."""
    earlier = {each.name: each for each in root.all_nodes() if "" < each.name < node.name}
    earlier.pop(SECRET, None)
    needs: set[str] = set()
    for name in node.own.words("require_pass"):
        if other := earlier.get(name) or earlier.get(f"{SECRET}/{name}"):
            needs.update((case.name for case in other.all_cases()), known.get(other.name, ()))
        elif name != SAMPLE:
            cause = f"'{name}' is no group that comes earlier; {suggest(name, earlier)}"
            raise node.own.error("require_pass", cause)
    return frozenset(needs)


def _max_score(node: Node, default: float | None) -> float | None:
    if node.own.text("max_score", "unbounded" if default is None else "") == "unbounded":
        return None
    return node.own.number("max_score", default or 0, positive=False)


def _aggregation(node: Node, default: Total) -> Total:
    return cast(Total, node.own.text("score_aggregation", default, ("pass-fail", "sum", "min")))
