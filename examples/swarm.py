"""turnsim run scenarios/recovery --case primary-down --agent examples/swarm.py:build --model reference"""

from langchain.agents import create_agent
from langgraph_swarm import create_handoff_tool, create_swarm


def build(tools, model):
    def agent(name, prompt, own, other):
        chosen = [tool for tool in tools if tool.name in own]
        return create_agent(model, [*chosen, create_handoff_tool(agent_name=other)], system_prompt=prompt, name=name)

    guide = agent("guide", "Give live levels. If the feed fails, transfer.", ["get_live_level"], "recovery")
    recovery = agent("recovery", "Give the stored level and its age.", ["get_backup_level"], "guide")
    return create_swarm([guide, recovery], default_active_agent="guide").compile()
