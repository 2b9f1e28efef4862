from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine.house_rules import PRESETS
from games.lab import asking
from games.models import LabRun
from tests.lab.playing import play_all


def lab(arguments):
    call_command("lab", "--bot=easy", *arguments.split(), verbosity=0, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.mark.django_db(transaction=True)
def test_the_terminal_and_the_site_share_their_games(ann, client):
    report = lab("--preset Even-Start --games 4")
    run = LabRun.objects.exclude(standard=None).get()
    assert run.setup.house_rules == PRESETS["even-start"].rules
    assert run.get_absolute_url() in report
    assert f"{25 * run.counts['winner'].get('0', 0):.1f}% (" in report.split("Seat 1")[1][:30]
    assert "Standard rules, 4 games" in client.get(run.get_absolute_url()).text

    asking.ask(ann, run.setup, "easy", 5)
    assert play_all() == 2
    assert lab("--preset even-start --games 1").splitlines()[2].split() == ["Games", "5", "5"]


def test_with_a_seed_it_needs_no_database_and_repeats_itself():
    terms = "--mode three --house-rule hand-of-8 --games 3 --seed"
    assert lab(f"{terms} a") == lab(f"{terms} a") != lab(f"{terms} b")
    assert "Seat 3" in lab(f"{terms} a")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--games 0", "from 1 to 1,000,000"),
        ("--house-rule hand-of-13", "Unknown house rule 'hand-of-13'"),
        ("--house-rule hand-of-8 --house-rule hand-of-9", "disagree on the size of a hand"),
        ("--mode five", "invalid choice"),
    ],
)
def test_bad_terms_are_refused(arguments, reason):
    with pytest.raises(CommandError, match=reason):
        lab(arguments)
