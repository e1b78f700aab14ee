from pathlib import Path

from pipeline.settings.request import Flags, ProblemOptions, Selection
from pipeline.workflows.start import RunSetup
from pipeline.workflows.stress import stress
from tests.files import write_files
from tests.harness import rows, tanks_solver

DOUBLING = {
    "p/1.in": "7\n",
    "p/1.ans": "14\n",
    "p/brute.sh": "#!/bin/sh\nread x; echo $((2 * x))\n",
    "p/validator.sh": '#!/bin/sh\nread x y; [ -z "$y" ] && [ "$x" -ge 1 ] && [ "$x" -le 50 ]\n',
}


def test_it_can_be_called_from_python_and_prints_nothing(tmp_path, capfd):
    write_files(tmp_path, {"sol.py": tanks_solver("assert n != 6")})
    published = stress(
        "tanks",
        [str(tmp_path / "sol.py")],
        setup=RunSetup(Flags(jobs=1), out=tmp_path / "out"),
        selection=Selection(cases=3, sizes=(6, 6)),
        options=ProblemOptions(),
        shrink_s=0,
    )
    assert [(each.verdict, each.size) for each in published.run.failures] == [("RE", 6)]
    assert published.path("report.html").is_relative_to(tmp_path / "out")
    assert capfd.readouterr().out == ""


def test_a_fixed_number_of_cases_is_drawn_from_a_draft_and_given_inputs_need_none(hc):
    write_files(Path(), DOUBLING)
    assert "drafted format" in hc("stress ./p p/brute.sh --cases 5 --verbose").out
    assert any(row["seed"] for row in rows())
    for given in ("--tests p", "--input p/1.in"):
        assert "drafted format" not in hc(f"stress ./p p/brute.sh {given} --verbose").out
