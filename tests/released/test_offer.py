"""A program written for the release keeps working. Additions pass, and removals fail."""

import json
import subprocess
import sys

import pytest

from fifththirds_site import environment
from tests.released import offer, python_names
from tests.released.checkout import STORED
from tests.released.comparing import missing_from
from tests.released.upgrading import GAMES, Site
from tests.support.servers import ROOT, Server

RELEASED = json.loads((STORED / "offer.json").read_text())
NAMES = json.loads((STORED / "python_names.json").read_text())


def lost(read, *arguments):
    assert RELEASED[read.__name__]
    return sorted(set(RELEASED[read.__name__]) - set(read(*arguments)))


def test_pages_and_sockets_offer_all_that_they_did(new_folder):
    """One test, because each reading leaves the site as the next one found it in the release."""
    with Site(new_folder()).serving() as site:
        assert [line for read in offer.READ_FROM_A_SERVER for line in lost(read, site)] == []
        with site.socket(f"/ws/game/{GAMES['duel']}/") as whole:
            logged = whole.reach(0).log
        with site.socket(f"/ws/game/{GAMES['duel']}/?moves=20") as rest:
            assert 0 < len(rest.reach(0).log) < len(logged)


@pytest.mark.parametrize("read", offer.READ_FROM_THE_CODE)
def test_the_code_offers_all_that_it_did(read):
    assert lost(read) == []


def settings_with(variables):
    script = (
        "import json, fifththirds_site.settings as it;"
        "print(json.dumps({k: v for k, v in vars(it).items() if k.isupper()}, default=str))"
    )
    variables = Server(variables).environment
    return json.loads(
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=variables)
    )


def test_each_environment_variable_has_its_effect(tmp_path):
    public = {
        "FIFTHTHIRDS_URL": "https://cards.example.org",
        "FIFTHTHIRDS_DATA_DIR": str(tmp_path),
        "FIFTHTHIRDS_SECRET_KEY": "only-for-tests",
        "FIFTHTHIRDS_PROXIES": "2",
        "FIFTHTHIRDS_EMAIL_FROM": "bank@example.org",
        "FIFTHTHIRDS_COLLECTED_STATIC": "true",
        "DATABASE_URL": "postgres://ann@db.example.org/cards",
        "REDIS_URL": "redis://cache.example.org:6379/0",
        "EMAIL_URL": "smtp+tls://mail.example.org:587",
    }
    effects = {
        "PUBLIC_ORIGIN": "https://cards.example.org",
        "CSRF_TRUSTED_ORIGINS": ["https://cards.example.org"],
        "SESSION_COOKIE_SECURE": True,
        "DATA_DIR": str(tmp_path.resolve()),
        "SECRET_KEY": "only-for-tests",
        "ALLAUTH_TRUSTED_PROXY_COUNT": 2,
        "DEFAULT_FROM_EMAIL": "bank@example.org",
        "SERVESTATIC_USE_STATIC_ROOT": True,
        "DATABASES": {"default": {"HOST": "db.example.org", "NAME": "cards"}},
        "CACHES": {"default": {"LOCATION": "redis://cache.example.org:6379/0"}},
        "EMAIL_HOST": "mail.example.org",
        "DEBUG": False,
    }
    assert list(missing_from(settings_with(public), effects)) == []
    assert settings_with({"FIFTHTHIRDS_DEBUG": "1"})["DEBUG"] is True
    tried = {*public, "FIFTHTHIRDS_DEBUG", "XDG_DATA_HOME"}
    assert tried == set(RELEASED["environment_variables"])


def test_an_installed_site_keeps_its_data_under_xdg_data_home(monkeypatch, tmp_path):
    monkeypatch.setattr(environment, "IN_CHECKOUT", False)
    monkeypatch.delenv("FIFTHTHIRDS_DATA_DIR")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert environment.data_dir() == tmp_path.resolve() / "fifththirds"


def test_every_public_python_name_takes_every_released_call():
    broken = [it for name, shape in NAMES.items() for it in python_names.breaks(name, shape)]
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize(
    "name",
    [
        "games.engine.state:HAND_SIZE",
        "games.engine.state:Setup.partner",
        "games.models.table:Table.clock_for",
        "games.models:Tally",
    ],
)
def test_a_removed_name_is_noticed(monkeypatch, name):
    module, _, path = name.partition(":")
    owner, _, last = path.rpartition(".")
    monkeypatch.delattr(python_names.find(f"{module}:{owner}"), last)
    assert list(python_names.breaks(name, NAMES[name]))


@pytest.mark.parametrize(
    ("later", "is_compatible"),
    [
        (lambda setup, seed, deck=None, *, fast=False: None, True),
        (lambda setup, seed="", deck=None, more=None, *, fast=False, also=0: None, True),
        (lambda setup, seed, deck=None, fast=False: None, True),
        (lambda seed, setup, deck=None, *, fast=False: None, False),
        (lambda setup, key, deck=None, *, fast=False: None, False),
        (lambda setup, seed, deck, *, fast=False: None, False),
        (lambda setup, seed, more=None, deck=None, *, fast=False: None, False),
        (lambda setup, seed, *, deck=None, fast=False: None, False),
        (lambda setup, seed, /, deck=None, *, fast=False: None, False),
        (lambda setup, seed, deck=None, *, fast=False, also: None, False),
        (lambda setup, seed, deck=None: None, False),
    ],
)
def test_a_signature_may_only_grow(later, is_compatible):
    released = "(setup, seed, deck=None, *, fast=None)"
    assert python_names.takes_every_call(later, released) is is_compatible
