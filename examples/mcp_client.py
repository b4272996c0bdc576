"""python examples/mcp_client.py scenarios/recovery

Plays the agent's part by hand, with the official MCP client. `turnsim serve` grades when the client leaves.
"""

import asyncio
import sys

from mcp import Client, StdioServerParameters


async def main(suite):
    serve = ["-m", "simulator", "serve", suite, "--case", "level-en", "--replies"]
    async with Client(StdioServerParameters(command=sys.executable, args=serve)) as client:
        result = await client.call_tool("get_live_level", {"station_id": "ST-07"})
        print(result.content[0].text)
        await client.call_tool("reply_to_user", {"text": "ST-07 is 68% full."})


asyncio.run(main(sys.argv[1]))
