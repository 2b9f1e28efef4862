// Calling a player who is looking elsewhere: a chime, the tab's title, a notification.

import { notify } from "./notifications.js";

const STALE_AFTER = 1000;
const title = document.title;
let audio;

// Some browsers allow sound after a tap on the page that led here. Others wait for one on this page.
const allowSound = () => (audio ??= new AudioContext()).resume();
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, allowSound, { once: true });

export async function chime(...pitches) {
  if (!("sound" in document.body.dataset)) return;
  const asked = performance.now();
  await allowSound();
  if (performance.now() - asked > STALE_AFTER) return;
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}

export function flagTitle(words) {
  document.title = words ? `● ${words} · ${title}` : title;
}

export function call(words) {
  flagTitle(words);
  chime(660, 880);
  notify(words);
}
