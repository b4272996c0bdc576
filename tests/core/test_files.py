"""JSON as people save and edit it."""

import pytest

from tests.core.worlds import OK, STOCK, case, shop

LINE = '{"case": "it", "script": [{"say": "안녕하세요"}]}'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"한글": 1,\n "stock": {"A-1": NaN}}', 'db.json:2: JSON is malformed: invalid character, at "NaN}}"'),
        ('{"stock": {"A-1": 1, "A-1": 2}}', "db.json: duplicate key 'A-1'"),
        ('{"stock": ', "stops before its end"),
        ("", "no JSON in it"),
    ],
)
def test_a_broken_state_file_is_refused_with_its_cause(turnsim, text, words):
    turnsim.write("db.json", text)
    outcome = turnsim.play(shop(case(STOCK, OK), state={"$file": "db.json"}))
    assert (outcome.status, words in outcome.stderr) == (2, True), outcome.stderr


@pytest.mark.parametrize(("text", "words"), [(f"[\n{LINE}\n]", "one value a line"), (f"// mine\n{LINE}", '"// mine"')])
def test_a_broken_script_is_refused_with_its_cause(turnsim, text, words):
    turnsim.write("mine.jsonl", text)
    outcome = turnsim("run", turnsim.write("suite.yaml", shop(case(OK))), "--model", "script:mine.jsonl")
    assert outcome.status == 2
    assert "mine.jsonl:1:" in outcome.stderr and words in outcome.stderr


def test_files_saved_on_windows_read_the_same(turnsim):
    (turnsim.folder / "DB.JSON").write_text('{"orders": ["한글"]}\r\n', encoding="utf-16")
    (turnsim.folder / "MINE.JSONL").write_text(f"{LINE}\r\n\r\n", encoding="utf-8-sig")
    one = case(expect=[{"says": "안녕"}, {"state": {"orders": ["한글"]}}])
    suite = turnsim.write("suite.yaml", shop(one, state={"$file": "DB.JSON"}))
    assert turnsim("run", suite, "--model", "script:MINE.JSONL").status == 0
