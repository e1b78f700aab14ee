"""The variants that people write of what the known attacks aim at. Each gives the work it did."""

import heapq
import math
import operator
from collections import deque
from functools import partial

MOST_WORK = 400_000
"""A search of a graph stops here, since some take exponential time."""

CPP_TABLES = """
#include <cstdio>
#include <ext/pb_ds/assoc_container.hpp>
#include <unordered_map>
#include <vector>
long long work;
struct Equal { bool operator()(long long a, long long b) const { return ++work, a == b; } };
using Standard = std::unordered_map<long long, int, std::hash<long long>, Equal>;
std::vector<long long> keys;
template <class Table> void fill(const char *name, Table table, bool sums = false) {
    long long sum = work = 0;
    for (long long key : keys) table[sums ? sum += key : key]++;
    std::printf("%s %lld\\n", name, work);
}
Standard reserved(std::size_t count, float load = 1) {
    Standard table;
    table.max_load_factor(load), table.reserve(count);
    return table;
}
int main() {
    long long n, key;
    for (std::scanf("%lld", &n); std::scanf("%lld", &key) == 1;) keys.push_back(key);
    fill("plain", Standard());
    fill("prefix_sums", Standard(), true);
    fill("reserve_n", reserved(n));
    fill("reserve_2n", reserved(2 * n));
    fill("quarter_load", reserved(n, 0.25));
    fill("gp_hash_table", __gnu_pbds::gp_hash_table<long long, int, std::hash<long long>, Equal>());
    fill("cc_hash_table", __gnu_pbds::cc_hash_table<long long, int, std::hash<long long>, Equal>());
}
"""


def python_table(keys, kind):
    """The probes of a model of CPython's dict or set, or of PyPy's dict, which its set uses too."""
    table, held, work = [None] * (16 if kind == "pypy" else 8), [], 0

    def slot_of(key):
        nonlocal work
        mask = len(table) - 1
        slot, perturb = key & mask, key % 2**64
        while True:
            for each in range(slot, slot + (10 if kind == "set" and slot + 9 <= mask else 1)):
                work += 1
                if table[each] in (None, key):
                    return each
            slot = (5 * slot + 1 + (perturb if kind == "pypy" else perturb >> 5)) & mask
            perturb >>= 5

    for key in keys:
        if table[slot := slot_of(key)] is None:
            table[slot] = key
            held.append(key)
        if len(held) >= len(table) * (3 / 5 if kind == "set" else 2 / 3):
            old = [each for each in table if each is not None] if kind == "set" else held
            table = [None] * (1 << (len(held) * (3 if kind == "dict" else 4)).bit_length())
            for each in old:
                table[slot_of(each)] = each
    return work


def _hoare(values, low, high, at):
    pivot, left, right = values[at], low, high
    while left <= right:
        while values[left] < pivot:
            left += 1
        while values[right] > pivot:
            right -= 1
        if left <= right:
            values[left], values[right] = values[right], values[left]
            left, right = left + 1, right - 1
    return right, left


def _lomuto(values, low, high, at):
    values[at], values[high] = values[high], values[at]
    end = low
    for each in range(low, high):
        if values[each] < values[high]:
            values[each], values[end], end = values[end], values[each], end + 1
    values[end], values[high] = values[high], values[end]
    return end - 1, end + 1


def _pivot_to_front(values, low, high, at):
    values[at], values[low] = values[low], values[at]
    end = low
    for each in range(low + 1, high + 1):
        if values[each] < values[low]:
            end += 1
            values[each], values[end] = values[end], values[each]
    values[end], values[low] = values[low], values[end]
    return end - 1, end + 1


def _new_lists(values, low, high, at):
    part, pivot = values[low : high + 1], values[at]
    less, more = [x for x in part if x < pivot], [x for x in part if x > pivot]
    values[low : high + 1] = less + [pivot] * part.count(pivot) + more
    return low + len(less) - 1, high - len(more) + 1


PARTITIONS = {"hoare": _hoare, "lomuto": _lomuto, "front": _pivot_to_front, "lists": _new_lists}
PIVOTS = {
    "lower_middle": lambda values, low, high: (low + high) // 2,
    "upper_middle": lambda values, low, high: (low + high + 1) // 2,
    "median_of_three": lambda values, low, high: sorted(
        (low, (low + high) // 2, high), key=values.__getitem__
    )[1],
}


def quicksort(values, partition, pivot):
    values, work, parts = list(values), 0, [(0, len(values) - 1)]
    for low, high in parts:
        work += high - low
        right, left = PARTITIONS[partition](values, low, high, PIVOTS[pivot](values, low, high))
        parts += [part for part in ((low, right), (left, high)) if part[0] < part[1]]
    assert values == sorted(values)
    return work


def _corrects_labels(graph, small_first=False, large_last=False, again_first=False):
    distance, queue, queued, work, total = {1: 0}, deque([1]), {1}, 0, 0
    while queue and work < MOST_WORK:
        while large_last and distance[queue[0]] * len(queue) > total:
            queue.rotate(-1)
            work += 1
        queued.remove(u := queue.popleft())
        total -= distance[u]
        for v, w in graph[u]:
            work += 1
            if (new := distance[u] + w) < (old := distance.get(v, math.inf)):
                distance[v] = new
                total += new - (old if v in queued else 0)
                if v not in queued:
                    queued.add(v)
                    is_small = small_first and queue and new < distance[queue[0]]
                    in_front = is_small or (again_first and old < math.inf)
                    (queue.appendleft if in_front else queue.append)(v)
    return work


def _by_heap(graph, rank, skips_stale):
    distance, heap, work = {1: 0}, [(0, 1, 0)], 0
    while heap and work < MOST_WORK:
        _, u, reached = heapq.heappop(heap)
        for v, w in () if skips_stale and reached > distance[u] else graph[u]:
            work += 1
            if (new := distance[u] + w) < distance.get(v, math.inf):
                distance[v] = new
                heapq.heappush(heap, (rank(new), v, new))
    return work


SEARCHES = {
    "spfa": _corrects_labels,
    "small_label_first": partial(_corrects_labels, small_first=True),
    "large_label_last": partial(_corrects_labels, large_last=True),
    "both_labels": partial(_corrects_labels, small_first=True, large_last=True),
    "desopo_pape": partial(_corrects_labels, again_first=True),
    "no_stale_check": partial(_by_heap, rank=operator.pos, skips_stale=False),
    "farthest_first": partial(_by_heap, rank=operator.neg, skips_stale=True),
}


def polynomial(word, modulus, base=131):
    code = 0
    for letter in word:
        code = (code * base + ord(letter)) % modulus
    return code


def _confuses_words(words, modulus):
    return len({polynomial(each, modulus) for each in words}) < len(set(words))


def _confuses_reverses(words, modulus):
    return any(_confuses_words([each, each[::-1]], modulus) for each in words)


def _confuses_halves(words, modulus):
    halves = ((each[: len(each) // 2], each[len(each) // 2 :]) for each in words)
    return any(_confuses_words(each, modulus) for each in halves)


HASHERS = {"words": _confuses_words, "reverses": _confuses_reverses, "halves": _confuses_halves}
