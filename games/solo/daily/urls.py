from django.urls import path

from games.solo.daily import views

urlpatterns = [
    path("daily/", views.today, name="daily"),
    path("daily/<str:day>/", views.past_day, name="daily_on"),
]
