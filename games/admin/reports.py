"""The moderators' queue."""

from datetime import timedelta

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html_join

from accounts.models import User
from games.members import closing
from games.models import ChatLine, Report

SILENCE = timedelta(days=7)
LINES_QUOTED = 30


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin[Report]):
    list_display = ["made_at", "accused", "reason", "reporter", "outcome"]
    list_filter = ["outcome", "reason"]
    list_select_related = ["accused", "reporter"]
    search_fields = ["accused__username"]
    ordering = ["-made_at"]
    readonly_fields = (
        "accused",
        "reporter",
        "reason",
        "details",
        "game",
        "what_was_said",
        "outcome",
    )
    fields = readonly_fields
    actions = ["dismiss", "silence", "ban"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description="What was said")
    def what_was_said(self, report: Report) -> str:
        """The table's chat up to the report, or without a table, the accused's own lines."""
        lines = ChatLine.objects.filter(said_at__lte=report.made_at).select_related("author")
        lines = (
            lines.filter(game=report.game) if report.game else lines.filter(author=report.accused)
        )
        latest = [(line.author.name, line.text) for line in lines.order_by("-pk")[:LINES_QUOTED]]
        return format_html_join("", "<div><b>{}</b>: {}</div>", latest[::-1]) or "Nothing."

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._close(request, reports, Report.Outcome.DISMISSED)

    @admin.action(
        description=f"Silence the accused for {SILENCE.days} days", permissions=["change"]
    )
    def silence(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        _accused_in(reports).update(silenced_until=timezone.now() + SILENCE)
        self._close(request, reports, Report.Outcome.SILENCED)

    @admin.action(description="Ban the accused", permissions=["change"])
    def ban(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        if reports.filter(accused__is_staff=True).exists():
            self.message_user(request, "Staff cannot be banned from here.", "warning")
        reports = reports.filter(accused__is_staff=False)
        for user in _accused_in(reports):
            closing.ban(user)
        self._close(request, reports, Report.Outcome.BANNED)

    def _close(self, request: HttpRequest, reports: QuerySet[Report], outcome: str) -> None:
        for report in reports:
            self.log_change(request, report, f"Closed as {outcome}.")
        self.message_user(request, f"Closed {reports.update(outcome=outcome)} as {outcome}.")


def _accused_in(reports: QuerySet[Report]) -> QuerySet[User]:
    return User.objects.filter(pk__in=reports.values("accused"))
