"""The operators' pages, followed from an empty machine to an upgrade under load."""

import re
import shutil

import pytest

from tests.support.cast import PASSWORD
from tests.support.crowd import Crowd
from tests.support.machine import Machine, commands
from tests.support.servers import ROOT
from tests.support.stores import Missing

SITE, _, FIRST_COMMANDS = commands("deploy.md", "Running commands").partition("\n)\n")
SITE += "\n)\n"
ANSWERS = [("Username", "Root"), ("Email", ""), ("Password:", PASSWORD), ("(again)", PASSWORD)]


@pytest.fixture
def machine(postgresql, redis):
    try:
        machine = Machine(postgresql, redis)
    except Missing as missing:
        pytest.skip(str(missing))
    with machine:
        yield machine


def _move_to_postgresql(machine):
    create, restart, rest = commands("deploy.md", "More processes").partition("systemctl restart")
    create = create.replace("///fifththirds", "///fifththirds?connect_timeout=9&sslmode=prefer")
    moving = commands("backups.md", "Moving from SQLite to PostgreSQL")
    output = machine.run(SITE + re.sub(r"# Create the database.*", create, moving))
    assert "Users: 1." in output
    machine.run(restart + rest)


def test_a_site_is_installed_moved_upgraded_under_load_and_restored(machine):
    machine.run(commands("deploy.md", "Install"))
    machine.wait_for_starts(1)
    assert "Superuser created" in machine.run(SITE + FIRST_COMMANDS, ANSWERS)
    machine.run(SITE + commands("backups.md", "Making a backup"))
    _move_to_postgresql(machine)
    machine.wait_for_starts(3)

    machine.release({"games/static/css/tokens.css": "/* new */"})
    with Crowd(machine.ports["443"], machine.certificate) as crowd:
        crowd.wait_for_more()
        output = machine.run(SITE + commands("upgrading.md", "Upgrading"))
        machine.wait_for_starts(5)
        crowd.wait_for_more()
    assert crowd.failures == []
    assert len(crowd.files) == 2
    assert "a copy of the database fifththirds." in output

    (backup,) = machine.root.glob("var/lib/fifththirds/before-*")
    backup.rename(backup.with_name("2026-12-01.sqlite3"))
    output = machine.run(SITE + commands("backups.md", "Restoring"))
    # The crowd begins five games, and another whenever a bot wins one.
    checked = int(re.search(r"Everything agrees. Games checked: (\d+)", output)[1])
    assert 5 <= checked <= len(crowd.games)
    assert "Traceback" not in machine.log()


def test_commands_get_each_setting_as_it_is_written(machine):
    plain = {"DATABASE_URL": "postgres://a:$b@c/d?e=f&g=h;`i`", "KEY": "a b=", "EMPTY": ""}
    lines = [f"{name}={value}" for name, value in plain.items()]
    lines += ["", "# OFF=1", "ONE='a&b'", ' TWO = "a b" ']
    (machine.root / "etc/fifththirds.env").write_text("\n".join(lines))
    (machine.root / "opt/fifththirds/bin").mkdir(parents=True)
    (machine.root / "opt/fifththirds/bin/fifththirds").symlink_to(shutil.which("printenv"))

    output = machine.run(f"export REDIS_URL=stray\n{SITE}site")
    seen = dict(line.partition("=")[::2] for line in output.splitlines())
    wanted = plain | {"ONE": "a&b", "TWO": "a b", "OFF": None, "REDIS_URL": None}
    assert {name: seen.get(name) for name in wanted} == wanted


def test_the_compose_file_passes_on_every_setting_that_a_container_may_need():
    manual = (ROOT / "docs/operators/deploy.md").read_text()
    compose = (ROOT / "docs/deploy/compose.yaml").read_text()
    left_out = set(re.findall(r"(?m)^\| `(\w+)`", manual)) - set(re.findall(r"(\w+): ", compose))
    assert left_out == {f"FIFTHTHIRDS_{it}" for it in ("DATA_DIR", "DEBUG", "COLLECTED_STATIC")}


def test_the_units_home_is_not_one_that_its_sandbox_hides():
    unit = (ROOT / "docs/deploy/fifththirds@.service").read_text()
    state = re.search(r"(?m)^StateDirectory=(.*)", unit)[1]
    assert f"\nEnvironment=HOME=/var/lib/{state}\n" in unit
    assert f"--home-dir /var/lib/{state} " in commands("deploy.md", "Install")
