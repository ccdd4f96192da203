"""Serves fakesnow on a free loopback port, which it prints.

fakesnow has no SHOW DYNAMIC TABLES, so that statement reads the table FAKE.PUBLIC.LISTING instead.
"""

import gzip
import json
import socket

import uvicorn
from fakesnow.server import app, query_request
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Message


async def query(request: Request) -> Response:
    raw = await request.body()
    body = json.loads(gzip.decompress(raw) if request.headers.get("Content-Encoding") == "gzip" else raw)
    if body["sqlText"].startswith("SHOW DYNAMIC TABLES"):
        body["sqlText"] = "SELECT * FROM fake.public.listing"

    async def receive() -> Message:
        return {"type": "http.request", "body": json.dumps(body).encode()}

    headers = [header for header in request.scope["headers"] if header[0] != b"content-encoding"]
    return await query_request(Request({**request.scope, "headers": headers}, receive))


app.router.routes.insert(0, Route("/queries/v1/query-request", query, methods=["POST"]))
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
