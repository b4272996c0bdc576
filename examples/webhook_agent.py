"""A pydantic-ai agent behind a JSON webhook.

python examples/webhook_agent.py 8700 openai:NAME
turnsim run scenarios/recovery --case level-en --agent http://127.0.0.1:8700/chat
"""

import sys

import uvicorn
from pydantic_ai import Agent
from pydantic_ai.mcp import MCPToolset
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route


def app_on(model):
    agent, sessions = Agent(model, instructions="Tell riders how crowded metro stations are."), {}

    async def chat(request):
        turn = await request.json()
        earlier = sessions.get(turn["session_id"])
        result = await agent.run(turn["message"], message_history=earlier, toolsets=[MCPToolset(turn["mcp_url"])])
        sessions[turn["session_id"]] = result.all_messages()
        return JSONResponse({"reply": result.output})

    return Starlette(routes=[Route("/chat", chat, methods=["POST"])])


if __name__ == "__main__":
    uvicorn.run(app_on(sys.argv[2]), port=int(sys.argv[1]))
