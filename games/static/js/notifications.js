// The browser's notifications. The preference belongs to the account, and permission to each device.

const { notifications: workerAddress } = document.body.dataset;
const isPossible = isSecureContext && "Notification" in window && "serviceWorker" in navigator;
const worker = isPossible && workerAddress ? navigator.serviceWorker.register(workerAddress) : null;
const choice = document.querySelector("[name=notifications]");

export async function notify(words) {
  if (!worker || !document.hidden || Notification.permission !== "granted") return;
  const details = { body: "Fifth Thirds Bank", tag: "fifththirds", renotify: true, data: location.href };
  (await worker).showNotification(words, details);
}

async function askPermission() {
  await Notification.requestPermission();
  sessionStorage.setItem("asked-to-notify", "yes");
  explain();
}

function obstacle() {
  if (!isSecureContext) return "Notifications are not available here, because this address does not use HTTPS.";
  if (!isPossible) return "This browser cannot show notifications.";
  if (Notification.permission === "denied") return "This browser blocks the site's notifications. Its settings can allow them.";
}

/** A hidden box is still sent with its form, so the choice stands for the account's other devices. */
function explain() {
  if (!choice || !obstacle()) return;
  choice.closest("label").hidden = !isPossible;
  choice.closest(".field").querySelector(".help").textContent = obstacle();
}

explain();
choice?.addEventListener("change", () => choice.checked && askPermission());
// A browser lets a page ask only in answer to a tap.
if (worker && Notification.permission === "default" && !sessionStorage.getItem("asked-to-notify")) {
  addEventListener("click", askPermission, { once: true });
}
