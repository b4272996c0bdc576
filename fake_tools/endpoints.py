"""How a scenario names a real service."""

from fake_tools.spec import Spec


class Endpoint(Spec):
    url: str


class StateReader(Spec):
    url: str
