"""JUnit XML for a CI server: a test suite for each table, a test case for each episode."""

from collections import defaultdict
from typing import TextIO
from xml.sax.saxutils import quoteattr

from simulator.reports.facts import model_name
from simulator.reports.overview import episode_name, reasons
from simulator.reports.screen import printable
from simulator.reports.summary import Summary
from simulator.reports.tally import Scope
from simulator.review.decisions import final_results
from simulator.runs.records import Result

_ELEMENTS = {"FAIL": "failure", "ERROR": "error", "REVIEW": "skipped", "NOT_RUN": "skipped"}
_NOT_IN_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


def _tag(element: str, /, **attributes: object) -> str:
    pairs = (f" {name}={quoteattr(printable(str(v)).translate(_NOT_IN_XML))}" for name, v in attributes.items())
    return f"<{element}{''.join(pairs)}"


def _test_case(result: Result, repeats: int) -> str:
    name, seconds = episode_name(result, repeats), f"{result.latency_ms / 1000:.3f}"
    opening = _tag("testcase", classname=f"{result.suite}.{result.type}", name=name, time=seconds)
    if result.verdict == "PASS":
        return f"{opening}/>\n"
    message = f"{result.verdict}: " + ("\n".join(reasons(result)) or result.note)
    return f"{opening}>{_tag(_ELEMENTS[result.verdict], message=message)}/></testcase>\n"


def write_junit(file: TextIO, summary: Summary) -> None:
    info = summary.run.info
    cases: defaultdict[Scope, list[str]] = defaultdict(list)
    for result in final_results(summary.run):
        cases[Scope.of(result)].append(_test_case(result, info.settings.repeats))
    file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{_tag("testsuites", name=f"turnsim: {model_name(info)}")}>\n')
    for scope, table in summary.tally.tables.items():
        counts = table.whole.verdicts
        totals = {"tests": counts.total(), "failures": counts["FAIL"], "errors": counts["ERROR"]}
        file.write(_tag("testsuite", name=scope, **totals, skipped=counts["REVIEW"] + counts["NOT_RUN"]) + ">\n")
        file.write(f"<properties>{_tag('property', name='model', value=model_name(info))}/></properties>\n")
        file.writelines(cases[scope])
        file.write("</testsuite>\n")
    file.write("</testsuites>\n")
