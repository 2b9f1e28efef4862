import re
import time
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.models import Rating
from games.ratings import score_counts
from games.ratings.views import PAGE_SIZE
from tests.support.cast import client_of
from tests.support.results import result_of, table_rows

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def crowd(count, prefix="p", ranked=True):
    """Rated from 2000 down, in ties of three."""
    users = User.objects.bulk_create(User(username=f"{prefix}{n:03}") for n in range(count))
    until = int(time.time()) + 1000 if ranked else 0
    Rating.objects.bulk_create(
        Rating(user=user, ladder="duel", mu=0, sigma=50, shown=2000 - n // 3, ranked_until=until)
        for n, user in enumerate(users)
    )
    return users


def row_of(client, user):
    (row,) = [row for row in table_rows(client.get("/leaderboard/")) if user.username in row]
    return row


def test_an_empty_board_invites_the_first_game(client):
    assert "Be the first on the board" in client.get("/leaderboard/").text
    assert "No ranked wins in" in client.get("/leaderboard/wins/").text


def test_newcomers_are_listed_with_what_they_still_need(client, ann, ben):
    result_of(ann, ben)
    rows = [re.sub(r"[^ -~]", "-", row) for row in table_rows(client.get("/leaderboard/"))]
    assert rows == [
        "Not ranked yet",
        "- Ann Needs 9 more games and 2 more opponents 1530? 1-0-0 +30",
        "- Ben Needs 9 more games and 2 more opponents 1470? 0-1-0 -30",
    ]


def test_a_rank_needs_ten_games(client, ann, ben, cat, dan):
    for opponent in [ben, cat, dan] * 3:
        result_of(ann, opponent)
    assert "Needs 1 more game " in row_of(client, ann)
    result_of(ann, ben)
    assert row_of(client, ann).startswith("1 Ann 1")


def test_a_rank_needs_three_opponents(client, ann, ben, cat, dan):
    for opponent in [ben, cat] * 5:
        result_of(ann, opponent)
    assert "Needs 1 more opponent " in row_of(client, ann)
    result_of(ann, dan)
    assert row_of(client, ann).startswith("1 Ann")


def test_a_partner_is_not_an_opponent(ann, ben, cat, dan):
    result_of(ann, ben, cat, dan, ladder="teams", won=(0, 2))
    assert ann.ratings.get().opponents == [ben.pk, dan.pk]


@pytest.mark.parametrize(("days", "lapsed"), [(29.9, False), (30.1, True)])
def test_a_rank_lapses_after_thirty_idle_days(client, ann, ben, cat, dan, days, lapsed):
    for opponent in [ben, cat, dan] * 4:
        result_of(ann, opponent, at=timezone.now() - timedelta(days))
    assert ("Needs a game in the last 30 days" in row_of(client, ann)) == lapsed


def test_recent_change_covers_the_last_ten_games(ann, ben):
    games = [result_of(ann, ben) for _ in range(12)]
    rating, before = ann.ratings.get(), games[2].players.get(user=ann).rating_change.before
    assert rating.recent_change == rating.shown - before


def test_pages_list_everybody_once_and_ties_share_a_rank(client):
    ranked, others = crowd(62), crowd(30, "u", ranked=False)
    pages = [table_rows(client.get("/leaderboard/", {"page": n})) for n in (1, 2, 3, 4)]
    rows = [row.split()[:2] for page in pages for row in page if row != "Not ranked yet"]
    assert [name for _, name in rows] == [user.username for user in ranked + others]
    assert [rank for rank, _ in rows[:62]] == [str(n // 3 * 3 + 1) for n in range(62)]


def test_your_own_row_is_on_every_page_and_leads_to_your_place():
    you = client_of(crowd(80)[50])
    for query in ({}, {"page": 4}, {"q": "p00"}, {"q": "nobody"}):
        response = you.get("/leaderboard/", query)
        assert table_rows(response)[-1].startswith("49 p050 you")
        assert 'href="?page=3#you"' in response.text
    rows = table_rows(you.get("/leaderboard/?page=3"))
    assert [row for row in rows if "p050" in row] == rows[:1]


def test_search_takes_part_of_a_name_in_any_case_and_keeps_true_ranks(client):
    crowd(60)
    rows = table_rows(client.get("/leaderboard/", {"q": " P05 "}))
    assert [row.split()[:2] for row in rows[:2]] == [["49", "p050"], ["52", "p051"]]
    assert len(rows) == 10


def test_a_common_search_is_cut_short_but_keeps_the_exact_name(client, ann, ben):
    crowd(40, "Aann")
    result_of(ann, ben)
    response = client.get("/leaderboard/", {"q": "ann"})
    assert "Type more of the name" in response.text
    assert "Ann Needs" in table_rows(response)[-1]


def test_the_month_counts_wins_on_every_ladder_and_past_months_are_kept(client, ann, ben, cat):
    last_month = timezone.now().replace(day=1) - timedelta(days=1)
    result_of(ben, ann, at=last_month)
    result_of(ann, ben)
    result_of(ann, ben, cat, ladder="ffa")
    result_of(cat, ben)
    result_of(ben, ann, ladder="")
    assert table_rows(client.get("/leaderboard/wins/")) == ["1 Ann 2", "2 Cat 1"]
    earlier = client.get("/leaderboard/wins/", {"month": f"{last_month:%Y-%m}"})
    assert table_rows(earlier) == ["1 Ben 1"]


def test_a_ladder_may_be_named_in_any_case(client, ann, ben, cat):
    result_of(ann, ben, cat, ladder="ffa")
    for name in (" FFA ", "free-for-all"):
        assert len(table_rows(client.get("/leaderboard/", {"ladder": name}))) == 4


@pytest.mark.parametrize("key", ["page", "q", "ladder", "month"])
def test_bad_queries_get_a_page_or_a_404(client, key):
    crowd(PAGE_SIZE + 1)
    for value in ("-1", "0", "9" * 5000, "1e3", "\0", "%", "²", "ß", "<script>x", "0000-13"):
        assert client.get("/leaderboard/", {key: value}).status_code == 200
        response = client.get("/leaderboard/wins/", {key: value})
        assert response.status_code == (404 if key == "month" else 200)
        assert "<script>x" not in response.text


def test_a_large_board_is_recounted_only_now_and_then(client, monkeypatch):
    monkeypatch.setattr(score_counts, "LARGE", 30)
    monkeypatch.setattr(score_counts, "kept", {})
    climber = crowd(30)[-1]
    client.get("/leaderboard/")
    climber.ratings.update(shown=2500)
    top = table_rows(client.get("/leaderboard/"))
    assert [row.split()[:2] for row in top[:2]] == [["1", "p029"], ["1", "p000"]]
    monkeypatch.setattr(score_counts, "KEPT_SECONDS", 0)
    assert table_rows(client.get("/leaderboard/"))[1].startswith("2 p000")


@pytest.mark.parametrize("query", ["", "?page=2", "?q=p0"])
def test_the_number_of_queries_does_not_grow_with_the_board(query, django_assert_num_queries):
    you = client_of(crowd(PAGE_SIZE + 2)[5])
    with CaptureQueriesContext(connection) as small:
        you.get(f"/leaderboard/{query}")
    crowd(300, "q")
    with django_assert_num_queries(len(small)):
        you.get(f"/leaderboard/{query}")
    assert len(small) <= 10


def test_your_own_row_stands_under_its_own_heading(client, ann, ben):
    ranked = crowd(30)
    result_of(ann, ben)
    rows = table_rows(client_of(ranked[0]).get("/leaderboard/?page=2"))
    assert rows[rows.index("Not ranked yet") - 1].startswith("1 p000 you")
    heading, own = table_rows(client_of(ann).get("/leaderboard/"))[-2:]
    assert (heading, own.split()[1:3]) == ("Not ranked yet", ["Ann", "you"])
