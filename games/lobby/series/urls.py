from django.urls import path

from games.lobby.series import views

urlpatterns = [path("matches/<id:series_id>/", views.series, name="series")]
