"""Reads how a package gives points, by the rules of whichever version its settings follow."""

from pipeline.layouts.icpc.data import LEGACY_FILE, Node
from pipeline.layouts.icpc.layout import SECRET
from pipeline.layouts.icpc.metadata import Version
from pipeline.layouts.icpc.programs import Programs
from pipeline.layouts.icpc.scoring import current, legacy
from pipeline.layouts.icpc.scoring.shares import Scoring


def read_scoring(root: Node, programs: Programs, has_validator: bool) -> Scoring | None:
    """None for a pass-fail problem."""
    layout, metadata = programs.layout, programs.metadata
    for node in root.all_nodes():
        legacy.note_unknown_flags(node, layout)
    if not metadata.scoring:
        for node in root.all_nodes():
            for key in sorted({*current.KEYS, "accept_score"}.intersection(node.own)):
                layout.note(node.own.path, f"has '{key}', which only a scoring problem uses")
            legacy.check_pass_fail(node)
        return None
    if root.children[-1].name != SECRET:
        return Scoring({}, accepts_zero=True)
    tables = [node.own for node in root.all_nodes() if node.own.nodes]
    if metadata.version is Version.LEGACY or any(
        table.path.name == LEGACY_FILE and current.KEYS.isdisjoint(table) for table in tables
    ):
        return legacy.read_scoring(root, programs)
    return current.read_scoring(root, has_validator)
