"""A `ulimit -v` or `-d` that we inherit can break a right program, and that is not its fault."""

import resource
from dataclasses import dataclass

_FLAGS = {resource.RLIMIT_AS: "-v", resource.RLIMIT_DATA: "-d"}


@dataclass(frozen=True, slots=True)
class AddressLimit:
    flag: str
    kib: int

    def leaves_room(self, memory_mib: float, has_runtime: bool) -> bool:
        """The JVM, for one, reserves its heap, and as much again for each thread's stack."""
        return self.kib / 1024 >= (16 * memory_mib + 1024 if has_runtime else memory_mib + 256)

    def too_low_for(self, what: str) -> str:
        return (
            f"`ulimit {self.flag} {self.kib}` leaves too little address space for {what}; run"
            f" hardcase under `ulimit {self.flag} unlimited`, since it limits memory itself"
        )


def address_limit() -> AddressLimit | None:
    """The lowest that is in force."""
    soft = {flag: resource.getrlimit(kind)[0] for kind, flag in _FLAGS.items()}
    limits = [
        AddressLimit(f, size >> 10) for f, size in soft.items() if size != resource.RLIM_INFINITY
    ]
    return min(limits, key=lambda limit: limit.kib, default=None)
