"""Turns a scenario file into cases."""

from collections.abc import Iterator

from pydantic import ValidationError

from fake_tools.spec import Misfit
from fake_tools.state import overlay, read
from fake_tools.values import Json, Keys, leaves, nfc
from graders.case import Case, World
from simulator.sources.document import Document
from simulator.sources.format import CaseSpec, SuiteSpec, misfits
from simulator.sources.names import case_problems, check_problems, world_problems


def build_suite(document: Document) -> list[Case]:
    try:
        suite = SuiteSpec.model_validate(document.data)
    except ValidationError as error:
        raise document.refusal(misfits(error)) from None
    if suite.agents and suite.instructions:
        raise document.refusal(
            [Misfit("give `instructions` for a lone agent, or `agents`, not both", ("instructions",))]
        )
    world = _world(suite, document)
    cases = [_case(spec, suite, world, document, ("cases", index)) for index, spec in enumerate(suite.cases)]
    states = [world.state, *(case.start_state for case in cases if case.state is not None)]
    if problems := list(world_problems(world, states)):
        raise document.refusal(problems)
    cases += _rows(document, suite, world)
    if problems := list(_problems(suite, cases)):
        raise document.refusal(problems)
    return cases


def _rows(document: Document, suite: SuiteSpec, world: World) -> Iterator[Case]:
    """Each row takes a place among the document's cases, so that messages can name its line."""
    for table in document.tables:
        from simulator.sources.tables.cases import table_cases

        for row in table_cases(table.path, table.encoding, world, suite.context):
            listed = document.data["cases"]
            document.places.of(listed)[index := len(listed)] = row.place
            listed.append({})
            try:
                spec = CaseSpec.model_validate(row.data)
            except ValidationError as error:
                raise document.refusal(Misfit(str(m), ("cases", index, *m.at)) for m in misfits(error)) from None
            yield _case(spec, suite, row.world, document, ("cases", index))


def _world(suite: SuiteSpec, document: Document) -> World:
    rest = {key: getattr(suite, key) for key in ("slots", "actions", "state", "live_state")}
    rest["lines"] = {name: _template_lines(document, ("tools", name)) for name in suite.tools}
    if suite.agents:
        return World(tools=suite.tools, agents=suite.agents, **rest)
    return World.of_tools(suite.tools, suite.instructions, **rest)


def _template_lines(document: Document, at: Keys) -> dict[str, str]:
    found = reversed(list(leaves(read(document.data, at), at)))
    return {text: str(document.place(path)) for path, text in found if isinstance(text, str) and "{{" in text}


def _case(spec: CaseSpec, suite: SuiteSpec, world: World, document: Document, at: Keys) -> Case:
    lines = {name: _template_lines(document, (*at, "scripted", name)) for name in spec.scripted}
    for index, fault in enumerate(spec.faults):
        lines.setdefault(fault.tool, {}).update(_template_lines(document, (*at, "faults", index)))
    own_limits = spec.limits.model_dump(exclude_unset=True)
    fields: dict[str, Json] = {key: getattr(spec, key) for key in spec.model_fields_set}
    fields |= {
        "suite": suite.suite or document.name,
        "version": suite.version,
        "world": world,
        "user": spec.user,
        "now": spec.now or suite.now,
        "context": suite.context if spec.context is None else overlay(suite.context, spec.context),
        "expect": [*spec.expect, *suite.always],
        "origin": str(document.place(at)),
        "lines": lines,
        "limits": suite.limits.model_copy(update=own_limits) if own_limits else suite.limits,
    }
    return Case(**fields)


def _problems(suite: SuiteSpec, cases: list[Case]) -> Iterator[Misfit]:
    seen: set[str] = set()
    for index, case in enumerate(cases):
        at = ("cases", index)
        if nfc(case.id) in seen:
            yield Misfit(f"duplicate case id '{case.id}'", (*at, "id"))
        seen.add(nfc(case.id))
        yield from (Misfit(str(misfit), (*at, *misfit.at)) for misfit in case_problems(case))
        for number, check in enumerate(case.expect[: len(case.expect) - len(suite.always)]):
            yield from check_problems(check, case, (*at, "expect", number))
    # A check for all cases may name a state path that only some of them have.
    samples = [*cases[:1], *(case for case in cases if case.state is not None or case.scripted)]
    for number, check in enumerate(suite.always if cases else ()):
        if all(any(check_problems(check, case, ("always", number))) for case in samples):
            yield from check_problems(check, cases[0], ("always", number))
