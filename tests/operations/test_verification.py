from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Game, Move, Player, Rating, RatingChange
from tests.support.cast import game_of, pass_turns, ranked_game_of, resign, stacked

pytestmark = pytest.mark.both_databases


@pytest.fixture
def game(ann, ben):
    game = ranked_game_of(ann, ben)
    pass_turns(game, 2)
    resign(game, 1)
    return game


def test_honest_games_of_every_kind_agree(game, ann, ben, cat, dan):
    pass_turns(game_of(ann, "easy", deck=stacked("W W", "X")), 1)
    resign(game_of(ann, ben, cat, dan, teams=True), 0)
    resign(game_of(ann, ben, cat), 1)
    resign(ranked_game_of(cat, dan), 0)
    call_command("verify_games", stdout=(output := StringIO()))
    assert output.getvalue() == "Everything agrees. Games checked: 5.\n"


def _other_snapshot():
    game = Game.objects.get()
    Game.objects.update(snapshot=game.snapshot.replace('"turns":2', '"turns":3'))


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda: Move.objects.filter(number=1).delete(), "it counts 5 moves"),
        (lambda: Move.objects.filter(number=2).update(notation="end"), "move 2 is refused"),
        (lambda: Move.objects.filter(number=3).update(events="[]"), "events stored for move 3"),
        (_other_snapshot, "do not lead to its snapshot"),
        (lambda: Game.objects.update(snapshot="{"), "cannot be read"),
        (lambda: Game.objects.update(status="closed"), "it is marked closed"),
        (lambda: Game.objects.update(due_at=1), "has a deadline"),
        (lambda: Player.objects.update(result="win"), "seat 1 has the wrong result"),
        (lambda: RatingChange.objects.filter(player__seat=0).delete(), "seat 0 is rated when"),
        (lambda: Rating.objects.update(mu=99), "2 ratings"),
    ],
)
def test_damage_is_found_and_named(game, damage, complaint):
    damage()
    with pytest.raises(CommandError, match="Problems found"):
        call_command("verify_games", stdout=(output := StringIO()))
    assert complaint in output.getvalue()


def test_one_game_can_be_checked_and_an_unknown_one_is_named(game):
    call_command("verify_games", f" {game.id} ", stdout=(output := StringIO()))
    assert "Games checked: 1." in output.getvalue()
    with pytest.raises(CommandError, match="There is no game 'nope'"):
        call_command("verify_games", "nope")
