"""Hands the terminal to a debugger."""

import resource
import signal
import subprocess

from pipeline.cli.text import complain, say
from pipeline.execution.debugging.session import DebugSession


def open_debugger(session: DebugSession) -> int:
    """Gives its exit code. Without one, prints the commands that run the solver."""
    if not session.debugger:
        complain(f"{session.lack}. These commands build the solver, and run it on the input:")
        say(*session.by_hand)
        return 0

    def deepen_stack() -> None:
        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
        resource.setrlimit(resource.RLIMIT_STACK, (session.stack_bytes, hard))

    # Ctrl-C is for the debugger, which would inherit SIG_IGN.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(
            session.debugger, cwd=session.folder, env=session.env, preexec_fn=deepen_stack
        )
    finally:
        signal.signal(signal.SIGINT, before)
