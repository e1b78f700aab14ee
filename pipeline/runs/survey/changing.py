"""Makes more candidates out of those that a survey has."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean

from pipeline.problems.mutators import editors_for
from pipeline.problems.mutators.thresholds import threshold_finders
from pipeline.problems.parts import Edit
from pipeline.runs.survey.exploring import Explorer
from pipeline.search.survey.candidates import GROWN, THRESHOLD, Candidate, Origin
from pipeline.search.survey.goals import answer_kinds

# In estimated seconds, for a set of the usual size.
_VARIANTS_S, _THRESHOLDS_S, _GROWING_S = 0.6, 0.6, 4.0
_PARENTS = 40
_RUNS_A_THRESHOLD = 10
_GENERATIONS, _CHILDREN, _BARREN = 24, 10, 4


def variants(explorer: Explorer, pool: Sequence[Candidate], deadline: float) -> list[Candidate]:
    if not (parents := _unusual(explorer, pool)[:_PARENTS]):
        return []
    count = round(explorer.effort * _VARIANTS_S / (2 * explorer.start_s))
    return explorer.changed(explorer.random.choices(parents, k=count), deadline)


def thresholds(explorer: Explorer, pool: Sequence[Candidate], deadline: float) -> list[Candidate]:
    """Both sides of some places at which the answer changes."""
    unusual = _unusual(explorer, pool)
    samples = [each for each in unusual if each.origin is Origin.SAMPLE]
    largest = sorted(unusual, key=lambda each: each.size)[-4:]  # A size may be a single number.
    if not (some := [*samples * 4, *unusual[:6], *largest * 2]):
        return []
    each_s = _RUNS_A_THRESHOLD * fmean(map(explorer.run_s, some))
    parents = explorer.random.choices(some, k=round(explorer.effort * _THRESHOLDS_S / each_s))
    twice = [each for each in parents for _ in range(2)]
    finders = partial(threshold_finders, hurries=False)
    return explorer.changed(twice, deadline, finders, THRESHOLD, at_once=20)


def grown(explorer: Explorer, pool: Sequence[Candidate], deadline: float) -> list[Candidate]:
    """First many copies of short inputs. Each later generation comes of the longest so far, and
    a few that the model treats unusually."""
    kin, found = _unusual(explorer, pool)[:_CHILDREN], list[Candidate]()
    longest, barren, left_s = kin, 0, explorer.effort * _GROWING_S
    for generation in range(_GENERATIONS if kin else 0):
        parents = explorer.random.choices([*longest * 3, *kin], k=_CHILDREN)
        editors = editors_for(Edit.GROW if generation else Edit.MULTIPLY)
        children = explorer.changed(parents, deadline, editors, GROWN, _CHILDREN // 2)
        found += children
        before, longest = longest, sorted([*longest, *children], key=lambda each: -each.work)[:3]
        barren = barren + 1 if longest[0] is before[0] else 0
        left_s -= sum(map(explorer.cost_s, children))
        if barren == _BARREN or left_s < 0:
            break
    return found


def _unusual(explorer: Explorer, pool: Sequence[Candidate]) -> list[Candidate]:
    """The samples, and then the short inputs on which the model does what it does on few others."""
    short = [e for e in pool if e.is_short and explorer.run_s(e) < 20 * explorer.start_s]
    traits = {each: _traits(each) for each in short}
    holders = Counter(trait for own in traits.values() for trait in own)
    short.sort(key=lambda each: -sum(1 / holders[trait] for trait in traits[each]))
    return [*(each for each in short if each.origin is Origin.SAMPLE), *short]


def _traits(candidate: Candidate) -> list[object]:
    counts = candidate.probe.counts.items() if candidate.probe else ()
    return [*answer_kinds(candidate), *((at, count > 1) for at, count in counts)]
