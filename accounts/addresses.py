"""Email addresses. Anybody can type one, so it counts for nothing until it is confirmed.

An account has at most one confirmed address and one pending. `User.email` is allauth's copy of
either, and proves nothing.
"""

from allauth.account.models import EmailAddress
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction

from accounts.models import User


def owner(email: str) -> User | None:
    return User.objects.filter(
        emailaddress__email=email.lower(), emailaddress__verified=True
    ).first()


def confirmed(user: User) -> str:
    address = EmailAddress.objects.get_verified(user)
    return address.email if address else ""


def pending(user: User) -> str:
    if address := EmailAddress.objects.get_new(user):
        return str(address.email)
    return "" if confirmed(user) else user.email


@transaction.atomic
def confirm(address: EmailAddress) -> bool:
    """Make it the account's only address, and nobody else's. False if it is gone or taken."""
    claims = EmailAddress.objects.filter(email=address.email)
    locked = list(claims.select_for_update().order_by("pk"))
    if address not in locked or any(claim.verified for claim in locked if claim != address):
        return False
    (claims | EmailAddress.objects.filter(user=address.user_id)).exclude(pk=address.pk).delete()
    claims.update(verified=True, primary=True)
    User.objects.filter(email=address.email).update(email="")
    User.objects.filter(pk=address.user_id).update(email=address.email)
    return True


def vouch_for(user: User) -> None:
    """Confirm `user.email` without a link, unless another account has confirmed it."""
    confirm(EmailAddress.objects.create(user=user, email=user.email))


@transaction.atomic
def drop_pending(user: User) -> None:
    """Its confirmation link names the row, and so dies with it."""
    EmailAddress.objects.filter(user=user, verified=False).delete()
    user.email = confirmed(user)
    user.save(update_fields=["email"])


class ResetTokens(PasswordResetTokenGenerator):
    """A reset link names the row that it was sent to, so adding that address again is no help."""

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        address = EmailAddress.objects.get_verified(user)
        return f"{super()._make_hash_value(user, timestamp)}|row {address and address.pk}"
