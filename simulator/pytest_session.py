"""A pytest session's scenario files and cases, and the one run in which they are played."""

import re
import shlex
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import pytest
from anyio.from_thread import start_blocking_portal

from graders.case import Case
from pytest_turnsim import RUN_OPTIONS
from simulator.api import checked_settings
from simulator.errors import BadInput, RunStopped
from simulator.reports.screen import printable
from simulator.reports.terminal import as_argument
from simulator.runs.records import Key, Result
from simulator.secrets import scrub
from simulator.sources.document import YAML_SUFFIXES, Document
from simulator.sources.files import read_text
from simulator.sources.load import distinct, load_cases
from simulator.sources.tables import TABLE_SUFFIXES

BATCHES = 4  # times the concurrency: how many episodes are played before their tests are reported
# A project has other YAML files. One that does not load is an error only if it looks like a suite.
_LIKE_A_SUITE = re.compile(r"""(?m)(?:^["']?(?:cases|suite)|\bexpect)["']? *:""")


def _shown(text: object) -> str:
    return printable(scrub(str(text)))


class Playing:
    """The run. Episodes are played in the order of the tests, some ahead unless a failure may end the session."""

    def __init__(self, cases: list[Case], config: pytest.Config) -> None:
        from simulator.reports.write import write_reports
        from simulator.runs.start import start_run

        options: Any = {name: config.getoption(f"turnsim_{name}") for name in RUN_OPTIONS}
        settings = checked_settings(config.getoption("turnsim_model"), options)
        out = config.invocation_params.dir / config.getoption("turnsim_out")
        self.run, self.cast = start_run(distinct(cases), settings, out)
        self._ahead = 0 if config.getoption("maxfail") else BATCHES * self.cast.settings.concurrency
        self._waiting = dict.fromkeys(self.run.planned())
        self._results: dict[Key, Result] = {}
        self.closing = ExitStack()
        self.closing.callback(write_reports, self.run)
        self.closing.enter_context(self.run.writing())
        # A loop in a thread of its own, which other plugins' loops cannot disturb.
        self._portal = self.closing.enter_context(start_blocking_portal())
        self.closing.callback(self._portal.call, self.cast.close)

    def _record(self, result: Result) -> None:
        self.run.save_result(result)
        self._results[result.key] = result
        del self._waiting[result.key]

    def results(self, case: Case) -> list[Result]:
        from simulator.runs.playing import play_episodes

        own = [Key.of(case, trial + 1) for trial in range(self.cast.settings.repeats)]
        if missing := [key for key in own if key in self._waiting]:
            keys = list(dict.fromkeys([*missing, *islice(self._waiting, self._ahead)]))
            batch = self._portal.start_task_soon(play_episodes, self.run, self.cast, keys, self._record)
            try:
                batch.result()
            finally:
                batch.cancel()  # after Ctrl-C
        if (stop := self.cast.throttle.stopped) and any(key in self._waiting for key in own):
            raise stop
        return [self._results[key] for key in own]


class Scenarios:
    """The plugin proper."""

    def __init__(self) -> None:
        self.parts: set[Path] = set()  # files that a suite includes or reads
        self.playing: Playing | None = None

    def pytest_configure(self, config: pytest.Config) -> None:
        if config.getoption("numprocesses", None):
            raise pytest.UsageError("scenarios are played in one run: use -n 0, and --turnsim-concurrency for speed")

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> "ScenarioFile | None":
        named, suffix = parent.session.isinitpath(file_path), file_path.suffix.lower()
        if named and suffix in (*YAML_SUFFIXES, *TABLE_SUFFIXES) and (suffix != ".txt" or _world(parent.config)):
            wanted = True
        else:
            wanted = suffix in YAML_SUFFIXES and not file_path.name.startswith(".") and self._is_suite(file_path)
        return ScenarioFile.from_parent(parent, path=file_path, plugin=self) if wanted else None

    def _is_suite(self, path: Path) -> bool:
        with suppress(BadInput):
            document = Document(path)
            self.parts |= document.parts
            return "cases" in document.data
        with suppress(BadInput):
            return bool(_LIKE_A_SUITE.search(read_text(path, "latin-1")))
        return False

    def results(self, item: "CaseTest") -> list[Result]:
        try:
            if self.playing is None:
                cases = [each.case for each in item.session.items if isinstance(each, CaseTest)]
                self.playing = Playing(cases, item.config)
            return self.playing.results(item.case)
        except BadInput as error:  # such as a bad key, which would fail every test in the same way
            pytest.exit(_shown(error), returncode=2)
        except RunStopped as stop:
            assert self.playing
            item.session.shouldfail = f"To go on: turnsim resume {as_argument(self.playing.run.path)}"
            raise pytest.fail.Exception(f"NOT_RUN: {_shown(stop)}", pytrace=False) from None

    def pytest_sessionfinish(self) -> None:
        if self.playing:
            self.playing.closing.close()

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self.playing:
            run = self.playing.run
            note = " (scripted or replayed: this shows nothing about a model)" * run.info.scripted
            terminalreporter.write_line(_shown(f"turnsim: model {run.info.model}{note}\nturnsim: run {run.path}"))


def _world(config: pytest.Config) -> Path | None:
    return Path(world) if (world := config.getoption("turnsim_with")) else None


class ScenarioFile(pytest.File):
    def __init__(self, plugin: Scenarios, **rest: Any) -> None:
        super().__init__(**rest)
        self.plugin = plugin

    def collect(self) -> Iterator["CaseTest"]:
        if self.path.resolve() in self.plugin.parts and not self.session.isinitpath(self.path):
            return
        world = None if self.path.suffix.lower() in YAML_SUFFIXES else _world(self.config)
        try:
            cases = load_cases([self.path], world, self.config.getoption("turnsim_encoding"))
        except BadInput as error:
            raise self.CollectError(_shown(error).replace("--with", "--turnsim-with")) from None
        for case in cases:
            yield CaseTest.from_parent(self, name=printable(case.id), case=case, plugin=self.plugin)


class CaseTest(pytest.Item):
    def __init__(self, case: Case, plugin: Scenarios, **rest: Any) -> None:
        super().__init__(**rest)
        self.case, self.plugin = case, plugin
        self.extra_keyword_matches.update([case.type, *case.tags])

    def runtest(self) -> None:
        results = self.plugin.results(self)
        lines = [line for result in results if result.verdict != "PASS" for line in _explained(result, len(results))]
        if lines:
            assert self.plugin.playing
            folder = as_argument(self.plugin.playing.run.path)
            name = self.case.id if re.fullmatch(r"[\w.-]+", self.case.id) else shlex.quote(self.case.id)
            lines += [f"Case: {self.case.origin}", f"Transcript: turnsim show {folder} {name}"]
            pytest.fail(_shown("\n".join(lines)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        line = self.case.origin.rpartition(":")[2]
        return self.path, int(line) - 1, f"{self.case.suite}/{self.name}"


def _explained(result: Result, trials: int) -> Iterator[str]:
    yield f"{result.verdict}{f' in trial {result.trial}' * (trials > 1)}: {result.reason}"
    for check in result.checks:
        if check.verdict != "PASS" and check is not result.deciding and not check.advisory:
            yield f"  also {check.verdict}: {check.name}: {check.detail}"
