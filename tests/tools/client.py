"""Usage: python client.py SCOUT PROJECT. Drives Scout on the example shop with the official Python client."""

import asyncio
import os
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def main(command, project):
    server = StdioServerParameters(command=command, args=["mcp", "--dir", project], env=dict(os.environ))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()

        async def call(name, arguments=None):
            result = await session.call_tool(name, arguments)
            assert not result.isError, result.content
            return result.structuredContent

        print(len((await call("get_graph"))["screens"]), "screens")
        print((await call("run_edge", {"from": "/cart", "element": "Place order"}))["findings"][1]["message"])
        proposed = await call("propose_edge", {"from": "/", "element": "Cart", "expectTo": "/cart"})
        print((await call("verify_proposal", {"id": proposed["proposal"]["id"]}))["proposal"]["status"])
        await call("browser_open_tab", {"url": "/returns"})
        print((await call("scout_upload", {"task": "Attaching a receipt"}))["files"][0]["name"])


asyncio.run(main(*sys.argv[1:]))
