"""turnsim's Python API: load cases, run them, read the results."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from graders.case import Case
    from graders.checks.base import CheckResult
    from graders.transcript import Transcript
    from simulator.api import Options, Results, load, open_run, run, run_async
    from simulator.errors import BadInput
    from simulator.runs.records import Result

__all__ = [
    "BadInput",
    "Case",
    "CheckResult",
    "Options",
    "Result",
    "Results",
    "Transcript",
    "load",
    "open_run",
    "run",
    "run_async",
]
_HOMES = {
    "BadInput": "simulator.errors",
    "Case": "graders.case",
    "CheckResult": "graders.checks.base",
    "Result": "simulator.runs.records",
    "Transcript": "graders.transcript",
}

if not TYPE_CHECKING:  # a type checker would take any name for one of the package's

    def __getattr__(name):
        """On first use, because the command and the pytest plugin import this package too, and must start at once."""
        if name not in __all__:
            raise AttributeError(f"module 'simulator' has no attribute '{name}'")
        return getattr(import_module(_HOMES.get(name, "simulator.api")), name)

    def __dir__():
        return __all__
