from random import Random

import pytest

from pipeline.layouts.writing.templates.compare import Comparison
from pipeline.problems.comparison.tokens import Spacing, TokenComparison

TOKENS = ["a", "A", "1", "1.0", "1.1", "0.9", "1.2", "1.15", "-0", "0", "1e1", "11", "nan", "1e999"]


def spelled(lines, random):
    gap, end = (random.choice([each] * 8 + [" " + each]) for each in (" ", "\n"))
    text = "".join(gap.join(line) + end for line in lines)
    return random.choice([text] * 8 + [text[:-1], text + "\n", text.replace("\n", "\r\n")]).encode()


@pytest.mark.parametrize("spacing", ["any-order", "lines", "exact"])
@pytest.mark.parametrize("how", [(False, None, None), (True, 0.1, None), (False, 0.1, 0.1)])
def test_a_packages_comparison_agrees_with_hardcases(spacing, how):
    random, ours, accepted = Random(0), TokenComparison(*how, Spacing(spacing)), 0
    for _ in range(300):
        tokens, width = random.choice([TOKENS, TOKENS[2:8]]), random.randint(1, 2)
        right = [random.choices(tokens, k=width) for _ in range(random.randrange(5))]
        given = [[random.choice([t, t, t, random.choice(tokens)]) for t in line] for line in right]
        if random.random() < 0.5:
            random.shuffle(given)
        output = spelled(given, random)
        answer = "".join(" ".join(line) + "\n" for line in right).encode()
        verdict = ours.accepts(ours.text(output), answer)
        assert (not Comparison(spacing, *how).fault(output, answer)) == verdict, (output, answer)
        accepted += verdict
    assert 30 < accepted < 270
