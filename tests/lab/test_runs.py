"""Asking for runs, their limits, and the queue that plays them."""

import asyncio
import time
from itertools import product

import pytest

from games.bots import experiments
from games.bots.levels import LEVELS
from games.bots.modes import MODES
from games.engine.errors import Refusal
from games.engine.house_rules import NO_FIRST_ROUND_TAKE, NO_HAND_STEALS
from games.engine.state import Setup
from games.lab import asking, queue, runs
from games.members import closing
from games.members.export import export
from games.models import LabRequest, LabRun
from tests.lab.playing import next_batch, play_all
from tests.support.cast import member

pytestmark = pytest.mark.both_databases
STANDARD = Setup(2)
SAFE_HANDS = Setup(2, house_rules=(NO_HAND_STEALS,))
SLOW_START = Setup(2, house_rules=(NO_FIRST_ROUND_TAKE,))


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(experiments, "BATCH", 2)


def played(run):
    return [it.played for it in LabRun.objects.get(pk=run.pk).with_standard]


def lapse():
    LabRun.objects.exclude(claimed_at=None).update(claimed_at=time.time() - runs.CLAIM_LASTS - 1)


def test_more_games_are_added_to_those_that_are_kept(ann, ben, small_batches):
    run = asking.ask(ann, SAFE_HANDS, "easy", 3)
    assert play_all() == 6
    assert asking.ask(ben, SAFE_HANDS, "easy", 2) == run
    assert play_all() == 0
    asking.ask(ben, SAFE_HANDS, "easy", 5)
    assert play_all() == 4

    for kept in LabRun.objects.all():
        assert kept.counts == experiments.play_batch(kept.setup, "easy", 0, 5)


def test_runs_take_turns_and_share_their_standard_games(ann, ben, small_batches):
    first = asking.ask(ann, SAFE_HANDS, "easy", 4000)
    second = asking.ask(ben, SLOW_START, "easy", 2)
    assert len({next_batch().pk for _ in range(3)}) == 3
    assert (played(first), played(second)) == ([2, 2], [2, 2])
    assert (asking.under_way(ann).count(), asking.under_way(ben).count()) == (1, 0)


def test_a_member_has_two_runs_at_once_but_may_join_any(ann, ben):
    for level in ("easy", "medium"):
        asking.ask(ann, STANDARD, level, 100)
    with pytest.raises(Refusal, match="You have 2 runs under way"):
        asking.ask(ann, SAFE_HANDS, "expert", 100)
    assert LabRun.objects.count() == 2
    asking.ask(ann, STANDARD, "easy", 1000)
    assert asking.ask(ben, STANDARD, "expert", 100) == asking.ask(ann, STANDARD, "expert", 100)


def test_the_queue_has_an_end(db):
    terms = [
        (setup._replace(house_rules=rules), level)
        for rules, setup, level in product([(), (NO_HAND_STEALS,)], MODES.values(), LEVELS)
    ]
    for number, (setup, level) in enumerate(terms[: asking.MOST_WAITING]):
        asking.ask(member(f"Member{number}"), setup, level, 100)
    with pytest.raises(Refusal, match="queue is full"):
        asking.ask(member("Late"), *terms[-1], 100)


def test_stopping_and_starting_meets_the_days_limit(ann):
    for _ in range(asking.MOST_A_DAY):
        asking.ask(ann, STANDARD, "easy", 100)
        asking.stop(asking.under_way(ann))
    with pytest.raises(Refusal, match="30 runs a day"):
        asking.ask(ann, STANDARD, "easy", 100)


def test_a_stopped_run_keeps_its_games_and_goes_on_as_far_as_others_want(ann, ben, small_batches):
    run = asking.ask(ann, SAFE_HANDS, "easy", 4000)
    asking.ask(ben, STANDARD, "easy", 4)
    next_batch(), next_batch()
    asking.stop(asking.under_way(ann))
    play_all()
    assert played(run) == [2, 4]


def test_a_batch_whose_server_died_is_played_again_and_counted_once(ann):
    run = asking.ask(ann, STANDARD, "easy", 2)
    lost = queue.claim_next()
    assert queue.claim_next() is None
    lapse()
    next_batch()
    runs.add_batch(lost, 2, experiments.play_batch(STANDARD, "easy", 0, 2))
    run.refresh_from_db()
    assert run.played == sum(run.counts["ending"].values()) == 2


def test_a_run_that_keeps_failing_leaves_the_queue_until_it_is_asked_for_again(ann, client):
    run = asking.ask(ann, STANDARD, "easy", 2)
    for _ in range(runs.MOST_TRIES):
        assert queue.claim_next() == run
        lapse()
    assert queue.claim_next() is None
    assert not asking.under_way(ann)
    assert "could not finish" in client.get(run.get_absolute_url()).text
    asking.ask(ann, STANDARD, "easy", 2)
    assert play_all() == 2


def test_a_rule_from_a_newer_release_is_left_to_its_processes(ann, client):
    run = asking.ask(ann, Setup(2, house_rules=("from-the-future",)), "easy", 1)
    play_all()
    assert played(run) == [0, 1]
    assert "being upgraded" in client.get(run.get_absolute_url()).text


def test_games_of_changed_bots_are_not_added_to_the_old_ones(ann, client, monkeypatch):
    old = asking.ask(ann, STANDARD, "easy", 2)
    play_all()
    monkeypatch.setattr(experiments, "EDITION", experiments.EDITION + 1)
    assert asking.ask(ann, STANDARD, "easy", 2).played == 0
    assert "The bots have changed" in client.get(old.get_absolute_url()).text


def test_runs_are_exported_and_stop_with_their_account(ann, small_batches):
    run = asking.ask(ann, STANDARD, "easy", 100)
    next_batch()
    assert [(it["run"], it["games"]) for it in export(ann)["lab_runs"]] == [(run.pk, 100)]
    closing.delete_account(ann)
    assert (play_all(), played(run), LabRequest.objects.count()) == (0, [2], 0)


def test_a_busy_server_starts_no_batch(monkeypatch):
    """This test has no database, so looking at the queue would fail it."""
    assert not queue.Load(used=lambda: 0.0).is_high()
    monkeypatch.setattr(queue, "_load", queue.Load(used=lambda: 2 * time.monotonic()))
    asyncio.run(queue.play_waiting_runs())
