"""Drives the product as a user does."""

import io
import json
import os
import subprocess
import sys
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from simulator.cli import main
from simulator.runs.folder import Run

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
COMMAND = [sys.executable, "-m", "simulator"]
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the public benchmark data is not beside the checkout")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str
    new_runs: list[Path]

    @property
    def output(self):
        return self.stdout + self.stderr

    @property
    def run(self):
        assert self.new_runs, self.output
        return Run(self.new_runs[-1])

    @property
    def verdicts(self):
        return {result.case: result.verdict for result in self.run.results()}

    @property
    def result(self):
        (only,) = self.run.results()
        return only

    @property
    def events(self):
        return self.run.files(self.result.key).events()


class Turnsim:
    """The command, run in a scratch folder: in this process when called, or in one of its own."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch

    def write(self, name, content):
        """Text is written as it is, less its indent; data as JSON, which is YAML too, or as JSON Lines for a .jsonl."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str):
            lines = name.endswith(".jsonl")
            content = (
                "".join(json.dumps(row) + "\n" for row in content)
                if lines
                else json.dumps(content, indent=1, ensure_ascii=False)
            )
        path.write_text(textwrap.dedent(content), encoding="utf-8")
        return path

    def _runs(self):
        return {path.parent for path in self.folder.glob("**/run.json")}

    def __call__(self, *args):
        before, status = self._runs(), 0
        self.monkeypatch.setattr(sys, "argv", ["turnsim", *map(str, args)])
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            try:
                main()
            except SystemExit as stop:
                status = stop.code
        return Outcome(status, out.getvalue(), err.getvalue(), sorted(self._runs() - before))

    def start(self, *args):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([*COMMAND, *map(str, args)], cwd=self.folder, encoding="utf-8", **pipes)

    def on(self, stub, *args):
        """Run a command with a loopback stub as its model."""
        self.trust(stub)
        return self(*args, *stub.options)

    def trust(self, stub):
        for name, value in stub.env.items():
            self.monkeypatch.setenv(name, value)

    def play(self, suite, *args):
        """Run a suite, given as YAML text or as data, on its references."""
        return self("run", self.write("suite.yaml", suite), "--model", "reference", *args)


@pytest.fixture
def turnsim(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("GEMINI_", "GOOGLE_", "OPENAI_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("COLUMNS", "200")
    return Turnsim(tmp_path, monkeypatch)
