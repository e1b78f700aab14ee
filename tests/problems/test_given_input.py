from pathlib import Path

from tests.files import write_files

ALWAYS_1 = "input(); print(1)"


def test_a_given_input_is_checked_by_the_answer_beside_it_if_there_is_no_reference(hc):
    files = {"p/1.in": "2\n", "p/1.ans": "1\n", "big.in": "8\n", "big.ans": "4\n"}
    write_files(Path(), files | {"sol.py": ALWAYS_1, "ref.py": ALWAYS_1})
    assert "expected '4', found '1'" in hc("stress ./p sol.py --input big.in", code=1).out
    hc("stress ./p sol.py --input big.in --ref ref.py")
