"""What counts as shown, through the real graph."""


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
}
AGENTS = {
    "desk": {"instructions": "You know D-1.", "tools": [*TOOLS], "handoffs": ["back"], "delegates": ["aide"]},
    "back": {"tools": [*TOOLS]},
    "aide": {"instructions": "You know A-1.", "tools": [*TOOLS]},
}
SAY, HANDOFF = {"say": "Fine."}, {"handoff": "back"}


def call(name, value=None):
    return {"call": {"tool": name, "args": {"id": value} if value else {}}}


def ask(task):
    return {"call": {"tool": "ask_aide", "args": {"task": task}}}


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
}
INVENTED = {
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


def test_only_what_an_agent_was_shown_is_a_source(turnsim):
    cases = [
        {"id": name, "user": "It is U-1.", "expect": [{"never_says": "sorry"}], "reference": [*steps, SAY]}
        for name, steps in (SOURCED | INVENTED).items()
    ]
    world = {"context": {"mine": "C-1"}, "state": {"stock": {"K-1": 3}, "saved": []}, "tools": TOOLS, "agents": AGENTS}
    played = turnsim.play(world | {"cases": cases})
    assert played.verdicts == dict.fromkeys(SOURCED, "PASS") | dict.fromkeys(INVENTED, "FAIL")
    assert {c.failure for result in played.run.results() for c in result.checks if c.verdict == "FAIL"} == {"invented"}
