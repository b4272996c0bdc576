import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from simulator.authoring.as_data import case_as_data, world_as_data
from simulator.authoring.yaml_text import to_yaml
from simulator.sources.load import load_cases
from simulator.sources.yaml_file import Places, read_yaml
from tests.conftest import ROOT

TRICKY = ["no", "1e5", "0o17", "007", "10:30", "2026-11-20", "~", "", "<<", "a\n", " a\n b\n\n", "{{ x }}", "a\n...\n"]
TEXT = st.sampled_from(TRICKY) | st.text() | st.text("a가 \n\t\r:#-?,[{'\"\x85\u2028.")
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXT
DATA = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3))


@settings(max_examples=150)
@given(DATA)
@example({text: text for text in TRICKY})
def test_yaml_reads_back_as_the_same_data(tmp_path, value):
    (file := tmp_path / "data.yaml").write_text(to_yaml({"value": value}), encoding="utf-8")
    assert repr(read_yaml(file, Places())) == repr({"value": value})


def test_korean_stays_readable_and_nothing_becomes_an_anchor():
    shared = {"질문": "내일 돼요"}
    assert to_yaml({"a": shared, "b": shared}) == "a: {질문: 내일 돼요}\nb: {질문: 내일 돼요}\n"


@pytest.mark.parametrize("suite", sorted((ROOT / "tests/acceptance").glob("*.yaml")), ids=lambda path: path.stem)
def test_a_suite_written_out_has_the_same_cases(tmp_path, suite):
    cases = load_cases([suite])
    data = world_as_data(cases[0].world) | {"cases": [case_as_data(case) for case in cases]}
    (copy := tmp_path / suite.name).write_text(to_yaml(data), encoding="utf-8")
    places = {"origin": True, "lines": True, "version": True, "suite": True, "world": {"lines"}}
    before, after = (
        [c.model_dump(exclude=places, exclude_defaults=True) for c in cs] for cs in (cases, load_cases([copy]))
    )
    assert after == before
