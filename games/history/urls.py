from django.urls import path

from games.history.account import views as account
from games.history.daily import views as daily
from games.history.profiles import views as profiles
from games.history.replays import views as replays
from games.history.reviews import views as reviews
from games.history.stats import views as stats
from games.ratings import views as boards

urlpatterns = [
    path("leaderboard/", boards.leaderboard, name="leaderboard"),
    path("leaderboard/wins/", boards.most_wins, name="most_wins"),
    path("players/<str:name>/", profiles.profile, name="profile"),
    path("settings/", account.account, name="settings"),
    path("settings/export/", account.export_data, name="export_data"),
    path("settings/delete/", account.delete_account, name="delete_account"),
    path("games/<id:game_id>/replay/", replays.replay, name="replay"),
    path("games/<id:game_id>/record.json", replays.download, name="record"),
    path("games/<id:game_id>/review/", reviews.review, name="review"),
    path("replay/", replays.upload, name="upload"),
    path("replay/<str:token>/", replays.uploaded_replay, name="uploaded_replay"),
    path("daily/", daily.today, name="daily"),
    path("daily/<str:day>/", daily.past_day, name="daily_on"),
    path("stats/", stats.stats, name="stats"),
]
