from django.urls import path

from games.lab import views

urlpatterns = [
    path("lab/", views.lab, name="lab"),
    path("lab/<id:run_id>/", views.run, name="lab_run"),
    path("lab/<id:run_id>/stop/", views.stop, name="lab_stop"),
]
