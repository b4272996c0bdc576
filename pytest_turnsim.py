"""Collects scenario files as tests, when pytest is given --turnsim-model. Otherwise it adds only its options.

pytest loads this in every project. It stands outside `simulator`, since a project may have a package of that name.
"""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import pytest

# Those of `turnsim run`.
RUN_OPTIONS: dict[str, tuple[str, Any]] = {
    "base_url": ("URL", str),
    "judge": ("M", str),
    "judge_base_url": ("URL", str),
    "agent": ("AGENT", str),
    "user_model": ("M", str),
    "repeats": ("N", int),
    "concurrency": ("N", int),
    "rpm": ("N", float),
    "max_requests": ("N", int),
}


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("turnsim").addoption
    add("--turnsim-model", metavar="M", help="Collect scenario files as tests, and play them on this model.")
    add("--turnsim-out", metavar="DIR", default="results", help="Where the run's folder is made.")
    add("--turnsim-with", metavar="WORLD", help="The YAML file with the tools for the tables that are named.")
    add("--turnsim-encoding", metavar="NAME", help="A table's encoding, such as cp949.")
    for name, (metavar, kind) in RUN_OPTIONS.items():
        flag = name.replace("_", "-")
        add(f"--turnsim-{flag}", metavar=metavar, type=kind, help=f"As `turnsim run --{flag}`.")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    if early_config.known_args_namespace.turnsim_model is not None:
        # `python -m pytest` puts the project first on the path, where its own graders.py or simulator.py hides ours.
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "path", [str(Path(__file__).parent), *sys.path])
            for package in ("fake_tools", "graders", "simulator"):
                import_module(package)
        from simulator.pytest_session import Scenarios

        early_config.pluginmanager.register(Scenarios(), "turnsim-scenarios")
