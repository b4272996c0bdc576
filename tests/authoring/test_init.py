import shlex
import sys

import pytest

import simulator
from simulator.sources.bundled import FOLDER


@pytest.mark.parametrize("suite", sorted(path.name for path in FOLDER.iterdir() if path.is_dir()))
def test_a_copy_loads_and_points_editors_at_its_schema(turnsim, suite):
    assert 'turnsim run "my suite" --model reference' in turnsim("init", "my suite", "--from", suite).stdout
    folder = turnsim.folder / "my suite"
    assert [case.id for case in simulator.load(folder)] == [case.id for case in simulator.load(FOLDER / suite)]
    for file in folder.rglob("*.yaml"):
        opening, _, schema = file.read_text(encoding="utf-8").splitlines()[0].partition("=")
        assert opening == "# yaml-language-server: $schema"
        assert (file.parent / schema).is_file()


def test_nothing_is_written_where_a_file_is_in_the_way(turnsim):
    mine = turnsim.write("mine/world.yaml", "mine")
    refused = turnsim("init", "mine")
    assert (refused.status, "already has world.yaml" in refused.stderr) == (2, True)
    assert (list(mine.parent.iterdir()), mine.read_text(encoding="utf-8")) == ([mine], "mine")
    assert turnsim("init", mine).status == 2


SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
FUNCTION = {"name": "weather", "description": "날씨.", "parameters": SCHEMA}
GEMINI = {"type": "OBJECT", "properties": {"city": {"type": "STRING"}}, "required": ["city"], "propertyOrdering": []}
DEFINITION = 'def weather(city: str) -> str:\n    "날씨."\n'
SOURCES = {
    "openai.json": [{"type": "function", "function": FUNCTION}, {"type": "web_search"}],
    "request.json": {"model": "m", "tools": [{"type": "function", **FUNCTION}]},
    "gemini.json": {"tools": [{"functionDeclarations": [FUNCTION | {"parameters": GEMINI}]}]},
    "plain.py": f"from os.path import join\n{DEFINITION}def _helper(): ...\ndef main(): ...",
    "langchain_tools.py": f"from langchain_core.tools import tool\n@tool\n{DEFINITION}",
    "listed.py": f"{DEFINITION}def helper(): ...\ntools = [weather]",
}


def assert_weather_runs(turnsim, source):
    assert turnsim("init", "mine", "--tools", source).status == 0
    ((name, tool),) = simulator.load("mine")[0].world.tools.items()
    assert (name, tool.description, tool.parameters["required"]) == ("weather", "날씨.", ["city"])
    assert tool.parameters["properties"]["city"]["type"] == "string"
    assert turnsim("run", "mine", "--model", "reference").verdicts == {"use-weather": "PASS", "no-tool-needed": "PASS"}


@pytest.mark.parametrize("name", SOURCES)
def test_a_teams_tools_become_a_world_that_runs(turnsim, name):
    assert_weather_runs(turnsim, turnsim.write(f"my {name}", SOURCES[name]))


def test_so_do_an_mcp_servers(turnsim):
    server = f"from mcp.server import MCPServer\napp = MCPServer('w')\n@app.tool()\n{DEFINITION}app.run()"
    assert_weather_runs(turnsim, shlex.join([sys.executable, str(turnsim.write("server.py", server))]))


def test_geminis_dialect_becomes_json_schema(turnsim):
    tags = {"type": "ARRAY", "min_items": "1", "items": {"type": "STRING", "enum": ["A"], "nullable": True}}
    source = turnsim.write("t.json", {"name": "tag", "parameters": {"type": "OBJECT", "properties": {"max_n": tags}}})
    turnsim("init", "mine", "--tools", source)
    assert simulator.load("mine")[0].world.tools["tag"].parameters["properties"] == {
        "max_n": {"type": "array", "minItems": 1, "items": {"type": ["string", "null"], "enum": ["A", None]}}
    }


def test_what_is_left_out_is_named(turnsim):
    source = turnsim.write("t.py", f"import sqlite3\n{DEFINITION}def query(db: sqlite3.Connection): ...")
    assert "Left out query" in turnsim("init", "mine", "--tools", source).stdout


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.py", "import nowhere", "No module named 'nowhere'"),
        ("t.py", "x = 1", "no tools were found"),
        ("t.json", [FUNCTION, FUNCTION], "two tools are named 'weather'"),
        ("t.json", {"name": "a", "parameters": {"properties": {"b": {"type": "text"}}}}, "not a valid JSON Schema"),
        ("t.json", "{", "t.json"),
        ("my tools.json", None, "no such file"),
    ],
)
def test_a_bad_source_writes_nothing(turnsim, name, content, message):
    refused = turnsim("init", "mine", "--tools", name if content is None else turnsim.write(name, content))
    assert (refused.status, message in refused.stderr, (turnsim.folder / "mine").exists()) == (2, True, False)
