"""Says what a pass is worth: up to which size answers were checked, and what was checked beyond."""

from pipeline.model.errors import Exit
from pipeline.model.notices import Level, Notice, fault
from pipeline.planning.fixed_plan import span
from pipeline.runs.refusals import all_refused
from pipeline.runs.register import PlannedSolver
from pipeline.runs.session import Session
from pipeline.search.sources.choice import SANITIZED
from pipeline.store import results
from pipeline.store.checked import Checked, Reach, checked_of, effort_of, set_unchecked
from reports.wording import counted

_TINY_SIZE = 30
_TINY_TOKENS = 100
_ADD_A_FORMAT = "describe the input in format.txt, which `hardcase init format` drafts"
_AS_SAMPLES = " That holds for the samples' validator arguments; the statement may allow more."


def note_scope(session: Session, planned: PlannedSolver) -> Exit:
    """With nothing checked there is no pass, unless a hunt has no reference to check by."""
    store, journal, request = session.store, session.journal, session.request
    hunted = request.policy.debugs or bool(request.selection.hunt_s)
    found = checked_of(store, planned.id)
    checked, unchecked = found.checked, found.unchecked
    passed = results.first_failure(store, planned.id) is None
    if 0 < results.count_disputed(store, planned.id) == results.count(store, planned.id):
        why = f"{planned.solver.name} has no verdict: every input that it got may be illegal"
        journal.add(fault("all-disputed", why))
        return Exit.OUR_FAULT
    if passed and (why := all_refused(session, planned)):
        journal.add(fault("all-refused", why))
        set_unchecked(store, planned.id)
        return Exit.OUR_FAULT
    if not (checked.cases or unchecked.cases) or not (unchecked.cases or (hunted and passed)):
        return Exit.OK
    if hunted and not passed:
        return Exit.OK
    name = planned.solver.name
    name += f" on {planned.problem.name}" if len(session.plan.problems) > 1 else ""
    if request.policy.debugs or unchecked.cases:
        journal.add(
            Notice(Level.SCOPE, "checked", f"{name}: {_described(session, planned, found)}")
        )
    in_vain = _has_reference(planned) and unchecked.cases and not found.by_reference
    if in_vain if hunted else not checked.cases:
        what = "by the reference" if checked.cases else "at all"
        why = f"no answer of {name} could be checked {what}: {found.why}"
        journal.add(fault("unchecked", f"{why}; {_remedy(planned)}"))
        set_unchecked(store, planned.id)
        return Exit.OUR_FAULT if _has_reference(planned) else Exit.BAD_INPUT
    if planned.id not in session.exhausted and (caveat := _caveat(session, planned, found, hunted)):
        where = f"{planned.problem.name}: " if len(session.plan.problems) > 1 else ""
        journal.add(Notice(Level.CAVEAT, "weak-pass", where + caveat))
    elif request.policy.debugs:
        whose = f"{name}: " if len(session.solvers) > 1 else ""
        narrow = _AS_SAMPLES if planned.problem.loaded.validates_as_samples else ""
        limit = whose + _main_limit(session, planned, found) + narrow
        journal.add(Notice(Level.LIMIT, "limit", limit))
    return Exit.OK


def _main_limit(session: Session, planned: PlannedSolver, found: Checked) -> str:
    if planned.id in session.exhausted:
        return "Every possible input has passed, so the hunt stopped."
    format = planned.problem.loaded.definition.format
    drafted = ", by a drafted format" if format and format.drafted else ""
    reach, largest = _reach(found), _largest(planned)
    checked = f"Answers were checked up to {_size(planned, found.checked)}"
    if largest and reach.size < largest:
        ran = f"input above {_size(planned, reach)} of {largest:,} ran{drafted}"
        return f"{checked}, and no {ran}." if found.checked.size < reach.size else f"No {ran}."
    if found.checked.size < reach.size and found.agreed:
        return f"{checked}; up to {_size(planned, reach)}, it only agrees with another solver."
    if found.checked.size < reach.size:
        return f"{checked}; up to {_size(planned, reach)}, only time, memory and crashes were."
    return f"{checked}, the largest {'size' if largest else 'that ran'}{drafted}."


def _reach(found: Checked) -> Reach:
    return max(found.checked, found.unchecked, key=lambda each: each.size)


def _largest(planned: PlannedSolver) -> int | None:
    """The largest size that the problem allows, if it says."""
    problem = planned.problem.opened
    sizes = span({name: family.sizes for name, family in problem.generators.items()})
    return sizes[-1] if sizes else None


def _described(session: Session, planned: PlannedSolver, found: Checked) -> str:
    def reach(each: Reach) -> str:
        return f"{counted(each.cases, 'case')}, up to {_size(planned, each)}"

    checked, unchecked = found.checked, found.unchecked
    text = f"answers were checked on {reach(checked)}" if checked.cases else "no answer was checked"
    if unchecked.cases:
        text += f". On {reach(unchecked)}, only time, memory and crashes were: {found.why}"
    if found.agreed:
        text += f". On {found.agreed:,} of those, it agrees with another solver"
    if sanitized := effort_of(session.store, planned.id, SANITIZED):
        text += f". The sanitizers watched {counted(sanitized, 'case')}"
    return f"{text}."


def _size(planned: PlannedSolver, reach: Reach) -> str:
    name = planned.problem.opened.measure.name or "size"
    return counted(reach.size, "token") if _in_tokens(planned) else f"{name} {reach.size:,}"


def _in_tokens(planned: PlannedSolver) -> bool:
    problem = planned.problem.opened
    return not (problem.measure.name or any(each.sizes for each in problem.generators.values()))


def _has_reference(planned: PlannedSolver) -> bool:
    return planned.problem.opened.reference is not None


def _remedy(planned: PlannedSolver) -> str:
    if _has_reference(planned):
        return "give a faster reference with --ref, or keep to smaller inputs"
    return "add a brute force as brute.*, or with --ref"


def _caveat(session: Session, planned: PlannedSolver, found: Checked, hunted: bool) -> str:
    """What a reader of "passed" must know, and the next step."""
    selection, opened = session.request.selection, planned.problem.opened
    step = _remedy(planned)
    if not hunted:
        marked = session.plan.gives_marks and not planned.problem.loaded.groups
        marks = ", so the gradebook has no totals" if marked and len(session.solvers) > 1 else ""
        return f"Some cases were accepted with no answer to check them by{marks}; {step}."
    if not found.checked.cases or (found.generated and not found.generated_checked):
        if found.agreed:
            return (
                f"The pass rests on the solvers' agreement, and they may share a mistake; {step}."
            )
        return f"No answer to a generated input was checked; {step}."
    if selection.tests or selection.input or selection.exhaustive:
        return ""
    if not opened.generators:
        ran = "samples and tests, and variants of them," if found.generated else "samples and tests"
        return f"Only the problem's {ran} ran; {_ADD_A_FORMAT}, or add a generator."
    if not found.generated and results.count_disputed(session.store, planned.id):
        return "No generated input gave a verdict; make the generator keep to the statement."
    if not found.generated:
        return "Only the problem's samples and tests ran; give it more --time or --cases."
    reach, largest = _reach(found), _largest(planned)
    if reach.size > (_TINY_TOKENS if _in_tokens(planned) else _TINY_SIZE):
        return ""
    tiny = f"Only tiny inputs ran, up to {_size(planned, reach)}"
    if largest and largest > max(reach.size, _TINY_SIZE):
        step = "try a larger --size" if selection.sizes else "give it more --time or --cases"
        if session.request.policy.suite:
            step = "widen its `size`" if planned.problem.hunt_scope.sizes else "give it more --time"
        return f"{tiny} of {largest:,}; {step}."
    if opened.measure.bounded or planned.solver.sizes:
        return ""  # There are no larger ones.
    if largest is not None:
        step = f"try --size 1..100000, or {_ADD_A_FORMAT}"
    else:
        step = f"for large ones, {_ADD_A_FORMAT}"
    return f"{tiny}; {step}."
