import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.files.commits import Commit
from pipeline.workflows.bisect.halving import halve


def commits_of(parents):
    return [Commit(str(n), tuple(map(str, each)), "", "", "") for n, each in enumerate(parents)]


def test_any_of_64_commits_is_found_in_6_trials():
    line = commits_of([n - 1] for n in range(64))
    for first in range(64):
        tried = []

        def judge(commit, first=first, tried=tried):
            tried.append(commit)
            return "bad" if int(commit.id) >= first else "good"

        assert halve(line, judge).commit.id == str(first)
        assert len(tried) <= 6


@given(st.data())
@pytest.mark.slow
def test_among_merges_and_broken_commits_the_first_bad_one_is_named_or_listed(data):
    count = data.draw(st.integers(1, 20))
    parents = [
        data.draw(st.sets(st.integers(-1, n - 1), min_size=1, max_size=2)) for n in range(count)
    ]
    parents.append(set(range(count)))
    first = data.draw(st.integers(0, count))
    broken = data.draw(st.sets(st.integers(0, count - 1)))
    bad = {first}
    for number, each in enumerate(parents):
        bad |= {number} if each & bad else set()

    def judge(commit):
        return "skipped" if int(commit.id) in broken else "bad" if int(commit.id) in bad else "good"

    found = halve(commits_of(parents), judge)
    skipped = {int(each.id) for each in found.skipped}
    assert int(found.commit.id) in bad
    assert skipped <= broken
    assert first in skipped if first in broken else int(found.commit.id) == first
