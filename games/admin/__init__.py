"""The staff's pages. None shows a live game's secrets."""

from django.contrib import admin

from games.admin import games, ratings, reports, users

__all__ = ["games", "ratings", "reports", "users"]

admin.site.site_header = admin.site.site_title = "Fifth Thirds Bank"
admin.site.index_title = "Staff pages"
