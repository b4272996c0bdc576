"""What must hold before a case may touch a real service."""

from fake_tools.endpoints import VARIABLE, Address
from graders.case import Case
from graders.checks.custom import PythonCheck
from graders.checks.state import StateCheck
from simulator.errors import BadInput
from simulator.models.providers.access import from_environment
from simulator.secrets import keep_secret


def variable(name: str) -> str:
    if not (value := from_environment(name)):
        raise BadInput(f"The live stage needs the environment variable {name}, which is not set.")
    return keep_secret(value)


def expanded(text: str) -> str:
    return VARIABLE.sub(lambda found: variable(found[1]), text)


def _real_tools(case: Case) -> list[Address]:
    offered = (tool.live for name, tool in case.world.tools.items() if case.tools is None or name in case.tools)
    return [endpoint for endpoint in offered if endpoint and not endpoint.fake]


def obstacle(case: Case) -> str:
    """Why a verdict on this case would say something false about the real service, if it would."""
    if not _real_tools(case):
        return "none of its tools names a real endpoint under `live`"
    if any(not reply.has("error") for script in case.scripted.values() for reply in script):
        return "its `scripted` responses would stand in for the real service's"
    checks = (inner for check in case.checks for _, inner in check.nested())
    if not case.world.live_state and any(isinstance(check, StateCheck | PythonCheck) for check in checks):
        return "its checks read the state, and the suite has no `live_state` to read the real one with"
    return ""


def require_variables(case: Case) -> None:
    """Before anything is sent or written, so that their values are hidden from the start."""
    reader = case.world.live_state
    for address in (*_real_tools(case), reader, reader and reader.reset):
        for name in address.variables if address else ():
            variable(name)
