// A socket that notices silence and reconnects. Nothing is queued while it is down:
// a move made on an old picture of the table must not be played later.

const HEARTBEAT = 3000;
const SILENCE = 5000;
const FINAL_CODES = [4401, 4404, 4409];

export function openSocket({ path, onFrame, onDown = () => {}, onClosedForGood = () => {} }) {
  let socket, watchdog, retry;
  let failures = 0;
  let closedForGood = false;

  function connect() {
    hangUp();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    socket = new WebSocket(`${scheme}://${location.host}${path()}`);
    let isFirst = true;
    socket.onmessage = (event) => {
      failures = 0;
      expectAFrame(SILENCE);
      const template = document.createElement("template");
      template.innerHTML = event.data;
      if (template.content.getElementById("nudge")) htmx.trigger(document.body, "nudge");
      onFrame(template.content, isFirst);
      isFirst = false;
    };
    socket.onclose = (event) => {
      if (!FINAL_CODES.includes(event.code)) return lost();
      closedForGood = true;
      hangUp();
      onClosedForGood(event.code);
    };
    expectAFrame(3 * SILENCE);
  }

  function expectAFrame(within) {
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, within);
  }

  function hangUp() {
    clearTimeout(watchdog);
    clearTimeout(retry);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function lost() {
    hangUp();
    onDown();
    // At random within a growing window, so that a restarted server is not met by everyone at once.
    retry = setTimeout(connect, Math.min(3000, 300 * 2 ** failures++) * (0.5 + Math.random() / 2));
  }

  function wake() {
    if (closedForGood || document.hidden) return;
    if (socket?.readyState === WebSocket.OPEN) expectAFrame(HEARTBEAT + 500);
    else if (!socket) connect();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", wake);
  addEventListener("pagehide", hangUp);
  addEventListener("offline", () => closedForGood || lost());
  connect();

  return {
    send(message) {
      const isOpen = socket?.readyState === WebSocket.OPEN;
      if (isOpen) socket.send(JSON.stringify(message));
      return isOpen;
    },
  };
}
