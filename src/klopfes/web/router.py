"""A router that builds each route on its first use. Building them all is a quarter of a start."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from fastapi import APIRouter
from starlette.routing import BaseRoute, Match
from starlette.types import Receive, Scope, Send


class Router(APIRouter):
    def add_api_route(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        def build() -> BaseRoute:
            plain = APIRouter(
                prefix=self.prefix, tags=self.tags, include_in_schema=self.include_in_schema
            )
            plain.add_api_route(path, endpoint, **options)
            return plain.routes[0]

        self.routes.append(DeferredRoute(self.prefix + path, build))


class DeferredRoute(BaseRoute):
    def __init__(self, path: str, build: Callable[[], BaseRoute]) -> None:
        self.path = path
        self._build = build
        self._start, self._end = path.partition("{")[0], path.rpartition("}")[2]

    @cached_property
    def built(self) -> BaseRoute:
        return self._build()

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        asked: str = scope["path"]
        if asked.endswith(self._end) and self._start in asked:
            return self.built.matches(scope)
        return Match.NONE, {}

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.built.handle(scope, receive, send)


def build_all(routes: list[BaseRoute]) -> None:
    """FastAPI documents only routes of its own kind."""
    routes[:] = [route.built if isinstance(route, DeferredRoute) else route for route in routes]
