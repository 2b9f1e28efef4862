import re

import pytest

from games.decks import DECKS
from games.engine.records import Record
from games.lessons.course import COURSE
from games.lessons.script import worded
from games.models import Game
from games.play.coaching import OffScript
from tests.support.cast import client_of, play


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.key)
def test_a_lesson_is_a_legal_game_that_reads_in_every_deck(lesson):
    moves = tuple(beat.notation for beat in lesson.script)
    states = [state for state, _ in Record(lesson.setup, "", moves, lesson.deck).steps()]
    for beat, state in zip(lesson.beats, states[len(lesson.opening) :], strict=False):
        needs_the_learner = state.seat == 0 and not beat.notation.startswith("look")
        assert bool(beat.nudge) == needs_the_learner
        for deck in DECKS.values():
            assert "{" not in worded(beat.say + beat.nudge + lesson.summary, deck.naming)


def test_no_lesson_points_to_a_card_by_a_look_that_depends_on_the_deck():
    looks = r"\b(gold|yellow|red|blue|green|black|purple|king|joker|heart|club|spade|diamond)s?\b"
    words = " ".join(f"{beat.say} {beat.nudge}" for lesson in COURSE for beat in lesson.beats)
    assert re.findall(looks, words.lower()) == []


def test_a_visitor_needs_no_account(client, db):
    assert "Lesson 3 of 6" in client.post("/learn/wilds/", follow=True).text


def test_a_wrong_move_gets_a_nudge_and_changes_nothing(ann):
    client_of(ann).post("/learn/draw/")
    game = Game.objects.get()
    with pytest.raises(OffScript, match="Tap the discard pile"):
        play(game, "draw deck")
    assert not game.moves.exists()


def test_the_free_half_of_a_wild_is_the_learners_choice(ann):
    client_of(ann).post("/learn/wilds/")
    game = Game.objects.get()
    play(game, "draw deck", "drop set 9C 9D 9H 9S W=9S", "take run W=6D", "end")
    assert game.status == "finished"
    assert not game.players.exclude(result="").exists()
    assert 'class="scene end triumph"' in client_of(ann).get(game.get_absolute_url()).text
    assert "done" in client_of(ann).get("/learn/").text


def test_an_unknown_lesson_is_not_found(ann):
    assert client_of(ann).post("/learn/poker/").status_code == 404


def test_back_after_a_restart_finds_the_earlier_try_and_a_cleared_one_is_explained(ann):
    client = client_of(ann)
    tries = [client.post(f"/learn/{COURSE[0].key}/").url for _ in range(8)]
    assert [client.get(address).status_code for address in tries] == [404] * 2 + [200] * 6
    gone = client.get(tries[0]).text
    assert ("no game at this address" in gone, "invitation" in gone) == (True, False)
