"""The statistics page, narrowed to one set of rules."""

from tests.support.cast import game_of, pass_turns, resign


def test_the_figures_can_be_narrowed_to_a_set_of_rules(ann, ben, client):
    for rules in ((), (), ("no-hand-steals",)):
        pass_turns(game := game_of(ann, ben, rules=rules), 2)
        resign(game, 1)

    def counted(rules):
        page = client.get("/stats/", {"rules": rules})
        return sum(balance.games for balance in page.context["people"])

    assert [*map(counted, ["", "standard", "no-hand-steals"])] == [3, 2, 1]
    assert "so these are all the games" in client.get("/stats/?rules=hand-of-9").text
