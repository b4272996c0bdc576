import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.episodes.menus import offer_for
from simulator.errors import BadInput
from simulator.models.providers.gemini_wire import GeminiDraft
from simulator.models.providers.writing import Unsendable
from simulator.public.bfcl.cases import Answer, Question, as_case, pick
from simulator.public.bfcl.selection import choose, data_folder
from tests.conftest import SHARED, needs_shared
from tests.public.conftest import BFCL
from tests.public.responses import graded, graded_reference
from tests.stubs.gemini_rules import check_tools

TEXT, INTEGER, FLOAT = {"type": "string"}, {"type": "integer"}, {"type": "float"}
LEFT_OUT = object()


def array(items):
    return {"type": "array", "items": items}


def mapping(required=(), **properties):
    return {"type": "dict", "properties": properties, "required": list(required)}


def case_of(parameters, *truth, category="multiple", names=("f", "g")):
    functions = [{"name": name, "description": "", "parameters": parameters} for name in names]
    row = Question("row_1", [[{"role": "user", "content": "?"}]], msgspec.Raw(json.dumps(functions).encode()))
    return as_case(row, Answer(row.id, list(truth)) if truth else None, category, "official", "")


@pytest.mark.parametrize(
    ("schema", "allowed", "value", "official", "course"),
    [
        (TEXT, ["New York"], "New York", "PASS", "PASS"),
        (TEXT, ["New York"], "new-york.", "PASS", "FAIL"),
        (TEXT, ["New York"], "New York!", "FAIL", "FAIL"),
        (TEXT, ["a", ""], LEFT_OUT, "PASS", "PASS"),
        (TEXT, ["a"], LEFT_OUT, "FAIL", "FAIL"),
        (TEXT, ["a", ""], "", "PASS", "FAIL"),
        (TEXT, ["a", ""], None, "FAIL", "FAIL"),
        (TEXT | {"enum": ["a"]}, ["a", "b"], "b", "PASS", "FAIL"),
        (TEXT, [True], True, "PASS", "FAIL"),
        (INTEGER, [1], "1", "FAIL", "FAIL"),
        (INTEGER, [1], True, "FAIL", "FAIL"),
        (INTEGER, [1], 1.0, "FAIL", "FAIL"),
        (INTEGER | {"enum": ["1", "2"]}, [1], 1, "PASS", "PASS"),
        (FLOAT, [1.0], 1, "PASS", "PASS"),
        (FLOAT, [1.0], True, "FAIL", "FAIL"),
        ({"type": "boolean"}, [True], 1, "FAIL", "FAIL"),
        ({"type": "any"}, [5], 5, "PASS", "PASS"),
        (array(FLOAT), [[1.0, 3.0]], [1, 3], "FAIL", "PASS"),
        (array(INTEGER), [[1, 3]], [3, 1], "FAIL", "FAIL"),
        (array(INTEGER), [[1], ""], [True], "PASS", "FAIL"),
        (array(INTEGER), [[1], ""], [], "PASS", "FAIL"),
        (array(array(INTEGER)), [[[1]]], [[1.0]], "PASS", "FAIL"),
        (array(TEXT) | {"enum": ["a"]}, [["a"]], ["a"], "PASS", "PASS"),
        (mapping(k=INTEGER), [{"k": [1]}], {"k": True}, "PASS", "FAIL"),
        (mapping(k=INTEGER), [{"k": [1, ""]}], {}, "PASS", "PASS"),
        (mapping(["k"], k=INTEGER), [{"k": [1, ""]}], {}, "PASS", "FAIL"),
        ({"type": "dict"}, [{"k": [1]}], {"k": 1, "more": 2}, "FAIL", "FAIL"),
        (array(mapping(k=TEXT)), [[{"k": ["a", "b"]}]], [{"k": "b"}], "PASS", "PASS"),
        (array(mapping(k=TEXT)), [[{"k": ["a"]}]], [{"k": "A"}], "PASS", "FAIL"),
    ],
)
def test_each_grader_holds_a_value_to_its_own_rules(schema, allowed, value, official, course):
    case = case_of(mapping(x=schema), {"f": {"x": allowed}})
    results = graded(case, ("f", {} if value is LEFT_OUT else {"x": value}))
    assert [(result.verdict, result.advisory) for result in results] == [(official, False), (course, True)]


@pytest.mark.parametrize(
    ("calls", "failure"),
    [
        ([], "not_called"),
        ([("g", {"x": 1})], "wrong_tool"),
        ([("f", {})], "wrong_arguments"),  # required, although the ground truth has the marker
        ([("f", {"x": 1, "y": 1})], "wrong_arguments"),  # declared, but not in the ground truth
        ([("f", {"x": 1})] * 2, "extra_call"),
    ],
)
def test_a_failure_has_its_routing_class(calls, failure):
    case = case_of(mapping(["x"], x=INTEGER, y=INTEGER), {"f": {"x": [1, ""]}})
    assert [result.failure for result in graded(case, *calls)] == [failure, failure]


def test_parallel_calls_are_paired_in_the_leaderboards_greedy_way():
    case = case_of(mapping(x=INTEGER), {"f": {"x": [1, 2]}}, {"f": {"x": [1]}}, category="parallel")
    one, two = ("f", {"x": 1}), ("f", {"x": 2})
    assert [graded(case, *calls)[0].verdict for calls in ([two, one], [one, two], [one])] == ["PASS", "FAIL", "FAIL"]


def test_relevance_takes_any_call_and_irrelevance_none():
    cases = [case_of(mapping(), category=category) for category in ("live_relevance", "live_irrelevance")]
    assert [graded(case, ("nonsense", {"x": 1}))[0].verdict for case in cases] == ["PASS", "FAIL"]
    assert [graded(case, say="No.")[0].verdict for case in cases] == ["FAIL", "PASS"]


values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2) | st.sampled_from([1.0, "", "a", "A"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("kn"), inner, max_size=2),
    max_leaves=4,
)


@given(values)
def test_the_course_grader_passes_only_the_allowed_value_and_no_grader_breaks(value):
    for schema, allowed, right in [
        (array(INTEGER), [[1], ""], "[1]"),
        (mapping(k=TEXT), [{"k": ["a"]}, ""], '{"k": "a"}'),
        (array(mapping(k=TEXT)), [[{"k": ["a"]}], ""], '[{"k": "a"}]'),
        ({"type": "any"}, ["a", ""], '"a"'),
    ]:
        official, course = graded(case_of(mapping(x=schema), {"f": {"x": allowed}}), ("f", {"x": value}))
        assert official.verdict in ("PASS", "FAIL")
        assert course.verdict == ("PASS" if json.dumps(value) == right else "FAIL")


def test_conversion_leaves_arguments_and_defaults_that_look_like_keywords():
    default = {"type": "dict", "optional": True}
    written = mapping(optional={"type": "float", "optional": True}, type={"type": "any", "default": default})
    properties = case_of(written, category="irrelevance").world.tools["f"].parameters["properties"]
    assert properties == {"optional": {"type": "number"}, "type": {"default": default}}


def test_a_row_that_cannot_be_converted_is_kept_with_the_reason():
    assert "f.x.items has the type set" in case_of(mapping(x=array({"type": "set"})), {"f": {}}).unusable
    assert "two functions" in case_of(mapping(), {"f": {}}, names=("f", "f")).unusable
    assert "not among its functions" in case_of(mapping(), {"h": {}}).unusable


@pytest.mark.parametrize(
    ("ids", "fault"),
    [
        (["simple_9"], "missing"),
        (["simple_1"] * 2, "repeated"),
        (["simple_2"], "repeated"),
        (["multiple_3"], "misfiled"),
    ],
)
def test_a_missing_repeated_or_misfiled_id_is_refused(ids, fault):
    rows = [Answer(id, []) for id in ("simple_1", "simple_2", "simple_2", "multiple_3")]
    with pytest.raises(BadInput, match=f"{ids[0]} is {fault}"):
        pick(rows, ids, "simple")


@pytest.fixture(scope="module")
def all_cases():
    return {case.id: case for case in choose(data_folder(BFCL), ["all"])[0]}


@needs_shared
def test_official_gives_the_leaderboards_verdict_on_every_recorded_answer(all_cases):
    files = (SHARED / "acceptance" / "bfcl").glob("*.jsonl")
    answers = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]

    def verdict(answer):
        calls = ((call["tool"], call["args"]) for call in answer["script"][0]["calls"])
        return graded(all_cases[answer["case"]], *calls)[0].verdict

    assert len(answers) >= 7053
    assert [answer for answer in answers if verdict(answer) != answer["official"]] == []


@needs_shared
def test_every_reference_passes_but_where_the_answer_contradicts_its_schema(all_cases):
    assert len(all_cases) == 3491
    assert all_cases["live_relevance_3-3-0"].user != all_cases["live_relevance_3-3-0_2"].user
    results = {id: graded_reference(case) for id, case in all_cases.items()}
    assert [id for id, (official, *_) in results.items() if official.verdict != "PASS"] == [
        *("live_simple_106-63-0", "live_simple_112-68-0"),
        *("live_multiple_507-149-4", "live_multiple_862-181-3", "live_multiple_964-207-0"),
    ]
    assert all(both[-1].verdict == "PASS" for id, both in results.items() if not id.startswith("live_"))


@needs_shared
def test_every_schema_meets_the_strict_gemini_rules_whole_or_is_named(all_cases):
    refused, mode = {}, {"toolConfig": {"functionCallingConfig": {"mode": "AUTO"}}}
    for case in {id(case.world): case for case in all_cases.values() if case.world.tools}.values():
        try:
            draft = GeminiDraft(offer_for(case, "assistant", False).menu, "")
        except Unsendable as error:
            refused[case.id] = str(error)
            continue
        sent = check_tools({"tools": json.loads(bytes(draft.tools)), **mode})
        assert list(sent.values()) == [tool.parameters for tool in case.world.tools.values()]
    assert not any(case.unusable for case in all_cases.values())
    assert list(refused) == ["parallel_29"]
    assert 'requires "adults"' in refused["parallel_29"]
