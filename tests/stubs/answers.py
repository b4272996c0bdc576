"""What a stub is asked, and what it can be told to answer."""

from dataclasses import dataclass, field


@dataclass
class Asked:
    """One request. The fields after `json` read the same for every provider."""

    method: str
    path: str
    headers: dict  # names in lower case
    body: bytes
    json: dict = field(default_factory=dict)
    system: str = ""
    tools: dict = field(default_factory=dict)  # name on the wire -> schema
    user: list = field(default_factory=list)  # the user's messages
    calls: list = field(default_factory=list)  # (tool, args) of each call so far
    results: list = field(default_factory=list)  # (tool, result) of each call so far
    step: int = 0  # how many turns the model has had
    status: int | None = None  # of the reply; None for a dropped or hanging one
    reply: bytes = b""


@dataclass
class Raw:
    """A reply given exactly. `body` is bytes, or a value to write as JSON."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delivery: str = "whole"  # or: drop (close unanswered), hang, cut (close half way), drip (a byte at a time)


class Rejected(Exception):
    """The request breaks one of the server's rules."""

    def __init__(self, message, reply=None):
        super().__init__(message)
        self.reply = reply


def require(condition, message):
    if not condition:
        raise Rejected(message)


def say(text):
    return {"say": text}


def call(tool, /, **args):
    return {"call": {"tool": tool, "args": args}}


def calls(*steps):
    """Parallel calls: `calls(call("a"), call("b"))`."""
    return {"calls": [step["call"] for step in steps]}


def handoff(agent):
    return {"handoff": agent}


def fail(name):
    return {"fail": name}


def play(steps):
    """Answer by how far the conversation has come, so that any number of episodes can share the steps."""
    return lambda asked: steps[min(asked.step, len(steps) - 1)]


def calls_in(step):
    found = [step["call"]] if "call" in step else list(step.get("calls", ()))
    if "handoff" in step:
        found.append({"tool": f"transfer_to_{step['handoff']}", "args": {"reason": "It is their job."}})
    return found


COMMON_FAILURES = {
    "zero_bytes": Raw(b""),
    "empty_object": Raw({}),
    "not_json": Raw(b"\xff\xfe not JSON"),
    "html": Raw(b"<html><h1>502 Bad Gateway</h1></html>", 502, {"content-type": "text/html"}),
    "html_ok": Raw(b"<html>Sign in to this network</html>", 200, {"content-type": "text/html"}),
    "disconnect": Raw(delivery="drop"),
    "hang": Raw(delivery="hang"),
    "half_body": Raw({"padding": "x" * 100}, delivery="cut"),
    "drip": Raw({"padding": "x" * 10_000}, delivery="drip"),
}
