import pytest

import simulator
from simulator.authoring.as_data import case_as_data


def tool(*required, **optional):
    properties = {name: {"type": "string"} for name in required} | optional
    return {"parameters": {"type": "object", "properties": properties, "required": list(required)}, "returns": {"n": 3}}


WORLD = {
    "context": {"role": "customer"},
    "tools": {
        "search": tool("query"),
        "check_stock": tool("sku", count={"type": "integer"}, size={"enum": ["S", "M"]}),
        "book_visit": tool("date", "location"),
        "get_booking": tool("booking_id"),
    },
}


@pytest.fixture
def load(turnsim):
    """A table's cases, as scenario data."""

    def load(name, content=None, world=WORLD, **options):
        if content is not None:
            (turnsim.folder / name).write_bytes(content) if isinstance(content, bytes) else turnsim.write(name, content)
        cases = simulator.load(name, world=turnsim.write("world.yaml", world), **options)
        return [case_as_data(case) for case in cases]

    return load


@pytest.fixture
def refusal(load):
    def refusal(*args, **options):
        with pytest.raises(simulator.BadInput) as error:
            load(*args, **options)
        return str(error.value)

    return refusal
