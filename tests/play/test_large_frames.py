"""The largest frames that real tables make, through a real server."""

from games.engine.state import Setup
from games.models import ChatLine
from games.social.chat import LINES_SHOWN
from games.sockets import limits
from tests.support.cast import game_of, member, pass_turns, play, stacked


def _size(frame):
    return len(frame.encode())


def test_the_longest_game_with_the_longest_chat_opens(server, join):
    people = [member(letter * 20) for letter in "ABCD"]
    game = game_of(*people, teams=True)
    pass_turns(game, Setup(4).turn_limit)
    # A quotation mark is the character that grows most in HTML.
    said = {"game": game, "author": people[1], "text": '"' * ChatLine.LONGEST}
    ChatLine.objects.bulk_create(ChatLine(**said, from_spectator=True) for _ in range(LINES_SHOWN))

    page = join(server, game, people[0])
    page.until(lambda: "chat" in page.regions)

    assert "Nobody had won after 60 rounds" in page.text("stage")
    assert page.regions["chat"].count("<li") == LINES_SHOWN
    table, chat = sorted(map(_size, page.frames))[-2:]
    assert min(table, chat) > limits.LARGEST_FRAME
    # A slow phone may have read neither when the next frame is due, and must not be cut off.
    assert table + chat < limits.LARGEST_BACKLOG


def test_a_player_can_move_after_reloading_a_long_chat(server, join, ann, ben):
    game = game_of(ann, ben)
    said = {"game": game, "author": ben, "text": "x" * 139, "from_spectator": False}
    ChatLine.objects.bulk_create(ChatLine(**said) for _ in range(LINES_SHOWN))
    page = join(server, game, ann)
    page.until(lambda: "chat" in page.regions).play("draw deck")
    assert len(page.hand) == 11


def test_five_wilds_can_be_previewed_and_dropped(server, join, ann, ben):
    game = game_of(ann, ben, deck=stacked("2C 9D W W W W W", ""))
    play(game, "draw deck")
    page = join(server, game, ann)
    page.send("drop", cards=["W"] * 5)
    page.until(lambda: "Choose how to drop" in page.text("stage"))
    page.play("drop set W=9C W=9C W=9C W=9C W=9C")
    assert "W" not in page.hand
