import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse

from accounts.models import User
from games.models import Game
from tests.support.cast import client_of, member

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]
HUGE = str(10**30)
JUNK = (HUGE, "\0", "(", "\u00b2", "-99.1", "a " * 1500)


@pytest.fixture
def staff():
    return client_of(member("Root", is_staff=True, is_superuser=True))


@pytest.mark.parametrize("model", admin.site._registry, ids=lambda it: it.__name__)
def test_no_list_or_row_fails_on_junk(staff, model):
    listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    page = staff.get(listing).context["cl"]
    offered = [it for spec in page.filter_specs for it in spec.choices(page)]
    assert {staff.get(listing + it["query_string"]).status_code for it in offered} <= {200}

    assert "no such filter" in staff.get(listing, {"id__in": HUGE}).text
    filters = [it.expected_parameters()[0] for it in page.filter_specs]
    for junk in JUNK:
        replies = [staff.get(listing, {name: junk}) for name in ("q", "o", "_to_field", *filters)]
        replies += [staff.get(f"{listing}{junk}/{it}/") for it in ("change", "history", "delete")]
        replies += [
            staff.post(listing, {"action": "delete_selected", "_selected_action": junk}),
            staff.post(listing, {"action": junk, "index": junk, "_selected_action": "1"}),
        ]
        assert max(it.status_code for it in replies) < 500


def test_the_admins_other_pages_do_not_fail_on_junk(staff):
    search = {"app_label": "games", "model_name": "report", "field_name": "accused"}
    user = f"/admin/accounts/user/{User.objects.get().pk}/change/"
    for junk in JUNK:
        replies = [
            staff.get(f"/admin/r/{ContentType.objects.get_for_model(Game).pk}/{junk}/"),
            staff.get(f"/admin/r/{HUGE}/{junk}/"),
            staff.get("/admin/autocomplete/", search | {"term": junk}),
            staff.get(user, {"_changelist_filters": junk}),
            staff.post(user, dict.fromkeys(["username", "groups", "silenced_until_0"], junk)),
            staff.post("/admin/auth/group/add/", {"name": junk, "permissions": junk}),
        ]
        assert max(it.status_code for it in replies) < 500
