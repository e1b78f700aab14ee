"""Tries each language, the limits and the sandbox on this machine."""

from pipeline.execution.doctor import Checkup, examine
from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.planning.catalogue import Catalogue
from pipeline.settings.config import load_config
from pipeline.settings.request import Flags


def examine_machine(flags: Flags) -> Checkup:
    config = load_config(flags.config)
    isolation = choose_isolation(config.settings(flags).sandbox)
    return examine(isolation, Catalogue(config).languages)
