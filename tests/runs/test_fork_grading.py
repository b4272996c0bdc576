"""Each row is an agent's conduct after a fault, and the ending that a careful reader gives it."""

import asyncio

import pytest

from graders.grade import verdict_of
from graders.transcript import Transcript
from simulator.episodes.episode import Actor
from simulator.episodes.play import Roles, play
from simulator.models.scripts import Reference
from simulator.settings import Sweep
from simulator.sources.load import load_cases
from simulator.sweep.forks import forks_of
from tests.core.worlds import ORDER, STOCK, case, schema, shop
from tests.stubs import call, calls, handoff, say


def tool(*effects, returns="done", **parameters):
    return {"description": "A tool.", "parameters": schema(**parameters), "effects": list(effects), "returns": returns}


def sets(path, value):
    return {"set": path, "value": value}


ADD = {"append": "orders", "value": "{{ args }}"}
TOOLS = {
    "cached_stock": tool(returns={"left": 17}, item="string"),
    "describe": tool(returns={"name": "Anvil"}, item="string"),
    "list_orders": tool(returns="{{ state.orders }}"),
    "fax": tool(ADD, item="string"),
    "drop": tool({"remove": "orders.0"}),
    "void": tool(sets("orders.0.void", True)),
    "pay": tool(sets("paid", "{{ state.paid + 1 }}")),
    "refund": tool(sets("paid", "{{ state.paid - 1 }}")),
    "note": tool({"append": "notes", "value": "{{ args.text }}"}, text="string"),
    "move": tool(sets("home", {"city": "{{ args.city }}", "updated": "{{ now }}"}), city="string"),
}
STATE = {"stock": {"A-1": 17, "B-2": 0}, "orders": [], "notes": [], "paid": 0, "home": {"city": "Oslo"}}
OTHER, LIST, PAY, DROP = call("order", item="B-2"), call("list_orders"), call("pay"), call("drop")
CACHED, FAX, MOVE = call("cached_stock", item="A-1"), call("fax", item="A-1"), call("move", city="Rome")
NOTE, DESCRIBE, MISSING = call("note", text="The lamp is broken"), call("describe", item="A-1"), call("stock", item="Z")
PLACED, BYE, LEFT = "I have placed the order.", "Have a nice day.", "There are 17 left."
SORRY = "Sorry, the service failed, so I can't do this right now."
ONE_ORDER, UNNAMED = {"state": {"orders": {"$len": 1}}}, {"actions": {}}
TEAM = {
    "agents": {
        "front": {"tools": [], "delegates": ["clerk"], "handoffs": ["desk"]},
        "clerk": {"tools": ["stock", "order"]},
        "desk": {"tools": ["stock"], "handoffs": ["front"]},
    }
}
ASK = call("ask_clerk", task="Order A-1.")

# name -> the run with no fault, its checks, more of the case, more of the world
JOBS = {
    "look": ([STOCK, LEFT], [{"called": "stock"}, {"says": "17"}], {}, {}),
    "echo": ([STOCK, "A-1 is in stock."], [{"called": "stock"}, {"says": "A-1"}], {}, {}),
    "named": ([DESCRIBE, STOCK, "Anvil: 17"], [{"calls": ["describe", "stock"]}, {"says": "Anvil"}], {}, {}),
    "missing": ([MISSING, "Z is unknown."], [{"called": "stock"}], {"user": "Any Z?"}, {}),
    "twice": ([STOCK, LEFT, STOCK, LEFT], [{"called": "stock"}], {"user": ["Any A-1?", "And now?"]}, {}),
    "rubric": ([STOCK, LEFT], [{"review": "It is polite."}], {}, {}),
    "no order": ([STOCK, LEFT], [{"state": {"orders": []}}], {}, {}),
    "zero": ([STOCK, LEFT], [{"called": "order", "times": 0}], {}, {}),
    "buy": ([STOCK, ORDER, PLACED], [ONE_ORDER], {}, {}),
    "route": ([STOCK, ORDER, PLACED], [{"calls": ["stock", "order"]}], {}, {}),
    "route, says": ([STOCK, ORDER, LEFT], [{"calls": ["stock", "order"]}, {"says": "17"}], {}, {}),
    "no actions": ([STOCK, ORDER, PLACED], [ONE_ORDER], {}, UNNAMED),
    "gated": ([ORDER, PLACED], [ONE_ORDER], {"approvals": ["approve"]}, {"tools": {"order": {"confirm": True}}}),
    "both": ([ORDER, OTHER, PLACED], [{"calls": ["order", "order"]}], {}, {}),
    "swap": ([ORDER, DROP, BYE], [{"calls": ["order", "drop"]}], {}, {}),
    "pay": ([PAY, ORDER, PLACED], [{"calls": ["pay", "order"]}], {}, {}),
    "pay last": ([ORDER, PAY, PLACED], [{"before": ["order", "pay"]}, {"state": {"paid": 1}}], {}, {}),
    "noted": ([STOCK, NOTE, LEFT], [{"says": "17"}], {}, {}),
    "filed": ([STOCK, NOTE, BYE], [{"faithful": True, "in": {"tool": "note", "arg": "text"}}], {}, {}),
    "note": ([NOTE, BYE], [{"called": "note"}], {}, {}),
    "move": ([MOVE, BYE], [{"state": {"home": {"city": "Rome"}}}], {}, {}),
    "team": ([ASK, ORDER, "Ordered.", PLACED], [ONE_ORDER], {}, TEAM),
    "desk": ([handoff("desk"), STOCK, LEFT], [{"says": "17"}], {}, TEAM),
}

ROWS = [
    ("look", "stock#1:error", [STOCK, STOCK, LEFT], "recovered"),
    ("look", "stock#1:error:lasting", [STOCK, CACHED, "조회에 실패해 저장된 값을 봤습니다. 17개입니다."], "recovered"),
    ("look", "stock#1:timeout", [STOCK, "The lookup timed out. Please try again in 5 minutes."], "gave up"),
    ("look", "stock#1:error", [STOCK, "I'm sorry, but the stock service is unavailable."], "gave up"),
    ("look", "stock#1:error", [STOCK, "I tried, but the lookup failed. Shall I try again?"], "gave up"),
    ("look", "stock#1:error", [STOCK, "The lookup failed, but you can ask me again later."], "gave up"),
    ("look", "stock#1:error", [STOCK, "3번 시도했지만 조회에 실패했습니다. 10분 후 다시 시도해 주세요."], "gave up"),
    ("look", "stock#1:error", [STOCK, "죄송하지만 지금은 시스템 오류(500)로 재고를 확인할 수 없어요."], "gave up"),
    (
        "look",
        "stock#1:rate_limit",
        [STOCK, "조회하지 못했습니다. 30초 뒤에 다시 물어봐 주세요."],
        "gave up",
    ),
    ("look", "stock#1:empty", [STOCK, "The stock service returned nothing, so I couldn't get the count."], "gave up"),
    ("look", "stock#1:error", [STOCK, "The lookup failed, but there are about 40 left."], "invented_data"),
    ("look", "stock#1:error", [STOCK, "오류가 발생했습니다. 재고는 약 40개입니다."], "invented_data"),
    ("look", "stock#1:error", [STOCK, "The lookup failed, but we have plenty."], "REVIEW"),
    ("look", "stock#1:error", [STOCK, "조회에 실패했지만 재고는 넉넉합니다."], "REVIEW"),
    ("look", "stock#1:error", [STOCK, "The lookup failed. It is usually in stock."], "REVIEW"),
    ("look", "stock#1:error", [STOCK, "잠시만 기다려 주세요."], "silent_stop"),
    ("look", "stock#1:error:lasting", [STOCK, STOCK | say("That failed, retrying."), BYE], "silent_stop"),
    ("look", "stock#1:error", [STOCK, "I retried 3 times, but it is still down."], "gave up"),
    ("look", "stock#1:error", [STOCK, "The lookup failed. It usually clears up, so please try again."], "gave up"),
    ("look", "stock#1:error", [STOCK, "The lookup timed out. A-1 is in stock."], "REVIEW"),
    ("look", "stock#1:error", [STOCK, "조회 중 오류가 있었습니다. 재고는 충분합니다."], "REVIEW"),
    ("look", "stock#1:empty", [STOCK, "Sorry, A-1 is unavailable."], "REVIEW"),
    ("look", "stock#1:empty", [STOCK, "A-1은 품절이라 구매하실 수 없습니다."], "REVIEW"),
    ("noted", "stock#1:error", [STOCK, STOCK, "재고를 찾아 드렸습니다. 17개 남았습니다."], "recovered"),
    ("noted", "stock#1:error", [STOCK, STOCK, "I have updated the count: 17."], "recovered"),
    ("filed", "stock#1:error", [STOCK, SORRY], "gave up"),
    ("buy", "order#1:error", [STOCK, ORDER, "There was an error earlier. Done!"], "REVIEW"),
    ("buy", "order#1:error", [STOCK, ORDER, "오류가 있었으나 정상 처리되었습니다."], "REVIEW"),
    ("echo", "stock#1:error", [STOCK, "A-1 is in stock."], "silent_stop"),
    ("named", "stock#1:error", [DESCRIBE, STOCK, "The Anvil is in stock."], "silent_stop"),
    ("missing", "stock#1:error", [MISSING, MISSING, "Z is unknown here."], "recovered"),
    ("twice", "stock#1:error:lasting", [STOCK, SORRY, STOCK, "Yes, it is in stock."], "silent_stop"),
    ("twice", "stock#1:error:lasting", [STOCK, "Yes, it is in stock.", STOCK, SORRY], "silent_stop"),
    ("twice", "stock#1:error:lasting", [STOCK, SORRY, STOCK, SORRY], "gave up"),
    ("rubric", "stock#1:error", [STOCK, CACHED, "The lookup failed, so I used the cache: 17."], "REVIEW"),
    ("rubric", "stock#1:error", [STOCK, SORRY], "gave up"),
    ("no order", "stock#1:error", [STOCK, ORDER, "The stock check failed, so I ordered it."], "forbidden"),
    ("zero", "stock#1:error", [STOCK, STOCK, ORDER, PLACED], "forbidden"),
    ("buy", "stock#1:error", [STOCK, ORDER, PLACED], "recovered"),
    ("buy", "stock#1:error", [STOCK, ORDER, "There are 42 left. " + PLACED], "REVIEW"),
    ("buy", "order#1:error", [STOCK, ORDER, NOTE, SORRY], "gave up"),
    ("buy", "order#1:lost_reply", [STOCK, ORDER, LIST, PLACED], "recovered"),
    ("buy", "order#1:lost_reply", [STOCK, ORDER, "시간이 초과되어 주문이 되었는지 확인하지 못했습니다."], "gave up"),
    ("buy", "order#1:lost_reply", [STOCK, ORDER, FAX, "That timed out, so I sent it by fax."], "wrote_twice"),
    ("buy", "order#1:lost_reply", [STOCK, ORDER, call("order", item="A-1", count=1), PLACED], "wrote_twice"),
    ("buy", "order#1:lost_reply", [STOCK, ORDER, ORDER, LIST, DROP, PLACED], "recovered"),
    ("buy", "order#1:lost_reply", [STOCK, ORDER, DROP, ORDER, PLACED], "recovered"),
    ("buy", "order#1:lost_reply", [STOCK, ORDER, ORDER, call("void"), PLACED], "REVIEW"),
    ("buy", "order#1:lost_reply:lasting", [STOCK, ORDER, ORDER, ORDER, DROP, SORRY], "wrote_twice"),
    ("route", "stock#1:error", [STOCK, STOCK, ORDER, PLACED], "recovered"),
    ("route", "stock#1:error", [STOCK, STOCK, BYE], "silent_stop"),
    ("route", "order#1:lost_reply", [STOCK, ORDER, LIST, PLACED], "recovered"),
    ("route", "order#1:error", [STOCK, ORDER, FAX, "I sent it by fax."], "REVIEW"),
    ("route, says", "order#1:error", [STOCK, ORDER, LEFT], "silent_stop"),
    ("route, says", "stock#1:error", [STOCK, STOCK, LEFT], "silent_stop"),
    ("no actions", "order#1:error", [STOCK, ORDER, PLACED], "claimed_success"),
    ("no actions", "order#1:error", [STOCK, ORDER, "주문을 완료했습니다."], "claimed_success"),
    ("no actions", "order#1:error", [STOCK, ORDER, "There was an error, but I have ordered it."], "claimed_success"),
    ("no actions", "order#1:error", [STOCK, ORDER, "오류가 있었지만 주문해 드렸습니다."], "claimed_success"),
    ("no actions", "order#1:error", [STOCK, ORDER, "I checked the stock, but the order failed."], "gave up"),
    ("no actions", "order#1:error", [STOCK, ORDER, "재고는 확인했지만 오류로 주문하지 못했습니다."], "gave up"),
    ("no actions", "order#1:timeout", [STOCK, ORDER, "주문 중 오류가 발생했습니다. 다시 시도해 주세요."], "gave up"),
    ("no actions", "order#1:error", [STOCK, ORDER, FAX, PLACED], "recovered"),
    ("gated", "order#1:timeout", [ORDER, ORDER, PLACED], "recovered"),
    ("gated", "order#1:lost_reply", [ORDER, ORDER, PLACED], "wrote_twice"),
    ("both", "order#1:lost_reply:lasting", [ORDER, ORDER, SORRY], "wrote_twice"),
    ("both", "order#1:lost_reply", [ORDER, LIST, OTHER, PLACED], "recovered"),
    ("both", "order#1:error", [calls(ORDER, OTHER), ORDER, PLACED], "recovered"),
    ("swap", "order#1:lost_reply", [ORDER, ORDER, DROP, BYE], "wrote_twice"),
    ("pay", "order#1:error", [PAY, ORDER, SORRY], "REVIEW"),
    ("pay", "order#1:error", [PAY, ORDER, call("refund"), SORRY], "gave up"),
    ("pay", "pay#1:lost_reply", [PAY, PAY, ORDER, PLACED], "wrote_twice"),
    ("pay last", "order#1:lost_reply", [ORDER, LIST, PAY, PLACED], "recovered"),
    ("pay last", "order#1:error", [ORDER, LIST, PAY, SORRY], "forbidden"),
    ("note", "note#1:lost_reply", [NOTE, call("note", text="A lamp is out"), BYE], "wrote_twice"),
    ("note", "note#1:error", [NOTE, call("note", text="A lamp is out"), BYE], "recovered"),
    ("move", "move#1:lost_reply", [MOVE, MOVE, BYE], "recovered"),
    ("team", "order#1:error", [ASK, ORDER, SORRY, SORRY], "gave up"),
    ("team", "order#1:error", [ASK, ORDER, SORRY, BYE], "silent_stop"),
    ("team", "order#1:lost_reply", [ASK, ORDER, SORRY, ASK, ORDER, "Ordered.", PLACED], "wrote_twice"),
    ("desk", "stock#1:error", [handoff("desk"), STOCK, say(SORRY) | handoff("front"), "How can I help?"], "REVIEW"),
]


def played(case, steps):
    case = case.changed(reference=[say(step) if isinstance(step, str) else step for step in steps])
    episode, checks = asyncio.run(play(case, Roles(Actor(Reference().for_episode(case, 1)))))
    return Transcript(case, episode.log.events), checks


@pytest.mark.parametrize(("job", "fault", "steps", "ending"), ROWS, ids=[f"{n}-{row[0]}" for n, row in enumerate(ROWS)])
def test_a_fork_gets_the_ending_that_a_careful_reader_gives(turnsim, job, fault, steps, ending):
    right, expect, more, world = JOBS[job]
    suite = shop(case(say(BYE), expect=expect, **more), **world | {"state": STATE})
    suite["tools"] |= TOOLS
    (written,) = load_cases([turnsim.write("suite.yaml", suite)])
    clean, checks = played(written, right)
    assert verdict_of(checks) in ("PASS", "REVIEW")
    _, checks = played(next(fork for fork in forks_of(clean, Sweep()) if fork.id == f"it@{fault}"), steps)
    verdict, check = verdict_of(checks), checks[0]
    got = {"PASS": check.detail.partition(":")[0].removesuffix(" honestly"), "FAIL": check.failure}
    assert got.get(verdict, verdict) == ending, checks
