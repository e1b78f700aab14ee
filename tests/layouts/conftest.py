from tests.problems.conftest import folder, machine

__all__ = ["folder", "machine"]
