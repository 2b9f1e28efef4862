from django.urls import path

from games.solo.passing import views

urlpatterns = [path("pass-and-play/", views.new_game, name="pass_and_play")]
