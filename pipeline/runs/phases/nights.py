"""Takes a hunt's start from the stored corpus, and adds to that what the hunt finds.

An entry's score holds only on the scale on which it was measured: one build and problem, and for
time and memory one run. An entry of another scale blocks nothing. It stays until its case has been
run again, which gives that case the entries that it now deserves.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from pipeline import __version__
from pipeline.execution.toolchain import MissingLanguage, find_tool, tool_names
from pipeline.model.cases import CORPUS, EVERY, GIVEN, TINY, Case, is_made_up, made_up_case
from pipeline.model.identity import digest_of
from pipeline.model.records import CorpusEntry
from pipeline.problems.parts import Rigour
from pipeline.runs.phases.earlier import may_be_tried
from pipeline.runs.register import PlannedSolver
from pipeline.runs.session import Session
from pipeline.search.carried import Carried, Finished
from pipeline.search.feedbacks import CPU_TIME, FEEDBACKS
from pipeline.search.hunt import Hunt
from pipeline.search.ranking import Recipe
from pipeline.search.sources.starts import QUICK_S
from pipeline.store import corpus
from pipeline.store.corpus import SLOWEST, StoredEntry
from pipeline.store.frames import gen_command

_STORED = {each.name: each for each in FEEDBACKS if each.search}
"""The feedbacks whose cases are mutated. The others only steer one hunt."""
_SLOWEST_KEPT = 3
"""More than one, since a busy moment can make any case the slowest."""
_NEW_SOURCE_BONUS = 4
_TINY, _RECIPES = "tiny", "recipes"
_SHORT = 16
"""Thousands of rows repeat each digest, so only its start is stored."""


class Night:
    """One solver's part in one run. Each hunt has about `share_s` of the workers' time."""

    def __init__(self, session: Session, planned: PlannedSolver, share_s: float) -> None:
        self._session, self._store, self._planned = session, session.store, planned
        self._corpus, self._hunted_s = corpus.open_for(self._store, planned.id)
        self.weight = 1 + _NEW_SOURCE_BONUS / (1 + self._hunted_s / share_s) ** 2
        """Its claim on the time, which fades with each night that its source has had."""
        self._build = _build_of(planned)
        self._adopt_problem()

    def recall(self) -> Carried:
        """Nothing while the problem awaits its draft, since that decides what fits."""
        self._adopt_problem()
        if self._planned.problem.undrafted:
            return Carried()
        current = []
        for each in corpus.entries(self._store, self._corpus):
            if each.family == GIVEN and self._scope:
                continue  # It stands until a hunt has timed all the tests again.
            if each.feedback not in (*_STORED, SLOWEST) or not (case := self._case_of(each)):
                self._disallowed.append(each)
            elif not self._is_in_scope(case):
                continue
            elif each.scale != self._scale_of(each.feedback):
                self._waiting.append((each, case))
            elif each.feedback != SLOWEST:
                current.append(
                    CorpusEntry(each.feedback, each.niche, each.score, each.wall_s, case)
                )
        self._waiting.sort(key=lambda pair: _worth(pair[0]), reverse=True)
        rare = [(each, case) for each, case in self._waiting if not _is_timed(each.feedback)]
        costly = [(each, case) for each, case in self._waiting if _is_timed(each.feedback)]
        source = self._planned.solver.source_hash
        tiny = self._progress(_TINY, self._tiny_version) or {}
        climb = self._progress(_RECIPES, self._scope) or self._progress(_RECIPES, "") or {}
        is_same_climb = climb.get("scale") == self._scale and climb["scope"] == self._scope
        return Carried(
            seconds=self._hunted_s,
            entries=current,
            rare=_cases(rare),
            to_count=_cases(pair for pair in rare if _STORED[pair[0].feedback].counted),
            costly=_cases(costly),
            changed=any(each.source != source for each, _ in costly),
            tiny={int(size): Finished(*each) for size, each in tiny.items()},
            recipes=[Recipe(*each) for each in climb.get("best", ())],
            tried_recipes=[Recipe(*each) for each in climb["tried"]] if is_same_climb else (),
        )

    def keep(self, entries: Iterable[CorpusEntry]) -> None:
        """A test or a saved failure is run by its own source, for as long as it is one."""
        own = (each for each in entries if each.case.seed is not None or is_made_up(each.case))
        rows = [self._row(each) for each in own if each.feedback in _STORED]
        corpus.put(self._store, self._corpus, rows)

    def close(self, hunt: Hunt) -> None:
        store, solver = self._store, self._planned.solver
        corpus.add_time(store, self._corpus, solver.source_hash, hunt.seconds)
        outdated = [*self._disallowed, *self._met_by(hunt)]
        if self._subtask:  # What it refuses, the whole problem may allow.
            outdated = [each for each in outdated if self._is_of_this_problem(each)]
        corpus.remove(store, self._corpus, outdated)
        corpus.put(store, self._corpus, self._slowest())
        if tiny := hunt.finished_tiny:
            corpus.set_progress(store, self._corpus, _TINY, self._tiny_version, tiny)
        if (recipes := hunt.costliest_recipes) and not self._planned.problem.undrafted:
            best, tried = recipes
            state = {"scale": self._scale, "scope": self._scope, "best": best, "tried": tried}
            corpus.set_progress(store, self._corpus, _RECIPES, self._scope, state)
        self._trim()

    def _adopt_problem(self) -> None:
        problem = self._planned.problem
        definition, scope = problem.loaded.definition, problem.hunt_scope
        self._problem, self._recipes = definition.digest, definition.recipes
        self._scale = _short(self._build, self._problem, self._recipes)
        self._subtask = (definition.format and definition.format.subtask) or None
        part = sorted(scope.families) if scope.named else None, scope.sizes, self._subtask
        self._scope = _short(*part) if scope.named or any(part) else ""
        """Empty unless only a part of the problem is hunted."""
        self._waiting: list[tuple[StoredEntry, Case]] = []
        """The entries of other scales that the hunt is to run again."""
        self._disallowed: list[StoredEntry] = []

    @property
    def _tiny_version(self) -> str:
        return _short(self._scale, self._planned.solver.limits)

    def _progress(self, name: str, version: str) -> Any:
        return corpus.progress(self._store, self._corpus, name, version)

    def _scale_of(self, feedback: str) -> str:
        return f"{self._scale}/{self._planned.id}" if _is_timed(feedback) else self._scale

    def _case_of(self, entry: StoredEntry) -> Case | None:
        """None unless the problem makes it as it did then, or can check its bytes.

        A validator may well miss the rule for which a generator was changed, so what that drew
        needs exact rules. A `parse` vouches for nothing.
        """
        if entry.family == GIVEN or not (entry.feedback == SLOWEST or entry.feedback in _STORED):
            return None
        if entry.seed is not None and self._recipes.startswith(entry.recipes):
            recipe = entry.family, entry.size, entry.seed
            return Case(f"{entry.family}/{CORPUS}-{entry.size}-{entry.seed}", *recipe)
        validity = self._planned.problem.opened.validity
        needs = Rigour.PROGRAM if entry.seed is None else Rigour.EXACT
        if not (
            entry.input_hash and may_be_tried(validity, self._is_of_this_problem(entry), needs)
        ):
            return None
        return made_up_case(CORPUS, entry.input_hash)._replace(size=entry.size)

    def _is_of_this_problem(self, entry: StoredEntry) -> bool:
        return self._problem.startswith(entry.problem) and self._recipes.startswith(entry.recipes)

    def _is_in_scope(self, case: Case) -> bool:
        scope = self._planned.problem.hunt_scope
        if case.family in scope.families and case.seed is not None:
            own = scope.families[case.family]
        elif case.family in (CORPUS, TINY, EVERY) and not scope.named:
            own = None
        else:
            return False
        bounds = filter(None, (own, scope.sizes, self._planned.solver.sizes))
        return all(case.size is not None and case.size in each for each in bounds)

    def _met_by(self, hunt: Hunt) -> Iterator[StoredEntry]:
        rare, costly, counted = (source.met for source in hunt.replays)
        for each, case in self._waiting:
            if _is_timed(each.feedback):
                met = costly
            else:
                met = counted if _STORED[each.feedback].counted else rare
            if case.name in met:
                yield each

    def _row(self, entry: CorpusEntry) -> StoredEntry:
        case = entry.case
        return StoredEntry(
            scale=self._scale_of(entry.feedback),
            feedback=entry.feedback,
            niche=entry.niche,
            score=entry.score,
            wall_s=entry.wall_s,
            source=self._planned.solver.source_hash,
            problem=self._problem[:_SHORT],
            recipes=self._recipes[:_SHORT],
            family=case.family,
            size=case.size,
            seed=case.seed,
            input_hash=case.input_hash or self._store.put(entry.data),
        )

    def _slowest(self) -> Iterator[StoredEntry]:
        found = corpus.slowest_cases(self._store, self._planned.id, _SLOWEST_KEPT)
        request, argument = self._session.request, self._planned.problem.loaded.argument
        for place, (case, cpu_s) in enumerate(found):
            row = self._row(CorpusEntry(SLOWEST, str(place), cpu_s, cpu_s, case))
            if case.seed is not None:
                command = gen_command(request, argument, case.family, case.size, case.seed)
                yield row._replace(command=command)
            else:
                yield row if is_made_up(case) else row._replace(family=GIVEN)

    def _trim(self) -> None:
        """Every hunt times the costly cases again, so only a few stay: the costliest of all, and
        the costliest that is quick enough to climb from. Of those that still wait to be counted
        again, each niche keeps one, however many edits they are from."""
        source = self._planned.solver.source_hash
        entries = corpus.entries(self._store, self._corpus)
        entries.sort(key=lambda each: (_worth(each)[0], each.source == source, _worth(each)))
        kept, seen = [], Counter[object]()
        for each in reversed(entries):
            if each.feedback in _STORED and _STORED[each.feedback].counted:
                niche = each.feedback, each.niche, each.source == source, each.problem, each.recipes
                seen[niche] += 1
                if each.source != source and seen[niche] > 1:
                    continue
            is_quick = each.feedback != SLOWEST and each.wall_s <= QUICK_S
            key = each.feedback, is_quick, each.source == source, each.problem, each.recipes
            seen[key] += 1
            most = _SLOWEST_KEPT if each.feedback == SLOWEST else 1
            if seen[key] <= most or not _is_timed(each.feedback):
                kept.append(each)
        corpus.remove(self._store, self._corpus, set(entries) - set(kept))
        corpus.trim(self._store, self._corpus, kept, len(self._session.solvers))


def _is_timed(feedback: str) -> bool:
    return feedback == SLOWEST or (feedback in _STORED and bool(_STORED[feedback].noise))


def _worth(entry: StoredEntry) -> tuple[int, bool, float]:
    """The slowest, then the first of a kind, and of those first what no family would draw."""
    if entry.feedback == SLOWEST:
        return 3, False, entry.score
    if _is_timed(entry.feedback):
        return 0, entry.feedback == CPU_TIME.name, entry.score
    return 1 + (entry.score == 0), entry.seed is None, -entry.wall_s


def _cases(pairs: Iterable[tuple[StoredEntry, Case]]) -> Sequence[Case]:
    """Another problem may give the same bytes another size."""
    cases = (case._replace(size=None) if case.seed is None else case for _, case in pairs)
    return list(dict.fromkeys(cases))


def _short(*facts: object) -> str:
    return digest_of("corpus", facts=facts)[:_SHORT]


def _build_of(planned: PlannedSolver) -> str:
    """Branches have other numbers and counts under another compiler, or another hardcase."""
    source, tools = planned.submission.source, []
    with suppress(MissingLanguage):  # Only a cluster's workers need have it.
        tools = [find_tool(name).identity for name in tool_names(source.language)] if source else []
    return _short(planned.solver.source_hash, __version__, tools)
