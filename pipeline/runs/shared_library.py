"""Notices when the programs that judge a solver use the library that is being tested."""

from pipeline.model.errors import Exit
from pipeline.model.notices import fault, note
from pipeline.model.verdict import Verdict
from pipeline.planning.run_plan import PlannedProblem
from pipeline.problems.builtin import REFERENCE
from pipeline.runs.session import Session
from pipeline.store import results
from reports.wording import listed


def note_shared_library(session: Session, problem: PlannedProblem) -> Exit:
    """A reference that imports the solver's library repeats its bugs."""
    if session.request.policy.paired:
        return _note_changed_judge(session, problem)
    if (reference := problem.loaded.reference) and session.request.policy.shrinks:
        sources = [each.source for each in problem.submissions if each.name != REFERENCE]
        used = {place for each in sources if each for place in each.names_in_messages.values()}
        if shared := sorted(used & {*reference.names_in_messages.values()}):
            why = f"the reference of {problem.name} uses {listed(shared)} too"
            session.journal.add(note("shared-library", f"{why}, so a bug there may go unseen"))
    return Exit.OK


def _note_changed_judge(session: Session, problem: PlannedProblem) -> Exit:
    """They have today's library, so its new bug would look like a fix."""
    old, *others = (each for each in session.solvers.values() if each.problem is problem)
    before, after = old.submission.source, problem.submissions[-1].source
    if not (others and before and after and old.submission.revision):
        return Exit.OK
    then = {before.real_path(name): data for name, data in before.files.items()}
    changed = {
        place
        for name, place in after.places.items()
        if name != after.entry and then.get(place) != after.files.get(name)
    }
    definition = problem.loaded.definition
    programs = definition.reference, definition.interactor, *definition.checkers
    judges = [each.source for each in programs if each]
    judges += [module] if (module := getattr(definition.base, "source", None)) else []
    if not (shared := sorted(changed & {p for each in judges for p in each.places.values()})):
        return Exit.OK
    wrong = (r for r in results.of_solver(session.store, old.id) if r.verdict == Verdict.WA)
    if not any(results.rival_passed(session.store, old.id, each.position) for each in wrong):
        return Exit.OK
    why = (
        f"the answers of {others[0].solver.name} have changed, and nothing can tell which are "
        f"right: the programs that judge {problem.name} use the changed {listed(shared)} too. "
        "Write them without it"
    )
    session.journal.add(fault("changed-judge", why))
    return Exit.BAD_INPUT
