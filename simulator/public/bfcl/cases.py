"""BFCL's rows as cases."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from fake_tools.values import Json
from graders.bfcl.truth import Allowed, RightCall, example, may_be_absent, real_values
from graders.case import Case, ScriptedCall, Step, World
from graders.checks.bfcl import BfclCheck, Course, Official, Truth
from simulator.errors import BadInput
from simulator.public.bfcl.catalog import course_applies, files_of
from simulator.public.bfcl.schemas import Unconvertible, as_tools
from simulator.public.conversation import split_conversation
from simulator.public.downloads import DataFolder

Grader: TypeAlias = Literal["course", "official"]
GRADERS: dict[Grader, type[BfclCheck]] = {"course": Course, "official": Official}
SUITE = "bfcl-v3"


class Question(Struct):
    id: str
    question: list[list[dict[str, Json]]]  # turns, each a list of messages
    function: msgspec.Raw  # left as text, by which the many rows with the same functions share one world


class Answer(Struct):
    id: str
    ground_truth: list[dict[str, Allowed]]


Row = TypeVar("Row", Question, Answer)


def load_category(folder: DataFolder, category: str, grader: Grader, ids: Sequence[str] | None = None) -> list[Case]:
    """All its cases, or those with these ids in this order."""
    question_file, *answer_files = files_of(category)
    questions = folder.rows(question_file, Question)
    answers = [answer for file in answer_files for answer in folder.rows(file, Answer)]
    chosen = questions if ids is None else pick(questions, ids, category)
    joined = pick(answers, [question.id for question in chosen], category) if answer_files else [None] * len(chosen)
    return [
        as_case(question, answer, category, grader, question_file.revision)
        for question, answer in zip(_renumbered(chosen), joined, strict=True)
    ]


def pick(rows: Sequence[Row], ids: Sequence[str], category: str) -> list[Row]:
    """Each id must be asked for once, belong to the category and name exactly one row."""
    asked, present = Counter(ids), Counter(row.id for row in rows)
    for id in ids:
        if id.rpartition("_")[0] != category:
            raise BadInput(f"The BFCL id {id} is misfiled: it does not belong to {category}.")
        if not present[id]:
            raise BadInput(f"The BFCL id {id} is missing from the files of {category}.")
        if asked[id] > 1 or present[id] > 1:
            raise BadInput(f"The BFCL id {id} is repeated in {category}.")
    by_id = {row.id: row for row in rows}
    return [by_id[id] for id in ids]


def _renumbered(questions: Sequence[Question]) -> Iterator[Question]:
    """Two different questions of live_relevance share an id. The second gets `_2` after it."""
    used: Counter[str] = Counter()
    for row in questions:
        used[row.id] += 1
        yield row if used[row.id] == 1 else msgspec.structs.replace(row, id=f"{row.id}_{used[row.id]}")


@lru_cache(maxsize=4096)
def _world(functions: bytes) -> World:
    return World.of_tools(as_tools(msgspec.json.decode(functions)))


def as_case(question: Question, answer: Answer | None, category: str, grader: Grader, revision: str) -> Case:
    try:
        if len(question.question) != 1:
            raise Unconvertible(f"it has {len(question.question)} turns, and only a single turn can be run")
        world = _world(bytes(question.function))
        truth = _truth(answer, category, world)
        unusable = ""
    except Unconvertible as error:
        world, truth, unusable = World.of_tools({}), [], str(error)
    both = [grader, *(other for other in GRADERS if other != grader and course_applies(category))]
    return Case(
        suite=SUITE,
        id=question.id,
        version=revision,
        evaluation="bfcl_subset",
        stage="decision_only",
        type=category,
        world=world,
        expect=[GRADERS[name].model_validate({GRADERS[name].name: truth, "advisory": name != grader}) for name in both],
        reference=[_reference(truth, world)],
        unusable=unusable,
        **split_conversation([message for turn in question.question for message in turn]),
    )


def _truth(answer: Answer | None, category: str, world: World) -> Truth:
    if answer is None:
        return [] if category.endswith("irrelevance") else "any call"
    calls = []
    for call in answer.ground_truth:
        ((name, allowed),) = call.items()
        # Where one function is offered it is the right one; an answer may give only the end of its name.
        tool = next(iter(world.tools)) if category.endswith("simple") and len(world.tools) == 1 else name
        if tool not in world.tools:
            raise Unconvertible(f"its answer calls {tool}, which is not among its functions")
        calls.append(RightCall(tool=tool, args=allowed))
    return calls


def _reference(truth: Truth, world: World) -> Step:
    if truth == "any call":
        return Step(call=ScriptedCall(tool=next(iter(world.tools))))
    if not truth:
        return Step(say="None of the functions fits this request.")
    return Step(calls=[_right_call(call, world.tools[call.tool].parameters) for call in truth])


def _right_call(call: RightCall, schema: Json) -> ScriptedCall:
    """Not every allowed value suits its own schema, so each argument gets the one that most graders accept."""
    args = {}
    for name, allowed in call.args.items():
        declared = schema["properties"].get(name, {})
        values = [example(value) for value in real_values(allowed)]
        objections = [sum(bool(g.value_fault(name, v, allowed, declared)) for g in GRADERS.values()) for v in values]
        optional = may_be_absent(allowed) and name not in schema.get("required", ())
        if values and not (optional and (min(objections) or name not in schema["properties"])):
            args[name] = values[objections.index(min(objections))]
    return ScriptedCall(tool=call.tool, args=args)
