import re

from tests.harness import ROOT

NEWER_THAN_3_31 = re.compile(
    r"sqlite_schema|ON CONFLICT DO UPDATE|RETURNING|DROP COLUMN|MATERIALIZED|DISTINCT FROM|->>"
    r"|\b(?:RIGHT|FULL) (?:OUTER )?JOIN|\) STRICT|(?<![\w.])(?i:iif|unixepoch|string_agg)\("
)


def test_the_store_uses_no_sql_that_ubuntu_20_04_lacks():
    paths = [*ROOT.glob("pipeline/store/*.py"), *ROOT.glob("pipeline/store/migrations/*.sql")]
    found = {path.name: NEWER_THAN_3_31.findall(path.read_text()) for path in paths}
    assert "2.sql" in found
    assert {name: words for name, words in found.items() if words} == {}
