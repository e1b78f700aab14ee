"""Starts or resumes a run, and sees that it leaves a report however it ends."""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterator
from contextlib import chdir, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from pipeline.model.errors import Exit, JudgeError, UserError
from pipeline.planning.run_plan import RunPlan, resolve
from pipeline.pools import Pool
from pipeline.pools.local import LocalPool
from pipeline.pools.worker import WorkerSetup
from pipeline.runs.assessment import Assessment
from pipeline.runs.driver import Driver, Interrupted, deferred_signals
from pipeline.runs.phases import run_phases
from pipeline.runs.publish import Published, publish
from pipeline.runs.register import describe_machine, jobs_of, new_run_id, register, take_seats
from pipeline.runs.session import Session
from pipeline.settings.config import ConfigFile, load_config
from pipeline.settings.request import Flags, Request
from pipeline.store.database import FILE_NAME, Store, open_store
from pipeline.store.journal import Journal
from pipeline.store.runs import check_label, find_run, hold, request_of, run_folder, set_label

log = logging.getLogger(__name__)


def start(request: Request, config: ConfigFile, out: Path, label: str | None = None) -> Published:
    if label is not None:
        check_label(label)
    plan = resolve(request, config, out)
    run_id = new_run_id()
    with (
        open_store(out, create=True) as store,
        closing(open_pool(plan)) as pool,
        hold(run_folder(store, run_id)),
    ):
        register(store, plan, run_id)
        if label is not None:
            set_label(store, run_id, label)
        return _conduct(store, plan, run_id, pool)


def resume(out: Path, name: str | None, flags: Flags) -> Published:
    """Finishes a run, by default the last unfinished one. A finished run is only reported again."""
    with open_store(out) as store:
        query = "SELECT * FROM runs WHERE status = 'interrupted' ORDER BY number DESC"
        run = (name is None and store.row(query)) or find_run(store, name or "latest")
        if run["status"] == "finished":
            print(
                f"hardcase: {run['id']} has finished; there is nothing to resume", file=sys.stderr
            )
            return publish(store, run["id"])
        with hold(run_folder(store, run["id"])):
            plan = resolve_again(request_of(run), out, flags)
            with closing(open_pool(plan)) as pool:
                return _conduct(store, plan, run["id"], pool)


def resolve_again(request: Request, out: Path, flags: Flags) -> RunPlan:
    """A stored request in its own folder, with any `flags` that are set laid over its own."""
    given = {name: value for name in Flags.__slots__ if (value := getattr(flags, name)) is not None}
    if flags.config:
        given["config"] = str(Path(flags.config).absolute())
    request, out = replace(request, flags=replace(request.flags, **given)), out.absolute()
    with chdir(request.folder if Path(request.folder).is_dir() else "."):
        config = load_config(Path(request.flags.config) if request.flags.config else None)
        return resolve(request, config, out)


def open_pool(plan: RunPlan) -> Pool:
    if plan.scheduler:
        from pipeline.pools.cluster import ClusterPool

        return ClusterPool(WorkerSetup(plan.contents, plan.sandbox, None), plan.scheduler)
    if plan.sandbox == "auto" and not plan.isolation.confined:
        print(f"hardcase: solvers run {plan.isolation.description}", file=sys.stderr)
    return LocalPool(WorkerSetup(plan.contents, plan.sandbox, plan.isolation), jobs_of(plan))


def _conduct(store: Store, plan: RunPlan, run_id: str, pool: Pool) -> Published:
    seats = take_seats(store, plan, run_id)
    journal = Journal(store, run_id)
    with _logging_to(run_folder(store, run_id)), deferred_signals() as stop:
        _write_opening_notes(journal, plan)
        session = Session(journal, plan, seats, Driver(pool, stop))
        fault = _run(session, pool)
        with store.transaction():
            code = Assessment(journal, plan, seats, session.invalid, fault is None).record()
            if isinstance(fault, UserError | JudgeError):
                code = Exit.BAD_INPUT if isinstance(fault, UserError) else Exit.OUR_FAULT
            status = "interrupted" if fault else "finished"
            store.update("runs", {"id": run_id}, status=status, exit_code=code)
            journal.tick()
        log.info("%s with exit code %d", status, code)
        published = publish(store, run_id)
    if isinstance(fault, UserError | JudgeError):
        raise fault
    if not (store.out / FILE_NAME).exists():
        raise JudgeError(f"{store.out / FILE_NAME} was removed during the run; its report remains")
    return published


def _run(session: Session, pool: Pool) -> Exception | None:
    """What cut the session short, if anything did."""
    try:
        run_phases(session)
    except (Interrupted, UserError, JudgeError) as error:
        log.warning("stopped: %s", str(error) or "interrupted")
        return error
    finally:
        pool.close()
    return None


def _write_opening_notes(journal: Journal, plan: RunPlan) -> None:
    log.info("%s: %s", journal.run_id, plan.request.command_line)
    with journal.store.transaction():
        # Whatever still holds of an earlier session's errors is found again.
        journal.store.execute("DELETE FROM notes WHERE run = ? AND kind = 'error'", journal.run_id)
        for name, value in describe_machine(plan).items():
            journal.describe(name, value)
        for part in plan.parts:
            for note in (*part.loaded.notes, *part.notes):
                journal.note(note)
            for error in part.files.errors:
                journal.note(error, "error")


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
