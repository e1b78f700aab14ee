"""Users' stores hold these digests, as the release d07f0aa gave them."""

from pipeline.layouts import folder, module
from pipeline.settings.request import ProblemOptions
from tests.problems.external.files import LANGUAGES, write

PROGRAMS = dict.fromkeys(["gen.py", "brute.py", "validator.py"], "print(1)\n")


def digest(loader, path, **options):
    return loader.load(path, ProblemOptions(**options), LANGUAGES).definition.digest


def test_a_folder_with_a_checker_keeps_its_digest(tmp_path):
    write(tmp_path, PROGRAMS | {"checker.py": "print(1)\n"})
    found = digest(folder, tmp_path, gen="gen.py {seed} {size}", convention="testlib")
    assert found == "80cc78b037db5d39cb263cf14e2b93454d1462825c26e51f8a66588d76dd7cbd"


def test_a_folder_with_a_looser_comparison_keeps_its_digest(tmp_path):
    found = digest(folder, write(tmp_path, PROGRAMS), ignore_case=True, float_tolerance=1e-6)
    assert found == "2402d46f6130b36e069a607d08fd3b95d38a009fb3500b7f34cb34cee004b7fc"


def test_a_module_keeps_its_digest(tmp_path):
    write(tmp_path, {"m.py": "from hardcase import *\nproblem = Problem()\nproblem.check(print)\n"})
    found = digest(module, tmp_path / "m.py")
    assert found == "4a33abbd13ea9cd671bbf397b67d427543074d24f97ec4ebef35b6b404d589f7"
