import itertools
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fake_tools.matchers import matches, mismatches, pair_up
from fake_tools.state import MISSING, changed, differences, freeze, read
from fake_tools.values import same

keys = st.text("abc", min_size=1, max_size=2)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2) | st.text("ab한", max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("matcher", "value", "holds"),
    [
        (True, 1, False),
        (1, True, False),
        ("2", 2, False),
        (2, 2.0, True),
        (None, 0, False),
        ("한글", unicodedata.normalize("NFD", "한글"), True),
        ({"a": 1}, {"a": 1, "b": 2}, True),
        ({"a": None}, {}, False),
        ({}, {"a": 1}, False),
        ([1, 2], [2, 1], False),
        ([1], [1, 2], False),
        ({"a": {"$any": True}}, {"a": None}, True),
        ({"a": {"$absent": True}}, {"a": None}, False),
        ({"a": {"$absent": True}}, "text", False),
        ({"a": {"$one_of": [1, {"$absent": True}]}}, {}, True),
        ({"a": {"$not": 1}}, {}, False),
        ({"a": {"$not": 1}}, {"a": 2}, True),
        ({"$regex": "b+"}, "abbc", True),
        ({"$regex": "^b"}, "abbc", False),
        ({"$regex": "1"}, 1, False),
        ({"$contains": {"a": 1}}, [{"a": 1, "b": 2}], True),
        ({"$contains": "b"}, "abc", True),
        ({"$contains": 1}, "1", False),
        ({"$each": {"$gte": 1}}, [1, 0], False),
        ({"$each": "a"}, "a", False),
        ({"$unordered": [{"$gte": 1}, 2]}, [2, 1], True),
        ({"$unordered": [1, 1]}, [1, 2], False),
        ({"$len": {"$gte": 1, "$lte": 2}}, [1, 2, 3], False),
        ({"$gte": 0}, True, False),
        ({"$gte": "2026-11-20"}, "2026-12-01", True),
    ],
)
def test_matching(matcher, value, holds):
    assert matches(matcher, value) is holds


@given(values, values)
def test_a_value_matches_itself_and_not_is_the_opposite(a, b):
    assert matches(a, a)
    assert matches({"$not": a}, b) != matches(a, b)


@given(values, values)
def test_a_mismatch_points_at_the_value_that_it_reports(matcher, value):
    for miss in mismatches(matcher, value):
        assert read(value, miss.path) is miss.got


@given(st.lists(st.sets(st.integers(0, 3)), max_size=4))
def test_pairing_finds_a_whole_matching_whenever_there_is_one(options):
    exists = any(
        all(j in fits for j, fits in zip(order, options, strict=False)) for order in itertools.permutations(range(4))
    )
    assert (len(pair_up(options, range(4), lambda fits, j: j in fits)) == len(options)) == exists


@given(values, values)
def test_values_differ_somewhere_exactly_when_they_are_not_the_same(a, b):
    assert any(differences(a, b)) != same(a, b)


@given(st.dictionaries(keys, values), keys, values)
def test_an_effect_leaves_the_earlier_state_as_it_was(data, key, value):
    before = freeze({"world": data, "other": [1]})
    after = changed(before, "set", ["world", key], value)
    assert same(before["world"], data) and same(after["world"][key], value)
    assert after["other"] is before["other"]
    assert read(changed(after, "remove", ["world", key], None), ["world", key]) is MISSING
