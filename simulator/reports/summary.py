"""A run's summary: what the terminal, SUMMARY.md and the page's overview all show."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from simulator.reports import facts, overview
from simulator.reports.archive import Archive
from simulator.reports.sections import Label, Section
from simulator.reports.tally import Tally
from simulator.review.decisions import before_and_after, final_results
from simulator.runs.folder import Run
from simulator.runs.records import Result


@dataclass
class Summary:
    run: Run
    tally: Tally
    archive: Archive
    headline: list[tuple[Label, str | Label]]
    notices: list[Label]
    sections: list[Section]


def _special_sections(run: Run) -> list[Section]:
    """A benchmark's or a sweep's own. Their modules are loaded only for such a run."""
    benchmark = run.info.about.get("benchmark")
    names = [benchmark] if benchmark in ("bfcl", "functionchat") else []
    names += ["recovery_map"] if run.info.settings.sweep else []
    modules = [import_module(f"simulator.reports.{name}") for name in names]
    return [section for module in modules for section in module.sections(run, final_results(run))]


def summarise(run: Run, on_result: Callable[[Result, Result], None] = lambda automatic, final: None) -> Summary:
    """One pass over the results, which `on_result` may share."""
    tally, archive = Tally(run.info.settings.repeats), Archive(run)
    for automatic, final in before_and_after(run):
        tally.add(final)
        archive.add(automatic, final)
        on_result(automatic, final)
    sections = [
        *overview.verdict_tables(tally),
        *_special_sections(run),
        *overview.findings(tally),
        facts.about_section(run.info, tally),
    ]
    return Summary(run, tally, archive, facts.headline(run.info, tally), list(facts.notices(run.info, tally)), sections)
