"""Forms with a password wait here for their turn at Argon2.

Inside Django each would hold a thread and a database connection, until other pages had none.
"""

import asyncio
from typing import Any

from fifththirds_site.disconnects import Application

AT_ONCE = 2  # one is hashed while the other does the rest of its work


def lining_up_passwords(pages: Application) -> Application:
    line = asyncio.Semaphore(AT_ONCE)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        unread = [await receive()]

        async def receive_from_the_start() -> Any:
            return unread.pop() if unread else await receive()

        if b"password" in unread[0].get("body", b""):  # as the name of every such field has
            async with line:
                await pages(scope, receive_from_the_start, send)
        else:
            await pages(scope, receive_from_the_start, send)

    return application
