import pytest

from pipeline.model.errors import UserError
from pipeline.programs.submissions.students import NamePattern


@pytest.mark.parametrize(
    ("pattern", "name", "student"),
    [
        ("{name}_*_assignsubmission_*", "Zoë Li_4012_assignsubmission_file_", "Zoë Li"),
        ("{name}_*_assignsubmission_*", "Mary_Ann_7_assignsubmission_file_a_b.py", "Mary_Ann"),
        ("{name}_*_assignsubmission_*", "late.py", ""),
        ("{name}_*_*_*", "lizoe_4012_977_my_sum.py", "lizoe"),
        ("hw1 ({name})", "HW1 (J. Doe).cpp", "J. Doe"),
        ("*-{name}.py", "hw-ana.py", "ana"),
        (r"_(s\d+)_", "hw1_s4012_attempt.cpp", "s4012"),
        (r"(hw\d)-(?P<name>\w+)", "hw1-ana.py", "ana"),
    ],
)
def test_a_pattern_takes_the_name(pattern, name, student):
    assert NamePattern(pattern).student([name]) == student


@pytest.mark.parametrize("pattern", ["name_.*", "*_(", "{name}_{name}"])
def test_a_pattern_without_one_name_is_refused(pattern):
    with pytest.raises(UserError, match=r"--name-pattern .*\{name\}"):
        NamePattern(pattern)
