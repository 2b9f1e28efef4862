from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import re_path

from games.play.consumers import GameConsumer
from games.sockets.site_consumer import SiteConsumer


class Nowhere(AsyncWebsocketConsumer):
    channel_layer_alias = ""

    async def connect(self) -> None:
        await self.close()


ROUTES: dict[str, Any] = {
    r"^ws/site/$": SiteConsumer,
    r"^ws/game/(?P<game_id>[A-Za-z0-9]{12})/$": GameConsumer,
    r"": Nowhere,
}
routes: list[Any] = [re_path(route, consumer.as_asgi()) for route, consumer in ROUTES.items()]
sockets = URLRouter(routes)
