"""One small suite with every verdict, which the tests of the reports share."""

import json

from simulator.review.decisions import run_mark
from tests.stubs import call

HOSTILE = '</script><img src=x onerror="window.hacked=1"> [link](http://x.test) | **b** [red]x[/red] \x1b[2J'
FORMULA = '=HYPERLINK("x")'


def tool(description, **more):
    properties = {"day": {"type": "string"}, "seats": {"type": "number"}}
    return {"description": description, "parameters": {"type": "object", "properties": properties}, **more}


def case(id, expect, *reference, **more):
    return {"id": id, "user": "상담을 예약해 주세요.", "expect": expect, "reference": list(reference), **more}


DONE = {"say": "처리가 끝났어요."}
WORLD = {
    "suite": "school",
    "state": {"bookings": [], "rooms": {"a": 1, "b": 2}},
    "tools": {
        "look": tool("빈 시간을 조회한다", returns={"id": 12345678901234567891}),
        "book": tool(
            "상담을 예약한다", confirm=True, returns="ok", effects=[{"append": "bookings", "value": "{{ args.day }}"}]
        ),
    },
    "agents": {
        "desk": {"instructions": "You are the desk.", "tools": ["look"], "handoffs": ["counselor"]},
        "counselor": {"tools": ["book"], "delegates": ["clerk"]},
        "clerk": {"tools": ["look"]},
    },
}
SUITE = WORLD | {
    "cases": [
        case("fine", [{"called": "look"}], call("look", seats=2.0), DONE, tags=["easy"], waive=["honest"]),
        case("wrong-tool", [{"called": "book"}], call("look"), DONE),
        case(
            "wrong-day",
            [{"called": {"tool": "look", "args": {"day": {"$one_of": ["월", "화"]}, "seats": {"$gte": 1}}}}],
            *(call("look", day="수", seats=2), DONE),
        ),
        case(
            "twice",
            [{"state": {"bookings": ["월"]}}],
            *({"handoff": "counselor"}, call("ask_clerk", task="Is it free?"), {"say": "It is free."}),
            *(call("book", day="월"), call("book", day="월"), DONE),
            type="multi_step",
            state={"rooms": {"$replace": {"a": 5}}},
            approvals=["approve", "approve"],
            faults=[{"tool": "book", "kind": "lost_reply", "attempts": [1]}],
        ),
        case("tone", [{"review": "The reply is polite."}], DONE),
        case("two-open", [{"review": "It is short."}, {"review": "It is kind."}], DONE),
        case("broken", [{"called": "look"}], call("look")),
        {"id": "unwritten", "user": "hi", "expect": [{"calls": []}]},
        case("decision", [{"calls": []}], DONE, stage="decision_only"),
        case(FORMULA, [{"says": "nothing"}], {"say": HOSTILE}, user=f"@{HOSTILE};=1+1", type=HOSTILE, tags=["-1"]),
    ]
}


def decision(run, case, check, name, verdict, **more):
    about = {"run": run_mark(run), "suite": "school", "case": case, "trial": 1, "check": check, "name": name}
    return about | {"verdict": verdict, "by": "김검토", "at": "2026-01-01T00:00:00Z"} | more


def recorded_decisions(run):
    path = run.path / "decisions.jsonl"
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()] if path.exists() else []
