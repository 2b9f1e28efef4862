import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models import Game, Rating, RatingChange
from games.ratings.rebuild import rebuild
from tests.support.cast import client_of, game_of, member, pass_turns, resign
from tests.support.results import result_of

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]
USERS = "/admin/accounts/user/"


@pytest.fixture
def staff(db):
    return client_of(member("Root", is_staff=True, is_superuser=True))


def act(staff, action, *users, **more):
    chosen = {"action": action, "_selected_action": [user.pk for user in users]}
    return staff.post(USERS, chosen | more, follow=True)


def test_members_are_kept_out(ann):
    assert client_of(ann).get("/admin/games/game/", follow=True).status_code == 403


@pytest.mark.parametrize("model", [User, Game, Rating, RatingChange])
def test_each_list_can_be_searched_and_each_row_opened(staff, ann, ben, model):
    result_of(ann, ben, snapshot=game_of(ann, ben).snapshot)
    listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    assert staff.get(listing, {"q": "ann"}).context["cl"].result_count >= 1
    assert staff.get(listing, {"q": "nobody"}).context["cl"].result_count == 0
    assert staff.get(f"{listing}{model.objects.first().pk}/change/").status_code == 200
    for bad in ("?p=" + "9" * 30, "9" * 30 + "/change/"):
        assert staff.get(listing + bad).status_code in (200, 302, 404), bad
    for bad in ("?q=%00", "%00/change/"):
        assert "holds a null character" in staff.get(listing + bad).text


def test_no_library_adds_a_way_into_a_players_account(staff):
    foreign = {it._meta.label for it in admin.site._registry if it._meta.app_label != "games"}
    assert foreign == {"accounts.User", "auth.Group"}
    assert staff.get("/admin/account/emailaddress/add/").status_code == 404


def test_no_page_shows_a_sealed_games_secrets(staff, ann, ben):
    live = game_of(ann, ben, seed="secret-seed")
    daily = game_of(ann, "easy", seed="secret-seed", daily=timezone.now().date())
    pass_turns(live, 2)
    resign(daily, 0)
    for game in (live, daily):
        for path in ("", f"{game.id}/change/", f"{game.id}/history/"):
            response = staff.get(f"/admin/games/game/{path}")
            assert response.status_code == 200
            for secret in ("secret-seed", "draw deck", "hands", "snapshot"):
                assert secret not in response.text
    resign(live, 0)
    assert "secret-seed" in staff.get(f"/admin/games/game/{live.id}/change/").text


@pytest.mark.parametrize("column", ["snapshot", "stacked_deck", "moves__events"])
def test_no_filter_can_spell_out_a_secret(staff, column):
    assert staff.get("/admin/games/game/", {"status__exact": "live"}).status_code == 200
    for model in admin.site._registry:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for path in ("", "game__", "player__game__", "seats__game__", "user__seats__game__"):
            response = staff.get(listing, {f"{path}{column}__contains": "W"})
            assert response.status_code in (302, 400), (model, path)


def test_games_and_ratings_cannot_be_changed(staff, ann, ben):
    game, rating = result_of(ann, ben), ann.ratings.get()
    for path in (f"game/{game.id}", f"rating/{rating.pk}"):
        for verb in ("change", "delete"):
            assert staff.post(f"/admin/games/{path}/{verb}/").status_code == 403


def test_a_ban_forfeits_and_takes_the_player_off_the_boards_until_lifted(client, staff, ann, ben):
    result_of(ann, ben)
    game, her_browser = game_of(ann, ben), client_of(ann)
    act(staff, "ban", ann)
    assert game.players.get(user=ben).result == "win"
    assert her_browser.get("/settings/").status_code == 302
    assert "Ann" not in client.get("/leaderboard/").text + client.get("/leaderboard/wins/").text
    assert not any(rebuild(write=False))
    act(staff, "lift_ban", ann)
    assert "Ann" in client.get("/leaderboard/").text


def test_a_rename_keeps_to_the_rules_for_names(staff, ann, ben):
    for name, problem in [("bEN", "already exists"), ("demo-x", "reserved"), ("Änn", "A to Z")]:
        assert problem in staff.post(f"{USERS}{ann.pk}/change/", {"username": name}).text
    staff.post(f"{USERS}{ann.pk}/change/", {"username": "Anna"})
    assert User.objects.get(pk=ann.pk).username == "Anna"


def test_deleting_a_user_leaves_the_same_shell_as_deleting_oneself(staff, ann, ben, cat):
    result_of(ann, ben)
    staff.post(f"{USERS}{ann.pk}/change/", {"username": "Anna"})
    staff.post(f"{USERS}{ann.pk}/delete/", {"post": "yes"})
    act(staff, "delete_selected", cat, post="yes")
    assert User.objects.filter(kind="deleted").count() == 2
    assert "Ann" not in staff.get("/admin/").text
    assert not any(rebuild(write=False))


def test_a_moderator_cannot_gain_powers_or_touch_staff(ann):
    moderator, root = member("Mod", is_staff=True), member("Root", is_staff=True)
    moderator.user_permissions.set(Permission.objects.filter(codename__endswith="_user"))
    client = client_of(moderator)
    client.post(f"{USERS}{ann.pk}/change/", {"username": "Ann", "is_superuser": "on"})
    client.post(f"{USERS}{ann.pk}/password/", {"password1": "x" * 20, "password2": "x" * 20})
    act(client, "ban", root)
    act(client, "delete_selected", root, post="yes")
    assert not User.objects.filter(is_superuser=True).exists()
    assert User.objects.get(pk=ann.pk).password == ann.password
    assert User.objects.get(pk=root.pk).is_active
