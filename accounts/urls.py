from django.urls import include, path, re_path

from accounts.email_views import EmailView, ResetLinkView, confirm_email
from accounts.views import SignupView, banned

urlpatterns = [
    path("signup/", SignupView.as_view(), name="account_signup"),
    path("inactive/", banned, name="account_inactive"),
    path("email/", EmailView.as_view(), name="account_email"),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", confirm_email, name="account_confirm_email"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        ResetLinkView.as_view(),
        name="account_reset_password_from_key",
    ),
    path("", include("allauth.urls")),
]
