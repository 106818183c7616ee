"""`/api/v1/NAME`: a command's JSON over HTTP."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool

from chessodds.core.errors import InputError
from chessodds.core.text import listed, quoted
from chessodds.formats.sources import Upload
from chessodds.web.command import Command, Param, read_flag
from chessodds.web.downloads import csv_download
from chessodds.web.uploads import read_body

PREFIX = "/api/v1"
METHODS = {"none": ["GET"], "optional": ["GET", "POST"], "required": ["POST"]}  # by Command.files

CSV = Param("csv", "Give the answer's table as CSV instead of JSON.", flag=True)


class _DirectRoute(APIRoute):
    """Jobs check their own arguments, so FastAPI's search for parameters would be time lost."""

    def get_route_handler(self) -> Any:
        return self.endpoint


def add_api(app: FastAPI, command: Command[Any]) -> None:
    known = [param.name for param in (*command.params, CSV)]

    def respond(values: Mapping[str, str], files: list[Upload]) -> Response:
        for name in values:
            if name not in known:
                raise InputError(
                    f"Unknown parameter {quoted(name)}. This takes {listed(known)}.", name
                )
        as_csv = read_flag(values.get("csv") or "false", "csv")
        result = command.run(values, files)
        if as_csv:
            return csv_download(result, command.name)
        return Response(result.to_json(), media_type="application/json")

    async def endpoint(request: Request) -> Response:
        values = dict(request.query_params.multi_items())
        files: list[Upload] = []
        if request.method == "POST":
            files, fields = await read_body(request)
            values |= fields
        if command.instant:
            return respond(values, files)
        return await run_in_threadpool(respond, values, files)

    for method in METHODS[command.files]:
        app.router.add_api_route(
            f"{PREFIX}/{command.name}",
            endpoint,
            methods=[method],
            route_class_override=_DirectRoute,
        )
