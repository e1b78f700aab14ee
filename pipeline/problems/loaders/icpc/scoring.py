"""Restates a package's scoring as a sum over groups, or refuses where that would not be exact."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from pipeline.model.errors import suggest
from pipeline.model.expectations import Group
from pipeline.problems.loaders.icpc.data import LEGACY_FILE, SAMPLE, SECRET, Node
from pipeline.problems.loaders.icpc.metadata import Metadata, Version

_TOTALS: Mapping[str, Callable[[list[float]], float]] = {
    "sum": sum,
    "avg": fmean,
    "min": min,
    "max": max,
}
_VERDICT_MODES = ("worst_error", "first_error", "always_accept")
_GRADER_FLAGS = (*_TOTALS, *_VERDICT_MODES, "ignore_sample", "accept_if_any_accepted")


@dataclass(frozen=True, slots=True)
class Share:
    """A term of the score: what all the tests in a folder, at any depth, are worth."""

    node: Node
    group: Group

    @property
    def step(self) -> float:
        """The least that it can earn, short of nothing."""
        return self.group.points / (len(self.node.all_cases()) if self.group.per_test else 1)


@dataclass(frozen=True, slots=True)
class Scoring:
    shares: Mapping[str, Share]
    accepts_zero: bool = False
    """A submission may be accepted, in the legacy sense, with no points at all."""

    @property
    def partial_points(self) -> tuple[float, float]:
        """The scores of a partially accepted submission."""
        steps = [share.step for share in self.shares.values() if share.step]
        total = sum(share.group.points for share in self.shares.values())
        least = min(steps, default=0)
        return 0 if self.accepts_zero else least, total - least


def read_scoring(root: Node, metadata: Metadata) -> Scoring | None:
    """None for a pass-fail problem."""
    if not metadata.scoring:
        for node in root.all_nodes():
            for key in ("max_score", "score_aggregation", "require_pass", "accept_score"):
                if key in node.own:
                    raise node.own.error(key, f"'{key}' needs `type: scoring` in problem.yaml")
            if {"always_accept", "accept_if_any_accepted", "ignore_sample"} & {*_flags(node)}:
                raise node.own.refusal("grader_flags", "`grader_flags` that excuse failed tests")
        return None
    if root.children[-1].name != SECRET:
        return Scoring({}, accepts_zero=True)
    tables = [node.own for node in root.all_nodes() if node.own.nodes]
    legacy = metadata.version is Version.LEGACY or any(
        table.path.name == LEGACY_FILE and not {"max_score", "score_aggregation"} & {*table}
        for table in tables
    )
    shares = _legacy(root) if legacy else _current(root.children[-1])
    accepts_zero = any(
        _verdict_mode(node) == "always_accept" and node.name != SAMPLE for node in root.all_nodes()
    ) or any(not share.group.points for share in shares if _counts_for_verdict(share, root))
    return Scoring({s.node.name or SECRET: s for s in shares if s.group.points}, accepts_zero)


def _counts_for_verdict(share: Share, root: Node) -> bool:
    """Whether passing these tests can be enough for the verdict "accepted"."""
    return share.node.name != SAMPLE or "accept_if_any_accepted" in _flags(root)


def _current(secret: Node) -> list[Share]:
    for node in secret.all_nodes():
        if node.own.words("require_pass"):
            raise node.own.refusal("require_pass", "`require_pass`")
    total, mode = _max_score(secret, 100), _aggregation(secret, "sum")
    groups = [child for child in secret.children if child.own.path.exists()]
    if not groups or mode == "pass-fail":
        return [Share(secret, Group(total, per_test=mode == "sum"))]
    if secret.cases or len(groups) < len(secret.children):
        raise secret.own.error("", "data/secret must hold either tests or groups, and holds both")
    shares = [
        Share(node, Group(_max_score(node, None), _aggregation(node, "pass-fail") == "sum"))
        for node in groups
    ]
    if mode == "sum":
        if (found := sum(share.group.points for share in shares)) > total:
            raise secret.own.error("max_score", f"the groups are worth {found:g}, over {total:g}")
        return shares
    if any(share.group.per_test for share in shares):
        raise secret.own.refusal("score_aggregation", "`min` over groups that use `sum`")
    return [Share(secret, Group(min(share.group.points for share in shares)))]


def _max_score(node: Node, default: float | None) -> float:
    if node.own.text("max_score", "unbounded" if default is None else "") == "unbounded":
        raise node.own.refusal("max_score", "an unbounded `max_score`; give this group a number")
    return node.own.number("max_score", default or 0, positive=False)


def _aggregation(node: Node, default: str) -> str:
    return node.own.text("score_aggregation", default, ("pass-fail", "sum", "min"))


def _legacy(node: Node) -> list[Share]:
    """A group that is not accepted scores nothing, so a strict one is all or nothing."""
    flags = _flags(node)
    table, key = node.settings.find("reject_score")
    if any(table.numbers(key)):
        raise table.refusal(key, "a `reject_score` other than 0")
    children: Sequence[Node] = node.children
    if not node.name and "ignore_sample" in flags:
        children = children[-1:]
    table, key = node.settings.find("accept_score")
    each = table.number(key, 1, positive=False)
    parts = [_legacy(child) for child in children]
    worths = [each] * len(node.cases) + [sum(s.group.points for s in part) for part in parts]
    mode = next((flag for flag in reversed(flags) if flag in _TOTALS), "sum")
    whole = [Share(node, Group(_TOTALS[mode](worths)))]

    table, key = node.settings.find("on_reject")
    goes_on = table.text(key, "break", ("break", "continue")) == "continue"
    if not any(worths):
        return whole
    if len(worths) == 1 and (goes_on or len(children) == len(node.children)):
        return parts[0] if parts else whole
    if not any(map(_lenient, [node, *(n for child in children for n in child.all_nodes())])):
        return whole
    if _lenient(node) and not children and (mode == "min" or (goes_on and mode != "max")):
        return [Share(node, Group(whole[0].group.points, per_test=mode != "min"))]
    # A strict group whose parts are always accepted is as good as a lenient one.
    forgiving = _lenient(node) or all(_verdict_mode(c) == "always_accept" for c in children)
    if forgiving and goes_on and mode == "sum" and not node.cases:
        return [share for part in parts for share in part]
    table, key = node.settings.find("grader_flags")
    raise table.refusal(
        key,
        f"the scoring of data/{node.name} (`grader_flags: {' '.join(flags) or mode}`, `on_reject:"
        f" {'continue' if goes_on else 'break'}`), since it is not a plain sum over its groups",
    )


def _flags(node: Node) -> tuple[str, ...]:
    table, key = node.settings.find("grader_flags")
    for flag in table.words(key):
        if flag not in _GRADER_FLAGS:
            raise table.error(key, f"unknown grader flag '{flag}'; {suggest(flag, _GRADER_FLAGS)}")
    return table.words(key)


def _verdict_mode(node: Node) -> str:
    return next((flag for flag in reversed(_flags(node)) if flag in _VERDICT_MODES), "")


def _lenient(node: Node) -> bool:
    return _verdict_mode(node) == "always_accept" or "accept_if_any_accepted" in _flags(node)
