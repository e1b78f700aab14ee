"""Reading constants from code, and putting them into inputs."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generators.chance import seeded
from generators.collisions import collision
from generators.constants import WRAPPING, Constants, Hash, constants_in
from generators.formats.codec.reading import read_input
from generators.formats.codec.writing import write_input
from generators.formats.editing.planting import edits_for, plant
from generators.formats.errors import Mismatch
from pipeline.programs.syntax import syntax_of
from tests.generators.formats.samples import ARRAY, FORMATS, WORD, drawn, numbers, roles_of
from tests.generators.formats.victims import HASHERS

PRIME = 10**9 + 7


def read(code, syntax="c"):
    return constants_in([syntax_of(syntax).without_comments(code.encode())])


@pytest.mark.parametrize(
    ("code", "number"),
    [
        ("const int M = (int)1e9 + 7;", PRIME),
        ("M = 10**9+7", PRIME),
        ("N = 2 * 10 ** 5", 200_000),
        ("x = (1LL << 61) - 1;", 2**61 - 1),
        ("memset(a, 0x3f3f3f3f, 4)", 0x3F3F3F3F),
        ("a = 998'244'353ULL", 998_244_353),
        ("a = 9_223_372_036_854_775_783", 2**63 - 25),
        ("int a[200005];", 200_005),
    ],
)
def test_a_number_is_read_as_people_write_it(code, number):
    assert read(code).numbers[0] == number


def test_comments_names_and_small_numbers_are_no_constants():
    assert read('int64_t x25 = 3; // 77 "no"\n/* 88 */ puts("a//b");') == Constants((), ("a//b",))
    assert read("'''1234'''\nif s == 'stop': pass  # 99", "python") == Constants((), ("stop",))


@pytest.mark.parametrize(
    ("code", "hashes"),
    [
        ("h = (h * 31 + c) % 1000000007;", [(31, PRIME)]),
        ("#define B 131\n#define M 10007\nh = (B * h + c) % M;", [(131, 10007)]),
        ("M, B = 10**9 + 7, 257\nh = (h * B + ord(c)) % M", [(257, PRIME)]),
        ("const ull P = 13331; h = h * P + c;", [(13331, WRAPPING)]),
        ("a = a * 31 % 10007; b = b * 37 % (10**9 + 7);", [(31, 10007), (37, PRIME)]),
    ],
)
def test_a_hash_is_known_by_its_statement(code, hashes):
    assert list(read(code).hashes) == hashes


@given(st.text("0123456789xeE._'*<+-()%= ,\nLab#\"", max_size=40))
def test_any_text_is_read(code):
    assert all(each.bit_length() < 400 for each in constants_in([code]).numbers)


def cancels(apart, hashes):
    return not any(sum(d * pow(b, at, m) for at, d in enumerate(apart)) % m for b, m in hashes)


@settings(max_examples=25)
@given(st.integers(11, 10**12), st.integers(11, 2**64))
def test_any_one_hash_has_a_collision_of_a_few_letters(base, modulus):
    apart = collision(hashes := (Hash(base, modulus),), 25)
    assert cancels(apart, hashes)
    assert 0 < max(map(abs, apart)) <= 25
    assert len(apart) <= 16


@pytest.mark.parametrize(("count", "reach", "longest"), [(1, 1, 30), (2, 25, 14), (2, 1, 8192)])
def test_two_letters_are_enough_and_two_hashes_are_not_too_many(count, reach, longest):
    apart = collision(hashes := (Hash(131, PRIME), Hash(9973, 998_244_353))[:count], reach)
    assert cancels(apart, hashes)
    assert 0 < max(map(abs, apart)) <= reach
    assert len(apart) <= longest


def planted(text, constants, size, seeds=range(40), large=False):
    roles = roles_of(text)
    edits = list(edits_for(roles, constants, large))
    values = read_input(roles.format, drawn(text, "mixed", size).encode())
    for seed in seeds if edits else ():
        with suppress(Mismatch):
            yield write_input(roles.format, plant(roles, values, edits, seeded(seed))).decode()


@pytest.mark.parametrize("name", FORMATS)
def test_what_is_planted_is_valid(name):
    constants = Constants((12, 31, 1000, 10007, 10**30), ("ab", "..#", "10"), (Hash(31, 10007),))
    for text in planted(FORMATS[name], constants, 14, range(6)):
        assert read_input(roles_of(FORMATS[name]).format, text.encode())


def test_a_number_becomes_a_value_its_neighbours_and_a_count():
    text = "n q\na[n]\nb[q]\nwhere\n1 <= n, q <= 99\n-1e9 <= a, b <= 1e9"
    cases = [numbers(each) for each in planted(text, Constants((77, 54321)), 99, range(80))]
    assert {54320, 54321, 54322, -54321} <= {each for _, a, _ in cases for each in a}
    assert {76, 77, 78} & {q for (_, q), _, _ in cases}


def test_a_large_list_gets_the_multiples_of_a_table_size_or_of_its_bucket_count():
    cases = planted(ARRAY, Constants((10_000,)), 50, range(8), large=True)
    assert {numbers(each)[1][-1] for each in cases} == {50 * 10_000, 50 * 10_273}
    assert not list(planted(ARRAY, Constants((PRIME,), ("YES",)), 50, large=True))


def test_a_word_is_planted_whole_or_as_a_part_or_as_an_alphabet():
    words = {each.strip() for each in planted(WORD, Constants((), ("aeiou", "NO")), 40)}
    assert "aeiou" in words
    assert any("aeiou" in each and len(each) == 40 for each in words)
    assert any({*each} == {*"aeiou"} and len(each) == 40 for each in words)


@pytest.mark.parametrize("compared", HASHERS)
def test_the_codes_own_hash_confuses_planted_words(compared):
    text = "n\nrepeat n:\n  s\nwhere\n1 <= n <= 9\ns in [a-z]\n1 <= len(s) <= 30"
    cases = planted(text, read("h = (h * 131 + c) % 1000000007"), 2, range(80))
    assert any(HASHERS[compared](each.split()[1:], PRIME) for each in cases)
