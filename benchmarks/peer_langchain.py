"""The workload on the fastest peer: LangChain's create_agent, graded by agentevals.

python -m benchmarks.peer_langchain EPISODES FOLDER [GEMINI_URL]
"""

import asyncio
import json
import sys
from pathlib import Path

from agentevals.trajectory.match import create_async_trajectory_match_evaluator
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, messages_to_dict
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import StructuredTool

from benchmarks.workload import ANSWER, CALLS, INSTRUCTIONS, PARAMETERS, QUESTION, TOOLS


def step(number):
    if number == len(CALLS):
        return AIMessage(ANSWER)
    return AIMessage(
        "", tool_calls=[{"id": f"c{number}", "name": CALLS[number]["tool"], "args": CALLS[number]["args"]}]
    )


class Scripted(BaseChatModel):
    _llm_type = "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, *args, **options):
        return ChatResult(generations=[ChatGeneration(message=step(sum(m.type == "ai" for m in messages)))])

    async def _agenerate(self, messages, *args, **options):
        return self._generate(messages)


def tool(name, description, value):
    async def answer(station_id):
        return value

    return StructuredTool(name=name, description=description, args_schema=PARAMETERS, coroutine=answer)


async def main(episodes, folder, url=None):
    model = Scripted()
    if url:
        from langchain_google_genai import ChatGoogleGenerativeAI

        model = ChatGoogleGenerativeAI(model="gemini-3.5-flash", base_url=url, max_retries=1)
    agent = create_agent(model, [tool(name, *rest) for name, rest in TOOLS.items()], system_prompt=INSTRUCTIONS)
    grade = create_async_trajectory_match_evaluator(trajectory_match_mode="unordered")
    reference = [step(number) for number in range(len(CALLS) + 1)]
    numbers = iter(range(int(episodes)))

    async def work():
        for number in numbers:
            messages = (await agent.ainvoke({"messages": [("user", QUESTION)]}))["messages"]
            assert (await grade(outputs=messages, reference_outputs=reference))["score"]
            Path(folder, f"{number}.json").write_text(json.dumps(messages_to_dict(messages)), encoding="utf-8")

    await asyncio.gather(*(work() for _ in range(64)))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
