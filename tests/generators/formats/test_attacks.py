"""Each attack breaks its victims. Work is counted, and held against that on a random input."""

import subprocess
import time
import timeit
from collections import Counter
from functools import cache
from itertools import accumulate, product

import pytest

from tests.generators.formats import victims
from tests.generators.formats.samples import ARRAY, GRAPH, WORD, drawn, numbers
from tests.needs import needs

SIGNED = ARRAY.replace("1 <= a", "-1e9 <= a")
NARROW = ARRAY.replace("1e9", "2e5")
TWO_WORDS = "n\ns\nt\nwhere\n1 <= n <= 1e5\ns in [a-z]\nt in [a-z]\nlen(s) == n\nlen(t) == n"
SEEDS = range(8)
"""Where variants need different inputs, the seed chooses."""


@cache
def array(family, size, seed=0, text=ARRAY):
    return numbers(drawn(text, family, size, seed))[1]


@needs("g++")
@pytest.mark.slow
def test_the_tables_of_cpp_compare_each_key_with_hundreds(tmp_path):
    build = ["g++", "-w", "-x", "c++", "-", "-o", tmp_path / "tables"]
    subprocess.run(build, input=victims.CPP_TABLES.encode(), check=True)

    def work(family, seeds=(0,)):
        most = Counter()
        for text in {drawn(ARRAY, family, 1100, seed) for seed in seeds}:
            lines = subprocess.check_output(tmp_path / "tables", input=text, text=True).splitlines()
            most |= {name: int(count) // 1100 for name, count in map(str.split, lines)}
        return most

    assert max(work("uniform").values(), default=0) < 3
    attacked = work("against_cpp_hash") | work("against_masked_hash")
    attacked |= work("against_reserved_hash", SEEDS)
    assert len(attacked) == 7
    assert min(attacked.values()) > 200, attacked


@pytest.mark.parametrize("text", [ARRAY, NARROW], ids=["wide", "narrow"])
@pytest.mark.parametrize("size", [400, 700, 1000])
@pytest.mark.parametrize(("kind", "family"), [("dict", "dict"), ("pypy", "dict"), ("set", "set")])
def test_a_python_table_is_blocked_at_every_size(kind, family, size, text):
    assert victims.python_table(array("uniform", size), kind) < 5 * size
    keys = array(f"against_python_{family}", size, 0, text)
    assert victims.python_table(keys, kind) > size**2 // 10


@pytest.mark.parametrize("kind", ["dict", "pypy", "set"])
def test_a_python_table_of_prefix_sums_is_blocked(kind):
    lists = (array("against_python_sums", 400, seed, SIGNED) for seed in SEEDS)
    assert any(victims.python_table([0, *accumulate(a)], kind) > 400**2 // 10 for a in lists)


def test_the_prefix_sums_are_the_keys_that_block_a_table_of_cpp():
    sums = list(accumulate(array("against_cpp_sums", 5000, 0, SIGNED)))
    assert sums == array("against_cpp_hash", 5000, 0, SIGNED)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("family", "make"), [("against_python_dict", dict.fromkeys), ("against_python_set", set)]
)
def test_a_python_table_probes_its_whole_length_for_the_repeated_key(family, make):
    """CPython compares stored hashes unseen, so the cost is measured in its own CPU time."""

    def cost(keys):
        table, last = make(keys), keys[-1]
        return min(
            timeit.repeat(lambda: last in table, timer=time.process_time, number=200, repeat=3)
        )

    assert cost(array(family, 30_000)) > 20 * cost(array("uniform", 30_000))


@pytest.mark.parametrize("size", [300, 301])
@pytest.mark.parametrize(("partition", "pivot"), [*product(victims.PARTITIONS, victims.PIVOTS)])
def test_quicksort_takes_quadratic_work(partition, pivot, size):
    assert victims.quicksort(array("uniform", size), partition, pivot) < 12 * size
    lists = (
        array(name, size, seed) for seed in SEEDS for name in ("against_quicksort", "mountain")
    )
    assert any(victims.quicksort(each, partition, pivot) > size**2 // 9 for each in lists)


@pytest.mark.parametrize("base", [31, 131, 1_000_003])
def test_two_different_pieces_have_one_hash_modulo_2_to_the_64(base):
    word, width = drawn(WORD, "against_hash_mod_2_64", 5000).strip(), 1024
    hashes = [0]
    for letter in word:
        hashes.append((hashes[-1] * base + ord(letter)) % 2**64)
    starts, shift = range(len(word) - width + 1), pow(base, width, 2**64)
    by_hash = {(hashes[at + width] - hashes[at] * shift) % 2**64 for at in starts}
    assert len(by_hash) < len({word[at : at + width] for at in starts})


@pytest.mark.parametrize(
    ("compared", "bits", "size"),
    [
        *(("words", 32, 128), ("words", 32, 200), ("words", 64, 1024), ("words", 64, 1500)),
        *(("reverses", 32, 128), ("reverses", 32, 200), ("reverses", 64, 2100)),
        *(("halves", 32, 256), ("halves", 64, 2048)),
    ],
)
def test_a_hash_that_wraps_round_confuses_words_of_any_length_from_the_least(compared, bits, size):
    pairs = (drawn(TWO_WORDS, "against_hash_mod_2_64", size, seed) for seed in range(16))
    assert any(victims.HASHERS[compared](each.split()[1:], 2**bits) for each in pairs)


@cache
def neighbours(family, size, both_ways):
    (n, _), *edges = numbers(drawn(GRAPH, family, size))
    found = [[] for _ in range(n + 1)]
    for u, v, w in edges:
        found[u].append((v, w))
        found[v] += [(u, w)] * both_ways
    return found


@pytest.mark.parametrize("both_ways", [False, True])
@pytest.mark.parametrize(
    ("family", "victim", "size"),
    [
        ("against_spfa", "spfa", 1000),
        ("against_dijkstra", "no_stale_check", 300),
        ("against_dijkstra", "desopo_pape", 300),
        *(("against_ordered_spfa", each, 600) for each in victims.SEARCHES if "label" in each),
        ("doubling_detours", "farthest_first", 25),
    ],
)
def test_a_shortest_path_search_scans_each_edge_many_times(family, victim, size, both_ways):
    def scans(family):
        graph = neighbours(family, size, both_ways)
        return victims.SEARCHES[victim](graph) / sum(map(len, graph))

    assert scans("random_graph") < 4
    assert scans(family) > 20
