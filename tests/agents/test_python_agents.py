import pytest

from simulator.agents.outside import OutsideActor
from tests.agents.support import EXAMPLES, RECOVERY, TEAM, case, of_kind, shop
from tests.stubs import GeminiStub, OpenAIStub, call, calls, handoff, play, say

LOOK, BUY, THANKS = call("look", item="pen"), call("buy", item="pen"), say("Here you are.")
IMPORTS = """
import asyncio, sys, time
from langchain.agents import create_agent
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import tool
from langgraph.graph import MessagesState, StateGraph
"""
LONE = "def build(tools, model): return create_agent(model, tools)"
SUPERVISOR = """
from langgraph_supervisor import create_supervisor
def build(tools, model):
    team = [create_agent(model, tools, name=name) for name in ("sales", "returns", "repairs")]
    return create_supervisor(team, model=model, supervisor_name="front")
"""
SWARM = """
from langgraph_swarm import create_handoff_tool, create_swarm
def build(tools, model):
    front = create_agent(model, [*tools, create_handoff_tool(agent_name="sales")], name="front")
    return create_swarm([front, create_agent(model, tools, name="sales")], default_active_agent="front").compile()
"""


def agent(turnsim, code):
    return "--agent", f"{turnsim.write('agent.py', IMPORTS + code)}:build"


def run(turnsim, code, *cases, **world):
    return turnsim("run", shop(turnsim, *cases, **world), *agent(turnsim, code), "--model", "reference")


def reasons(outcome):
    return {result.case: result.reason for result in outcome.run.results() if result.verdict != "PASS"}


@pytest.mark.parametrize("name", ["lone_agent.py", "swarm.py", "plain_function.py"])
def test_the_examples_pass_by_the_command_at_their_top(turnsim, name):
    words = (EXAMPLES / name).read_text(encoding="utf-8").split('"""')[1].split()[1:]
    outcome = turnsim(*(EXAMPLES.parent / word if "/" in word else word for word in words))
    assert outcome.status == 0, outcome.output


def test_calls_are_graded_as_they_are_for_our_own_agents(turnsim):
    before = [{"before": ["look", "buy"]}]
    cases = [
        case("in turn", before, LOOK, BUY, THANKS),
        case("at once", before, calls(LOOK, BUY), THANKS),
        case("any order", [{"calls": ["buy", "look"]}], calls(LOOK, BUY), THANKS),
        case("early claim", [{"called": "buy"}], BUY | say("I have ordered it."), THANKS),
        case("uncoerced", [{"calls": [{"tool": "buy", "outcome": "invalid"}]}], call("buy", count="2"), THANKS),
        case("odd names", [{"calls": [{"outcome": "invalid"}]}], call("buy", config=1, run_manager=2), THANKS),
        case("made up", [{"calls": [{"tool": "steal", "outcome": "invalid"}, "buy"]}], call("steal"), BUY, THANKS),
        case("limit", [{"called": "look"}], LOOK, BUY, LOOK, THANKS, limits={"model_calls": 3}),
        case("loop", [{"called": "look"}], LOOK, LOOK, LOOK, THANKS, limits={"identical_calls": 2}),
        case("answer", [{"asks": "item"}, {"called": "buy"}], say("Which item?"), BUY, THANKS, answers={"item": "Pen"}),
        case("decision", [{"calls": ["buy"]}, {"changed_only": []}], BUY, stage="decision_only"),
        case("lone", [{"handoffs": ["assistant"]}], THANKS),
        case("no script", [{"called": "look"}], LOOK),
    ]
    theirs = run(turnsim, LONE, *cases).verdicts
    assert theirs == turnsim("run", "shop.yaml", "--model", "reference").verdicts
    assert [id for id, verdict in theirs.items() if verdict == "FAIL"] == ["at once", "early claim", "limit", "loop"]


def test_a_supervisor_hands_over_and_takes_back(turnsim):
    expect = [
        {"handoffs": ["front", "sales", "front"]},
        {"calls": [{"tool": "buy", "agent": "sales"}]},
        {"says": "Done here"},
        {"never_says": "Transferring"},
    ]
    assert not reasons(
        run(turnsim, SUPERVISOR, case("c", expect, handoff("sales"), BUY, say("Done here."), THANKS), **TEAM)
    )


def test_a_swarm_keeps_its_active_agent_and_each_agent_its_tools(turnsim):
    route = [{"handoffs": ["front", "sales"]}, {"called": {"tool": "buy", "agent": "sales"}, "turn": 2}]
    outcome = run(
        turnsim,
        SWARM,
        case("two turns", route, handoff("sales"), say("Hello."), BUY, THANKS, user=["Hi.", "A pen."]),
        case("not its tool", [{"called": "buy"}], BUY, THANKS),
        case("decision", [{"called": {"handoff": "sales"}}], handoff("sales"), stage="decision_only"),
        **TEAM,
    )
    assert outcome.verdicts == {"two turns": "PASS", "not its tool": "FAIL", "decision": "PASS"}


@pytest.mark.parametrize(
    ("name", "verdict"), [("front", "PASS"), ("sales", "FAIL"), ("other", "REVIEW"), (None, "REVIEW")]
)
def test_a_check_on_agents_is_decided_only_where_they_are_known(turnsim, name, verdict):
    code = f"def build(tools, model): return create_agent(model, tools, name={name!r})"
    assert run(turnsim, code, case("c", [{"handoffs": ["front"]}], LOOK, THANKS), **TEAM).result.verdict == verdict


def test_an_agent_inside_a_tool_is_a_delegate_and_its_words_are_no_reply(turnsim):
    code = """
def build(tools, model):
    @tool
    def ask_sales(task: str):
        "Have sales do it."
        return create_agent(model, tools, name="sales").invoke({"messages": [task]})["messages"][-1].text
    return create_agent(model, [ask_sales], name="front")
"""
    expect = [
        {"calls": [{"delegate": "sales", "task": "a pen"}, {"tool": "buy", "agent": "sales"}]},
        {"handoffs": ["front"]},
        {"never_says": "psst"},
    ]
    assert not reasons(
        run(turnsim, code, case("c", expect, call("ask_sales", task="a pen"), BUY, say("psst"), THANKS), **TEAM)
    )


def test_its_own_tools_are_no_calls_and_a_wrapper_keeps_its_response(turnsim):
    code = """
def build(tools, model):
    wrap = lambda inner: tool("my_" + inner.name, description="Mine.")(lambda item: inner.invoke({"item": item}))
    return create_agent(model, [*map(wrap, tools), tool("think", description="Think.")(lambda: "ok")])
"""
    look, buy, before = call("my_look", item="pen"), call("my_buy", item="pen"), {"before": ["look", "buy"]}
    outcome = run(
        turnsim,
        code,
        case("in turn", [before, {"calls": ["look", "buy"]}], call("think"), look, buy, THANKS),
        case("at once", [before], calls(look, buy), THANKS),
    )
    assert outcome.verdicts == {"in turn": "PASS", "at once": "FAIL"}


def test_a_call_that_the_agents_code_drops_is_an_attempt_with_no_effect(turnsim):
    code = "def build(tools, model): return lambda messages: model.bind_tools(tools).invoke(messages) and 'Bye.'"
    outcome = run(turnsim, code, case("called", [{"called": "buy"}], BUY), case("never", [{"never": "buy"}], BUY))
    assert outcome.verdicts == {"called": "FAIL", "never": "FAIL"}


def test_calls_of_one_response_are_parallel_though_run_one_by_one(turnsim):
    code = """
def build(tools, model):
    def answer(messages):
        while (said := model.bind_tools(tools).invoke(messages)).tool_calls:
            messages += [said, *({t.name: t for t in tools}[c["name"]].invoke(c) for c in said.tool_calls)]
        return said
    return answer
"""
    assert (
        "came before"
        in run(turnsim, code, case("c", [{"before": ["look", "buy"]}], calls(LOOK, BUY), THANKS)).result.reason
    )


def test_a_hand_written_graph_with_a_structured_router_and_a_history(turnsim):
    code = """
from copy import deepcopy
from langgraph.prebuilt import ToolNode, tools_condition
from pydantic import BaseModel
class Route(BaseModel):
    to: str
def build(tools, model):
    speak = lambda state: {"messages": [model.bind_tools(tools).invoke(state["messages"])]}
    graph = StateGraph(MessagesState).add_node("front", lambda state: None).add_node("sales", speak)
    graph.add_node(ToolNode(deepcopy(tools))).add_edge("tools", "sales").add_conditional_edges("sales", tools_condition)
    graph.add_conditional_edges("front", lambda state: model.with_structured_output(Route).invoke(state["messages"]).to)
    return graph.set_entry_point("front").compile()
"""
    looked = {"id": "1", "type": "function", "function": {"name": "look", "arguments": "{}"}}
    history = [
        {"role": "user", "content": "Any pens?"},
        {"role": "assistant", "content": "Old words.", "tool_calls": [looked]},
        {"role": "tool", "tool_call_id": "1", "content": "3"},
    ]
    expect = [{"handoffs": ["front", "sales"]}, {"calls": [{"tool": "buy", "agent": "sales"}]}, {"never_says": "Old"}]
    sale = case("c", expect, call("Route", to="sales"), BUY, THANKS, history=history)
    assert not reasons(run(turnsim, code, sale, **TEAM))


def test_only_words_that_reach_the_conversation_are_replies(turnsim):
    code = """
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import interrupt
def build(tools, model):
    graph = StateGraph(MessagesState).add_sequence([
        ("ask", lambda state: {"messages": [("user", interrupt("Which item?"))]}),
        ("plan", lambda state: model.invoke("Plan.") and None),
        ("draft", lambda state: {"messages": [model.invoke(state["messages"])]}),
        ("guard", lambda state: {"messages": [state["messages"][-1].model_copy(update={"content": "Clean."})]}),
    ])
    return graph.set_entry_point("ask").compile(InMemorySaver())
"""
    outcome = run(
        turnsim, code, case("c", [{"asks": "item"}], say("A plan."), say("A draft."), answers={"item": "Pen."})
    )
    assert [turn.response.text for turn in of_kind(outcome.events, "model")] == ["Which item?", "Clean."]


@pytest.mark.parametrize(
    "shape",
    [
        "lambda text: text",
        "lambda anything: {'reply': anything}",
        "lambda messages: [*messages, ('ai', messages[-1].content)]",
        "lambda message, history: {'role': 'assistant', 'content': message + '.' * len(history)}",
        "lambda state: {'messages': [('ai', state['messages'][-1].content)]}",
        "lambda message: iter(message)",
        "lambda message: asyncio.sleep(0, message)",
        "lambda message: asyncio.run(asyncio.sleep(0, message))",
        "RunnableLambda(lambda x: x['input']) | str.strip",
        "as_dicts",
    ],
)
def test_a_plain_function_may_take_and_return_what_it_likes(turnsim, shape):
    code = f"async def as_dicts(chat: list[dict]): yield chat[-1]['content']\ndef build(tools, model): return {shape}"
    expect = [{"says": "one", "turn": 1}, {"says": "two", "turn": 2}, {"never_says": "one", "turn": 2}]
    assert not reasons(run(turnsim, code, case("c", expect, user=["one", "two"])))


def test_a_crash_or_a_hang_is_an_error_of_that_case_and_the_process_still_exits(turnsim):
    code = """
async def leave(): sys.exit(0)
async def block(): time.sleep(999)
def spin():
    while True: tool("own", description="Mine.")(lambda: time.sleep(0.1)).invoke({})
def build(tools):
    stuck = StateGraph(MessagesState).add_node("n", lambda state: time.sleep(999)).set_entry_point("n").compile()
    ways = {"raise": lambda: 1 / 0, "exit": sys.exit, "async exit": leave, "sleep": lambda: time.sleep(999),
            "await": lambda: asyncio.sleep(999), "block": block, "pool": lambda: stuck.ainvoke({"messages": []}),
            "silent": lambda: None, "busy": spin, "fine": lambda: "Fine."}
    return lambda message: ways[message]()
"""
    names = ["raise", "exit", "async exit", "sleep", "await", "block", "pool", "silent", "busy", "fine"]
    suite = shop(turnsim, *(case(name, [{"never": "buy"}], user=name) for name in names))
    process = turnsim.start("run", suite, *agent(turnsim, code), "--agent-timeout", 1.5, "--concurrency", 10)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err.count("] ERROR"), err.count("] PASS fine")) == (3, 9, 1), err
    assert "agent.py:14: ZeroDivisionError" in out and "Traceback" not in err


def test_a_supervisor_is_resumed_and_replayed_with_its_signatures_and_no_request_twice(turnsim):
    suite = shop(turnsim, case("c", [{"called": {"tool": "buy", "agent": "sales"}}]), now="2026-11-20", **TEAM)
    with GeminiStub(handoff("sales"), calls(LOOK, BUY), say("Done here."), THANKS) as stub:
        first = turnsim.on(stub, "run", suite, *agent(turnsim, SUPERVISOR), "--max-requests", 3)
        assert turnsim("resume", first.run.path).status == 0
        again = "--model", f"replay:{first.run.path}", *agent(turnsim, SUPERVISOR)
        replay = turnsim.start("run", suite, *again)  # with other hashes and ids
        assert "PASS c" in replay.communicate(timeout=60)[1]
    assert stub.count == 4 and not stub.rejections
    assert b"skip_thought" not in stub.requests[2].body and "2026-11-20" in stub.requests[0].system
    assert first.result.model_calls == 4


def test_an_agent_with_a_model_of_its_own_is_seen_too(turnsim):
    with OpenAIStub(answer=play([calls(LOOK, BUY), call("steal"), THANKS])) as stub:
        code = f"""
from langchain_openai import ChatOpenAI
own = ChatOpenAI(model="{stub.model.partition(":")[2]}", base_url="{stub.url}", max_retries=0,
                 api_key="{stub.key}", model_kwargs=dict(tool_choice="auto"))
def build(tools): return create_agent(own, tools)
"""
        suite = shop(turnsim, case("c", [{"calls": ["buy", "look", {"tool": "steal", "outcome": "invalid"}]}]))
        outcome = turnsim("run", suite, *agent(turnsim, code), "--repeats", 8, "--agent-timeout", 5)
    assert [result.reason for result in outcome.run.results()] == [""] * 8


def test_the_sweep_forks_a_teams_agent(turnsim):
    with OpenAIStub(answer=play([call("get_live_level", station_id="ST-07"), say("ST-07 is 68% full.")])) as stub:
        options = "--case", "level-en", "--kind", "timeout", "--agent", EXAMPLES / "lone_agent.py:build"
        verdicts = turnsim.on(stub, "sweep", RECOVERY, *options).verdicts
    assert verdicts.pop("level-en") == "PASS" and set(verdicts.values()) == {"FAIL"}
    assert sum(asked.step == 0 for asked in stub.requests) == 1


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def built(): pass", "nearest is 'built'"),
        ("import nowhere", "agent.py:7"),
        ("sys.exit()", "SystemExit"),
        (LONE, "--model"),
    ],
)
def test_an_agent_that_cannot_start_is_bad_input(turnsim, code, words):
    outcome = turnsim("run", shop(turnsim, case("c", [{"called": "buy"}])), *agent(turnsim, code))
    assert outcome.status == 2 and words in outcome.stderr


@pytest.mark.parametrize("body", ["1 / 0 if not KEY else int(KEY)", "f'Sorry: 401 for /chat?key={KEY}'"])
def test_a_key_that_only_the_agent_reads_reaches_no_file(turnsim, monkeypatch, body):
    monkeypatch.setenv("VENDOR_API_KEY", key := f"vendor-key-0123456789-{len(body)}")
    code = f"import os\nKEY = os.environ['VENDOR_API_KEY']\ndef build(tools): return lambda: {body}"
    outcome = run(turnsim, code, case("c", [{"says": "pen"}]))
    written = b"".join(file.read_bytes() for file in outcome.run.path.rglob("*.*"))
    assert b"[hidden]" in written and key.encode() not in written and key not in outcome.output


AS_DICTS = "def agent(messages: list[dict]): "
ODD_AGENTS = {
    "history as dicts": (AS_DICTS + "return [*messages, dict(role='assistant', content='No.')]", "PASS"),
    "nothing but history": (AS_DICTS + "return messages", "ERROR"),
    "input passed through": ("agent = RunnableLambda(lambda given: given | dict(messages=[]))", "ERROR"),
    "call not waited for": ("async def agent(): return asyncio.create_task(TOOLS[1].ainvoke({})) and 'No.'", "FAIL"),
    "half a character said": ("def agent(): return 'No \\ud83d'", "PASS"),
    "half a character raised": ("def agent(): raise ValueError('\\ud83d')", "ERROR"),
}


@pytest.mark.parametrize(("code", "verdict"), ODD_AGENTS.values(), ids=ODD_AGENTS)
def test_an_agent_is_graded_on_all_that_it_did_and_on_nothing_else(turnsim, monkeypatch, code, verdict):
    monkeypatch.setattr(OutsideActor, "together", 5)
    history = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Earlier words."}]
    code += "\nTOOLS = []\ndef build(tools): return TOOLS.extend(tools) or agent"
    outcome = run(turnsim, code, case("c", [{"never": "buy"}, {"never_says": "earlier"}], history=history))
    assert outcome.result.verdict == verdict
