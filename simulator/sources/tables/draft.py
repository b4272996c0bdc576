"""A case as it takes shape from one row."""

from dataclasses import dataclass, field
from typing import NamedTuple

from fake_tools.values import Json
from graders.case import Action, World


class Additions(NamedTuple):
    """What a row's checks need and the world does not declare. They hold for that row alone."""

    slots: tuple[tuple[str, tuple[str, ...]], ...] = ()  # name, words
    actions: tuple[tuple[str, tuple[str, ...]], ...] = ()  # word, tools
    grounded: tuple[tuple[str, str], ...] = ()  # tool, argument

    def applied_to(self, world: World) -> World:
        if self not in world.memo and any(self):
            tools = dict(world.tools)
            for name, argument in self.grounded:
                tools[name] = tools[name].model_copy(update={"grounded": [*tools[name].grounded, argument]})
            parts = {name: getattr(world, name) for name in world.model_fields_set} | {
                "tools": tools,
                "slots": world.slots | {name: list(words) for name, words in self.slots},
                "actions": world.actions | {word: Action(words=[word], tools=list(by)) for word, by in self.actions},
            }
            world.memo[self] = World.model_validate(parts)
        extended: World = world.memo.get(self, world)
        return extended


@dataclass
class Draft:
    world: World
    question: str
    context: Json
    offered: list[str]
    calls: list[dict[str, Json]]  # the patterns that a right run fits
    exact: bool  # no other call may be made
    simulated: bool
    checks: list[dict[str, Json]] = field(default_factory=list)
    additions: Additions = field(default_factory=Additions)

    def expect(self, **check: Json) -> None:
        if check not in self.checks:
            self.checks.append(check)

    def add(self, kind: str, entry: tuple[str, Json]) -> None:
        if entry not in (entries := getattr(self.additions, kind)):
            self.additions = self.additions._replace(**{kind: (*entries, entry)})

    def wanted(self, check: str) -> list[Json]:
        """What its checks of one kind ask for."""
        return [each[check] for each in self.checks if check in each]
