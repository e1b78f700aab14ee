import pytest

from reports.pages.evidence import excerpts_of
from tests.reports.samples import failure


def excerpts(**fields):
    return {excerpt.title: excerpt for excerpt in excerpts_of(failure(**fields))}


def marks(excerpt):
    return [(line.number, line.marked) for line in excerpt.lines if line.marked]


@pytest.mark.parametrize(
    ("output", "answer", "token", "got", "wanted"),
    [
        (b"1 2\n3 5\n", b"1\n2\n3\n4\n", 4, [(2, "5")], [(4, "4")]),
        (b"0.50 7.1\n", b"0.5 7.9\n", 2, [(1, "7.1")], [(1, "7.9")]),
        (b"1\n", b"1\n2\n", 2, [], [(2, "2")]),
        (b"1 2\n", b"1\n", 2, [(1, "2")], []),
        (b"", b"9\n", 1, [], [(1, "9")]),
        (b"1\n", b"2\n", None, [], []),
    ],
)
def test_the_first_difference_is_marked_on_both_sides(output, answer, token, got, wanted):
    found = excerpts(output=output, answer=answer, token=token)
    assert (marks(found["Output"]), marks(found["Expected answer"])) == (got, wanted)


def test_a_difference_far_along_a_line_is_brought_into_view():
    same = b"123 " * 50_000
    found = excerpts(output=same + b"77 " + same, answer=same + b"88 " + same, line=1, token=50_001)
    (line,) = found["Output"].lines
    assert line.marked == "77"
    assert len(line.text + line.rest) < 300


def test_the_shown_part_of_a_long_output_has_its_true_line_numbers():
    output = b"".join(b"move %d\n" % number for number in range(1, 5200))
    shown = excerpts(output=output, line=5100)["Output"]
    assert {line.number: line.text for line in shown.lines}[5100] == "move 5100"
    assert (shown.focus, shown.more) == (5100, True)


def test_of_a_long_stderr_the_end_is_shown():
    shown = excerpts(stderr=b"debug\n" * 1000 + b"IndexError\n")["Standard error"]
    assert (shown.lines[-1].number, shown.lines[-1].text) == (1001, "IndexError")
