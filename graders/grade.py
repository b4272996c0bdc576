"""From a case and its transcript to a verdict."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from graders.case import Case
from graders.checks.base import Check, CheckResult, worst
from graders.checks.finished import Finished
from graders.events import Event, Judgement, Verdict
from graders.transcript import Transcript


def grade(case: Case, events: Sequence[Event]) -> list[CheckResult]:
    transcript = Transcript(case, events)
    if transcript.end is None or transcript.end.reason == "error":
        # What is missing from an episode that broke off says nothing about the agent; what it already did, does.
        lasting = (_run(check, transcript) for check in case.checks if check.lasting)
        return [*(result for result in lasting if result.verdict == "FAIL"), Finished().grade(transcript)]
    results = [_run(check, transcript) for check in case.checks]
    for judgement in transcript.of(Judgement):
        left = results[judgement.check]
        if left.verdict == "REVIEW":  # a judge never overturns a rule
            results[judgement.check] = replace(
                left,
                verdict=judgement.verdict,
                detail=f"{left.detail} — judge {judgement.model}: {judgement.reason}",
                by="rule" if judgement.verdict == "REVIEW" else "model",
                failure="judged" if judgement.verdict == "FAIL" else "",
            )
    return results


def _run(check: Check, transcript: Transcript) -> CheckResult:
    try:
        return check.grade(transcript)
    except Exception as error:
        return check.broke(f"the grader broke: {type(error).__name__}: {error}", None, "grader_error")


def verdict_of(results: Iterable[CheckResult]) -> Verdict:
    counted = [result for result in results if not result.advisory]
    return worst(counted).verdict if counted else "NOT_RUN"
