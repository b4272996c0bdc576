"""What each agent is told and offered."""

from dataclasses import dataclass, field

from fake_tools.schemas import Arguments
from fake_tools.values import Json
from graders.case import Agent, Case
from graders.events import DELEGATION_PREFIX, HANDOFF_PREFIX
from simulator.models.base import Conversation, Declaration, Menu, Message


def _one_text(name: str, description: str, required: bool) -> dict[str, Json]:
    schema = {"type": "object", "properties": {name: {"type": "string", "description": description}}}
    return schema | ({"required": [name]} if required else {})


HANDOFF = Arguments(_one_text("reason", "Why the conversation is being passed on.", required=False))
DELEGATION = Arguments(_one_text("task", "The whole task, with every detail that it needs.", required=True))


@dataclass
class Offer:
    """One agent's menu, and what each name on it means."""

    menu: Menu = field(default_factory=Menu)
    tools: set[str] = field(default_factory=set)
    handoffs: dict[str, str] = field(default_factory=dict)  # name on the menu -> agent
    delegates: dict[str, str] = field(default_factory=dict)


def offer_for(case: Case, name: str, delegated: bool) -> Offer:
    """A delegate has no conversation to pass on, so it is offered no handoff."""
    world = case.world
    key = (Offer, name, delegated, None if case.tools is None else tuple(case.tools))
    if key not in world.memo:
        offer = world.memo[key] = Offer(tools=set(case.offered_to(name)))
        declared = offer.menu.tools
        for tool in dict.fromkeys(case.offered_to(name)):
            declared.append(Declaration(tool, world.tools[tool].description, world.tools[tool].parameters))
        agent = world.agents.get(name) or Agent()  # a team's own agent may have one that the world does not name
        for others, table, prefix, arguments, purpose in (
            ([] if delegated else agent.handoffs, offer.handoffs, HANDOFF_PREFIX, HANDOFF, "Pass the conversation to"),
            (
                agent.delegates,
                offer.delegates,
                DELEGATION_PREFIX,
                DELEGATION,
                "Give a task to, and get an answer from,",
            ),
        ):
            for other in dict.fromkeys(others):
                table[prefix + other] = other
                description = f"{purpose} the agent {other}. {world.agents[other].description}".strip()
                declared.append(Declaration(prefix + other, description, arguments.schema))
    found: Offer = world.memo[key]
    return found


def system_prompt(case: Case, agent: str) -> str:
    """The time shown is the start's: a prompt that changed on every step would defeat providers' caches."""
    parts = [case.briefing(agent), *(message.text for message in case.history if message.role == "system")]
    return "\n\n".join(filter(None, [*parts, current_time(case)]))


def current_time(case: Case) -> str:
    return f"Current time: {case.now.isoformat()} ({WEEKDAYS[case.now.weekday()]})" if case.now else ""


WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")  # whatever the locale


def opening(case: Case) -> Conversation:
    """The conversation as the case's history leaves it."""
    conversation = Conversation()
    for index, message in enumerate(case.history):
        if message.role == "user":
            conversation.add(Message("user", message.text))
        elif message.role == "assistant":
            made = [past for past in case.past_calls if past.message == index]
            conversation.add(Message("assistant", message.text, [past.call for past in made]))
            for past in made:
                conversation.add(Message("tool", call=past.call, result=past.result))
    return conversation
