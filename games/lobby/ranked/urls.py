from django.urls import path

from games.lobby.ranked import views

urlpatterns = [
    path("queue/", views.change, name="queue"),
    path("queue/panel/", views.panel, name="queue_panel"),
    path("queue/banner/", views.banner, name="queue_banner"),
    path("parties/<id:party_id>/", views.party, name="party"),
]
