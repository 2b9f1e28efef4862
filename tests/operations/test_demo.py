from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games import outbox, tasks
from games.models import Club, Game, Move, Player
from games.operations import demo
from games.play import store
from games.ratings.rebuild import rebuild
from tests.support.cast import member

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def run_demo(*arguments):
    call_command("demo", "--players=4", "--games=1", *arguments, verbosity=0, stdout=StringIO())


def test_the_demo_stores_really_played_games_between_labelled_accounts(client):
    member("Root", is_staff=True)
    run_demo("--games=6")
    accounts = User.objects.filter(is_staff=False)
    assert [(it.kind, it.username[:5], it.has_usable_password()) for it in accounts] == [
        ("demo", "demo-", False)
    ] * 4
    assert Game.objects.filter(status="finished", due_at=None).count() == 6 + 6  # and the night's
    assert set(Move.objects.values_list("made_by", flat=True)) == {"bot"}
    assert not Player.objects.filter(playing=True).exists()
    for game in Game.objects.all():
        state, events = game.record().replay()
        assert state == game.state
        assert [
            it for step in store.read_steps(store.read(game.id)) for it in step.events
        ] == events
        assert tuple(it.seat for it in game.players.filter(result="win")) == state.winners
    assert not any(rebuild(write=False))
    latest = Player.objects.filter(ladder__gt="", result="win").latest("finished_at")
    wins = f"/leaderboard/wins/?month={latest.finished_at:%Y-%m}"  # which may be last month
    for path in ("/leaderboard/", wins, "/players/demo-avocet/"):
        assert "demo bot" in client.get(path).text
    outbox.work_off(tasks.COUNT_FOR_CLUBS)
    club = Club.objects.get()
    assert (club.members.count(), club.games.count()) == (4, 12)
    night = club.tournaments.past().get()
    assert night.pairings.filter(how="played", game__status="finished").count() == 6
    assert "The podium" in client.get(night.get_absolute_url()).text
    for path in ("/clubs/", club.get_absolute_url(), "/tournaments/", night.get_absolute_url()):
        assert "demo data" in client.get(path).text
    assert client.get(f"/games/{game.id}/replay/").status_code == 200


def test_the_demo_refuses_a_site_in_use(ann):
    with pytest.raises(CommandError, match="only fills an empty one"):
        run_demo()
    assert User.objects.count() == 1


@pytest.mark.parametrize("size", ["--players=3", "--games=0", "--games=" + "9" * 30])
def test_the_demo_names_its_limits(size):
    with pytest.raises(CommandError, match="must be from"):
        run_demo(size)


def test_an_interrupted_demo_leaves_the_site_empty():
    def interrupted():
        yield from demo.play_season(4, 1, "seed")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        demo.store_season(4, interrupted(), 2)
    assert (User.objects.count(), Game.objects.count()) == (0, 0)
