"""The evidence beside a BFCL run's usual files: its manifest, and each case's request, raw response and result."""

import re

import msgspec

from fake_tools.values import Json
from graders.case import Case
from graders.events import ModelTurn, Response
from simulator.models.base import Exchange
from simulator.public.bfcl.selection import About, write_manifest
from simulator.reports.facts import model_name
from simulator.review.decisions import before_and_after
from simulator.runs.folder import Run, file_stem
from simulator.runs.lines import write_json
from simulator.runs.records import Result

_SAFE_ID = re.compile(r"[a-z]+(?:_[a-z]+)*_\d[\d_-]{0,30}")  # as all of BFCL's are


def write_files(run: Run) -> None:
    """From the run folder alone, so a resumed or regraded run gets them too."""
    about = About.of(run)
    write_manifest(run.path, list(run.cases.values()), about)
    for automatic, result in before_and_after(run):
        case, files = run.case(result.key), run.files(result.key)
        exchanges = files.exchanges()
        events = files.events() if result.model_calls else []
        response = next((event.response for event in events if isinstance(event, ModelTurn)), None)
        head = {"id": case.id, "trial": result.trial, "model": model_name(run.info)}
        parts = {
            "request": _request(case, exchanges),
            "raw": _raw(exchanges),
            "result": _result(result, automatic, response, about),
        }
        for name, part in parts.items():
            write_json(f"{run.path}/{_stem(result)}-{name}.json", head | part)


def _stem(result: Result) -> str:
    name = result.case if _SAFE_ID.fullmatch(result.case) else file_stem(result.suite, result.case)
    return name if result.trial == 1 else f"{name}-trial{result.trial}"


def _embedded(body: str) -> Json:
    """As JSON where it is that, with every number and key as it was written."""
    try:
        return msgspec.json.decode(body, type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError):
        return body


def _request(case: Case, exchanges: list[Exchange]) -> dict[str, Json]:
    """With nothing sent (a script, an adapter_error, a case not reached), what the case holds for a model."""
    if exchanges:
        last = exchanges[-1]
        return {"sent": True, "url": last.url, "aliases": last.aliases, "body": _embedded(last.sent)}
    messages = [{"role": message.role, "content": message.text} for message in case.history]
    messages += [{"role": "user", "content": text} for text in (case.user if isinstance(case.user, list) else ())]
    functions = [
        {"name": name, "description": tool.description, "parameters": tool.parameters}
        for name, tool in case.world.tools.items()
    ]
    return {"sent": False, "aliases": {}, "messages": messages, "functions": functions}


def _raw(exchanges: list[Exchange]) -> dict[str, Json]:
    if not exchanges:
        return {"sent": False, "body": None}
    *earlier, last = (
        {"status": one.status, "latency_ms": one.latency_ms, "error": one.error, "body": _embedded(one.received)}
        for one in exchanges
    )
    return {"sent": True, **last, "earlier_attempts": earlier}


def _result(result: Result, automatic: Result, response: Response | None, about: About) -> dict[str, Json]:
    return {
        "category": result.type,
        "verdict": result.verdict,
        "automatic_verdict": automatic.verdict,
        "grader": about.grader,
        "reason": result.reason,
        "response": response and msgspec.structs.replace(response, native=None),
        "checks": result.checks,
        "requests": result.requests,
        "transcript": result.transcript,
    }
