"""A small shop for a team's agent to work in, and servers on loopback."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from fake_tools.python_files import load_module
from tests.conftest import ROOT

EXAMPLES, RECOVERY = ROOT / "examples", ROOT / "scenarios" / "recovery"
ITEM = {"type": "object", "properties": {"item": {"type": "string"}, "count": {"type": "integer"}}}
SHOP = {
    "state": {"orders": []},
    "actions": {"order": {"words": ["order", "ordered"], "tools": ["buy"]}},
    "slots": {"item": ["item"]},
    "tools": {
        "look": {"parameters": ITEM, "returns": {"left": 3}},
        "buy": {
            "parameters": ITEM,
            "effects": [{"append": "orders", "value": "{{ args.item }}"}],
            "returns": {"orders": "{{ state.orders }}"},
        },
    },
}
TEAM = {"agents": {"front": {"tools": ["look"], "handoffs": ["sales"]}, "sales": {"tools": ["look", "buy"]}}}


def case(id, expect, *reference, user="One pen, please.", **more):
    return {"id": id, "user": user, "expect": expect, "reference": list(reference), **more}


def shop(turnsim, *cases, **world):
    return turnsim.write("shop.yaml", SHOP | world | {"cases": list(cases)})


def example(name):
    return load_module(EXAMPLES / name)


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(app):
    with socket.create_server(("127.0.0.1", 0)) as listening:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=[[listening]], daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listening.getsockname()[1]}"
        finally:
            server.should_exit = server.force_exit = True
            thread.join()
