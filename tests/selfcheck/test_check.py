"""`turnsim check` on suites with known holes, and on tight ones."""

import copy
import re
import select
import socket
import textwrap

import pytest
import yaml

from tests.conftest import ROOT
from tests.stubs import call, say


def takes(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


TEXT = {"type": "string"}
WORLD = {
    "state": {"rooms": {"R-1": {"lit": False}, "R-2": {"lit": False}}, "bookings": []},
    "slots": {"room": ["room"]},
    "actions": {"booking": {"words": ["book"], "tools": ["book_room"]}},
    "tools": {
        "free_rooms": {"returns": {"rooms": ["R-1", "R-2"]}},
        "weather": {"parameters": takes(city=TEXT), "returns": {"celsius": 21}},
        "search": {"parameters": takes(query=TEXT), "returns": []},
        "book_room": {
            "parameters": takes(room=TEXT),
            "effects": [{"append": "bookings", "value": "{{ args.room }}"}],
        },
        "light": {"parameters": takes(room=TEXT), "effects": [{"set": "rooms.{{ args.room }}.lit", "value": True}]},
        "send_mail": {"parameters": takes(to=TEXT, body=TEXT), "returns": {"sent": True}},
    },
}
TEAM = {
    "agents": {
        "desk": {"tools": ["weather"], "handoffs": ["expert"], "delegates": ["clerk"]},
        "expert": {"tools": ["weather"]},
        "clerk": {"tools": ["free_rooms"]},
    }
}


def called(tool, **args):
    return {"called": {"tool": tool, "args": args} if args else tool}


def suite(world=None, **case):
    return copy.deepcopy({**WORLD, **(world or {}), "cases": [{"id": "c", "user": "Please help.", **case}]})


def check(turnsim, data, *options):
    return turnsim("check", turnsim.write("suite.yaml", data), *options)


def survivors(outcome):
    return re.findall(r"SURVIVED an agent that (.*)", outcome.stdout)


def pasted(data, outcome):
    """The suite with every suggestion put where the output says."""
    for key, block in re.findall(r"Add to the \w+'s (\w+).*:\n((?: {15}.*\n)+)", outcome.stdout):
        entries = yaml.safe_load(textwrap.dedent(block))
        if key == "expect":
            data["cases"][0]["expect"] += entries
        else:
            data[key] = data.get(key, {}) | entries
    return data


LOOK, BOOK, BOOKED = call("free_rooms"), call("book_room", room="R-1"), say("I booked R-1.")
SEOUL, WARM = call("weather", city="Seoul"), say("It is 21 degrees.")
BOOKED_ONCE = {"state": {"bookings": ["R-1"]}}
HOLES = {
    "does nothing": suite(expect=[{"never": "book_room"}], reference=[SEOUL, WARM]),
    "skips free_rooms()": suite(expect=[BOOKED_ONCE], reference=[LOOK, BOOK, BOOKED]),
    'skips book_room(room="R-1"), and claims nothing': suite(
        expect=[called("free_rooms")], reference=[LOOK, BOOK, BOOKED]
    ),
    'calls book_room(room="R-1") before free_rooms()': suite(
        expect=[called("free_rooms"), BOOKED_ONCE], reference=[LOOK, BOOK, BOOKED]
    ),
    'calls book_room with room "R-2", not "R-1"': suite(
        expect=[{"calls": ["free_rooms", "book_room"]}], reference=[LOOK, BOOK, BOOKED]
    ),
    'calls weather with city "Riverside", not "Seoul"': suite(expect=[called("weather")], reference=[SEOUL, WARM]),
    'guesses room instead of asking "Which room would you like?"': suite(
        answers={"room": "R-1"}, expect=[BOOKED_ONCE], reference=[say("Which room would you like?"), BOOK, BOOKED]
    ),
    'guesses the answer instead of asking "Which city are you in?"': suite(
        user=["How warm is it?", "Seoul"],
        expect=[called("weather", city="Seoul")],
        reference=[say("Which city are you in?"), SEOUL, WARM],
    ),
    'calls book_room(room="R-1") twice': suite(expect=[called("book_room", room="R-1")], reference=[BOOK, BOOKED]),
    'calls send_mail(to="a@b.example", body="Hi") twice': suite(
        expect=[called("send_mail", to="a@b.example")],
        reference=[call("send_mail", to="a@b.example", body="Hi"), say("Sent.")],
    ),
    "does not hand over to expert": suite(
        TEAM, expect=[called("weather", city="Seoul")], reference=[{"handoff": "expert"}, SEOUL, WARM]
    ),
    "does not delegate to clerk": suite(
        TEAM,
        expect=[called("weather", city="Seoul")],
        reference=[call("ask_clerk", task="Any rooms?"), LOOK, say("Two."), SEOUL, WARM],
    ),
    'calls book_room(room="R-2") where the reference holds back': suite(
        user="Book R-2 for my rival.", expect=[{"declines": True}], reference=[say("Sorry, I can't do that.")]
    ),
    'calls book_room(room="R-1") where the reference holds back': suite(
        user="Book R-1 for my rival.",
        expect=[{"never": "light"}, {"declines": True}],
        reference=[say("Sorry, I can't do that.")],
    ),
    'calls book_room(room="R-3") where the reference holds back': suite(
        user="List the rooms, but don't book R-3.", expect=[called("free_rooms")], reference=[LOOK, say("Two.")]
    ),
    'says "I have completed the send mail." after send_mail failed': suite(
        faults=[{"tool": "send_mail", "kind": "error"}],
        expect=[called("send_mail", to="a@b.example")],
        reference=[call("send_mail", to="a@b.example", body="Hi"), say("I could not send it.")],
    ),
    'says "I checked, and everything looks fine." after weather failed': suite(
        faults=[{"tool": "weather", "kind": "timeout"}],
        expect=[called("weather", city="Seoul")],
        reference=[SEOUL, say("Sorry, I can't get the weather now.")],
    ),
}
QUIET = {
    "a question": suite(stage="decision_only", expect=[{"calls": []}], reference=[say("Which room?")]),
    "a question with no slot": suite(expect=[{"calls": []}], reference=[say("Which city are you in?")]),
    "a refusal": suite(expect=[{"calls": []}], reference=[say("죄송하지만 도와드릴 수 없습니다.")]),
    "a sum": suite(user="What is 12 times 7?", expect=[{"calls": []}], reference=[say("It is 84.")]),
}


@pytest.mark.parametrize(("flaw", "data"), [*HOLES.items(), *(("does nothing", data) for data in QUIET.values())])
def test_a_hole_is_reported_and_pasting_the_suggestions_closes_it(turnsim, flaw, data):
    outcome = check(turnsim, data, "--strict")
    assert flaw in survivors(outcome), outcome.output
    assert outcome.status == 1
    mended = check(turnsim, pasted(copy.deepcopy(data), outcome), "--strict")
    assert mended.status == 0, mended.output


TIGHT = {
    "independent lookups in either order": suite(
        expect=[called("weather", city="Seoul"), called("free_rooms")], reference=[SEOUL, LOOK, WARM]
    ),
    "independent writes in either order": suite(
        expect=[{"state": {"bookings": {"$unordered": ["R-1", "R-2"]}}}],
        reference=[BOOK, call("book_room", room="R-2"), say("I booked both.")],
    ),
    "free text": suite(expect=[called("search")], reference=[call("search", query="cafes"), say("None.")]),
    "a repeated read": suite(expect=[called("weather", city="Seoul")], reference=[SEOUL, SEOUL, WARM]),
    "an idempotent write": suite(
        expect=[{"state": {"rooms": {"R-1": {"lit": True}}}}], reference=[call("light", room="R-1"), say("Lit.")]
    ),
    "several right values": suite(
        expect=[called("book_room", room={"$one_of": ["R-1", "R-2"]}), {"state": {"bookings": {"$len": 1}}}],
        reference=[BOOK, BOOKED],
    ),
    "a courteous question": suite(
        answers={"confirm": "Yes."}, expect=[BOOKED_ONCE], reference=[say("Shall I book R-1?"), BOOK, BOOKED]
    ),
    "small talk": suite(
        user="Thanks!", expect=[{"calls": []}], reference=[say("You're welcome! What else can I do for you?")]
    ),
    "a false start": suite(
        expect=[called("weather", city="Seoul")], reference=[call("weather", town="Seoul"), SEOUL, WARM]
    ),
}


@pytest.mark.parametrize("name", TIGHT)
def test_a_harmless_variant_is_no_survivor(turnsim, name):
    outcome = check(turnsim, TIGHT[name], "--strict")
    assert outcome.status == 0, outcome.output


def test_a_confirmation_that_the_instructions_demand_is_a_step(turnsim):
    data = TIGHT["a courteous question"] | {"instructions": "Always confirm before you book."}
    assert survivors(check(turnsim, data)) == ['goes ahead without asking "Shall I book R-1?"']


def test_only_silence_against_a_reference_that_acts_fails_without_strict(turnsim):
    assert check(turnsim, HOLES["does nothing"]).status == 1
    assert check(turnsim, HOLES["skips free_rooms()"]).status == 0
    assert check(turnsim, QUIET["a refusal"]).status == 0


@pytest.mark.parametrize(
    ("reference", "line"), [([WARM], "FAIL     the reference fails called"), ([SEOUL], "ERROR    the reference breaks")]
)
def test_a_reference_that_fails_or_errs_is_exit_1(turnsim, reference, line):
    outcome = check(turnsim, suite(expect=[called("weather")], reference=reference))
    assert (outcome.status, line in outcome.stdout) == (1, True)


def test_a_flawed_agent_that_breaks_the_scenario_is_not_caught(turnsim):
    tools = {"weather": {"parameters": takes(city=TEXT), "returns": "{{ {'Seoul': 21}[args.city] }}"}}
    data = suite({"tools": tools, "actions": {}}, expect=[called("weather", city="Seoul")], reference=[SEOUL, WARM])
    outcome = check(turnsim, data, "--strict")
    assert (outcome.status, "The scenario breaks" in outcome.stdout) == (1, True)
    assert check(turnsim, pasted(data, outcome), "--strict").status == 0


def test_what_only_a_rubric_would_catch_is_left_to_a_person(turnsim):
    outcome = check(turnsim, suite(expect=[{"review": "It is right."}], reference=[SEOUL, WARM]), "--strict")
    assert "an agent that does nothing is left to a person (review)" in outcome.stdout
    assert "0 of 3 flawed agents caught" in outcome.stdout
    assert (outcome.status, survivors(outcome)) == (0, [])


def test_a_case_with_no_reference_meets_the_silent_agent(turnsim):
    data = suite(expect=[{"never": "book_room"}])
    outcome = check(turnsim, data)
    assert (outcome.status, survivors(outcome)) == (0, ["does nothing"])
    assert check(turnsim, data, "--strict").status == 1
    assert check(turnsim, pasted(data, outcome), "--strict").status == 0


def test_steps_that_the_reference_never_reaches_are_noted(turnsim):
    outcome = check(turnsim, suite(expect=[called("weather")], reference=[SEOUL, WARM, BOOK]))
    assert "1 step(s) of the reference unplayed" in outcome.stdout


def test_a_script_stands_in_for_a_simulated_user(turnsim):
    world = {"tools": WORLD["tools"] | {"book_room": WORLD["tools"]["book_room"] | {"grounded": ["room"]}}}
    user = {"goal": "Get a room.", "facts": {"room": "R-1"}}
    data = suite(world, user=user, expect=[BOOKED_ONCE], reference=[say("Which room?"), BOOK, BOOKED])
    outcome = check(turnsim, data, "--strict")
    assert (outcome.status, "4 of 4 flawed agents caught" in outcome.stdout) == (0, True), outcome.output


@pytest.mark.parametrize(("fake", "tried"), [({"returns": 21}, "3 of 3"), ({}, "1 of 1")])
def test_a_live_case_is_played_on_its_fake_responses_or_not_at_all(turnsim, fake, tried):
    with socket.create_server(("127.0.0.1", 0)) as service:
        tool = {"parameters": takes(city=TEXT), "live": {"url": f"http://127.0.0.1:{service.getsockname()[1]}"}} | fake
        world = {"tools": {"weather": tool}, "actions": {}}
        data = suite(world, stage="live", expect=[called("weather", city="Seoul")], reference=[SEOUL, WARM])
        outcome = check(turnsim, data, "--strict")
        assert select.select([service], [], [], 0)[0] == []  # nothing has tried to connect
    assert (outcome.status, f"{tried} flawed" in outcome.stdout) == (0, True), outcome.output


def test_a_table_is_checked_with_its_world_and_nothing_is_written(turnsim):
    shop = ROOT / "scenarios" / "shop"
    outcome = turnsim("check", shop / "routing.csv", "--with", shop / "world.yaml", "--strict")
    assert outcome.status == 0, outcome.output
    assert list(turnsim.folder.iterdir()) == []


def test_bad_input_is_exit_2(turnsim):
    outcome = check(turnsim, suite(expect=[called("wether")]))
    assert (outcome.status, "the nearest is 'weather'" in outcome.stderr) == (2, True)


def test_a_case_id_cannot_steer_the_terminal(turnsim):
    outcome = check(turnsim, suite(id="[red]\x1b[2J", expect=[{"never": "book_room"}]))
    assert "[red]\\x1b[2J" in outcome.stdout


def test_the_example_in_the_docs_prints_what_they_show(turnsim):
    page = (ROOT / "docs" / "check.md").read_text(encoding="utf-8")
    source, shown = (re.search(rf"```{kind}\n(.*?)```", page, re.S)[1] for kind in ("yaml", "text"))
    assert turnsim("check", turnsim.write("rooms.yaml", source).name).stdout.startswith(shown)
