"""Several generators are a family each."""

import pytest


def prints(text):
    return f"print({text!r})"


@pytest.mark.parametrize(
    ("files", "made"),
    [
        ({"gen_big.py": prints("a"), "genetic.py": ""}, {"gen": b"a\n"}),
        ({"gen.py": prints("a"), "gen2.py": prints("b")}, {"gen": b"a\n", "gen2": b"b\n"}),
        ({"gen.py": "import genlib", "genlib.py": prints("a")}, {"gen": b"a\n"}),
        ({"gen/main.py": prints("a"), "gen/other.py": ""}, {"gen": b"a\n"}),
        (
            {
                "gen/path.py": "import lib\nprint(end=str())",
                "gen/star.py": prints("b"),
                "gen/lib.py": prints("a"),
            },
            {"path": b"a\n", "star": b"b\n"},
        ),
    ],
)
def test_the_generators_of_a_folder(folder, files, made):
    problem = folder(files)
    assert {name: problem.generate(name, None, 1).data for name in problem.generators} == made


def test_a_repeated_flag_gives_each_its_own_arguments_and_sizes(hc, tmp_path):
    (tmp_path / "g.py").write_text("import sys; print(*sys.argv[2:])")
    flags = "--gen", "g.py x", "--gen", "g.py {seed} {size}"
    assert hc("gen . g", *flags).out == "x\n"
    assert hc("gen . g-2 --size 7", *flags).out == "7\n"
