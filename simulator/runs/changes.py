"""What differs between two versions of a case."""

from collections.abc import Iterator

from fake_tools.state import differences
from fake_tools.values import Json, Keys
from graders.case import Case, World
from simulator.runs.stored_cases import BY_NAME, world_hash

# What decides how an episode goes, as against how it is graded or filed.
PLAYED = {
    "stage",
    "tools",
    "now",
    "context",
    "state",
    "limits",
    "history",
    "user",
    "answers",
    "scripted",
    "faults",
    "approvals",
}
GRADED = {"expect", "waive"}

Change = tuple[Keys, Json, Json]


def _world_changes(old: World, new: World) -> list[Change]:
    if world_hash(old) == world_hash(new):
        return []
    key = (_world_changes, world_hash(new))
    if key not in old.memo:
        before, after = (world.model_dump(exclude={"lines"}, context=BY_NAME) for world in (old, new))
        old.memo[key] = list(differences(before, after))
        if next(iter(old.agents)) != next(iter(new.agents)):
            old.memo[key].append((("first agent",), next(iter(old.agents)), next(iter(new.agents))))
    found: list[Change] = old.memo[key]
    return found


def _only_grades(path: Keys) -> bool:
    return path[0] in ("actions", "slots") or (path[0] == "tools" and path[2:3] == ("grounded",))


def _changes(old: Case, new: Case, fields: set[str], grading: bool) -> Iterator[Change]:
    yield from (change for change in _world_changes(old.world, new.world) if _only_grades(change[0]) == grading)
    before, after = (case.model_dump(mode="json", include=fields, context=BY_NAME) for case in (old, new))
    yield from differences(before, after)


def played_changes(old: Case, new: Case) -> list[Change]:
    """Changes to the world or the user's turns: a transcript of one version is not a transcript of the other."""
    return list(_changes(old, new, PLAYED, grading=False))


def graded_changes(old: Case, new: Case) -> list[Change]:
    """Changes to what is expected."""
    return list(_changes(old, new, GRADED, grading=True))
