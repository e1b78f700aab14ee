"""Each attack breaks its victim. Work is counted, and held against that on a random input."""

import heapq
import subprocess
import time
import timeit
from collections import deque

import pytest

from tests.generators.formats.samples import ARRAY, GRAPH, WORD, drawn, numbers
from tests.needs import needs

UNORDERED_MAP = """
#include <cstdio>
#include <unordered_map>
int main() {
    long long n, x, work = 0;
    std::unordered_map<long long, int> seen;
    if (std::scanf("%lld", &n) == 1)
        while (std::scanf("%lld", &x) == 1) seen[x]++, work += seen.bucket_size(seen.bucket(x));
    std::printf("%lld\\n", work);
}
"""


def array(family, size):
    return numbers(drawn(ARRAY, family, size))[1]


@needs("g++")
def test_unordered_map_puts_the_keys_in_one_bucket(tmp_path):
    subprocess.run(
        ["g++", "-x", "c++", "-", "-o", tmp_path / "map"], input=UNORDERED_MAP.encode(), check=True
    )
    attacked, usual = (
        int(subprocess.check_output(tmp_path / "map", input=drawn(ARRAY, family, 3000).encode()))
        for family in ("against_cpp_hash", "uniform")
    )
    assert attacked > 200 * usual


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


def test_quicksort_about_the_middle_takes_quadratic_work():
    def work(values):
        steps, parts = 0, [(0, len(values) - 1)]
        for low, high in parts:
            pivot, left, right = values[(low + high) // 2], low, high
            steps += high - low
            while left <= right:
                while values[left] < pivot:
                    left += 1
                while values[right] > pivot:
                    right -= 1
                if left <= right:
                    values[left], values[right] = values[right], values[left]
                    left, right = left + 1, right - 1
            parts += [part for part in ((low, right), (left, high)) if part[0] < part[1]]
        return steps

    assert work(array("against_quicksort", 1000)) > 20 * work(array("uniform", 1000))


@pytest.mark.parametrize("base", [31, 131, 1_000_003])
def test_two_different_pieces_have_one_hash_modulo_2_to_the_64(base):
    word, width = drawn(WORD, "against_hash_mod_2_64", 5000).strip(), 1024
    hashes = [0]
    for letter in word:
        hashes.append((hashes[-1] * base + ord(letter)) % 2**64)
    starts, shift = range(len(word) - width + 1), pow(base, width, 2**64)
    by_hash = {(hashes[at + width] - hashes[at] * shift) % 2**64 for at in starts}
    assert len(by_hash) < len({word[at : at + width] for at in starts})


def neighbours(family, both_ways):
    (n, _), *edges = numbers(drawn(GRAPH, family, 2500))
    found = [[] for _ in range(n + 1)]
    for u, v, w in edges:
        found[u].append((v, w))
        found[v] += [(u, w)] * both_ways
    return found


def spfa(graph):
    distance, queue, queued, work = {1: 0}, deque([1]), {1}, 0
    while queue:
        queued.remove(u := queue.popleft())
        for v, w in graph[u]:
            work += 1
            if distance[u] + w < distance.get(v, float("inf")):
                distance[v] = distance[u] + w
                if v not in queued:
                    queued.add(v)
                    queue.append(v)
    return work


def dijkstra_without_the_stale_check(graph):
    distance, heap, work = {1: 0}, [(0, 1)], 0
    while heap:
        _, u = heapq.heappop(heap)
        for v, w in graph[u]:
            work += 1
            if distance[u] + w < distance.get(v, float("inf")):
                distance[v] = distance[u] + w
                heapq.heappush(heap, (distance[v], v))
    return work


@pytest.mark.parametrize("both_ways", [False, True])
@pytest.mark.parametrize(
    ("family", "victim"),
    [("against_spfa", spfa), ("against_dijkstra", dijkstra_without_the_stale_check)],
)
def test_a_shortest_path_search_scans_each_edge_many_times(family, victim, both_ways):
    attacked, usual = neighbours(family, both_ways), neighbours("random_graph", both_ways)
    assert victim(usual) < 4 * sum(map(len, usual))
    assert victim(attacked) > 20 * sum(map(len, attacked))
