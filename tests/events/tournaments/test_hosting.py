"""What a host can do to a tournament."""

import pytest

from games.engine.errors import Refusal
from games.events.tournaments import entries, hosting, results
from games.members import closing, export
from games.models import Pairing, Tournament
from tests.support.cast import resign
from tests.support.tournaments import (
    called,
    deal,
    entry_of,
    pairing_of,
    people,
    play_round,
    play_to_the_end,
    standings,
    started,
    tick,
    tournament_of,
    users_in,
)

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def test_the_host_removes_a_player_waits_longer_and_ends_early(ann, ben, cat, dan):
    night = started(ann, ben, cat, dan, is_match=True)
    with pytest.raises(Refusal, match="Only the host"):
        hosting.remove(night.id, ben, entry_of(night, dan).pk)
    deal(pairing_of(night, dan))
    hosting.remove(night.id, ann, entry_of(night, dan).pk)
    with pytest.raises(Refusal, match="removed you"):
        entries.join(night.id, dan)
    before = called(night)[0].called_until
    hosting.wait_longer(night.id, ann)
    assert called(night)[0].called_until == before + results.TIME_TO_ANSWER
    hosting.end_after(night.id, ann, 1)
    assert (play_round(night).status, standings(night)[-1]) == ("finished", (None, "Dan", 0))


def test_a_correction_changes_the_places_for_a_day(later, ann, ben):
    night = play_to_the_end(started(ann, ben))
    pairing = night.pairings.get()
    wrong = "first" if pairing.result == "second" else "second"
    for result, note, why in ((wrong, " ", "Say why"), ("won", "Oops", "from the list")):
        with pytest.raises(Refusal, match=why):
            hosting.correct(night.id, ann, pairing.pk, result, note)
    hosting.correct(night.id, ann, pairing.pk, wrong, "Ben's phone died")
    assert entry_of(night, ben).place == 1
    assert export.export(ann)["tournaments"]["corrections"][0]["note"] == "Ben's phone died"
    assert export.export(ben)["tournaments"]["entered"][0]["rounds"][0]["how"] == "corrected"
    later(days=1)
    with pytest.raises(Refusal, match="until a day after"):
        hosting.correct(night.id, ann, pairing.pk, "draw", "Too late")
    closing.delete_account(ann)
    assert night.pairings.get().note == ""


def test_a_knockouts_correction_sends_the_other_on_until_the_next_is_dealt(ann, ben, cat, dan):
    night = play_round(started(ann, ben, cat, dan, system="knockout"))
    semi = pairing_of(night, dan)
    hers = "first" if users_in(semi)[0] == dan else "second"
    hosting.correct(night.id, ann, semi.pk, hers, "Resigned by mistake")
    (final,) = called(night)
    assert dan in users_in(final)
    deal(final)
    with pytest.raises(Refusal, match="so it stands"):
        hosting.correct(night.id, ann, semi.pk, semi.result, "And back")


def test_a_game_that_outlives_a_cancellation_counts_for_nothing(ann, ben):
    night = started(ann, ben)
    game = deal(*called(night))
    hosting.cancel(night.id, ann)
    resign(game, 0)
    assert (tick(night).status, Pairing.objects.get().result) == ("cancelled", "")


def test_the_limits_on_hosting_and_on_size(ann, ben):
    full = tournament_of(ann, *people(15), system="round-robin")
    with pytest.raises(Refusal, match="full, with 16"):
        entries.join(full.id, ben)
    for _ in range(hosting.MOST_HOSTED - 1):
        tournament_of(ann)
    with pytest.raises(Refusal, match="hosting 10"):
        tournament_of(ann)
    closing.ban(ann)
    assert not Tournament.objects.upcoming().exists()
