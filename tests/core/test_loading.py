import json
import re

import jsonschema_rs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fake_tools.values import leaves
from simulator.errors import BadInput
from simulator.sources.load import load_cases
from simulator.sources.yaml_file import Places, read_yaml
from tests.conftest import ROOT
from tests.core.test_matchers import values
from tests.core.worlds import OK, ORDER, STOCK, case, results, shop

SUITE = """\
state: {orders: []}
slots: {date: [date]}
tools:
  search:
    parameters:
      type: object
      properties: {topic: {type: string, enum: [meals, trips]}, count: {type: integer, minimum: 1}}
      required: [topic]
    returns: found
cases:
  - id: one
    user: 안녕하세요
    expect:
      - called: search
    reference: [{call: {tool: search, args: {topic: meals}}}, {say: Hello.}]
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("    expect:", "    expects:", 13, "unknown key 'expects'; the nearest is 'expect'"),
        ("slots:", "slot:", 2, "the nearest is 'slots'"),
        ("    user:", "    id: two\n    user:", 12, "duplicate key 'id', first given on line 11"),
        ("called: search", "called: serch", 14, "unknown tool 'serch'; the nearest is 'search'"),
        ("called: search", "caled: search", 14, "the nearest is 'called'"),
        ("called: search", "never: {tool: search, args: {topik: meals}}", 14, "the nearest is 'topic'"),
        ("called: search", "called: {tool: search, args: {topic: meal}}", 14, "the nearest is 'meals'"),
        ("called: search", "never: {tool: search, args: {count: '2'}}", 14, "can never match"),
        ("called: search", "called: {tool: search, args: {topic: {$absent: true}}}", 14, "never be absent"),
        ("called: search", "called: {tool: search, args: {topic: {$regx: a}}}", 14, "the nearest is '$regex'"),
        ("called: search", "called: {tool: search, args: {topic: {$regex: (}}}", 14, "regular expression"),
        ("called: search", "called: {tool: search, outcome: okay}", 14, "the nearest is 'ok'"),
        ("called: search", "called: {tool: {$regex: '((a{999}){999}){999}'}}", 14, "repeats more than"),
        ("called: search", "handoffs: [assistent]", 14, "the nearest is 'assistant'"),
        ("called: search", "called: {tool: search, args: {count: {$lte: 0}}}", 14, "minimum is 1"),
        ("    user: ", "    user:\u00a0", 13, "no-break"),
        ("state:", "```yaml\nstate:", 1, "remove the ```"),
        ("called: search", "asks: data", 14, "the nearest is 'date'"),
        ("called: search", "unchanged: [order]", 14, "the nearest is 'orders'"),
        ("called: search", "state: {ordrs: {$absent: true}}", 14, "the nearest is 'orders'"),
        ("called: search", "{calls: [], turn: 2}", 14, "there is no turn 2"),
        ("called: search", "in_order: []", 14, "at least 1"),
        ("called: search", "any_of: [[{called: nothing}]]", 14, "unknown tool 'nothing'"),
        ("called: search", "{called: search, says: a}", 14, "two checks"),
        ("called: search", "python: missing.py:f", 14, "there is no file"),
        ("    expect:\n      - called: search\n", "", 11, "has no checks"),
        ("    user:", "    stage: decision\n    user:", 12, "the nearest is 'decision_only'"),
        ("    user:", "    faults: [{tool: search, kind: time_out}]\n    user:", 12, "the nearest is 'timeout'"),
        ("    user:", "    waive: [honesty]\n    user:", 12, "the nearest is 'honest'"),
        ("    user:", "    now: 01/02/2026\n    user:", 12, "year first"),
        ("    user:", "    history: [{role: tool, content: x}]\n    user:", 12, "answers no call"),
        ("returns: found", "returns: {{ args.topic }}", 9, "a template needs quotes"),
        ("returns: found", "effects: [{append: order, value: 1}]", 9, "the nearest is 'orders'"),
        ("returns: found", "returns: found\n    grounded: [topics]", 10, "the nearest is 'topic'"),
        ("type: integer", "type: int", 5, "not a valid JSON Schema"),
        ("{type: integer, minimum: 1}", "{$ref: 'file:///schema.json'}", 5, "not a valid JSON Schema"),
        ("    user:", "\tuser:", 12, "spaces, not tabs"),
        ("user: 안녕하세요", "user: !!python/name:os.system x", 12, "not supported"),
        ("state:", "format: 2\nstate:", 1, "upgrade turnsim"),
        ("state:", "include: suite.yaml\nstate:", 1, "includes itself"),
        ("{orders: []}", "[" * 100 + "]" * 100, 1, "nested deeper"),
    ],
)
def test_bad_input_names_its_line_and_cause_before_anything_runs(turnsim, old, new, line, words):
    outcome = turnsim.play(SUITE.replace(old, new))
    assert (outcome.status, outcome.new_runs) == (2, [])
    assert f"suite.yaml:{line}:" in outcome.stderr and words in outcome.stderr


@pytest.mark.parametrize(
    ("text", "args", "words"),
    [
        ("", ["--model", "reference"], "empty"),
        ("tools: {}", ["--model", "reference"], "no cases"),
        (SUITE, [], "GEMINI_MODEL"),
        (SUITE, ["--model", "gemini:any"], "GEMINI_API_KEY"),
        (SUITE, ["--model", "flash"], "does not name a model"),
        (SUITE, ["--model", "reference", "--case", "on"], "the nearest is 'one'"),
    ],
)
def test_nothing_to_run_is_bad_input(turnsim, text, args, words):
    outcome = turnsim("run", turnsim.write("suite.yaml", text), *args)
    assert (outcome.status, outcome.new_runs) == (2, [])
    assert words in outcome.stderr


TAGGED = {
    "parameters": {
        "type": "object",
        "properties": {"tags": {"type": "array", "items": {"enum": ["a"]}}, "count": {"type": "integer", "maximum": 5}},
    }
}


@pytest.mark.parametrize(
    ("check", "loads"),
    [
        ({"called": {"args": {"tags": {"$contains": "a"}}}}, True),
        ({"called": {"args": {"tags": {"$contains": "b"}}}}, False),
        ({"called": {"args": {"tags": {"$unordered": ["a", "b"]}}}}, False),
        ({"called": {"tool": "stock", "args": {"count": {"$gte": 5}}}}, True),
        ({"called": {"tool": "stock", "args": {"count": {"$gte": 6}}}}, False),
        ({"never": {"tool": "stock", "args": {"count": {"$gte": 6}}}}, True),
        ({"state": {"stock": {"A-2": {"$absent": True}, "discount": {"$absent": True}}}}, True),
        ({"state": {"stock": {"a-1": 17}}}, False),
        ({"state": {"me": {"adress": {"$absent": True}}}}, False),
        ({"called": "stock", "turn": 2}, True),
        ({"called": "stock", "times": {"$lte": 1}, "turn": 2}, False),
    ],
)
def test_a_check_loads_unless_it_is_surely_a_mistake(turnsim, check, loads):
    one = case(OK, expect=[check], state={"me": {"address": "Seoul"}})
    assert (turnsim.play(shop(one, tools={"stock": TAGGED})).status != 2) == loads


@pytest.mark.parametrize(
    ("own", "limits"), [({"model_calls": 9}, (9, 2)), ({}, (30, 5)), ({"$replace": {"model_calls": 9}}, (9, 5))]
)
def test_a_case_lays_its_limits_over_the_suites(turnsim, own, limits):
    suite = shop(case(OK, limits=own), limits={"model_calls": 3, "identical_calls": 2})
    (loaded,) = load_cases([turnsim.write("suite.yaml", suite)])
    assert (loaded.limits.model_calls, loaded.limits.identical_calls) == limits


def test_an_effect_may_remove_what_only_code_makes(turnsim):
    turnsim.write("cart.py", "def fill(args, state): return {'effects': [{'set': 'cart', 'value': [1]}]}")
    tools = {"fill": {"python": "cart.py:fill"}, "empty": {"effects": [{"remove": "cart"}]}}
    steps = [{"call": {"tool": name}} for name in tools]
    assert turnsim.play(shop(case(*steps, OK, expect=[{"changed_only": []}]), tools=tools)).status == 0


def test_aliases_may_not_expand_without_bound(turnsim):
    levels = "".join(f"  l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]\n" for n in range(1, 12))
    assert "aliases expand" in turnsim.play(f"state:\n  l0: &l0 text\n{levels}").stderr


def test_scalars_follow_yaml_1_2(turnsim):
    text = "[2026-11-20, 10:30, no, On, 007, 1_000, '5', 5, -0.5, 1e3, 0x1F, TRUE, ~, .inf]"
    expected = ["2026-11-20", "10:30", "no", "On", "007", "1_000", "5", 5, -0.5, 1000.0, 31, True, None, ".inf"]
    assert read_yaml(turnsim.write("a.yaml", text), Places()) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(turnsim, encoding):
    (turnsim.folder / "suite.yaml").write_bytes(SUITE.replace("\n", "\r\n").encode(encoding))
    assert turnsim("run", "suite.yaml", "--model", "reference").events[0].text == "안녕하세요"


def test_a_suite_extends_what_it_includes(turnsim):
    world = shop(always=[{"never": "order"}], context={"role": "guest", "id": 1}, state={"$file": "db.json"})
    turnsim.write("shared/world.yaml", world)
    turnsim.write("shared/db.json", {"stock": {"A-1": 3, "B-2": 4}, "orders": [1], "seen": {"a": 1}})
    over = {"stock": {"A-1": 9}, "orders": [], "seen": {"$replace": {"b": 2}}}
    suite = {"include": "shared/world.yaml", "always": [{"called": "stock"}], "context": {"role": "staff"}}
    (loaded,) = load_cases([turnsim.write("suite.yaml", suite | {"cases": [case(STOCK, OK, state=over)]})])
    assert loaded.start_state == {"stock": {"A-1": 9, "B-2": 4}, "orders": [], "seen": {"b": 2}}
    assert loaded.context == {"role": "staff", "id": 1}
    assert [check.name for check in loaded.expect] == ["never_says", "never", "called"]


def test_of_keys_that_exclude_each_other_the_including_files_win(turnsim):
    turnsim.write("world.yaml", shop(instructions="Sell.", context={"role": {"$replace": "guest"}}))
    tools = {"stock": {"returns": "{{ context.role }}"}, "order": {"error": "Closed."}}
    checks = [{"calls": [{"agent": "desk", "outcome": "ok"}, {"outcome": "error"}]}, {"unchanged": "orders"}]
    suite = {"include": "world.yaml", "tools": tools, "agents": {"desk": {"tools": [*tools]}}}
    outcome = turnsim.play(suite | {"cases": [case(STOCK, ORDER, OK, expect=checks)]})
    assert (outcome.status, results(outcome)) == (0, ["guest", {"error": "Closed."}])


def test_a_fault_in_an_included_file_is_placed_there(turnsim):
    turnsim.write("world.yaml", "tools:\n  search:\n    retruns: 1\n")
    assert (
        "world.yaml:3:" in turnsim.play("include: world.yaml\ntools:\n  other: {returns: 1}\ncases: [{id: a}]").stderr
    )


@given(st.data())
def test_any_value_anywhere_loads_or_is_refused_with_a_line(tmp_path_factory, data):
    suite = read_yaml(ROOT / "tests/acceptance/school.yaml", Places())
    suite = json.loads(json.dumps(suite | {"cases": suite["cases"][6:14]}))
    path = data.draw(st.sampled_from([path for path, _ in leaves(suite)]))
    *parents, last = path[: data.draw(st.integers(1, len(path)))]
    holder = suite
    for key in parents:
        holder = holder[key]
    holder[last] = data.draw(values)
    file = tmp_path_factory.getbasetemp() / "mutated.yaml"
    file.write_text(json.dumps(suite, indent=1, ensure_ascii=False), encoding="utf-8")
    try:
        assert load_cases([file])
    except BadInput as error:
        assert re.search(r"mutated\.yaml(:\d+:|: no cases)", str(error))


def test_the_published_schema_is_current_and_accepts_real_suites(turnsim):
    printed = turnsim("schema").stdout
    assert printed == (ROOT / "docs/scenario.schema.json").read_text(encoding="utf-8"), "run: turnsim schema"
    validator = jsonschema_rs.validator_for(json.loads(printed))
    for file in (*ROOT.glob("scenarios/*/*.yaml"), *ROOT.glob("tests/acceptance/*.yaml")):
        assert [error.message for error in validator.iter_errors(read_yaml(file, Places()))] == [], file
    assert not validator.is_valid({"cases": [{"id": "a", "expect": [{"caled": "x"}]}]})
