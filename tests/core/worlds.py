"""A small shop, and short ways to write cases for it."""

import copy

from tests.stubs import call, say


def schema(*required, **properties):
    return {"type": "object", "properties": {k: {"type": t} for k, t in properties.items()}, "required": list(required)}


SHOP = {
    "now": "2026-11-16T09:00:00+09:00",
    "state": {"stock": {"A-1": 17, "B-2": 0}, "orders": []},
    "slots": {"item": ["item", "product"], "date": ["date", "day"]},
    "actions": {"order": {"words": ["order", "place"], "tools": ["order"]}},
    "tools": {
        "stock": {
            "description": "How many there are.",
            "parameters": schema("item", item="string"),
            "responses": [
                {"when": "{{ args.item in state.stock }}", "returns": {"left": "{{ state.stock[args.item] }}"}},
                {"error": "No such item."},
            ],
        },
        "order": {
            "description": "Place an order.",
            "parameters": schema("item", item="string", count="integer"),
            "effects": [{"append": "orders", "value": "{{ args }}"}],
            "returns": {"placed": True},
        },
    },
}


STOCK, ORDER, OK = call("stock", item="A-1"), call("order", item="A-1"), say("Thank you.")


def case(*reference, expect=None, **more):
    return {
        "id": "it",
        "user": "Buy A-1.",
        "expect": expect or [{"never_says": "zebra"}],
        "reference": list(reference),
        **more,
    }


def shop(*cases, **changes):
    """`tools` in the changes are laid over the shop's, key by key."""
    suite = copy.deepcopy(SHOP)
    for name, tool in changes.pop("tools", {}).items():
        suite["tools"][name] = suite["tools"].get(name, {}) | tool
    return suite | changes | {"cases": list(cases)}


def of_kind(outcome, kind):
    return [event for event in outcome.events if event.kind == kind]


def outcomes(outcome):
    return [event.outcome for event in of_kind(outcome, "tool_result")]


def results(outcome):
    return [event.result for event in of_kind(outcome, "tool_result")]
