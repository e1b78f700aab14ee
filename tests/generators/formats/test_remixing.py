"""New inputs are made of the values that the samples have."""

from generators.chance import seeded
from generators.formats.codec.reading import read_input
from generators.formats.codec.writing import write_input
from generators.formats.editing.remixing import lent, remixed
from pipeline.problems.format_parts import roles_of

VISITS = """n
repeat n:
    name day friend
where
1 <= n <= 1e5
name in [a-z]
1 <= len(name) <= 20
1 <= day <= 1e9
1 <= friend <= n
sorted(day)
"""
SAMPLES = b"2\nann 20240229 2\nbartholomew 20241231 1\n", b"1\nzoe 19991231 1\n"


def remixes():
    roles = roles_of(VISITS)
    samples = [read_input(roles.format, each) for each in SAMPLES]
    for seed in range(40):
        data = write_input(roles.format, remixed(roles, samples[0], samples, seeded(seed)))
        read_input(roles.format, data)
        yield [line.split() for line in data.decode().splitlines()[1:]]


def test_each_name_takes_the_values_of_all_samples_in_new_rows_and_sizes():
    cases = list(remixes())
    names, days = {"ann", "bartholomew", "zoe"}, {"20240229", "20241231", "19991231"}
    pairs = {(name, day) for rows in cases for name, day, _ in rows}
    assert pairs == {(name, day) for name in names for day in days}
    assert len(set(map(len, cases))) > 5


def test_a_position_is_drawn_since_it_depends_on_the_size():
    assert max(int(friend) for rows in remixes() for _, _, friend in rows) > 2
    assert not lent(roles_of("n\np[n]\nwhere\n1 <= n <= 9\npermutation(p)"))


def test_a_name_of_one_branch_takes_nothing_from_the_rows_of_another():
    roles = roles_of("q\nrepeat q:\n  either:\n    1 x\n  or:\n    2 y\nwhere\n1 <= q, x, y <= 999")
    samples = [read_input(roles.format, b"3\n1 500\n2 700\n2 900\n")]
    texts = [
        write_input(roles.format, remixed(roles, samples[0], samples, seeded(n))) for n in range(20)
    ]
    assert {row for each in texts for row in each.splitlines()[1:]} == {
        b"1 500",
        b"2 700",
        b"2 900",
    }
