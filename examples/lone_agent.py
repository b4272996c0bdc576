"""turnsim run scenarios/recovery --case level-en --agent examples/lone_agent.py:build --model reference"""

from langchain.agents import create_agent


def build(tools, model):
    return create_agent(model, tools, system_prompt="Tell riders how crowded metro stations are.")
