import pytest
from django.core.exceptions import ImproperlyConfigured

from fifththirds_site import environment
from games import kinds
from games.models import OutboxItem
from games.owner import counting
from tests.owner.scraping import TOKEN, figures_in
from tests.support.cast import game_of, resign
from tests.support.slow import slow_game_of


def test_metrics_need_the_token(db, client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = TOKEN
    for given in ("", "Bearer", "Bearer é", f"Basic {TOKEN}", f"Bearer {TOKEN}x"):
        assert client.get("/metrics", headers={"Authorization": given}).status_code == 401


def test_a_short_token_is_refused(monkeypatch):
    monkeypatch.setenv("FIFTHTHIRDS_METRICS_TOKEN", "short")
    with pytest.raises(ImproperlyConfigured, match="at least 16"):
        environment.metrics_token()


@pytest.mark.both_databases
def test_metrics_describe_the_site(client, settings, ann, ben):
    settings.METRICS_TOKEN = TOKEN
    game_of(ann, ben)
    resign(game_of(ann, "easy"), 0)
    counting.count_all()
    found = figures_in(client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text)
    wanted = {
        ("live_games", "casual"): 1,
        ("live_games", "ranked"): 0,
        ("games_total", "casual"): 2,
        ("sign_ups_total",): 2,
        ("outbox_due",): OutboxItem.objects.count(),
        ("emails_total", "failed"): 0,
        ("games_stopped",): 0,
    }
    assert {key: found[key] for key in wanted} == wanted
    assert found["database_bytes",] > 0
    assert found["outbox_due",] > 0


@pytest.mark.both_databases
def test_slow_games_are_among_those_in_progress(client, settings, ann, ben):
    settings.METRICS_TOKEN = TOKEN
    slow_game_of(ann, ben)
    resign(slow_game_of(ann, ben), 0)
    found = figures_in(client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text)
    assert found["live_games", kinds.SLOW.key] == 1
