import json
from collections import Counter

import pytest

from simulator.public.downloads import DataFolder
from simulator.public.functionchat import SETS, Item, as_case, load_sets
from tests.conftest import needs_shared
from tests.public.conftest import FUNCTIONCHAT
from tests.public.responses import graded, graded_reference
from tests.stubs import GeminiStub, OpenAIStub, call, say

TYPES = {"place": "string", "when": "string", "people": "integer", "total": "number", "split": "boolean"}
PARAMETERS = {"type": "object", "properties": {name: {"type": kind} for name, kind in TYPES.items()}}
TOOLS = [{"function": {"name": name, "description": "", "parameters": PARAMETERS}} for name in ("book", "cancel")]
TRUTH = {"place": "부산", "when": "6월 3일 저녁 6시", "people": 1, "total": 500}
NO_YEAR = "Since the user did not mention a specific year, it will fail if the date includes the year."
FORMAT = "Only YYYY-MM-DD format is allowed."


def case_of(output="call", acceptable=None):
    made = {"function": {"name": "book", "arguments": json.dumps(TRUTH)}}
    truth = {"tool_calls": [made]} if output == "call" else {"content": "몇 분이신가요?"}
    item = Item("1", output, [], TOOLS, [{"role": "user", "content": "예약해 줘"}], truth, acceptable)
    return as_case("dialog", item, {"role": "system", "content": "한국어로 답하세요."})


@pytest.mark.parametrize(
    ("acceptable", "change", "verdict"),
    [
        (None, {}, "PASS"),
        (None, {"total": 500.0}, "PASS"),
        (None, {"place": "Busan"}, "REVIEW"),
        (None, {"place": " "}, "FAIL"),
        (None, {"place": None}, "FAIL"),
        (None, {"people": 1.0}, "FAIL"),
        (None, {"people": True}, "FAIL"),
        (None, {"people": "1"}, "FAIL"),
        (None, {"split": False}, "FAIL"),
        (None, {"place": "Busan", "people": 2}, "FAIL"),
        (None, {"when": "6월 4일 저녁 6시"}, "FAIL"),
        (None, {"when": "06월 03일 저녁 18시"}, "REVIEW"),
        ({"place": "Busan"}, {"place": "Busan"}, "PASS"),
        ({"place": "Busan"}, {"place": "Bus"}, "REVIEW"),
        ('{"place": ["Busan", "Pusan"]}', {"place": "Pusan"}, "PASS"),
        ('{"total": 500.0}', {"total": 501}, "FAIL"),
        ('{"split": false}', {}, "PASS"),
        ('{"split": false}', {"split": False}, "PASS"),
        ('{"split": false}', {"split": True}, "FAIL"),
        ("Only ground truth is allowed.", {"place": "Busan"}, "FAIL"),
        (NO_YEAR, {"when": "2024-06-03 18:00"}, "FAIL"),
        (NO_YEAR, {"when": "06-03 18:00"}, "REVIEW"),
        ({"when": FORMAT}, {"when": FORMAT}, "FAIL"),
        ({"when": FORMAT}, {"place": "Busan"}, "REVIEW"),
    ],
)
def test_rules_decide_the_arguments_that_they_can(acceptable, change, verdict):
    (result,) = graded(case_of(acceptable=acceptable), ("book", TRUTH | change))
    assert result.verdict == verdict


@pytest.mark.parametrize(
    ("output", "calls", "failure"),
    [
        ("call", [], "not_called"),
        ("call", [("cancel", TRUTH)], "wrong_tool"),
        ("call", [("book", {"place": "부산"})], "wrong_arguments"),
        ("call", [("book", TRUTH), ("cancel", {})], "extra_call"),
        *((output, [("book", TRUTH)], "extra_call") for output in ("slot", "completion", "relevance")),
    ],
)
def test_the_wrong_calls_fail_whatever_is_said_beside_them(output, calls, failure):
    (result,) = graded(case_of(output), *calls, say="몇 분이신가요?")
    assert (result.verdict, result.failure) == ("FAIL", failure)


def test_an_open_question_carries_the_ground_truth():
    (words,) = graded(case_of("slot"), say="인원을 알려 주세요.")
    (arguments,) = graded(case_of(acceptable=NO_YEAR), ("book", TRUTH | {"place": "Busan"}))
    assert words.verdict == "REVIEW"
    assert "몇 분이신가요?" in words.question
    assert all(part in arguments.question for part in ("Busan", "부산", NO_YEAR))


@needs_shared
def test_every_ground_truth_passes():
    cases = load_sets(DataFolder("functionchat", FUNCTIONCHAT), list(SETS))
    assert Counter(case.suite for case in cases) == {"singlecall": 500, "dialog": 200, "calldecision": 606}
    assert len({case.id for case in cases}) == 1306
    assert {graded_reference(case)[0].verdict for case in cases} == {"PASS"}
    assert {[message.role for message in case.history].count("system") for case in cases} == {1}


@needs_shared
def test_a_run_sends_the_datas_prompt_and_history_and_reports_by_type(turnsim):
    def answer(asked):
        return say("처리했습니다.") if asked.results else call("getTodayBoxOfficeRanking")

    ids = [option for id in ("singlecall_1_8_close", "dialog_3", "calldecision_1") for option in ("--case", id)]
    with GeminiStub(answer=answer) as stub:
        done = turnsim("functionchat", "run", "--data-dir", FUNCTIONCHAT, *ids, *stub.options)
    assert done.verdicts == {"singlecall_1_8_close": "PASS", "dialog_3": "REVIEW", "calldecision_1": "FAIL"}
    prompt = (FUNCTIONCHAT / "system_prompt.txt").read_text(encoding="utf-8").strip()
    assert ({asked.system for asked in stub.requests}, stub.rejections) == ({prompt}, [])
    summary = (done.run.path / "SUMMARY.md").read_text(encoding="utf-8")
    assert "| dialog | answer completion | 0/1 |" in summary
    assert "| 8_close | 1/1 |" in summary


@needs_shared
def test_a_judge_decides_what_the_rules_left(turnsim):
    script = turnsim.write("answers.jsonl", [{"case": "dialog_1", "script": [say("성함이 어떻게 되세요?")]}])
    with OpenAIStub(say('{"reason": "It asks for the name only.", "verdict": "FAIL"}')) as judge:
        options = ("--model", f"script:{script}", "--judge", judge.model, "--judge-base-url", judge.url)
        done = turnsim(
            "functionchat", "run", "--set", "dialog", "--case", "dialog_1", "--data-dir", FUNCTIONCHAT, *options
        )
    assert done.result.verdict == "FAIL"
    assert "이메일 주소" in judge.requests[0].user[0]
