from contextlib import closing
from urllib.parse import urlencode

from tests.support.cast import game_of, play, session_of, stacked
from tests.support.sockets import Page

RUN = "3H 4S 5D 6C 7H"


def test_only_a_preview_that_still_makes_sense_is_reopened(server, ann, ben):
    game = game_of(ann, ben, deck=stacked(RUN, ""))
    play(game, "draw deck")

    def stage(who=ann, **changes):
        query = urlencode({"moves": 1, "preview": "drop", "cards": RUN} | changes)
        with closing(Page(server, f"/ws/game/{game.id}/?{query}", session_of(who))) as page:
            return page.reach(0).text("stage")

    assert "Drop Run" in stage()
    assert stage(ben) == stage(moves=0) == ""
    for preview in ("discard", "fortify", "fortify 3 run", "fortify 9 x", "steal", '"><b>'):
        assert stage(preview=preview) == ""
    for cards in ("", "3H", "nonsense", "W " * 13):
        assert stage(cards=cards) == stage(cards=cards, preview="fortify") == ""
    assert game.moves.count() == 1
