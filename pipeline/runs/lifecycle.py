"""Starts or resumes a run, and sees that it leaves a report however it ends."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pipeline.judging.judge import Contents
from pipeline.model import identity
from pipeline.model.errors import Exit, JudgeError, UserError
from pipeline.model.notices import notices
from pipeline.planning.run_plan import RunPlan, resolve
from pipeline.pools import Pool
from pipeline.pools.local import LocalPool
from pipeline.pools.worker import WorkerSetup
from pipeline.runs.assessment import assess
from pipeline.runs.bisect_advice import note_bisections
from pipeline.runs.driver import Driver, Interrupted, Monitor
from pipeline.runs.lab import RunLab
from pipeline.runs.machine_facts import describe_machine
from pipeline.runs.phases import run_phases
from pipeline.runs.phases.following import follow_up
from pipeline.runs.previous import recall
from pipeline.runs.publish import Published, publish
from pipeline.runs.register import match_stored, new_run_id, register
from pipeline.runs.session import Session
from pipeline.runs.upgrade import renew_digests
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import Request
from pipeline.store.database import FILE_NAME, Store, open_store
from pipeline.store.frames import command, load_run
from pipeline.store.journal import Journal
from pipeline.store.runs import (
    check_label,
    end_run,
    get_run,
    hold,
    mark_running,
    run_folder,
    set_label,
)
from pipeline.triage.judgement import judge_stored
from reports.model import Run

log = logging.getLogger(__name__)


def start(
    request: Request, config: ConfigFile, out: Path, label: str | None, monitor: Monitor
) -> Published:
    if label is not None:
        check_label(label)
    plan, run_id = resolve(request, config, out), new_run_id()
    with open_store(out, create=True) as store:
        renew_digests(store, plan)
        plan = recall(store, plan, run_id)
        with closing(open_pool(plan)) as pool, hold(run_folder(store, run_id)):
            register(store, plan, run_id)
            if label is not None:
                set_label(store, run_id, label)
            return _carry_out(store, plan, run_id, pool, monitor)


def check_resumable(store: Store, run_id: str) -> None:
    """Refuses a run whose digests cannot be compared with today's."""
    run = get_run(store, run_id)
    if run.identity_version != identity.VERSION:
        raise UserError(
            f"cannot resume {run_id}: an older hardcase began it, and this one cannot tell whether "
            f"its cases are still the same. `{command(store.out, 'report', run_id)}` shows what it "
            f"had done. To start it again, run this in {run.request.folder}: "
            f"{run.request.command_line}"
        )


def resume(store: Store, plan: RunPlan, run_id: str, monitor: Monitor) -> Published:
    plan = recall(store, plan, run_id)
    with hold(run_folder(store, run_id)), closing(open_pool(plan)) as pool:
        return _carry_out(store, plan, run_id, pool, monitor)


def try_out(plan: RunPlan, scratch: Path, monitor: Monitor) -> Run:
    """A run that is wanted only for its results: it has a store of its own, and no report."""
    run_id = new_run_id()
    with open_store(scratch, create=True) as store, closing(open_pool(plan)) as pool:
        register(store, plan, run_id)
        with monitor.stop_requests() as stop:
            fault = _work(store, plan, run_id, Driver(pool, monitor, stop))
        if fault:
            raise fault
        return load_run(store, run_id)


def open_pool(plan: RunPlan, contents: Contents | None = None) -> Pool:
    contents = contents or plan.contents
    if plan.scheduler:
        from pipeline.pools.cluster import ClusterPool

        return ClusterPool(WorkerSetup(contents, plan.sandbox, None), plan.scheduler)
    if plan.sandbox == "auto" and not plan.isolation.confined:
        notices.warning("solvers run %s", plan.isolation.description)
    return LocalPool(WorkerSetup(contents, plan.sandbox, plan.isolation), plan.jobs)


def _carry_out(store: Store, plan: RunPlan, run_id: str, pool: Pool, monitor: Monitor) -> Published:
    with _logging_to(run_folder(store, run_id)), monitor.stop_requests() as stop:
        fault = _work(store, plan, run_id, Driver(pool, monitor, stop))
        published = publish(store, run_id, just_ended=True)
    if isinstance(fault, UserError | JudgeError):
        raise fault
    if not (store.out / FILE_NAME).exists():
        raise JudgeError(f"{store.out / FILE_NAME} was removed during the run; its report remains")
    return published


def _work(store: Store, plan: RunPlan, run_id: str, driver: Driver) -> Exception | None:
    """Runs what is left and judges it. Gives what cut that short, if anything did."""
    solvers, journal = match_stored(store, plan, run_id), Journal(store, run_id)
    _write_opening_notes(journal, plan)
    session = Session(journal, plan, solvers, driver, RunLab)
    fault = _run(session, driver.pool)
    with store.transaction():
        session.triage.show_waiting(session.solvers)
        code = judge_stored(store, run_id, assess(session, fault is None))
        if isinstance(fault, UserError):
            code = Exit.BAD_INPUT
        elif isinstance(fault, JudgeError):
            code = Exit.OUR_FAULT
        elif fault:
            code = Exit.INTERRUPTED
        end_run(store, run_id, fault is None, code)
        journal.tick()
    if not fault:
        follow_up(session)
        driver.pool.close()
        if plan.request.policy.suite:
            note_bisections(session)
    log.info("%s with exit code %d", "interrupted" if fault else "finished", code)
    return fault


def _run(session: Session, pool: Pool) -> Exception | None:
    """Runs the phases. Gives what cut them short, if anything did."""
    try:
        run_phases(session)
    except (Interrupted, UserError, JudgeError) as error:
        log.warning("stopped: %s", str(error) or "interrupted")
        pool.close()
        return error
    return None


def _write_opening_notes(journal: Journal, plan: RunPlan) -> None:
    log.info("%s: %s", journal.run_id, plan.request.command_line)
    with journal.store.transaction():
        mark_running(journal.store, journal.run_id)
        # Whatever still holds of an earlier session's errors is found again.
        journal.forget_errors()
        journal.forget_unconfirmed_failures()
        for name, value in describe_machine(plan).items():
            journal.describe(name, value)
        for problem in plan.problems:
            for notice in problem.notices:
                journal.add(notice)
        if not (plan.scheduler or plan.isolation.confined):
            journal.mark_unconfined()


class _QuietFileHandler(logging.FileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is reported once, by the store."""


@contextmanager
def _logging_to(folder: Path) -> Iterator[None]:
    handler = _QuietFileHandler(folder / "run.log", encoding="utf-8", errors="replace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(process)d %(levelname)s %(message)s"))
    logger = logging.getLogger("pipeline")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        with suppress(OSError):
            handler.close()
