"""A second house rule needs only its entry, and is never taken for the first."""

from io import StringIO

import pytest
from django.core.management import call_command

from games.bots.learned.search import Search
from games.engine import house_rules
from games.engine.house_rules import STEAL_FROM_HAND, HouseRule
from games.engine.perspective import perspective
from games.engine.state import Setup, deal
from games.lobby.tables import rematches, seating
from games.models import Table
from tests.support.cast import client_of, resign

QUIET = HouseRule("no-talking", "Silence", "House rule: nobody talks.", "Normally they may.")


@pytest.fixture(autouse=True)
def _a_second_rule(monkeypatch):
    monkeypatch.setitem(house_rules.RULES, QUIET.name, QUIET)


@pytest.mark.parametrize(
    "rules", [(QUIET.name,), (STEAL_FROM_HAND,), (QUIET.name, STEAL_FROM_HAND)]
)
def test_rules_go_from_the_form_to_the_game_its_record_and_its_rematch(ann, rules):
    client = client_of(ann)
    client.post("/tables/new/", {"mode": "2"} | {rule.replace("-", "_"): "on" for rule in rules})
    table = Table.objects.get()
    lists = [client.get(address).text for address in ("/lobby/", table.get_absolute_url())]
    seating.add_bot(table.id, ann, "easy")
    game = seating.start(table.id, ann)
    menus = [client.get(game.get_absolute_url()).text]
    resign(game, game.players.get(user=ann).seat)
    menus.append(client.get(game.get_absolute_url() + "replay/").text)

    for rule in house_rules.RULES.values():
        shown = [rule.title in it for it in lists] + [rule.explanation in it for it in menus]
        assert shown == [rule.name in rules] * 4
    assert game.record().as_json()["rules"] == list(rules)
    assert rematches.ask(game.id, ann).game.state.setup.house_rules == rules


def test_the_expert_sees_only_the_rule_that_it_was_trained_on():
    def inputs(*rules):
        search = Search(perspective(deal(Setup(2, house_rules=rules), "any"), 0))
        return search.now, search._fortifying_can_wait()

    assert inputs() == inputs(QUIET.name) != inputs(STEAL_FROM_HAND)


def test_the_arena_takes_a_rule_as_it_did_or_repeated():
    reports = [StringIO(), StringIO()]
    duel = ("arena", "easy", "easy", "--deals=1", "--verbosity=0")
    call_command(*duel, house_rule=STEAL_FROM_HAND, stdout=reports[0])
    call_command(*duel, *[f"--house-rule={STEAL_FROM_HAND}"] * 2, stdout=reports[1])
    assert reports[0].getvalue() == reports[1].getvalue() != ""
