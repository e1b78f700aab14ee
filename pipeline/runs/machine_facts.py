"""What a run records of the machine that it is on."""

import platform
from pathlib import Path

from pipeline import __version__
from pipeline.planning.run_plan import RunPlan

AFFECT_TIMES = ("Host", "Processor", "Workers", "System", "Python", "Isolation", "Time multiplier")
"""The keys of `describe_machine` that bear on times. Stores hold them, so none is renamed."""


def describe_machine(plan: RunPlan) -> dict[str, str]:
    scheduler, overall = plan.scheduler, plan.multiplier()
    own = {name: plan.multiplier(name) for name in plan.config.values.languages}
    others = [f"{name} {each:g}" for name, each in own.items() if each != overall]
    return {
        "Host": platform.node(),
        "Processor": _processor(),
        "Workers": f"Dask at {scheduler}" if scheduler else str(plan.jobs),
        "System": f"{platform.system()} {platform.release()}",
        "Python": platform.python_version(),
        "hardcase": __version__,
        "Isolation": "each host's own" if scheduler else plan.isolation.description,
        "Time multiplier": ", ".join([f"{overall:g}", *others]),
    }


def _processor() -> str:
    for line in Path("/proc/cpuinfo").read_text(errors="replace").splitlines():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.machine()
