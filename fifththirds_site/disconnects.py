"""Django abandons a request when its connection drops, even between a view and its session."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

Application = Callable[[Any, Any, Any], Awaitable[None]]


def finishing_changes(pages: Application) -> Application:
    """A POST that has arrived whole runs to its end, whether or not anybody is still waiting."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        has_arrived = False

        async def receive_until_whole() -> Any:
            nonlocal has_arrived
            if has_arrived:
                await asyncio.Future()  # all that could follow is the news of a disconnection
            message = await receive()
            has_arrived = not message.get("more_body")
            return message

        await pages(scope, receive_until_whole if scope["method"] == "POST" else receive, send)

    return application
