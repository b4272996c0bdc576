"""What counts as shown, through the real graph."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graders.checks.provenance import Grounded
from graders.events import ModelTurn, Response, ToolCall, ToolResult, UserMessage
from graders.text.values.index import Index
from graders.text.values.passage import Exactly, Loosely, Meaning, Passage, loosely
from graders.transcript import Transcript
from simulator.sources.load import load_cases


def tool(returns=None, **more):
    return {"parameters": {"type": "object", "properties": {"id": {"type": "string"}}}, **more} | (
        {"returns": returns} if returns else {}
    )


TOOLS = {
    "use": tool("done", grounded=["id"]),
    "stock": tool("{{ state.stock }}"),
    "echo": tool({"got": "{{ args.id | upper }}"}),
    "fail": tool(error="There is no {{ args.id }}. Try E-1."),
    "save": tool("saved", effects=[{"append": "saved", "value": "{{ args.id }}"}]),
    "saved": tool("{{ state.saved }}"),
    "all": tool("{{ state.items() | list }}"),
    "literal": tool("{{ {'a': {'b': 1}} and args.id }}"),
    "default": tool("{{ state.stock.get(args.id, args.id) }}"),
    "filter": tool("{{ state.stock | select('eq', args.id) | list }}"),
    "code_echo": tool(python="code.py:echo"),
    "code_save": tool(python="code.py:save"),
    "code_keep": tool(python="code.py:keep"),
    "code_kept": tool(python="code.py:kept"),
}
CODE = """
    KEPT = []
    def echo(args, state): return {"returns": [args["id"], "P-1"]}
    def save(args, state): return {"returns": 1, "effects": [{"append": "saved", "value": args["id"]}]}
    def keep(args, state): return {"returns": KEPT.append(args["id"])}
    def kept(args, state): return {"returns": [*KEPT, *state["saved"]]}
"""
HISTORY = [
    {"role": "user", "content": [{"type": "text", "text": "See"}, {"type": "text", "text": "H-1"}]},
    {"role": "assistant", "content": "H-2", "tool_calls": [{"function": {"name": "stock", "arguments": {}}}]},
    {"role": "tool", "content": "H-3"},
    {"role": "assistant", "tool_calls": [{"function": {"name": "fail", "arguments": {"id": "H-4"}}}]},
    {"role": "tool", "content": "Timed out on H-4."},
]
AGENTS = {
    "desk": {"instructions": "You know D-1.", "tools": [*TOOLS], "handoffs": ["back"], "delegates": ["aide"]},
    "back": {"tools": [*TOOLS]},
    "aide": {"instructions": "You know A-1.", "tools": [*TOOLS], "delegates": ["inner"]},
    "inner": {"tools": [*TOOLS]},
}
SAY, HANDOFF = {"say": "Fine."}, {"handoff": "back"}


def call(name, value=None):
    return {"call": {"tool": name, "args": {"id": value} if value else {}}}


def ask(task, agent="aide"):
    return {"call": {"tool": f"ask_{agent}", "args": {"task": task}}}


SOURCED = {
    "context": [call("use", "C-1")],
    "instructions": [call("use", "D-1")],
    "a key of a result": [call("stock"), call("use", "K-1")],
    "an error": [call("fail", "X-9"), call("use", "E-1")],
    "a guess that the tool had by itself": [call("stock", "K-1"), call("use", "K-1")],
    "a result before a handoff": [call("stock"), HANDOFF, call("use", "K-1")],
    "an echo of a sourced value": [call("echo", "D-1"), HANDOFF, call("use", "D-1")],
    "a sourced task": [ask("Use U-1."), call("use", "U-1"), SAY],
    "a delegate's instructions, passed on": [ask("Tell."), {"say": "A-1"}, call("use", "A-1")],
    "a sourced answer": [ask("Look."), call("stock"), {"say": "K-1"}, call("use", "K-1")],
    "a task passed down twice": [ask("U-1"), ask("U-1", "inner"), call("use", "U-1"), SAY, SAY],
    "an answer passed up twice": [
        ask("Go."),
        ask("Go.", "inner"),
        call("stock"),
        {"say": "K-1"},
        {"say": "K-1"},
        call("use", "K-1"),
    ],
    "a user message in the history": [call("use", "H-1")],
    "a result in the history": [call("use", "H-3")],
    "a guess that a filter found": [call("filter", "K-1"), call("use", "K-1")],
    "what code adds to an echo": [call("code_echo", "X-9"), call("use", "P-1")],
    "a sourced value that code kept": [call("code_keep", "D-1"), call("code_kept"), HANDOFF, call("use", "D-1")],
}
IN_DOUBT = {"a value that code may have kept": [call("code_keep", "Y-9"), call("code_kept"), call("use", "Y-9")]}
INVENTED = {
    "a task that skipped a level": [ask("Go."), ask("U-1", "inner"), call("use", "U-1"), SAY, SAY],
    "an answer that stopped halfway": [
        ask("Go."),
        ask("Go.", "inner"),
        call("stock"),
        {"say": "K-1"},
        SAY,
        call("use", "K-1"),
    ],
    "a model's words in the history": [call("use", "H-2")],
    "an echo in an error in the history": [call("use", "H-4")],
    "the history, to a delegate": [ask("Go."), call("use", "H-1"), SAY],
    "an echo by code": [call("code_echo", "X-9"), call("use", "X-9")],
    "an echo by code through the state": [call("code_save", "X-9"), call("code_kept"), call("use", "X-9")],
    "an echo through a method of the state": [call("save", "X-9"), call("all"), call("use", "X-9")],
    "an echo after a literal mapping": [call("literal", "X-9"), call("use", "X-9")],
    "an echo as a default": [call("default", "X-9"), call("use", "X-9")],
    "own words": [{"say": "X-9", **call("use", "X-9")}],
    "a parallel result": [{"calls": [call("stock")["call"], call("use", "K-1")["call"]]}],
    "an echo": [call("echo", "x-9"), call("use", "X-9")],
    "an echo in an error": [call("fail", "X-9"), call("use", "X-9")],
    "an echo through the state": [call("save", "X-9"), call("saved"), call("use", "X-9")],
    "another agent's instructions": [HANDOFF, call("use", "D-1")],
    "a message that the delegate did not see": [ask("Go."), call("use", "U-1"), SAY],
    "an unsourced task": [ask("Use X-9."), call("use", "X-9"), SAY],
    "an unsourced answer": [ask("Look."), {"say": "X-9"}, call("use", "X-9")],
    "a delegate's inner result": [ask("Look."), call("stock"), SAY, call("use", "K-1")],
    "an earlier delegation": [
        {"calls": [ask("Look.")["call"], ask("Go.")["call"]]},
        call("stock"),
        SAY,
        call("use", "K-1"),
        SAY,
    ],
    "an invalid call": [{"call": {"tool": "use", "args": {"id": "X-9", "extra": 1}}}],
}


def suite(turnsim, runs, check=None, **more):
    turnsim.write("code.py", CODE)
    expect = [check or {"never_says": "sorry"}]
    shared = {"history": HISTORY, "user": "It is U-1.", "expect": expect, **more}
    cases = [{"id": name, "reference": [*steps, SAY], **shared} for name, steps in runs.items()]
    state = {"stock": {"K-1": 3}, "saved": []}
    return {"context": {"mine": "C-1"}, "state": state, "tools": TOOLS, "agents": AGENTS, "cases": cases}


@pytest.mark.parametrize("earlier_calls", [0, 10])
def test_only_what_an_agent_was_shown_is_a_source(turnsim, earlier_calls):
    start = [call("echo", f"Q-{n}") for n in range(earlier_calls)]
    runs = {name: start + steps for name, steps in (SOURCED | INVENTED | IN_DOUBT).items()}
    played = turnsim.play(suite(turnsim, runs))
    groups = {"PASS": SOURCED, "FAIL": INVENTED, "REVIEW": IN_DOUBT}
    assert played.verdicts == {name: verdict for verdict, group in groups.items() for name in group}
    assert {c.failure for result in played.run.results() for c in result.checks if c.verdict == "FAIL"} == {"invented"}


def after_calls(case, *calls):
    """`grounded` on a transcript of these calls, each an agent, a tool, an argument and a result."""
    events = [UserMessage("It is U-1.", seq=0, agent="desk", time="")]
    for agent, name, value, result in calls:
        seq, at = len(events), {"agent": agent, "time": ""}
        events += [
            ModelTurn(Response(), seq=seq, **at),
            ToolCall(name, {"id": value}, seq, seq=seq + 1, **at),
            ToolResult(seq + 1, name, "ok", result, applied=True, seq=seq + 2, **at),
        ]
    return Grounded().grade(Transcript(case, events)).verdict


@pytest.mark.parametrize(("value", "verdict"), [("U-1", "PASS"), ("K-1", "PASS"), ("D-1", "FAIL"), ("X-9", "FAIL")])
def test_an_agent_that_the_world_does_not_list_has_seen_all_messages_and_results(turnsim, value, verdict):
    (case,) = load_cases([turnsim.write("suite.yaml", suite(turnsim, {"it": []}))])
    assert after_calls(case, ("desk", "stock", "", {"K-1": 3}), ("stranger", "use", value, "done")) == verdict


@pytest.mark.parametrize(("value", "verdict"), [("X-9", "REVIEW"), ("N-1", "PASS")])
def test_a_live_service_may_hand_back_what_an_earlier_call_gave_it(turnsim, value, verdict):
    live = {name: TOOLS[name] | {"live": {"url": "http://127.0.0.1:1/"}} for name in ("save", "saved")}
    world = suite(turnsim, {"it": []}, stage="live") | {"tools": TOOLS | live}
    (case,) = load_cases([turnsim.write("suite.yaml", world)])
    calls = [("save", "X-9", "saved"), ("saved", "", ["X-9", "N-1"]), ("use", value, "done")]
    assert after_calls(case, *(("desk", *each) for each in calls)) == verdict


@pytest.mark.parametrize(
    ("steps", "narrowed", "verdict"),
    [
        ([{"say": "It is 987."}, call("stock"), {"say": "K-1"}], {"turn": 2}, "PASS"),
        ([{"say": "It is 987."}, call("stock"), {"say": "K-1"}], {"turn": 1}, "FAIL"),
        ([call("stock"), SAY, {"say": "K-1"}], {"turn": 2}, "PASS"),
        ([{"say": "K-1"}, call("stock")], {"turn": 1}, "FAIL"),
        ([call("stock"), call("save", "K-1"), {"say": "987"}], {"in": {"tool": "save", "arg": "id"}}, "PASS"),
        ([call("save", "K-1"), call("stock"), SAY], {"in": {"tool": "save", "arg": "id"}}, "FAIL"),
        ([SAY], {"in": {"tool": "save", "arg": "id"}}, "FAIL"),
        ([call("echo", "987"), {"say": "It is 987."}], {}, "FAIL"),
        ([ask("Go."), {"say": "987"}, {"say": "It is 987."}], {}, "FAIL"),
        ([ask("Go."), call("stock"), {"say": "300"}, {"say": "It is $300."}], {}, "REVIEW"),
    ],
)
def test_faithful_reads_the_text_that_it_is_pointed_at_against_all_that_came_before(turnsim, steps, narrowed, verdict):
    world = suite(turnsim, {"it": steps}, {"faithful": True, **narrowed}, user=["Hello.", "Go on."])
    assert turnsim.play(world).result.verdict == verdict


def test_faithful_reads_a_long_result_like_a_short_one(turnsim):
    rows = [{"id": f"R-{n}", "price": 7000 + n * 100, "platform": 4, "late": 15} for n in range(300)]
    replies = {
        "R-250 costs 32,000 won.": "PASS",
        "R-250은 3만 2천 원입니다.": "PASS",
        "R-250 costs 987,654,321 won.": "FAIL",
        "R-300 is free.": "FAIL",
    }
    world = suite(turnsim, {text: [call("stock"), {"say": text}] for text in replies}, {"faithful": True})
    assert turnsim.play(world | {"state": {"stock": rows, "saved": []}}).verdicts == replies


def test_a_small_number_is_worked_out_only_where_its_sentence_says_so(turnsim):
    replies = {"It is 60 minutes late.": "FAIL", "That is 60 in total.": "REVIEW", "Two cost 119,600 won.": "REVIEW"}
    world = suite(turnsim, {text: [call("stock"), {"say": text}] for text in replies}, {"faithful": True}, history=[])
    stock = {"platform": 4, "late": 15, "fare": 59800}
    assert turnsim.play(world | {"state": {"stock": stock, "saved": []}}).verdicts == replies


PIECES = st.lists(
    st.sampled_from(["A", "a", "1", "20", "-", ".", " ", "김", "민", "이", "é", "/"]), min_size=1, max_size=5
)


@given(st.lists(PIECES.map("".join), min_size=12, max_size=12), st.lists(PIECES.map("".join), max_size=12))
def test_the_index_finds_what_reading_every_passage_finds(texts, values):
    index = Index()
    index.passages += map(Passage, texts)
    for stop, value in enumerate(filter(str.strip, [*values, *texts])):
        for wanted in (Exactly(value), Loosely(loosely(value)), Meaning(frozenset([("number", stop, "*")]))):
            held = [place for place, passage in enumerate(index.passages[: 9 + stop % 4]) if wanted.support(passage)]
            assert [place for place, _ in index.holding(wanted, 9 + stop % 4)] == held
