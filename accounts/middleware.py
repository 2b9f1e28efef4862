from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from accounts.visitors import next_page, visitor

ENTRANCES = {"account_login", "account_signup"}
MEMBERS_PAGES = {
    "account_change_password",
    "account_email",
    "account_reauthenticate",
    "account_set_password",
}


class GuestDoorMiddleware(MiddlewareMixin):
    """allauth knows only "logged in or not". A guest is logged in, yet has no account."""

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        page = request.resolver_match.url_name if request.resolver_match else None
        if page not in ENTRANCES | MEMBERS_PAGES or not (user := visitor(request)):
            return None
        if user.is_guest:
            return redirect("account_signup") if page in MEMBERS_PAGES else None
        return redirect(next_page(request) or "home") if page in ENTRANCES else None
