"""A small real alert service with SQLite behind it, over HTTP and MCP.

python examples/live/service.py alerts.db 8800    serves HTTP
python examples/live/service.py alerts.db         serves MCP over stdio
"""

import os
import sqlite3
import sys
from contextlib import closing

from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route


class Alerts:
    def __init__(self, file):
        self.file = file
        self.sql("CREATE TABLE IF NOT EXISTS alerts (number INTEGER PRIMARY KEY, station_id, below_percent, active)")

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.file)) as db, db:
            return db.execute(statement, values).fetchall()

    def list_alerts(self) -> dict:
        rows = self.sql("SELECT * FROM alerts ORDER BY number")
        alerts = [{"id": f"AL-{n}", "station_id": at, "below_percent": p, "active": bool(on)} for n, at, p, on in rows]
        return {"alerts": alerts}

    def create_alert(self, station_id: str, below_percent: int) -> dict:
        self.sql("INSERT INTO alerts VALUES (NULL, ?, ?, 1)", station_id, below_percent)
        return {"created": self.list_alerts()["alerts"][-1]}

    def reset(self) -> dict:
        self.sql("DELETE FROM alerts")
        self.sql("INSERT INTO alerts VALUES (11, 'ST-03', 45, 1)")
        return {}


def app_on(alerts, token):
    def route(path, method, answer):
        async def handle(request):
            if request.headers.get("authorization") != f"Bearer {token}":
                return JSONResponse({"error": "Who are you?"}, 401)
            return JSONResponse(answer(await request.json() if method == "POST" else None))

        return Route(path, handle, methods=[method])

    return Starlette(
        routes=[
            route("/alerts", "GET", lambda body: alerts.list_alerts()),
            route("/alerts", "POST", lambda body: alerts.create_alert(**body)),
            route("/reset", "POST", lambda body: alerts.reset()),
        ]
    )


def mcp_on(alerts):
    from mcp.server.mcpserver import MCPServer

    server = MCPServer("alerts")
    for tool in (alerts.list_alerts, alerts.create_alert, alerts.reset):
        server.add_tool(tool)
    return server


if __name__ == "__main__" and len(sys.argv) > 2:
    import uvicorn

    uvicorn.run(app_on(Alerts(sys.argv[1]), os.environ["ALERTS_TOKEN"]), port=int(sys.argv[2]))
elif __name__ == "__main__":
    mcp_on(Alerts(sys.argv[1])).run()
