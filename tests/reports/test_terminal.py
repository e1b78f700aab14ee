import re
import subprocess
import sys
import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from reports.measures import Thresholds
from reports.statistics.comparing import compare
from reports.terminal import comparison_text, picture
from reports.wording import percent, printable
from tests.reports.samples import HOSTILE, judged, rows


def test_escape_sequences_and_bad_bytes_are_spelled_out():
    assert printable(b"\x1b[2Jok\r\xff\n\xc3\xa9") == "\\x1b[2Jok\\r\\xff\né"
    assert printable("\x9b\u202e\udc80") == "\\x9b\\u202e\\udc80"


@given(st.binary() | st.text(st.characters()))
def test_nothing_printable_holds_a_control_character(text):
    kept = set(printable(text)) - set("\n\t")
    assert not {unicodedata.category(character) for character in kept} & {"Cc", "Cs"}


def test_a_comparison_prints_users_text_as_text():
    old, new = rows(case=HOSTILE), rows(case=HOSTILE, verdict="WA", message=HOSTILE)
    text = comparison_text(compare(HOSTILE, HOSTILE, HOSTILE, old, new, Thresholds()))
    assert "\\x1b[2J" in text
    assert text == printable(text)


def test_a_share_near_a_limit_is_not_rounded_onto_it():
    assert [percent(share) for share in (0.99999, 1, 1.00001)] == ["99.9%", "100%", "100.1%"]


def test_the_board_is_shown_just_before_the_bad_move():
    trace = judged("tanks", "5\n1 1\n1 2\n1 3\n2 2\n1 5\n", "3\n5 D\n2 D\n1 D\n").trace
    plain = picture(trace, colour=False)
    assert plain.splitlines()[0].startswith("Before move 2 (")
    assert plain.splitlines()[3:5] == ["   1   1  [2]  3   .   .", "   2   .  (4)  .   .   5"]
    coloured = picture(trace, colour=True)
    assert coloured != plain
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == plain


def test_unsolved_tubes_stand_upright_with_the_wrong_balls_starred():
    trace = judged("color_tubes", "2\n1 1 1\n2 2 0\n2 0 0\n", "1\n2 3\n").trace
    assert picture(trace, colour=False).splitlines() == [
        "After move 1, the last:",
        "       1   .   .",
        "       1   .   2*",
        "       1   2*  2*",
        "     ------------",
        "tube   1   2   3",
        "      * still wrong",
    ]


def test_a_large_matrix_fits_the_terminal_and_keeps_both_ends_of_the_move():
    table = "\n".join(" ".join(str(120 * r + c + 1) for c in range(120)) for r in range(120))
    trace = judged("corrupted_order", f"120\n{table}\n", "1\n1 1 120 120\n").trace
    text = picture(trace, colour=False)
    assert "[    1]" in text
    assert "(14400)" in text
    assert max(map(len, text.splitlines())) <= 100


def test_the_light_modules_do_not_load_pandas_or_numpy():
    code = "import sys, reports.terminal, reports.atomic; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
