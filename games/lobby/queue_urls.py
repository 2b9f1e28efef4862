from django.urls import path

from games.lobby import queue_views

urlpatterns = [
    path("queue/", queue_views.change, name="queue"),
    path("queue/panel/", queue_views.panel, name="queue_panel"),
    path("queue/banner/", queue_views.banner, name="queue_banner"),
    path("parties/<id:party_id>/", queue_views.party, name="party"),
]
