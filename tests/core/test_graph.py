import asyncio

from langchain_core.callbacks import BaseCallbackHandler

from simulator.episodes.episode import Actor, Episode
from simulator.episodes.graph import state_machine
from simulator.episodes.tape import Tape
from simulator.episodes.user import ScriptedUser
from simulator.models.scripts import Script
from simulator.sources.load import load_cases
from tests.core.worlds import OK, STOCK, case, shop


def test_langgraph_itself_takes_each_step_and_its_nodes_are_not_traced(turnsim):
    (one,) = load_cases([turnsim.write("suite.yaml", shop(case(STOCK, OK)))])
    episode = Episode(one, 1, Actor(Script(one.reference)), ScriptedUser(one, one.user), 0, Tape(), None)
    traced = []

    class Spy(BaseCallbackHandler):
        def on_chain_start(self, *args, name, **kwargs):
            traced.append(name)

    async def steps():
        stream = state_machine().astream({"episode": episode}, {"callbacks": [Spy()]}, stream_mode="updates")
        return [name async for update in stream for name in update]

    assert asyncio.run(steps()) == ["user", "agent", "tools", "agent", "user"]
    assert traced == ["turnsim"]
