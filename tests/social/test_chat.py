import pytest

from accounts.models import User
from games.engine.errors import Refusal
from games.lobby.tables import seating
from games.models import ChatLine, Report
from games.social import chat
from tests.support.cast import client_of, game_of, member, resign

pytestmark = pytest.mark.both_databases


@pytest.fixture
def game(ann, ben):
    return game_of(ann, ben)


def heard(game, user, is_playing=True):
    return [remark.text for remark in chat.overheard(game.id, user, is_playing)[1]]


def test_players_hear_the_table_and_not_the_spectators(server, join, game, ann, ben, cat):
    anns, bens, cats = (join(server, game, who) for who in (ann, ben, cat))
    cats.send("say", text="Ben needs a six")
    cats.until(lambda: "chat" in cats.regions)
    anns.send("say", text="<script>hi</script>")
    assert "&lt;script&gt;hi" in bens.until(lambda: "chat" in bens.regions).regions["chat"]
    cats.until(lambda: "script" in cats.regions["chat"])
    again = join(server, game, ben)
    again.until(lambda: "chat" in again.regions)
    assert "needs a six" not in "".join(bens.frames + again.frames)

    resign(game, 0)
    assert "Ben" in bens.until(lambda: "needs a six" in bens.regions["chat"]).text("chat")
    afterwards = join(server, game, ben)
    assert "needs a six" in afterwards.until(lambda: "chat" in afterwards.regions).text("chat")


def test_a_guest_has_only_the_phrases(game):
    guest = member("Guest-2345", kind=User.Kind.GUEST)
    chat.say(game.id, guest.pk, chat.PHRASES[0], True)
    with pytest.raises(Refusal, match="Sign up"):
        chat.say(game.id, guest.pk, "anything else", True)
    assert ChatLine.objects.count() == 1


def test_length_and_rate_are_limited(game, ann):
    with pytest.raises(Refusal, match="200 characters"):
        chat.say(game.id, ann.pk, "x" * 201, False)
    for _ in range(chat.MOST_LINES):
        chat.say(game.id, ann.pk, "hello", False)
    with pytest.raises(Refusal, match="Slow down"):
        chat.say(game.id, ann.pk, "hello", False)


def test_control_characters_are_dropped(game, ann):
    chat.say(game.id, ann.pk, " a\n\u202eb\x00 \ud800", False)
    chat.say(game.id, ann.pk, "a\u200cb", False)
    assert heard(game, ann) == ["a b", "a\u200cb"]


@pytest.mark.parametrize("action", ["mute", "block"])
def test_muting_or_blocking_hides_somebody_until_it_is_undone(game, ann, ben, action):
    chat.say(game.id, ben.pk, "boo", False)
    client_of(ann).post("/people/ben/", {"action": action})
    assert (heard(game, ann), heard(game, ben)) == ([], ["boo"])
    client_of(ann).post("/people/ben/", {"action": f"un{action}"})
    assert heard(game, ann) == ["boo"]


def test_a_blocked_pair_cannot_sit_together_whoever_asked(ann, ben):
    client_of(ben).post("/people/Ann/", {"action": "block"})
    with pytest.raises(Refusal):
        seating.sit(seating.open_table(ann, mode="2").id, ben)


@pytest.fixture
def report(game, ann, ben):
    chat.say(game.id, ben.pk, "<i>rude</i>", False)
    client_of(ann).post(f"/people/Ben/?game={game.id}", {"action": "report", "reason": "abuse"})
    return Report.objects.get()


@pytest.fixture
def moderator(db):
    return client_of(member("Moderator", is_staff=True, is_superuser=True))


def rule_on(report, moderator, action):
    moderator.post("/admin/games/report/", {"action": action, "_selected_action": report.pk})
    report.refresh_from_db()


def test_a_moderator_reads_what_was_said(report, moderator):
    page = moderator.get(f"/admin/games/report/{report.pk}/change/").text
    assert "&lt;i&gt;rude" in page


def test_a_moderator_can_silence(report, moderator, game, ben):
    rule_on(report, moderator, "silence")
    assert report.outcome == "silenced"
    with pytest.raises(Refusal, match="silenced you"):
        chat.say(game.id, ben.pk, chat.PHRASES[0], False)


def test_a_ban_forfeits_live_games(report, moderator, game):
    rule_on(report, moderator, "ban")
    game.refresh_from_db()
    assert game.state.winners == (0,)
    assert not User.objects.get(username="Ben").is_active


def test_reports_are_limited(ann, ben):
    client, fields = client_of(ann), {"action": "report", "reason": "spam"}
    pages = [client.post("/people/Ben/", fields).text for _ in range(11)]
    assert "10 reports a day" in pages[-1]
    assert Report.objects.count() == 10


def test_somebody_who_has_changed_their_name_is_found_through_their_game(ann, ben, cat):
    address = f"/people/Guest-WXYZ/?game={game_of(ann, ben).id}&id="
    assert "Ben" in client_of(ann).get(f"{address}{ben.pk}").text
    assert client_of(ann).get(f"{address}{cat.pk}").status_code == 404
