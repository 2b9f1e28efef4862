import re
import subprocess
import sys

from tests.support.servers import ROOT, Server, fetch, submit


def _pip(*arguments):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *offline], check=True)


def test_a_wheel_runs_the_whole_site_outside_the_checkout(tmp_path):
    _pip("wheel", ROOT, "--wheel-dir", tmp_path)
    installed = tmp_path / "installed"
    _pip("install", *tmp_path.glob("*.whl"), "--target", installed, "--no-compile")
    environment = {
        "PYTHONPATH": str(installed),
        "FIFTHTHIRDS_DATA_DIR": "",
        "XDG_DATA_HOME": str(tmp_path),
    }
    server = Server(environment, [installed / "bin/fifththirds"], cwd=tmp_path).start()
    try:
        table = fetch(server, submit(server, "/play/").headers["Location"]).text
        files = re.findall(r'"(/static/[^"]+)"', table)
        assert "<symbol" in table
        assert {fetch(server, file).status for file in files} == {200}
    finally:
        server.kill()
    assert (tmp_path / "fifththirds/fifththirds.sqlite3").exists()
    weights = "games/bots/weights"
    assert {it.name for it in (installed / weights).iterdir()} == {
        it.name for it in (ROOT / weights).iterdir()
    }
