"""The system's own Firefox, driven through WebDriver BiDi. Playwright needs a build of its own."""

import json
import os
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

PREFERENCES = {
    "network.websocket.delay-failed-reconnects": True,  # as people have it
    # It has nobody to talk to but the server under test.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
    "dom.push.connection.enabled": False,
    # Fewer processes start sooner.
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}


_CENTRE_OF = """(selector) => {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box?.width ? JSON.stringify([box.x + box.width / 2, box.y + box.height / 2]) : "";
}"""


def _until(look, what):
    deadline = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return found


@contextmanager
def running(program, profile):
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    process = subprocess.Popen(
        [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"],
        # Without the second, it would ignore the preference for its settings server.
        env={**os.environ, "HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
        stdout=subprocess.DEVNULL,
    )
    try:
        note = profile / "WebDriverBiDiServer.json"
        port = json.loads(_until(lambda: note.exists() and note.read_text(), "Firefox"))["ws_port"]
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
            yield Tab(socket)
    finally:
        process.kill()
        process.wait()


class Tab:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self.context = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def _ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(60)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, address, session):
        value = {"type": "string", "value": session}
        cookie = {"name": "sessionid", "value": value, "domain": "127.0.0.1"}
        self._ask("storage.setCookie", cookie=cookie)
        self._ask("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def evaluate(self, script):
        target = {"context": self.context}
        outcome = self._ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert outcome["type"] == "success", outcome
        return outcome["result"].get("value")

    def find(self, selector):
        """Waits until it is shown, and gives its centre."""
        script = f"({_CENTRE_OF})({json.dumps(selector)})"
        return json.loads(_until(lambda: self.evaluate(script), selector))

    def click(self, selector):
        x, y = map(round, self.find(selector))
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._ask("input.performActions", context=self.context, actions=[mouse])
        self._ask("input.releaseActions", context=self.context)  # or the next is a double click
