import pytest

from tests.selfcheck.test_check import TEXT, takes

GOOD = {"description": "Read a notice. Use it when asked about term dates.", "returns": 1}


def advice(turnsim, **tools):
    case = {"id": "c", "user": "Hi", "expect": [{"called": next(iter(tools))}]}
    outcome = turnsim(
        "check", turnsim.write("s.yaml", {"state": {"n": 0}, "tools": tools, "cases": [case]}), "--strict"
    )
    assert outcome.status == 0, outcome.output
    return outcome.stdout.partition("Advice on the tool menu\n")[2].partition("\n\n")[0]


def with_argument(name, **schema):
    return GOOD | {"parameters": takes(**{name: TEXT | schema})}


@pytest.mark.parametrize(
    ("tool", "words"),
    [
        (GOOD | {"description": ""}, "no description"),
        (GOOD | {"description": "Reads a notice."}, "when to use it"),
        (GOOD | {"description": "공지를 조회합니다."}, "when to use it"),
        (with_argument("noticeId"), "id with no example"),
        (with_argument("topic", description="One of meals, trips"), "no `enum`"),
        (with_argument("scale", description="Scale: celsius or fahrenheit"), "no `enum`"),
        (with_argument("topic", description="급식, 방학 중 하나"), "no `enum`"),
        (with_argument("status"), "no `enum`"),
        (GOOD | {"parameters": {"type": "object", "properties": {"text": TEXT}}}, "no `required`"),
        (GOOD | {"effects": [{"set": "n", "value": 1}]}, "no gate"),
    ],
)
def test_a_weak_tool_gets_one_piece_of_advice_and_the_exit_status_stays_0(turnsim, tool, words):
    (line,) = advice(turnsim, notice=tool).splitlines()
    assert words in line


@pytest.mark.parametrize(
    "tool",
    [
        GOOD | {"description": "공지를 물을 때 쓴다."},
        with_argument("notice_id", description="Such as N-12"),
        with_argument("status", enum=["open", "shut"]),
        with_argument("city", description="The city or town that the user named."),
        with_argument("city", description="A city, e.g. Seoul, Busan or Daegu"),
        GOOD | {"effects": [{"set": "n", "value": 1}], "confirm": True},
    ],
)
def test_a_sound_tool_gets_none(turnsim, tool):
    assert advice(turnsim, notice=tool) == ""


def test_descriptions_that_overlap_are_named_together(turnsim):
    twin = GOOD | {"description": "Read the notices. Use it when asked about term dates."}
    assert "notice and news: their descriptions overlap" in advice(turnsim, notice=GOOD, news=twin)


def test_very_many_tools_are_counted(turnsim):
    assert "assistant has 25 tools" in advice(turnsim, **{f"tool_{n}": GOOD for n in range(25)})
