import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest

from accounts.models import User
from accounts.visitors import visitor

log = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def new_user(self, request: HttpRequest) -> User:
        """A guest who signs up stays the same user, and so keeps their games."""
        guest = visitor(request)
        if guest is None or not guest.is_guest:
            return User()
        member = User.objects.get(pk=guest.pk)
        member.kind = User.Kind.MEMBER
        return member

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            log.error("Could not send email: %s", type(error).__name__)
            messages.error(self.request, "The email could not be sent. Please try again later.")
