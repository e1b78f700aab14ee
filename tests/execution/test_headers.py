"""The precompiled standard header."""

from dataclasses import replace

import pytest

from pipeline.execution.building.build_parts import standard_header
from pipeline.execution.building.builds import BuildError
from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from tests.execution.programs import LIMITS, program, write
from tests.needs import needs

INCLUDE = "#include <bits/stdc++.h>\n"


def test_one_header_serves_all_sources_with_the_same_flags():
    one, other = (program(INCLUDE + code, "sol.cpp") for code in ("int a;", "int b;"))
    assert standard_header(one) == standard_header(other) is not None
    assert standard_header(replace(one, flags=("-O0",))) != standard_header(one)
    assert standard_header(program("#include <vector>", "sol.cpp")) is None
    assert standard_header(program(INCLUDE, "sol.cpp", {"bits/stdc++.h": ""})) is None
    assert standard_header(program(INCLUDE, "sol.py")) is None


@needs("g++")
def test_the_header_is_precompiled_by_the_fourth_build_that_wants_it(tmp_path):
    write(tmp_path, {"bits/stdc++.h": "int small;"})
    precompiled = []
    with Machine(choose_isolation("off"), tmp_path / "cache") as machine:
        for edit in range(5):
            source = program(f"{INCLUDE}int main() {{ return small + {edit}; }}", "sol.cpp")
            source = replace(source, flags=("-isystem", str(tmp_path)))
            assert machine.run(source, b"", LIMITS).status == edit
            precompiled.append(machine.has_header(source))
    assert precompiled == [False, False, False, True, True]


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
        for edit in range(4):
            machine.build(program(f"{INCLUDE}{body} // {edit}", "sol.cpp"))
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
