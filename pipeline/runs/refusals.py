"""Says when few generated inputs got through to a solver, or a branch of the format hardly ran."""

from collections.abc import Iterator

from pipeline.judging.input_counts import InputCounts
from pipeline.model.notices import Level, Notice, note
from pipeline.planning.run_plan import PlannedProblem
from pipeline.runs.register import PlannedSolver
from pipeline.runs.session import Session
from pipeline.store.checked import count_drawn
from pipeline.store.results import count_disputed
from reports.wording import counted, listed

_ENOUGH_DRAWS = 20
_ENOUGH_SAMPLES = 50
_RARE_SHARE = 0.02
_REMEDY = "state the rule in format.txt, or add a generator that keeps it"


def all_refused(session: Session, planned: PlannedSolver) -> str:
    """Says so if inputs were generated, and none reached the solver.

    If a validator refuses all that hardcase's own draft gives, the problem is not at fault.
    """
    counts, format = session.input_counts[planned.id], planned.problem.loaded.definition.format
    invalid = 0 if format and format.drafted else counts.invalid
    if counts.drawn or counts.mutants or not (invalid or counts.refused or counts.refused_mutants):
        return ""
    if count_drawn(session.store, planned.id):  # Before the run was resumed.
        return ""
    cause = counts.refusal or counts.complaint
    return f"every generated input of {planned.problem.name} was refused ({cause}); {_REMEDY}"


def note_refusals(session: Session, problem: PlannedProblem) -> None:
    """Goes by the solver that got the most inputs, since solvers may get the same ones."""
    if not (running := session.running(problem)):
        return
    planned = max(running, key=lambda each: session.input_counts[each.id].drawn)
    if all_refused(session, planned):
        return
    counts = session.input_counts[planned.id]
    # A resumed plan tries its refused cases again, and not those that ran.
    ran = max(counts.drawn, count_drawn(session.store, planned.id) if counts.refusal else 0)
    for notice in (*_on_refusals(problem, counts, ran), *_on_branches(problem, counts)):
        session.journal.add(notice)
    if counts.doubted and count_disputed(session.store, planned.id):
        text = f"The hunt passed over {counted(counts.doubted, 'input')} of {problem.name}"
        session.journal.add(note("like-disputed", f"{text} like those that were disputed."))


def _on_refusals(problem: PlannedProblem, counts: InputCounts, ran: int) -> Iterator[Notice]:
    valid = ran + counts.refused
    if counts.invalid > max(valid, _ENOUGH_DRAWS):
        share = f"{counts.invalid:,} of the {counts.invalid + valid:,} inputs drawn"
        text = f"A validator refused {share} for {problem.name} ({counts.complaint}); {_REMEDY}."
        yield Notice(Level.CAVEAT, "most-refused", text)
    if not (counts.refused or counts.refused_mutants):
        return
    text = f"The reference refused {counts.refused:,} of the {valid:,} inputs drawn"
    text += f" for {problem.name}"
    if mutants := counts.mutants + counts.refused_mutants:
        text += f", and {counts.refused_mutants:,} of {counted(mutants, 'mutant')}"
    if counts.refused > ran:
        yield Notice(Level.CAVEAT, "most-refused", f"{text}, so few got through; {_REMEDY}.")
    else:
        yield note("refused-inputs", f"{text}; those were passed over.")


def _on_branches(problem: PlannedProblem, counts: InputCounts) -> Iterator[Notice]:
    rare = {name: n for name, n in counts.branches.items() if n < _RARE_SHARE * counts.sampled}
    format = problem.loaded.definition.format
    if format and rare and counts.sampled >= _ENOUGH_SAMPLES:
        branches = listed([f"{name} (in {n:,})" for name, n in rare.items()])
        text = (
            f"Of {counts.sampled:,} sampled inputs of {problem.name}, few or none took {branches}"
            f" of {format.title}; check its conditions, or add a generator that takes it."
        )
        yield Notice(Level.CAVEAT, "rare-branch", text)
