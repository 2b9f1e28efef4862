from django.urls import path

from games.solo.lessons import views

urlpatterns = [
    path("learn/", views.learn, name="learn"),
    path("learn/<slug:key>/", views.start_lesson, name="lesson"),
]
