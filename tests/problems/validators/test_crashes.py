from pathlib import Path

from tests.files import write_files
from tests.harness import rows

HALF = "print(int(input()) // 2)"


def test_a_validator_that_crashes_on_a_formats_input_has_refused_it(hc):
    crashes = "import os\nif int(input()) % 2:\n    os.kill(os.getpid(), 11)"
    files = {"p/format.txt": "n\nwhere\n2 <= n <= 100\n", "p/validator.py": crashes}
    write_files(Path(), files | {"p/ref.py": HALF, "sol.py": HALF})
    hc("stress ./p sol.py --cases 10 --seed 1 --jobs 1")
    assert {row["verdict"] for row in rows()} == {"AC"}
