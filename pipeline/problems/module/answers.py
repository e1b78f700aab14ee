"""Calls a module's `answer`, which may be a brute force that cannot afford the input."""

import os
import pickle
import resource
import select
import signal
import time
import warnings
from collections.abc import Callable
from pathlib import Path

from hardcase.authoring.outcomes import Reject
from hardcase.authoring.problem import Function
from pipeline.model.errors import BrokenPromise, JudgeError, ReferenceCrashed, Unaffordable
from pipeline.problems.input import Input
from pipeline.problems.module.guard import Guard, OutOfMemory, OutOfStack, OutOfTime
from pipeline.problems.module.inputs import ModuleInputs, encode
from pipeline.problems.parts import REFUSED, Reference
from pipeline.problems.references.scale import Scale, scale_of
from pipeline.programs.syntax import syntax_of

_MEMORY_BYTES = 2 << 30
_QUICK_S = 0.05
_GRACE_S = 0.25


class ModuleReference(Reference):
    """An input that is larger than any answered quickly is answered in a forked process.

    That can be killed inside a loop of C code, and takes its memory with it.
    """

    def __init__(self, inputs: ModuleInputs, function: Function) -> None:
        self.title = f"the answer of {inputs.guard.namespace.entry}"
        self._inputs, self._function = inputs, function
        self._quick: set[Scale] = set()

    def answer(self, input: Input, cpu_s: float) -> bytes:
        def make() -> bytes:
            value = self._inputs.value(input)
            try:
                return encode(self._function(value))
            except (Reject, SystemExit) as error:
                if isinstance(error, SystemExit) and error.code != REFUSED:
                    raise
                said = error.message if isinstance(error, Reject) else f"exit code {REFUSED}"
                raise BrokenPromise(f"{self.title} refuses it: {said}") from None

        guard = self._inputs.guard.within(cpu_s)
        scale = scale_of(input.data, self._inputs.size(input)).rounded()
        if scale in self._quick or any(scale.within(each) for each in self._quick):
            return _call(guard, make)
        answer, seconds = _call_forked(guard, make)
        if seconds < _QUICK_S:
            self._quick.add(scale)
        return answer

    def code(self) -> list[str]:
        return list(
            map(syntax_of("python").without_comments, self._inputs.guard.namespace.texts.values())
        )

    def may_refuse(self) -> bool:
        code = getattr(self._function, "__code__", None)
        return code is not None and not {"Reject", "exit", "SystemExit"}.isdisjoint(code.co_names)


def _call(guard: Guard, function: Callable[[], bytes]) -> bytes:
    try:
        return guard.call("answer", function, passing=(BrokenPromise,))
    except BrokenPromise:
        raise
    except (OutOfTime, OutOfMemory) as error:
        raise Unaffordable(error.message, error.stderr) from None
    except JudgeError as error:
        raise ReferenceCrashed(error.message, error.stderr, isinstance(error, OutOfStack)) from None


def _call_forked(guard: Guard, function: Callable[[], bytes]) -> tuple[bytes, float]:
    reading, writing = os.pipe()
    with warnings.catch_warnings(action="ignore"):  # The child touches no other thread's locks.
        child = os.fork()
    if not child:
        try:
            _serve(guard, function, writing)
        finally:
            os._exit(0)
    os.close(writing)
    try:
        with open(reading, "rb") as pipe:
            ended = select.select([pipe], [], [], guard.limit_s + _GRACE_S)[0]
            said = pipe.read() if ended else b""
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
    entry = guard.namespace.entry
    if not ended:
        raise Unaffordable(f"{entry}: answer failed: stopped after {guard.limit_s:g} s")
    if not said:
        raise ReferenceCrashed(f"{entry}: answer failed: it crashed the interpreter", of_stack=True)
    result, seconds = pickle.loads(said)
    if isinstance(result, JudgeError):
        raise result
    return result, seconds


def _serve(guard: Guard, function: Callable[[], bytes], writing: int) -> None:
    """The limit on CPU time ends it even if its parent is killed first."""
    held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limits = {
        resource.RLIMIT_AS: held + _MEMORY_BYTES,
        resource.RLIMIT_CPU: int(guard.limit_s) + 2,
        resource.RLIMIT_CORE: 0,
    }
    for kind, most in limits.items():
        hard = resource.getrlimit(kind)[1]
        most = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(kind, (most, most))
    began = time.monotonic()
    result: bytes | JudgeError
    try:
        result = _call(guard, function)
    except JudgeError as error:
        result = error
    with open(writing, "wb") as pipe:
        pickle.dump((result, time.monotonic() - began), pipe)
