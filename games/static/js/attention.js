// Calling a player who is looking elsewhere: a chime, the tab's title, a notification.

import { notify } from "./notifications.js";
import { sound } from "./sounds.js";

const title = document.title;

export function flagTitle(words) {
  document.title = words ? `● ${words} · ${title}` : title;
}

export function call(words) {
  flagTitle(words);
  sound("call");
  notify(words);
}
