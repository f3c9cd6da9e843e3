"""A route that skips FastAPI's parameter solver, which takes a tenth of a move's time."""

from collections.abc import Callable, Coroutine
from typing import Any, get_type_hints

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ValidationError


class DirectRoute(APIRoute):
    """For an endpoint that takes the request, path parameters as text, and last a body.

    It must return a `Response`. A body that is not valid goes to FastAPI, to be refused as usual.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        usual = super().get_route_handler()
        types = get_type_hints(self.endpoint)
        del types["return"]
        name, model = types.popitem()
        assert issubclass(model, BaseModel)

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await usual(request)
            try:
                body = model.model_validate_json(await request.body())
            except ValidationError:
                return await usual(request)
            response: Response = await self.endpoint(request, **request.path_params, **{name: body})
            return response

        return handle
