from django.urls import path

from games.social import views

urlpatterns = [
    path("people/<slug:name>/", views.person, name="person"),
]
