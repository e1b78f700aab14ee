"""The precompiled standard header."""

import os
from dataclasses import replace

import pytest

from pipeline.execution.building.build_parts import evict_headers, standard_header
from pipeline.execution.building.builds import BuildError, evict_unused
from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from tests.execution.programs import LIMITS, program
from tests.harness import wait_until
from tests.needs import needs

INCLUDE = "#include <bits/stdc++.h>\n"


def test_one_header_serves_all_sources_with_the_same_flags():
    one, other = (program(INCLUDE + code, "sol.cpp") for code in ("int a;", "int b;"))
    assert standard_header(one) == standard_header(other) is not None
    assert standard_header(replace(one, flags=("-O0",))) != standard_header(one)
    assert standard_header(program("#include <vector>", "sol.cpp")) is None
    assert standard_header(program(INCLUDE, "sol.cpp", {"bits/stdc++.h": ""})) is None
    assert standard_header(program(INCLUDE, "sol.py")) is None


def test_the_headers_used_longest_ago_are_dropped(tmp_path):
    for name, used in (("a", 3), ("b", 1), ("c", 2)):
        (tmp_path / name / "bits").mkdir(parents=True)
        (tmp_path / name / "bits" / "stdc++.h.gch").write_bytes(bytes(400 << 10))
        os.utime(tmp_path / name, (used, used))
    evict_headers(tmp_path, most_mib=1)
    assert sorted(os.listdir(tmp_path)) == ["a", "c"]


def test_entries_unused_for_a_month_are_dropped(tmp_path):
    for name in ("old", "new"):
        (tmp_path / name / "inner").mkdir(parents=True)
    os.utime(tmp_path / "old", (1, 1))
    evict_unused(tmp_path)
    evict_unused(tmp_path / "not yet made")
    assert os.listdir(tmp_path) == ["new"]


@needs("g++")
def test_a_detached_header_is_built_after_its_machine_has_closed(tmp_path):
    (tmp_path / "bits").mkdir()
    (tmp_path / "bits/stdc++.h").write_text("int small;\n")
    source = replace(program(INCLUDE, "sol.cpp"), flags=("-I", str(tmp_path)))
    with Machine(choose_isolation("off"), tmp_path / "cache") as machine:
        machine.precompile_detached(source)
    wait_until(lambda: machine.has_header(source))


@pytest.mark.slow
@needs("g++")
def test_the_header_is_used_and_changes_no_program(tmp_path):
    body = "int main() { std::vector<int> v(1); v.reserve(9); assert(v[1] + 1); std::cout << 1; }"
    endings = {
        INCLUDE * 2: 0,
        "#pragma GCC optimize(3)\n" + INCLUDE: 0,
        "#include <vector>\n" + INCLUDE: 0,
        "#define _GLIBCXX_ASSERTIONS\n" + INCLUDE: -6,
    }
    with Machine(choose_isolation("auto"), tmp_path) as machine:
        source = program(INCLUDE + body, "sol.cpp")
        assert machine.has_header(source) is False
        machine.precompile(source)
        assert machine.has_header(source)
        for start, status in endings.items():
            assert machine.run(program(start + body, "sol.cpp"), b"", LIMITS).status == status
        (header,) = tmp_path.rglob("*.gch")
        header.with_suffix("").write_text("#error not precompiled here\n" + " " * 2)
        machine.build(program(INCLUDE + body + "\n", "sol.cpp"))
        with pytest.raises(BuildError, match=r"sol\.cpp:2:"):
            machine.build(program(INCLUDE + "int main() { return x; }", "sol.cpp"))
        with header.open("r+b") as damaged:
            damaged.seek(200)
            damaged.write(bytes(1 << 20))
        header.with_suffix("").write_text("#include_next <bits/stdc++.h>\n")
        assert machine.run(program(INCLUDE + body + " ", "sol.cpp"), b"", LIMITS).stdout == b"1"
