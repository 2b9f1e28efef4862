"""Choosing house rules for a table or a game against bots."""

import time

import pytest
from django.db import connection

from games.models import Game, Server, Table
from tests.support.cast import client_of

CHOSEN = {"mode": "2", "no_hand_steals": "on", "hand_size": "12"}
FORMS = ["/tables/new/", "/play/", "/play/house-rules/"]


def rules_in_use():
    tables = [tuple(table.house_rules) for table in Table.objects.all()]
    return tables + [game.state.setup.house_rules for game in Game.objects.all()]


@pytest.mark.parametrize("address", FORMS)
def test_rules_that_disagree_are_refused_and_others_are_kept(ann, address):
    client = client_of(ann)
    refused = client.post(address, CHOSEN | {"steal_from_hand": "on"}, follow=True)
    assert "disagree on whether hands are safe" in refused.text
    client.post(address, CHOSEN | {"hand_size": "13"})
    assert rules_in_use() == []
    client.post(address, CHOSEN)
    assert rules_in_use() == [("hand-of-12", "no-hand-steals")]


@pytest.mark.parametrize("address", FORMS)
def test_a_new_rule_waits_until_the_released_process_has_stopped(ann, address):
    client = client_of(ann)
    with connection.cursor() as cursor:  # as the release writes it
        cursor.execute("INSERT INTO games_server (id, seen_at) VALUES ('old', %s)", [time.time()])
    assert "being upgraded" in client.post(address, CHOSEN, follow=True).text
    client.post(address, {"mode": "2", "steal_from_hand": "on"})
    assert rules_in_use() == [("steal-from-hand",)]
    Server.objects.update(seen_at=0)
    client.post(address, CHOSEN)
    assert ("hand-of-12", "no-hand-steals") in rules_in_use()
