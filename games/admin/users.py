from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from accounts.names import validate_username
from games.members import closing
from games.social import appearance


class UserForm(forms.ModelForm[User]):
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name != self.instance.username:
            validate_username(name)
        return name


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    form = UserForm
    list_display = ["username", "nickname", "kind", "email", "is_active", "is_staff", "date_joined"]
    list_filter = ["kind", "is_active", "is_staff"]
    search_fields = ["username", "nickname", "email"]
    ordering = ["-pk"]
    actions = ["ban", "lift_ban", "clear_nickname"]
    fieldsets = [
        (None, {"fields": ["username", "nickname", "kind", "email", "date_joined", "last_login"]}),
        ("Moderation", {"fields": ["is_active", "silenced_until"]}),
        ("Staff", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """Banning is an action, as it must also end games. Only a superuser makes staff."""
        fixed = ["nickname", "kind", "email", "date_joined", "last_login", "is_active"]
        powers = ["is_staff", "is_superuser", "groups", "user_permissions"]
        return fixed if request.user.is_superuser else fixed + powers

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_change_permission(request, obj) and _may_touch(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_delete_permission(request, obj) and _may_touch(request, obj)

    def get_urls(self) -> list[Any]:
        """Less the page that sets a password: whoever knows it could see that player's hand."""
        return admin.ModelAdmin.get_urls(self)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Nothing cascades: deleting leaves a shell, just as when people do it themselves."""
        refused = {user.name for user in objs if not _may_touch(request, user)}
        return [user.name for user in objs], {"users": len(objs)}, refused, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        closing.delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            closing.delete_account(user)

    @admin.action(description="Ban, forfeiting live games", permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        if users.filter(is_staff=True).exists():
            self.message_user(
                request, "Staff cannot be banned. Remove their status first.", "warning"
            )
        chosen = list(users.filter(is_active=True, is_staff=False))
        for user in chosen:
            closing.ban(user)
            self.log_change(request, user, "Banned.")
        self.message_user(request, f"Banned {len(chosen)}.")

    @admin.action(description="Lift the ban", permissions=["change"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        chosen = [user for user in users.filter(is_active=False) if _may_touch(request, user)]
        for user in chosen:
            closing.lift_ban(user)
            self.log_change(request, user, "Lifted the ban.")
        self.message_user(request, f"Lifted the ban on {len(chosen)}.")

    @admin.action(description="Clear the nickname", permissions=["change"])
    def clear_nickname(self, request: HttpRequest, users: QuerySet[User]) -> None:
        cleared = appearance.clear_nicknames(users)
        for user in cleared:
            self.log_change(request, user, "Cleared the nickname.")
        self.message_user(request, f"Cleared the nickname of {len(cleared)}.")


def _may_touch(request: HttpRequest, user: User | None) -> bool:
    if user is None:
        return True
    return user.kind != User.Kind.DELETED and (request.user.is_superuser or not user.is_staff)
