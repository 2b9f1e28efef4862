// Every sound, made from tones and noise as it is needed.

const STALE_AFTER = 1000;
let audio;

// Some browsers allow sound after a tap on the page that led here. Others wait for one on this page.
const allowSound = () => (audio ??= new AudioContext()).resume();
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, allowSound, { once: true });

export const isMuted = () => !("sound" in document.body.dataset);

function ring(source, { at = 0, lasts = 0.35, volume = 0.12 }, through = source) {
  const start = audio.currentTime + at;
  const gain = new GainNode(audio);
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + lasts);
  through.connect(gain).connect(audio.destination);
  source.start(start);
  source.stop(start + lasts);
}

function tones(pitches, { apart = 0.11, type = "sine", at = 0, ...shape } = {}) {
  pitches.forEach((frequency, index) => ring(new OscillatorNode(audio, { frequency, type }), { at: at + index * apart, ...shape }));
}

function noise(frequency, shape) {
  const buffer = new AudioBuffer({ length: audio.sampleRate / 4, sampleRate: audio.sampleRate });
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  ring(source, shape, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })));
}

const SOUNDS = {
  call: () => tones([660, 880]),
  hurry: () => tones([440, 440, 440]),
  robbed: () => tones([330, 247]),
  card: () => noise(2400, { lasts: 0.06, volume: 0.12 }),
  drop() {
    for (const at of [0, 0.04, 0.08, 0.12, 0.16]) noise(1900, { at, lasts: 0.05, volume: 0.2 });
    tones([196, 392], { at: 0.2, apart: 0, type: "triangle" });
  },
  break() {
    noise(3800, { lasts: 0.07, volume: 0.5 });
    noise(900, { at: 0.05, lasts: 0.22, volume: 0.4 });
    tones([147, 104], { at: 0.04, type: "triangle", volume: 0.16 });
  },
  mend: () => tones([392, 523, 784], { apart: 0.07, type: "triangle" }),
  brink: () => tones([587, 622, 587, 622], { at: 0.4, apart: 0.09, lasts: 0.2, volume: 0.08 }),
  win() {
    tones([523, 659, 784, 1047], { at: 0.5, type: "triangle", lasts: 0.6 });
    tones([2093, 2637, 2349, 3136, 2637], { at: 1, apart: 0.07, lasts: 0.2, volume: 0.04 });
  },
  loss: () => tones([392, 349, 294], { at: 0.5, apart: 0.22, lasts: 0.6, volume: 0.08 }),
};

export async function sound(name) {
  if (isMuted()) return;
  const asked = performance.now();
  await allowSound();
  if (performance.now() - asked < STALE_AFTER) SOUNDS[name]();
}
