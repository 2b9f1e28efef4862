import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fifththirds_site.settings")
pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter  # noqa: E402 - these need Django set up

from fifththirds_site.disconnects import finishing_changes  # noqa: E402
from games import routing, ticker  # noqa: E402

application = ProtocolTypeRouter({"http": finishing_changes(pages), "websocket": routing.sockets})
ticker.start_with_server()
