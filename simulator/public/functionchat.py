"""FunctionChat-Bench, by Kakao Corp., as cases."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from fake_tools.contracts import Tool
from fake_tools.values import Json, as_list, same, unknown
from graders.case import Case, ScriptedCall, Step, World
from graders.checks.base import Check
from graders.checks.functionchat import Accepted, FunctionChatCall, FunctionChatWords
from simulator.errors import BadInput
from simulator.public.conversation import split_conversation
from simulator.public.downloads import DataFile, DataFolder

SOURCE = "FunctionChat-Bench, by Kakao Corp. (arXiv 2411.14054)"
REVISION = "cb32af378a2b94ee84fc4d3cb50302377c7ff679"
ADDRESS = f"https://raw.githubusercontent.com/kakao/FunctionChat-Bench/{REVISION}/data"
PROMPT = "prompt"
# Set -> file, bytes, rows, SHA-256
_FILES = {
    "singlecall": (
        "FunctionChat-Singlecall.jsonl",
        276_833,
        25,
        "3f74ed04cb9f1e0b6bc16845e5b6c69a3e75363f084b00825c9794df071a4aaf",
    ),
    "dialog": (
        "FunctionChat-Dialog.jsonl",
        253_194,
        45,
        "2596361f101421c4404cb9f855d43ed20bb9f58a4f66cbba030da2f657ef630e",
    ),
    "calldecision": (
        "FunctionChat-CallDecision.jsonl",
        1_943_764,
        606,
        "7fe66417cd82a6d40741d4f3d850c9ecb80df192819564303bdad226db5d1625",
    ),
    PROMPT: ("system_prompt.txt", 595, 1, "d3119289419168fe2b23d54b85492b9c523427cb71caa1957c1395bdcfa16af9"),
}

# `acceptable_arguments` is written for a judge, in English sentences, which also stand in the place of values.
_SENTENCE = re.compile(r"[A-Z][a-z]+(?: \S+){3,}\.")
_ONLY = re.compile(r"Only .+ is allowed\.")  # the ground truth, or its one format
_NO_YEAR = re.compile(r"did not mention a specific year|specific date should not")


class Item(NamedTuple):
    """One decision, whichever set it is from."""

    id: str
    output: str
    tags: list[str]
    tools: list[Json]
    messages: list[Json]
    ground_truth: Json  # a message
    acceptable: Json


def _singlecall(row: Json) -> Iterator[Item]:
    truths, others = (
        {entry["serial_num"]: entry["content"] for entry in row[key]}
        for key in ("ground_truth", "acceptable_arguments")
    )
    for query in row["query"]:
        serial, messages = query["serial_num"], [{"role": "user", "content": query["content"]}]
        truth = {"tool_calls": [{"function": msgspec.json.decode(truths[serial])}]}
        for tools in row["tools"]:
            kind = tools["type"]
            yield Item(f"{serial}_{kind}", "call", [kind], tools["content"], messages, truth, others[serial])


def _item(row: Json, tags: list[str], tools: list[Json], messages: list[Json]) -> Item:
    serial, output = str(row["serial_num"]), row["type_of_output"]
    return Item(serial, output, tags, tools, messages, row["ground_truth"], row["acceptable_arguments"])


def _dialog(row: Json) -> Iterator[Item]:
    return (_item(turn, [], row["tools"], turn["query"]) for turn in row["turns"])


def _calldecision(row: Json) -> Iterator[Item]:
    yield _item(row, [row["category"]], row["input_tools"], row["input_messages"])


SETS: dict[str, Callable[[Json], Iterator[Item]]] = {
    "singlecall": _singlecall,
    "dialog": _dialog,
    "calldecision": _calldecision,
}


def named_sets(names: Sequence[str]) -> list[str]:
    """All of them, if none is named."""
    wanted = {name.strip().lower() for name in names}
    for name in sorted(wanted - set(SETS)):
        raise BadInput(f"{unknown('set', name, SETS)}. The sets are {', '.join(SETS)}.")
    return [name for name in SETS if name in wanted or not wanted]


def files_of(sets: Sequence[str]) -> list[DataFile]:
    """Theirs, and last the system prompt."""
    pins = (_FILES[name] for name in (*sets, PROMPT))
    return [DataFile(path, f"{ADDRESS}/{path}", REVISION, size, rows, sha256) for path, size, rows, sha256 in pins]


def load_sets(folder: DataFolder, sets: Sequence[str]) -> list[Case]:
    *files, prompt = files_of(sets)
    system = {"role": "system", "content": folder.read(prompt).decode().strip()}
    return [
        as_case(name, item, system)
        for name, file in zip(sets, files, strict=True)
        for row in folder.rows(file, dict[str, Json])
        for item in SETS[name](row)
    ]


def as_case(suite: str, item: Item, system: Json) -> Case:
    """`system` is for the sets whose rows bring no system prompt of their own."""
    functions = (tool["function"] for tool in item.tools)
    tools = {f["name"]: Tool(description=f["description"], parameters=f["parameters"]) for f in functions}
    check, reference = _expectation(item)
    return Case(
        suite=suite,
        id=f"{suite}_{item.id}",
        version=REVISION,
        evaluation="functionchat",
        stage="decision_only",
        type=item.output,
        tags=item.tags,
        world=World.of_tools(tools),
        expect=[check],
        reference=[reference],
        **split_conversation(item.messages if item.messages[0]["role"] == "system" else [system, *item.messages]),
    )


def _expectation(item: Item) -> tuple[Check, Step]:
    if item.output != "call":
        words = item.ground_truth["content"]
        options = {FunctionChatWords.name: item.output, "ground_truth": words}
        return FunctionChatWords.model_validate(options), Step(say=words)
    (made,) = item.ground_truth["tool_calls"]
    call = ScriptedCall(tool=made["function"]["name"], args=msgspec.json.decode(made["function"]["arguments"]))
    args, notes = _accepted(call.args, item.acceptable)
    check = FunctionChatCall.model_validate({FunctionChatCall.name: call.tool, "args": args, "notes": notes})
    return check, Step(call=call)


def _accepted(truth: dict[str, Json], acceptable: Json) -> tuple[dict[str, Accepted], list[str]]:
    """`acceptable` is null, an object, an object as JSON text, or prose about all the arguments."""
    if isinstance(acceptable, str) and acceptable.lstrip().startswith("{"):
        acceptable = msgspec.json.decode(acceptable)
    general = [acceptable] if isinstance(acceptable, str) else []
    others = acceptable if isinstance(acceptable, dict) else {}
    args, notes = {}, list(general)
    for name in truth | others:
        listed = as_list(others.get(name, []))
        own = [entry for entry in listed if isinstance(entry, str) and _SENTENCE.fullmatch(entry)]
        notes += [f"{name}: {note}" for note in own]
        values = [truth[name]] if name in truth else []
        values += [entry for entry in listed if entry not in own and not same(entry, truth.get(name))]
        args[name] = Accepted(
            values=values,
            optional=name not in truth,
            exact=any(map(_ONLY.fullmatch, general + own)),
            no_year=any(map(_NO_YEAR.search, general + own)),
        )
    return args, notes
