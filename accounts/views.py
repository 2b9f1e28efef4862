from allauth.account.views import SignupView as AllauthSignupView
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.visitors import visitor


class SignupView(AllauthSignupView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:
            form.add_error("username", "Somebody has just taken that name. Please choose another.")
            response = self.form_invalid(form)
        return response


@require_safe
def banned(request: HttpRequest) -> HttpResponse:
    return render(request, "account/account_inactive.html", {"contact": settings.CONTACT})


def admin_login(request: HttpRequest) -> HttpResponse:
    """The admin's own login form is not throttled, so staff use the site's."""
    user = visitor(request)
    if user is None or user.is_guest:
        return redirect_to_login("/admin/")
    if not user.is_staff:
        raise PermissionDenied("This page is for the site's staff.")
    return redirect("admin:index")
