"""What the other files of a package with no problem.yaml say about its kind."""

import re

from pipeline.files.text import clean, read_file
from pipeline.layouts.icpc.layout import DOMJUDGE_INI, METADATA, SAMPLE, Layout
from pipeline.layouts.icpc.table import Table, parse_table

_POINTS = re.compile(rb"^(accept_score|range|max_score):", re.MULTILINE)


def evident_metadata(layout: Layout) -> Table:
    """The lines of problem.yaml without which its validator or its points would go unused."""
    root, data = layout.root, layout.root / "data"
    tables = (*data.rglob("testdata.yaml"), *data.rglob("test_group.yaml"))
    scoring = any(_POINTS.search(clean(read_file(path))) for path in tables)
    lines = ["type: scoring"] if scoring else []
    # DOMjudge runs a validator only if its settings name it.
    files = [] if (root / DOMJUDGE_INI).exists() else [*layout.files(root / "output_validators")]
    if files:
        validation = "validation: custom"
        if any((data / SAMPLE).glob("*.interaction")):
            validation += " interactive"
        if scoring and any(b"score.txt" in read_file(path) for path in files):
            validation += " score"
        lines.append(validation)
    taken = " and ".join(f"`{line}`" for line in lines)
    outcome = f"{taken} is read from the other files" if lines else "the format's defaults apply"
    layout.note(root / METADATA, f"is missing, so {outcome}")
    return parse_table(root / METADATA, "\n".join(lines))
